import { compareText, uniqueBy } from '../../base/collections.ts';
import type { IndexedFile } from '../store/catalog.ts';
import { isCommentLine } from '../store/chunks.ts';
import type { CodeGraph } from '../store/code-graph.ts';
import type { CodeSymbol, PossibleCall } from '../store/graph-types.ts';
import { chunksWith } from './candidates/occurrences.ts';
import { productFirst } from './neighbours.ts';

/** A library is less likely to have a method of such a name. */
const SEVERAL_WORDS = /[a-z\d]_+[a-z]|[a-z\d][A-Z]/;
const MAX_CHUNKS_READ = 2000;

interface Site extends PossibleCall {
  /** What stands before the name. */
  before: string;
}

export interface CallsByName {
  possible: PossibleCall[];
  /** Whether the name is called anywhere, even as another definition or a library's. */
  isCalled: boolean;
}

function linesWith(graph: CodeGraph, name: string): [file: IndexedFile, line: number][] {
  const chunks = chunksWith(graph, name)
    .map((chunk) => ({ chunk, file: graph.catalog.fileWithChunk(chunk)! }))
    .filter(({ file }) => file.language !== '')
    .toSorted((a, b) => compareText(a.file.path, b.file.path) || a.chunk - b.chunk);
  return chunks.slice(0, MAX_CHUNKS_READ).flatMap(({ chunk, file }) => {
    const ends = graph.chunkEnds(file);
    const [first, last] = [(ends[chunk - file.firstChunk - 1] ?? 0) + 1, ends[chunk - file.firstChunk]!];
    return Array.from({ length: last - first + 1 }, (_, i): [IndexedFile, number] => [file, first + i]);
  });
}

/** The lines on which the name is written as a call, whatever the linker made of them. */
function writtenCalls(graph: CodeGraph, name: string): Site[] {
  const escaped = name.replace(/[^\p{L}\d_]/gu, (sign) => `\\u{${sign.codePointAt(0)!.toString(16)}}`);
  const withArguments = new RegExp(String.raw`(?<![\p{L}\d_$])${escaped}(?:\?\.|<[^()]*>)?\(`, 'u');
  // Ruby needs no parentheses.
  const afterDot = new RegExp(String.raw`(?<=\.)${escaped}(?![\p{L}\d_?!])`, 'u');
  return linesWith(graph, name).flatMap(([file, line]) => {
    const text = graph.lines(file.path)[line - 1]!;
    const match = withArguments.exec(text) ?? (file.language === 'ruby' ? afterDot.exec(text) : null);
    const from = match && !isCommentLine(text) ? graph.symbolAt(file.path, line) : undefined;
    if (!from || graph.symbols.around(file, line).some((symbol) => symbol.name === name && symbol.line === line))
      return [];
    return { from, line, before: text.slice(0, match!.index) };
  });
}

/**
 * The calls that may be of these namesakes, though no edge says so. The linker lists those on a value that it couldn't
 * type. It takes what a library returns for the library's own, so those calls are found in the text.
 */
export function callsByName(graph: CodeGraph, namesakes: readonly CodeSymbol[], hasKnownCalls: boolean): CallsByName {
  const { name } = namesakes[0]!;
  const files = new Set(namesakes.map(({ file }) => file));
  const targetsOf = ({ id }: CodeSymbol, line?: number): CodeSymbol[] =>
    graph.symbols.withIds(
      graph.hops(id, 'out').flatMap((hop) => (line === undefined || hop.line === line ? hop.other : [])),
    );
  const written = namesakes.some(({ kind }) => kind !== 'file' && kind !== 'route') ? writtenCalls(graph, name) : [];
  const unbound = written.filter(({ from, line, before }) => {
    const isBound = graph.symbols
      .around(graph.file(from.file)!, line)
      .some((symbol) => targetsOf(symbol, line).some((target) => target.name === name));
    if (isBound) return false;
    if (!hasKnownCalls) return true;
    const usesItsFile = (): boolean => targetsOf(graph.symbolsIn(from.file)[0]!).some(({ file }) => files.has(file));
    return (
      /(?:\.|->|::)$/.test(before) && (SEVERAL_WORDS.test(name) || /\)[?!]?(?:\.|->)$/.test(before) || usesItsFile())
    );
  });
  const possible = uniqueBy([...graph.possibleCalls(name), ...unbound], ({ from, line }) => `${from.file}:${line}`);
  return {
    possible: possible.map(({ from, line }) => ({ from, line })).toSorted((a, b) => productFirst(a.from, b.from)),
    isCalled: written.length + possible.length > 0,
  };
}
