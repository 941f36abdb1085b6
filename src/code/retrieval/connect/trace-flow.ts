/** The path between the two ends that a question names or describes. */
import { uniqueBy } from '../../../base/collections.ts';
import type { CodeGraph } from '../../store/code-graph.ts';
import { type CodeSymbol, type Edge, labelOf } from '../../store/graph-types.ts';
import { type FlowStep, spotOf } from '../answer.ts';
import { routesOfAnyMethod } from '../candidates/addresses.ts';
import { WordScores } from '../candidates/words.ts';
import { isInBuildFile } from '../build-words.ts';
import { isCallable } from '../pack/symbols.ts';
import { findMentions } from '../question/mentions.ts';
import type { Question } from '../question/question.ts';
import { findPath, type Terminal, terminalsAt } from './find-path.ts';
import { tablesNamedBy } from './named-tables.ts';

export interface FlowEnd {
  terminals: Terminal[];
  /** Whether the question names it, and doesn't just describe it. */
  isNamed: boolean;
}

const CANDIDATES_PER_END = 24;
const MAX_NAMED_TERMINALS = 200;
/** "A view" is any view, even where a function has that name. */
const INDEFINITE = /^\s*(?:an?|any|some|my|our|your)\s/i;
/** How many hops longer a path may be in order to end at a candidate that scores twice as well. */
const HOPS_PER_DOUBLING = 9;

const isStop = (symbol: CodeSymbol): boolean => isCallable(symbol) || symbol.kind === 'table';

/** A class is entered and left through its methods, and a file through all that it holds. */
function entrancesOf(graph: CodeGraph, symbol: CodeSymbol): CodeSymbol[] {
  if (isStop(symbol) && symbol.kind !== 'component') return [symbol];
  const inner =
    symbol.kind === 'file' ? graph.symbolsIn(symbol.file) : graph.symbols.childrenOf(symbol, graph.file(symbol.file)!);
  return [symbol, ...inner.filter(isCallable)];
}

export function endOf(graph: CodeGraph, end: Question): FlowEnd {
  const routes = routesOfAnyMethod(graph, end.address);
  if (routes.length > 0) return { terminals: terminalsAt(routes), isNamed: true };
  const { definitions, places, isComplete } = findMentions(graph, end);
  const tables = tablesNamedBy(graph, end);
  const files = places.flatMap(({ file }) => graph.symbolsIn(file.path).filter(({ kind }) => kind === 'file'));
  const named = tables.length > 0 ? tables : definitions.length > 0 ? definitions.flat() : files;
  const isKindOfThing = end.names.length === 0 && tables.length === 0 && INDEFINITE.test(end.text);
  if (named.length > 0 && !isKindOfThing && (isComplete || named.every(isStop))) {
    const symbols = named.flatMap((symbol) => entrancesOf(graph, symbol)).slice(0, MAX_NAMED_TERMINALS);
    return { terminals: terminalsAt(symbols), isNamed: true };
  }
  const best = new WordScores(graph, end, (file) => file.language !== '' && !isInBuildFile(file)).best(
    2 * CANDIDATES_PER_END,
  );
  const terminals = best.flatMap(({ file, position, score }) => {
    const ends = graph.chunkEnds(file);
    const symbol = graph.symbolAt(file.path, Math.ceil(((ends[position - 1] ?? 0) + 1 + ends[position]!) / 2));
    return symbol && isStop(symbol) ? { symbol, cost: HOPS_PER_DOUBLING * Math.log2(best[0]!.score / score) } : [];
  });
  return { terminals: uniqueBy(terminals, ({ symbol }) => symbol.id).slice(0, CANDIDATES_PER_END), isNamed: false };
}

export function traceFlow(graph: CodeGraph, from: FlowEnd, to: FlowEnd): Edge[] {
  // A function's own closures share its words, and are nowhere that a flow from it could be said to reach.
  const isBeyond = ({ symbol }: Terminal): boolean =>
    to.isNamed || !from.terminals.some((source) => source.symbol.id === symbol.parent);
  return findPath(graph, from.terminals, to.terminals.filter(isBeyond));
}

/** The path that joins two names of a list, in whichever direction there is one. */
export function pathBetween(graph: CodeGraph, a: readonly CodeSymbol[], b: readonly CodeSymbol[]): Edge[] {
  const terminals = (symbols: readonly CodeSymbol[]): Terminal[] => terminalsAt(symbols.filter(isStop));
  const paths = [findPath(graph, terminals(a), terminals(b)), findPath(graph, terminals(b), terminals(a))];
  return paths.filter((path) => path.length > 0).toSorted((x, y) => x.length - y.length)[0] ?? [];
}

export function stepsOf(path: readonly Edge[]): FlowStep[] {
  return [path[0]!.from, ...path.map(({ to }) => to)].map((symbol, i) => {
    const reason = i > 0 ? labelOf(path[i - 1]!) : undefined;
    return { ...spotOf(symbol, path[i]?.line), ...(reason === undefined ? {} : { reason }) };
  });
}
