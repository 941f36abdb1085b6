// Notes in and out.
import * as z from 'zod';
import { getOrCreate, groupBy, uniqueBy } from '../../base/collections.ts';
import { counted } from '../../base/counts.ts';
import { ClewError } from '../../base/errors.ts';
import { readText } from '../../base/read-text.ts';
import type { Target } from '../../code/anchors/target.ts';
import type { CodeGraph } from '../../code/store/code-graph.ts';
import { exportedNote, parseExport } from '../../memory/notes/exported-notes.ts';
import { LONGEST_NOTE } from '../../memory/notes/note-file.ts';
import { isDated, type Scope, SCOPES, type StoredNote } from '../../memory/notes/note.ts';
import { find, idFor, newId } from '../../memory/routing/entities.ts';
import { printableJson } from '../lines.ts';
import { requireRoot } from '../location.ts';
import { defineOperation } from '../operation.ts';
import { readRouting } from '../routing/access.ts';
import { targetsOf } from './about.ts';
import { SCOPE_FLAG } from './commands.ts';
import { compose, inScope, type Writer } from './compose.ts';
import { Judge, provenanceIn } from './judge.ts';
import { keepNotes, openNotes } from './open-notes.ts';

const MAX_IMPORTED = 100_000;
const LOOKS_LIKE_JSON = /^\s*(?:\{|\[\s*[{\]])/;
/** In backquotes, or written as no word is, and no product's name such as MySQL. */
const CODE_NAME =
  /`([^`\s]{2,200}?)(?:\([^`]*\))?`|(?<![\w`./-])((?:[a-z][a-z\d]*[A-Z]|[A-Za-z][A-Za-z\d]*_[A-Za-z])\w*(?:\.\w+)*)(?![\w`/-])/g;
/** An id is also a file's name, on any system. */
const SAFE_ID = /^(?!readme$)[\p{L}\p{N}][\p{L}\p{N} ._-]{0,100}$/iu;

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

/** The one symbol that a text names or, if it names none, the one file. */
function subjectOf(graph: CodeGraph, text: string): Target | undefined {
  const names = [...text.matchAll(CODE_NAME)].map(([whole, quoted, bare]) => ({
    name: (quoted ?? bare)!,
    isCall: whole.includes('('),
  }));
  // A plain word such as `main` or `test` is more often a branch or a command.
  const telling = names.filter(({ name, isCall }) => isCall || !/^[a-z]+$/.test(name));
  const named = telling.flatMap(({ name }) =>
    targetsOf(graph, name).filter(({ symbol = '' }) => name.includes(symbol)),
  );
  const symbols = named.filter(({ symbol, kind }) => symbol !== undefined && kind !== 'setting' && kind !== 'message');
  const [only, another] = uniqueBy(
    symbols.length > 0 ? symbols : named.filter(({ kind }) => kind === 'file'),
    ({ key }) => key,
  );
  return another ? undefined : only;
}

async function notesIn(file: string, scope: Scope | undefined): Promise<{ notes: StoredNote[]; isProse: boolean }> {
  const content = readText(file);
  if (/\.(?:jsonl?|ndjson)$/i.test(file) || LOOKS_LIKE_JSON.test(content))
    return { notes: parseExport(content), isProse: false };
  if (content.includes('\0'))
    throw new ClewError('INVALID_ARGUMENT', `${file} is not text. Give Markdown, or what "clew notes export" prints.`);
  const paragraphs = (await import('../../memory/notes/markdown-notes.ts')).paragraphsOf(content);
  const long = paragraphs.find(({ text }) => text.length > LONGEST_NOTE);
  if (long) {
    const start = JSON.stringify(`${long.text.slice(0, 40)}…`);
    throw new ClewError(
      'INVALID_ARGUMENT',
      `Nothing was imported: the paragraph ${start} is over ${LONGEST_NOTE} characters. Split it.`,
    );
  }
  // Notes are listed newest first, and a document says the important things first.
  const notes = paragraphs
    .toReversed()
    .map((paragraph) => ({ ...paragraph, id: '', ts: '', scope: scope ?? 'project', keys: [], files: [] }));
  return { notes, isProse: true };
}

/** A note that has no record of its code gets one now, if that code can be found. */
function adopted(writer: Writer, note: StoredNote, scope: Scope, isProse: boolean): StoredNote {
  const judge = scope === 'user' ? undefined : writer.judge;
  const isUnrecorded = (note.versions ?? note.hash) === undefined;
  const target = isUnrecorded
    ? isProse
      ? judge && subjectOf(judge.graph, note.text)
      : judge?.targetOf(note)
    : undefined;
  const anchored = target
    ? { ...compose(writer, { ...note, target, scope }, undefined), id: note.id, ts: note.ts }
    : note;
  return inScope(judge ? anchored : { ...anchored, keys: [], files: [], symbol: undefined }, scope, writer);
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
    const { notes, isProse } = await notesIn(file, scope);
    if (notes.length > MAX_IMPORTED)
      throw new ClewError('LIMIT', `${file} has over ${MAX_IMPORTED} notes. Split it.`, { limit: 'rows' });
    const isAllOwn = notes.every((note) => (scope ?? note.scope) === 'user');
    const open = await openNotes(context, isAllOwn ? undefined : requireRoot(context.location));
    const present = open.read((notebook) => notebook.all());
    const ids = new Set(present.map(({ id }) => id));
    const { checkout, repository, user } = open.shelves;
    const { machine } = context.settings;

    const newsTo = (writer: Writer): StoredNote[] => {
      const byText = groupBy(present, ({ text }) => text);
      const placeOf = (note: StoredNote): string | undefined => writer.judge?.targetOf(note)?.key ?? note.keys.at(-1);
      return notes.flatMap((given) => {
        // Another file may number its notes alike, so an id alone doesn't make a note known.
        if (byText.get(given.text)?.some(({ id }) => id === given.id && ids.has(id))) return [];
        const note = adopted(writer, given, scope ?? given.scope, isProse);
        const alike = getOrCreate(byText, note.text, () => []);
        const isTwin = (other: StoredNote): boolean =>
          (other.scope === 'user') === (note.scope === 'user') &&
          other.topic === note.topic &&
          (isProse || placeOf(other) === placeOf(note));
        return alike.some(isTwin) ? [] : (alike.push(note), note);
      });
    };
    const news = isAllOwn
      ? newsTo({ judge: undefined, checkout, provenance: {} })
      : await context.read((graph) =>
          newsTo({ judge: new Judge(graph, machine), checkout, provenance: provenanceIn(graph.root, machine) }),
        );
    const { named } = await readRouting(context, (snapshot) => {
      const start = Date.now() - news.length;
      // The note of another project in this memory must stay that project's, and a file that can't be read must stay too.
      const isTaken = (id: string): boolean =>
        ids.has(id) || [repository, user].some((folder) => folder?.has(id)) || find(snapshot, 'Note', id) !== undefined;
      const idOf = ({ id, text, repo = '' }: StoredNote): string => {
        const own =
          [id, idFor('Note', id, repo, text)].find((each) => SAFE_ID.test(id) && !isTaken(each)) ?? newId('Note');
        return (ids.add(own), own);
      };
      const timeOf = (note: StoredNote, at: number): string =>
        isDated(note) ? note.ts : new Date(start + at).toISOString();
      return {
        named: news.map((note, at) => ({ ...note, id: idOf(note), ts: timeOf(note, at), replaces: undefined })),
      };
    });
    const { kept, ...envelope } = await keepNotes(context, open, named);
    const [anchored, known] = [kept.filter(({ keys }) => keys.length > 0).length, notes.length - kept.length];
    const summary = `Added ${counted(kept.length, 'note')}, ${anchored} of them on code.${known > 0 ? ` ${known} ${known === 1 ? 'was' : 'were'} there already.` : ''}`;
    return { summary, added: kept.length, anchored, known, ...envelope };
  },
  render: ({ summary }) => summary,
  command: { usage: 'notes import <file>', flags: { scope: SCOPE_FLAG } },
});
