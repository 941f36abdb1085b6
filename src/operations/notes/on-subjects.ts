// How the tools other than `codegraph_explore` show the notes of what they were asked about.
import type { CodeGraph } from '../../code/store/code-graph.ts';
import type { CodeSymbol } from '../../code/store/graph-types.ts';
import type { Context } from '../context.ts';
import { requireRoot } from '../location.ts';
import type { Note } from './describe-note.ts';
import { fitted, noteLine, printed } from './note-lines.ts';
import { notesIfAny } from './notes-if-any.ts';

/** For one subject, as much as an exploration gives to all its notes. */
const CHARACTERS = 1200;

export interface Noted {
  /** Absent if it has none. */
  notes?: Note[];
}

/** A file in a language that Clew doesn't parse has no symbol of its own. */
export type Subject = CodeSymbol | { kind: 'file'; key: string; file: string };
export const fileSubject = (file: string): Subject => ({ kind: 'file', key: file, file });

/** For each group of subjects, what to add to its answer. */
export type NotesOf = (subjects: readonly (readonly Subject[])[]) => Noted[];

export async function readWithNotes<Result>(
  context: Context,
  work: (graph: CodeGraph, notesOf: NotesOf) => Result,
): Promise<Result> {
  const open = await notesIfAny(context.settings, requireRoot(context.location));
  return context.read((graph) =>
    work(
      graph,
      (subjects) =>
        open?.(graph)
          .onEach(subjects)
          .map((notes) => (notes.length > 0 ? { notes } : {})) ?? [],
    ),
  );
}

/** A note says what it is about, unless that is the symbol called `subject`. */
export function linesOfNotes({ notes = [] }: Noted, subject?: string, characters: number = CHARACTERS): string[] {
  const lines = notes.map((note) =>
    noteLine(
      note,
      note.status,
      note.symbol !== null && note.symbol === subject ? undefined : (note.symbol ?? note.file!),
    ),
  );
  return fitted(lines, characters).map(printed);
}
