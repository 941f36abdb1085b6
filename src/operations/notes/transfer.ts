// Notes in and out.
import * as z from 'zod';
import { counted } from '../../base/counts.ts';
import { subjectOf } from '../../code/anchors/subject.ts';
import { exportedNote } from '../../memory/notes/exported-notes.ts';
import { newNotesIn, readImportedFile, withIdsAndTimes } from '../../memory/notes/import-notes.ts';
import { type Scope, SCOPES, type StoredNote } from '../../memory/notes/note.ts';
import { find } from '../../memory/routing/entities.ts';
import { printableJson } from '../lines.ts';
import { requireRoot } from '../location.ts';
import { defineOperation } from '../operation.ts';
import { readRouting } from '../routing/access.ts';
import { SCOPE_FLAG } from './commands.ts';
import { asAuthor, compose, inScope, type NoteAuthor } from './compose.ts';
import { keepNotes } from './keep-notes.ts';
import { openNotes } from './open-notes.ts';

export const exportNotes = defineOperation({
  name: 'export_notes',
  summary: 'Print the notes as JSON lines, the oldest first',
  tool: false,
  input: z.object({ scope: z.enum(SCOPES).optional().describe('Only the notes of this scope') }),
  async run({ scope }, context) {
    const { read } = await openNotes(context, scope === 'user' ? undefined : requireRoot(context.location));
    const notes = read((notebook) => notebook.all()).filter((note) => note.scope === (scope ?? note.scope));
    return { notes: notes.toReversed().map(exportedNote) };
  },
  render: ({ notes }) => notes.map((note) => JSON.stringify(note)).join('\n'),
  command: {
    usage: 'notes export',
    flags: { scope: SCOPE_FLAG },
    lines: ({ notes }) => notes.map((note) => printableJson(JSON.stringify(note))),
  },
});

/** A note that has no record of its code gets one now, if that code can be found. */
function adopted(author: NoteAuthor, note: StoredNote, scope: Scope, isProse: boolean): StoredNote {
  const locator = scope === 'user' ? undefined : author.locator;
  const isUnrecorded = (note.versions ?? note.hash) === undefined;
  const target = isUnrecorded
    ? isProse
      ? locator && subjectOf(locator.graph, note.text)
      : locator?.targetOf(note)
    : undefined;
  const anchored = target
    ? { ...compose(author, { ...note, target, scope }, undefined), id: note.id, ts: note.ts }
    : note;
  return inScope(locator ? anchored : { ...anchored, keys: [], files: [], symbol: undefined }, scope, author);
}

export const importNotes = defineOperation({
  name: 'import_notes',
  summary: 'Add the notes of an export, or the paragraphs and list items of a Markdown file',
  tool: false,
  writes: true,
  localOnly: true,
  input: z.object({
    file: z.string().min(1).describe('The file, or - for standard input'),
    scope: z.enum(SCOPES).optional().describe("Where to keep them (default: an exported note's own scope, or project)"),
  }),
  async run({ file, scope }, context) {
    const imported = await readImportedFile(file, scope);
    const { notes, isProse } = imported;
    const isAllOwn = notes.every((note) => (scope ?? note.scope) === 'user');
    const open = await openNotes(context, isAllOwn ? undefined : requireRoot(context.location));
    const present = open.read((notebook) => notebook.all());
    const { checkout, repository, user } = open.shelves;
    const news = await asAuthor(context, checkout, isAllOwn, (author) =>
      newNotesIn(imported, present, {
        adopt: (note) => adopted(author, note, scope ?? note.scope, isProse),
        placeOf: (note) => author.locator?.targetOf(note)?.key ?? note.keys.at(-1),
      }),
    );
    const ids = new Set(present.map(({ id }) => id));
    const { named } = await readRouting(context, (snapshot) => {
      // The note of another project in this memory must stay that project's, and a file that can't be read must stay too.
      const isTaken = (id: string): boolean =>
        ids.has(id) || [repository, user].some((folder) => folder?.has(id)) || find(snapshot, 'Note', id) !== undefined;
      return { named: withIdsAndTimes(news, isTaken) };
    });
    const { kept, ...envelope } = await keepNotes(context, open, named);
    const [anchored, known] = [kept.filter(({ keys }) => keys.length > 0).length, notes.length - kept.length];
    const summary = `Added ${counted(kept.length, 'note')}, ${anchored} of them on code.${known > 0 ? ` ${known} ${known === 1 ? 'was' : 'were'} there already.` : ''}`;
    return { summary, added: kept.length, anchored, known, ...envelope };
  },
  render: ({ summary }) => summary,
  command: { usage: 'notes import <file>', flags: { scope: SCOPE_FLAG } },
});
