import { getOrCreate } from '../../base/collections.ts';
import { clipLine } from '../../code/retrieval/render.ts';
import type { CodeGraph } from '../../code/store/code-graph.ts';
import type { CodeSymbol, EdgeKind } from '../../code/store/graph-types.ts';
import { highlight, type Token } from './highlight.ts';
import type { ShownNote } from './notes.ts';

/** The most lines in one listing. A longer file or symbol is shown a page at a time. */
const PAGE_LINES = 2000;
/** How far around some lines to read, so that a string or a comment that they cut is seen whole. */
const MAX_CONTEXT_LINES = 400;
const WRITTEN_KINDS: readonly EdgeKind[] = ['calls', 'instantiates', 'extends', 'implements', 'references', 'imports'];
const WORD = /([\p{L}\p{N}_$]+)/u;

export interface Line {
  number: number;
  tokens: Token[];
  /** They are shown above it. */
  notes?: ShownNote[];
  /** In a change: the line is new or altered, or lines were removed next to it. */
  change?: 'edited' | 'cut';
}

export interface Listing {
  lines: Line[];
  /** A line on the page before, and one on the page after, if there are such. */
  earlier?: number;
  later?: number;
}

type KeysByName = Map<string, string>;

/** For each line, the symbols that are declared or used on it. */
function namesByLine(graph: CodeGraph, path: string, first: number, last: number): Map<number, KeysByName> {
  const names = new Map<number, KeysByName>();
  const add = (line: number, { name, key }: CodeSymbol): unknown =>
    getOrCreate(names, line, () => new Map()).set(name, key);
  const symbols = graph.symbolsIn(path).filter(({ startLine, endLine }) => startLine <= last && first <= endLine);
  for (const symbol of symbols) {
    for (const { line, to } of graph.edgesFrom(symbol, WRITTEN_KINDS)) add(line, to);
  }
  for (const symbol of symbols) if (symbol.kind !== 'file') add(symbol.line, symbol);
  return names;
}

function withLinks(tokens: readonly Token[], keys: KeysByName): Token[] {
  return tokens.flatMap(([text, tone]) => {
    if (tone === 'comment' || tone === 'string') return [[text, tone]];
    const parts: Token[] = [];
    for (const part of text.split(WORD).filter(Boolean)) {
      const [key, previous] = [keys.get(part), parts.at(-1)];
      if (key !== undefined) parts.push([part, tone, key]);
      else if (previous?.length === 2) previous[0] += part;
      else parts.push([part, tone]);
    }
    return parts;
  });
}

/** Lines of a file, highlighted, with each name that the graph knows as a link. */
export function linesBetween(graph: CodeGraph, path: string, first: number, last: number): Line[] {
  const start = Math.max(first - MAX_CONTEXT_LINES, Math.min(first, graph.symbolAt(path, first)?.startLine ?? 1));
  const end = Math.min(last + MAX_CONTEXT_LINES, Math.max(last, graph.symbolAt(path, last)?.endLine ?? last));
  const source = graph.lines(path).slice(start - 1, end);
  const names = namesByLine(graph, path, first, last);
  return highlight(graph.file(path)!, source.map(clipLine))
    .map((tokens, index) => ({ number: start + index, tokens }))
    .filter(({ number }) => first <= number && number <= last)
    .map(({ number, tokens }) => ({
      number,
      tokens: names.has(number) ? withLinks(tokens, names.get(number)!) : tokens,
    }));
}

/** The page of a stretch of a file that holds `line`, or else its first. */
export function listingOf(
  graph: CodeGraph,
  { file, startLine, endLine }: Pick<CodeSymbol, 'file' | 'startLine' | 'endLine'>,
  line: number = startLine,
): Listing {
  const offset = Math.max(0, Math.min(line, endLine) - startLine);
  const first = startLine + offset - (offset % PAGE_LINES);
  const last = Math.min(endLine, first + PAGE_LINES - 1);
  return {
    lines: linesBetween(graph, file, first, last),
    ...(first > startLine && { earlier: first - 1 }),
    ...(last < endLine && { later: last + 1 }),
  };
}
