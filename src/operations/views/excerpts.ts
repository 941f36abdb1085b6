import type { CodeGraph } from '../../code/store/code-graph.ts';
import type { PlacedNote } from '../notes/on-code.ts';
import type { Settings } from '../settings.ts';
import { type Line, linesBetween } from './listing.ts';
import { type Mention, mentionOf } from './mention.ts';
import { notesOnFiles, shownNote } from './notes.ts';

export interface Place {
  file: string;
  line: number;
}

export function placesBetween(file: string, first: number, last: number): Place[] {
  return Array.from({ length: last - first + 1 }, (_, index) => ({ file, line: first + index }));
}

export interface Excerpt {
  path: string;
  lines: Line[];
  /** Those whose code is among the lines. */
  symbols: Mention[];
  /** How many more lines there was no room for. */
  omitted?: number;
}

function runsOf(numbers: ReadonlySet<number>): [first: number, last: number][] {
  const runs: [number, number][] = [];
  for (const number of [...numbers].toSorted((a, b) => a - b)) {
    const run = runs.at(-1);
    if (run?.[1] === number - 1) run[1] = number;
    else runs.push([number, number]);
  }
  return runs;
}

/** A note goes above the first line that is shown of what it is about. */
function attachNotes(graph: CodeGraph, { path, lines }: Excerpt, notes: readonly PlacedNote[]): void {
  for (const note of notes) {
    const { file, startLine, endLine } = note.target;
    const line = lines.find(({ number }) => file === path && startLine <= number && number <= endLine);
    if (line) (line.notes ??= []).push(shownNote(graph, note));
  }
}

function excerptOf(graph: CodeGraph, path: string, numbers: ReadonlySet<number>): Excerpt {
  const lines = runsOf(numbers).flatMap(([first, last]) => linesBetween(graph, path, first, last));
  const symbols = graph.symbolsIn(path).filter(({ kind, line }) => kind !== 'file' && numbers.has(line));
  return { path, lines, symbols: symbols.filter(({ kind }) => kind !== 'field').map((symbol) => mentionOf(symbol)) };
}

/** Files come in the order of their first places. */
export function excerptsOf(settings: Settings, graph: CodeGraph, places: readonly Place[]): Excerpt[] {
  const numbers = new Map(places.map(({ file }) => [file, new Set<number>()]));
  for (const { file, line } of places) numbers.get(file)!.add(line);
  const paths = [...numbers.keys()].filter((path) => graph.file(path));
  const excerpts = paths.map((path) => excerptOf(graph, path, numbers.get(path)!));
  const notes = notesOnFiles(settings, graph, paths);
  for (const excerpt of excerpts) attachNotes(graph, excerpt, notes);
  return excerpts;
}
