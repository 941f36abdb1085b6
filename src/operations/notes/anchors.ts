// Ties notes to code, and judges them by the code as it now is.
import { createHash } from 'node:crypto';
import { posix } from 'node:path';
import { checkpoint } from '../../base/checkpoint.ts';
import { preferring } from '../../base/collections.ts';
import type { IndexedFile } from '../../code/store/catalog.ts';
import type { CodeGraph } from '../../code/store/code-graph.ts';
import { routesEndingIn } from '../../code/store/definitions.ts';
import type { CodeSymbol } from '../../code/store/graph-types.ts';
import type { Anchor, Place, StoredNote } from '../../memory/notes/stored-notes.ts';

export const STATUSES = ['fresh', 'stale', 'orphaned'] as const;

/** A symbol or a whole file, in the index as it now is. */
export interface Target extends Place {
  symbol: string | undefined;
  /** The line of a symbol's name. */
  line: number;
  startLine: number;
  endLine: number;
}

export interface JudgedNote {
  note: StoredNote;
  status: (typeof STATUSES)[number];
  /** Neither an orphan nor a project's note has one. */
  target: Target | undefined;
}

export function symbolTarget({ key, file, name, line, startLine, endLine }: CodeSymbol): Target {
  return { key, file, symbol: name, line, startLine, endLine };
}

export function fileTarget(file: string): Target {
  return { key: file, file, symbol: undefined, line: 1, startLine: 1, endLine: Infinity };
}

export function anchorOf(graph: CodeGraph, { key, file, symbol, startLine, endLine }: Target): Anchor {
  const lines = graph.lines(file).slice(startLine - 1, endLine);
  return { key, file, symbol, hash: createHash('sha256').update(lines.join('\n')).digest('hex'), lines: lines.length };
}

export function targetAt(graph: CodeGraph, { key, file }: Place): Target | undefined {
  const indexed = graph.file(file);
  if (!indexed || indexed.skipped) return undefined;
  if (key === file) return fileTarget(file);
  const symbol = graph.symbolsIn(file).find((candidate) => candidate.key === key);
  return symbol && symbolTarget(symbol);
}

/** Whether a file's note may have moved to this file, as far as can be told without reading it. */
export function mayHaveMovedTo({ path, lines, skipped }: IndexedFile, note: StoredNote): boolean {
  return !skipped && lines === note.lines && posix.extname(path) === posix.extname(note.files[0]!);
}

/** A symbol must keep its name. A file need not, though one that did is preferred. */
function unchangedElsewhere(
  graph: CodeGraph,
  note: StoredNote,
  isUnchanged: (target: Target) => boolean,
): readonly Target[] {
  const { symbol, files } = note;
  if (symbol !== undefined) {
    const namesakes = graph.symbolsNamed(symbol).filter(({ name, kind }) => name === symbol && kind !== 'file');
    const sameSize = namesakes.filter(
      ({ file, startLine, endLine }) => Math.min(endLine, graph.file(file)!.lines) - startLine + 1 === note.lines,
    );
    return sameSize.map(symbolTarget).filter(isUnchanged);
  }
  const alike = graph.files().filter((file) => mayHaveMovedTo(file, note));
  const copies = alike.map(({ path }) => fileTarget(path)).filter(isUnchanged);
  return preferring(copies, ({ file }) => posix.basename(file) === posix.basename(files[0]!));
}

/** A route's name is its full path, which changes with its mounts while its own lines stay. */
function remountedRoutes(
  graph: CodeGraph,
  { symbol, files }: StoredNote,
  isUnchanged: (target: Target) => boolean,
): readonly Target[] {
  const method = /^[A-Z]+ (?=\/)/.exec(symbol ?? '')?.[0];
  if (method === undefined) return [];
  const routes = graph.symbolsIn(files.at(-1)!).filter(({ kind }) => kind === 'route');
  const alike = routesEndingIn(routes, symbol!).map(symbolTarget);
  const unchanged = routes
    .filter(({ name }) => name.startsWith(method))
    .map(symbolTarget)
    .filter(isUnchanged);
  return unchanged.length > 0 ? preferring(unchanged, ({ key }) => alike.some((route) => route.key === key)) : alike;
}

export function judge(graph: CodeGraph, note: StoredNote): JudgedNote {
  if (note.keys.length === 0) return { note, status: 'fresh', target: undefined };
  checkpoint();
  const isUnchanged = (target: Target): boolean => anchorOf(graph, target).hash === note.hash;
  const known = note.keys.flatMap((key, at) => targetAt(graph, { key, file: note.files[at]! }) ?? []);
  const unchanged = known.findLast(isUnchanged);
  if (unchanged) return { note, status: 'fresh', target: unchanged };
  if (known.length > 0) return { note, status: 'stale', target: known.at(-1) };
  const [route] = remountedRoutes(graph, note, isUnchanged);
  if (route) return { note, status: isUnchanged(route) ? 'fresh' : 'stale', target: route };
  const moved = unchangedElsewhere(graph, note, isUnchanged);
  if (moved.length === 1) return { note, status: 'fresh', target: moved[0] };
  return { note, status: 'orphaned', target: undefined };
}
