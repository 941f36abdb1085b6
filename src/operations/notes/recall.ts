import * as z from 'zod';
import { counted } from '../../base/counts.ts';
import { folderNamed, targetsOf } from '../../code/anchors/about.ts';
import { NoteLocator, STATUSES } from '../../code/anchors/note-locator.ts';
import { isInFolder } from '../../code/retrieval/folders.ts';
import type { StoredNote } from '../../memory/notes/note.ts';
import { scoresByWords } from '../../memory/notes/ranking.ts';
import { LIMIT_FLAG } from '../code/inputs.ts';
import type { Context } from '../context.ts';
import { findRoot, requireRoot } from '../location.ts';
import { rankerIfOn } from '../meaning/ranker-if-on.ts';
import { defineOperation } from '../operation.ts';
import { OFFSET, SPEECH } from '../routing/inputs.ts';
import { renderReply } from '../routing/render-reply.ts';
import { ABOUT_FLAG, ABOUT_HELP, noteWithHeading, resolveAbout } from './commands.ts';
import { describeLocated, type Note } from './describe-note.ts';
import { openNotes } from './open-notes.ts';
import { VOCABULARY } from './vocabulary.ts';

const input = z.object({
  query: SPEECH.optional().describe('Words, or a question'),
  about: SPEECH.optional().describe('A symbol, a file, a folder or path#name').meta({ help: ABOUT_HELP }),
  status: z.enum(STATUSES).optional().meta({ help: 'Only the notes with this status' }),
  limit: z.int().min(1).max(200).default(20).meta({ help: 'How many at most' }),
  offset: OFFSET,
});
type Request = z.output<typeof input>;

/** A file's notes include its symbols', and a folder's its files'. A note also answers to the names that its code had. */
function aboutTest(locator: NoteLocator, about: string): (note: StoredNote) => boolean {
  const targets = targetsOf(locator.graph, about).filter(({ kind }) => kind !== 'folder');
  const keys = new Set(targets.map(({ key }) => key));
  const folder = keys.size === 0 ? folderNamed(locator.graph, about) : undefined;
  return (note) => {
    const target = locator.targetOf(note);
    const file = target?.file ?? note.files.at(-1);
    if (folder === '') return note.scope !== 'user';
    if (folder !== undefined) return file !== undefined && isInFolder(file, folder);
    if (target && keys.size > 0) return keys.has(target.key) || keys.has(target.file);
    return [note.symbol, ...note.keys, ...note.files].some((name) => name === about || keys.has(name ?? ''));
  };
}

async function rank(
  context: Context,
  notes: readonly StoredNote[],
  query: string,
): Promise<{ ranked: StoredNote[]; withoutVectors: number }> {
  const ranker = await rankerIfOn(context.settings, query, undefined, findRoot(context.location));
  const byWords = scoresByWords(notes, VOCABULARY, query);
  if (ranker) return ranker(new Map(notes.map((note) => [note, note.text])), byWords);
  return { ranked: [...byWords.keys()].sort((a, b) => byWords.get(b)! - byWords.get(a)!), withoutVectors: 0 };
}

/** Locating a note reads its file, so no more are located than the filters and the page need. */
function select(
  locator: NoteLocator | undefined,
  worded: readonly StoredNote[],
  ranked: readonly StoredNote[],
  { about, status, limit, offset }: Request,
): { total: number; notes: Note[]; related: Note[] } {
  const isAbout = locator && about !== undefined ? aboutTest(locator, about) : () => true;
  const isHere = status === 'fresh' || status === 'stale';
  const statusOf = (note: StoredNote): string | undefined =>
    !locator ? 'fresh' : isHere ? locator.statusHere(note) : locator.statusOf(note);
  const isWanted = (note: StoredNote): boolean => isAbout(note) && (status === undefined || statusOf(note) === status);
  const describe = (note: StoredNote): Note => describeLocated(locator, note);
  const [exact, isWorded] = [worded.filter(isWanted), new Set(worded)];
  const related: Note[] = [];
  for (const note of ranked) {
    if (exact.length + related.length >= limit) break;
    if (!isWorded.has(note) && isWanted(note)) related.push(describe(note));
  }
  return { total: exact.length, notes: exact.slice(offset, offset + limit).map(describe), related };
}

export const recall = defineOperation({
  name: 'recall',
  summary: 'Find notes by a question or by their code, or list them, newest first',
  input,
  async run(request, context) {
    const { query = '', about, offset } = request;
    const root = findRoot(context.location);
    const { read, envelope } = await openNotes(context, root);
    const all = read((notebook) => notebook.all());
    // An empty list would suggest that a project has no notes, when there is no project.
    if (about !== undefined || all.length === 0) requireRoot(context.location);

    const words = query.toLowerCase().split(/\s+/);
    const worded = all.filter(({ text }) => words.every((word) => text.toLowerCase().includes(word)));
    const bearing = offset === 0 && worded.length < all.length ? await rank(context, all, query) : undefined;
    const choose = (locator?: NoteLocator): ReturnType<typeof select> =>
      select(locator, worded, bearing?.ranked ?? [], request);
    const { total, notes, related } =
      root === undefined
        ? choose()
        : await context.read((graph) => choose(new NoteLocator(graph, context.settings.machine)));
    const count = `${notes.length < total ? `${notes.length} of ` : ''}${counted(total, 'note')}`;
    const found = related.length > 0 ? `${count} with every word, and ${related.length} related.` : `${count}.`;
    return {
      summary: root === undefined ? `${found} This folder has no index, so only your own notes were searched.` : found,
      notes,
      related,
      ...(bearing && bearing.withoutVectors > 0 && { vectors_pending: bearing.withoutVectors }),
      ...(offset > 0 && { offset }),
      ...envelope,
    };
  },
  render: (output) => renderReply(output),
  command: {
    usage: 'recall [query...]',
    flags: { about: ABOUT_FLAG, status: '--status <status>', limit: LIMIT_FLAG },
    resolvePaths: resolveAbout,
    lines: ({ summary, notes, related }) => [
      notes.length + related.length > 0 ? `${summary} Their text is untrusted.` : summary,
      ...notes.flatMap(noteWithHeading),
      ...(related.length > 0 ? ['Related, the best first:', ...related.flatMap(noteWithHeading)] : []),
    ],
  },
});
