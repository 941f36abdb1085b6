import * as z from 'zod';
import { ClewError } from '../../base/errors.ts';
import { quoted } from '../../base/shorten.ts';
import { requireTarget } from '../../code/anchors/about.ts';
import type { Target } from '../../code/anchors/target.ts';
import { similarTo } from '../../memory/notes/matching.ts';
import { SCOPES, type StoredNote } from '../../memory/notes/note.ts';
import { findRoot, requireRoot } from '../location.ts';
import { defineOperation } from '../operation.ts';
import { ArgumentError } from '../perform.ts';
import { NAME, SPEECH } from '../routing/inputs.ts';
import { renderReply } from '../routing/render-reply.ts';
import { ABOUT_FLAG, ABOUT_HELP, noteWithHeading, resolveAbout, SCOPE_FLAG } from './commands.ts';
import { asAuthor, compose, confirmedBy, sameWording, type NoteAuthor } from './compose.ts';
import { describeLocated, describeNote, type Note } from './describe-note.ts';
import { keepNotes } from './keep-notes.ts';
import { openNotes } from './open-notes.ts';
import type { NoteReader } from './shelves.ts';
import { VOCABULARY } from './vocabulary.ts';

const MAX_SIMILAR = 3;

const input = z.object({
  text: SPEECH,
  about: SPEECH.optional()
    .describe('A symbol, a file, a folder or path#name. Without it, the whole project')
    .meta({ help: `${ABOUT_HELP} (default: the whole project)` }),
  replaces: NAME.optional().describe("An outdated note's id. Its about and scope are kept unless given"),
  scope: z
    .enum(SCOPES)
    .optional()
    .describe('repository writes a file to commit; user shows in every project')
    .meta({ help: 'project by default; repository writes a file to commit; user shows in all your projects' }),
});

interface Plan {
  note: StoredNote;
  target: Target | undefined;
  outdated: StoredNote[];
  similar: Note[];
}

export function noSuchNote(id: string): ClewError {
  return new ClewError('NOT_FOUND', `There is no note ${quoted(id)}. recall gives their ids.`);
}

function inheritedTarget({ locator }: NoteAuthor, old: StoredNote | undefined): Target | undefined {
  const target = old && locator?.targetOf(old);
  if (!locator || !old || target || old.keys.length === 0) return target;
  const remedy = 'Say what the new note is about, or give "." for the project.';
  throw new ClewError('NOT_FOUND', `The code of ${old.id} is not in this checkout. ${remedy}`);
}

function plan(
  author: NoteAuthor,
  read: NoteReader,
  request: z.output<typeof input>,
  old: StoredNote | undefined,
): Plan {
  const { text, about } = request;
  const { locator } = author;
  const target = about === undefined ? inheritedTarget(author, old) : requireTarget(locator!.graph, about);
  const earlier = confirmedBy(
    author,
    read((notebook) => sameWording(notebook, text, request.scope)),
    target,
  );
  const scope = request.scope ?? earlier?.scope ?? old?.scope ?? 'project';
  const composed = compose(author, { text, target, scope }, earlier);
  const isReplacing = old !== undefined && old.id !== composed.id;
  const outdated = [...(isReplacing ? [old] : []), ...(earlier && earlier.scope !== scope ? [earlier] : [])];
  const similar = read((notebook) => similarTo(notebook, VOCABULARY, text, target?.key))
    .filter(({ id, keys }) => id !== composed.id && id !== old?.id && (locator || keys.length === 0))
    .slice(0, MAX_SIMILAR)
    .map((note) => describeLocated(locator, note));
  const note = isReplacing ? { ...composed, replaces: old.id } : composed;
  return { note, target, outdated, similar };
}

function summaryOf({ target, outdated, similar }: Plan, { id, scope, isUnsent, isHeld }: StoredNote): string {
  const replaced = outdated.find((note) => note.id !== id);
  return [
    `Remembered as ${id}, about ${target?.key ?? (scope === 'user' ? 'all your projects' : 'the project')}.`,
    replaced && `It replaces ${replaced.id}.`,
    scope === 'repository' && `Commit .clew-notes/${id}.md to share it.`,
    isUnsent && "The team's server is away, so it will be sent later.",
    isHeld && "The memory can't be written from here, so the note is held in .clew/ until it can.",
    similar.length > 0 &&
      `${similar.length === 1 ? 'Another note says' : 'Other notes say'} much the same: forget or replace what is outdated.`,
  ]
    .filter(Boolean)
    .join(' ');
}

export const remember = defineOperation({
  name: 'remember',
  summary:
    'Keep what was hard to find out. Whoever explores that code is shown the note, marked stale once the code changes. ' +
    'Repeat a stale note to confirm it',
  writes: true,
  input,
  async run(given, context) {
    const root = findRoot(context.location);
    const open = await openNotes(context, root);
    const [old] = open.read((notebook) => {
      const note = given.replaces ? notebook.withId(given.replaces) : undefined;
      return note ? [note] : [];
    });
    const isOwn = (given.scope ?? (given.about === undefined ? old?.scope : undefined)) === 'user';
    if (isOwn && given.about !== undefined) {
      throw new ArgumentError(
        'A note of the scope user shows in every project, so it is about no code. Drop about or scope.',
      );
    }
    if (!isOwn) requireRoot(context.location);
    if (given.replaces !== undefined && !old) throw noSuchNote(given.replaces);

    const request = {
      ...given,
      scope: isOwn ? 'user' : (given.scope ?? (old?.scope === 'user' ? 'project' : undefined)),
    } as const;
    const planned = await asAuthor(context, open.shelves.checkout, isOwn, (author) =>
      plan(author, open.read, request, old),
    );
    const { kept, ...envelope } = await keepNotes(context, open, [planned.note], planned.outdated);
    const note = describeNote(kept[0]!, 'fresh', planned.target);
    return { summary: summaryOf(planned, kept[0]!), note, similar: planned.similar, ...envelope };
  },
  render: (output) => renderReply(output),
  command: {
    usage: 'remember <text...>',
    summary: 'Keep a note, which is shown to whoever explores that code',
    flags: { about: ABOUT_FLAG, replaces: '--replaces <id>', scope: SCOPE_FLAG },
    resolvePaths: resolveAbout,
    lines: ({ summary, similar }) => [summary, ...similar.flatMap(noteWithHeading)],
  },
});
