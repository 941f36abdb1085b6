import * as z from 'zod';
import { type NoteStatus, STATUSES } from '../../code/anchors/note-locator.ts';
import type { Target } from '../../code/anchors/target.ts';
import { isInFolder } from '../../code/retrieval/folders.ts';
import type { CodeGraph } from '../../code/store/code-graph.ts';
import type { CodeSymbol } from '../../code/store/graph-types.ts';
import type { StoredNote } from '../../memory/notes/note.ts';
import type { PlacedNote } from '../notes/on-code.ts';
import { ProjectNotes } from '../notes/project-notes.ts';
import type { Settings } from '../settings.ts';
import { type Mention, mentionOf } from './mention.ts';
import { defineView } from './view.ts';

/** Judging a note reads its file. */
const MAX_FOLDER_NOTES = 50;
const MAX_JUDGED_NOTES = 2000;
const MAX_LISTED_NOTES = 200;

export interface ShownNote {
  id: string;
  text: string;
  time: string;
  status: NoteStatus;
  /** A note in a file is no node of the memory. */
  isInMemory: boolean;
  /** Neither an orphan nor a project's note has one. */
  about?: Mention;
  /** Where its code is, or was last seen. */
  place?: string;
}

export interface NoteList {
  notes: ShownNote[];
  omitted: number;
}

export function shownNote(
  graph: CodeGraph,
  judged: { note: StoredNote; status: NoteStatus; target: Target | undefined },
): ShownNote {
  const {
    note: { id, text, ts, scope, keys, isUnsent, isHeld },
    status,
    target,
  } = judged;
  const isTarget = ({ key, kind }: CodeSymbol): boolean => (target?.symbol ? key === target.key : kind === 'file');
  const symbol = target && graph.symbolsIn(target.file).find(isTarget);
  return {
    id,
    text,
    time: ts,
    status,
    isInMemory: scope === 'project' && !isUnsent && !isHeld,
    about: symbol && mentionOf(symbol),
    place: target?.file ?? keys.at(-1),
  };
}

/** The notes on these files and on their symbols, newest first. */
export function notesOnFiles(settings: Settings, graph: CodeGraph, paths: readonly string[]): PlacedNote[] {
  const symbols = paths.flatMap((path) => graph.symbolsIn(path)).filter(({ kind }) => kind !== 'file');
  return new ProjectNotes(settings, graph).placedOn(paths, symbols).filter(({ target }) => target.kind !== 'folder');
}

/** The notes on a symbol and on what it contains. */
export function notesOnSymbol(settings: Settings, graph: CodeGraph, symbol: CodeSymbol): NoteList {
  const notes = notesOnFiles(settings, graph, [symbol.file])
    .filter(({ target }) => symbol.startLine <= target.startLine && target.endLine <= symbol.endLine)
    .map((judged) => shownNote(graph, judged));
  return { notes, omitted: 0 };
}

/** The newest notes whose code was last seen in a folder. The root has the project's own too. */
export function notesInFolder(settings: Settings, graph: CodeGraph, folder: string): NoteList {
  const { read, locator } = new ProjectNotes(settings, graph);
  const all = read((notebook) => notebook.all()).filter(({ files }) => isInFolder(files.at(-1) ?? '', folder));
  const notes = all
    .slice(0, MAX_FOLDER_NOTES)
    .map((note) => shownNote(graph, { note, status: locator.statusOf(note), target: locator.targetOf(note) }));
  return { notes, omitted: all.length - notes.length };
}

/** The notes of one status. Unless one is asked for, it is the first that needs a look and has any. */
export const notebook = defineView(z.object({ status: z.enum(STATUSES).optional() }), (input, context) =>
  context.read((graph) => {
    const { read, locator } = new ProjectNotes(context.settings, graph);
    const all = read((shelf) => shelf.all());
    const judged = all.slice(0, MAX_JUDGED_NOTES).map((note) => ({ note, status: locator.statusOf(note) }));
    const having = (wanted: NoteStatus): typeof judged => judged.filter(({ status }) => status === wanted);
    const status = input.status ?? (['stale', 'orphaned'] as const).find((one) => having(one).length > 0) ?? 'fresh';
    const listed = having(status).slice(0, MAX_LISTED_NOTES);
    return {
      status,
      counts: Object.fromEntries(STATUSES.map((one) => [one, having(one).length])) as Record<NoteStatus, number>,
      notes: listed.map(({ note }) => shownNote(graph, { note, status, target: locator.targetOf(note) })),
      omitted: having(status).length - listed.length,
      unjudged: all.length - judged.length,
    };
  }),
);
