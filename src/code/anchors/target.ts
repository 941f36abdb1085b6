import type { SymbolKind } from '../facts/declaration.ts';
import type { CodeGraph } from '../store/code-graph.ts';
import type { CodeSymbol } from '../store/graph-types.ts';

/** A symbol, a whole file or a folder, in the index as it now is. */
export interface Target {
  /** A symbol's key, a file's path, or a folder's path and a slash. */
  key: string;
  file: string;
  kind: SymbolKind | 'folder';
  symbol: string | undefined;
  /** The line of a symbol's name. */
  line: number;
  startLine: number;
  endLine: number;
}

export function symbolTarget({ key, file, kind, name, line, startLine, endLine }: CodeSymbol): Target {
  return kind === 'file' ? fileTarget(file) : { key, file, kind, symbol: name, line, startLine, endLine };
}

export function fileTarget(file: string): Target {
  return { key: file, file, kind: 'file', symbol: undefined, line: 1, startLine: 1, endLine: Infinity };
}

export function folderTarget(folder: string): Target {
  return { ...fileTarget(folder), key: `${folder}/`, kind: 'folder' };
}

export function targetAt(graph: CodeGraph, key: string, file: string): Target | undefined {
  if (key === `${file}/`)
    return graph.files().some(({ path }) => path.startsWith(key)) ? folderTarget(file) : undefined;
  const indexed = graph.file(file);
  if (!indexed || indexed.skipped) return undefined;
  if (key === file) return fileTarget(file);
  const symbol = graph.symbolsIn(file).find((candidate) => candidate.key === key);
  return symbol && symbolTarget(symbol);
}

/** A folder's source is the list of its files. */
export function sourceOf(graph: CodeGraph, { key, file, kind, startLine, endLine }: Target): readonly string[] {
  if (kind !== 'folder') return graph.lines(file).slice(startLine - 1, endLine);
  return graph.files().flatMap(({ path }) => (path.startsWith(key) ? path.slice(key.length) : []));
}

/** `Owner.name` in a symbol's key, without an overload's signature or a duplicate's number. */
export function qualifiedNameIn(key: string, file: string): string {
  return key.slice(file.length + 1).replace(/(?:\(.*\))?(?:~\d+)?$/, '');
}
