import { compareText, uniqueBy } from '../../../base/collections.ts';
import { isCommentLine } from '../../store/chunks.ts';
import type { CodeGraph } from '../../store/code-graph.ts';
import { type CodeSymbol, type Edge, FLOW_KINDS, labelOf } from '../../store/graph-types.ts';
import { type FlowStep, spotOf } from '../answer.ts';
import { findPath, type Terminal } from './find-path.ts';
import { findMentions } from '../question/mentions.ts';
import { findOccurrences } from '../candidates/occurrences.ts';
import { isCallable } from '../pack/symbols.ts';
import type { Question } from '../question/question.ts';
import { rank } from '../rank.ts';

export interface Flow {
  /** Empty if there is none. */
  path: Edge[];
  /** The line of the last symbol on which the flow ends, if not its first. */
  endLine: number | undefined;
  /** The likeliest symbol for each end of the question. */
  from: CodeSymbol | undefined;
  to: CodeSymbol | undefined;
  /** Whether the question names both ends, and doesn't just describe them. */
  isNamed: boolean;
}

const CANDIDATES_PER_END = 24;
const FALLBACK_CANDIDATES = 100;
const MAX_NAMED_TERMINALS = 200;
const MAX_CHAIN = 4;
/** Something that matches a few words is within reach of nearly any code, given enough hops. */
const MAX_HOPS_TO_A_GUESS = 10;
/** Callbacks are called all over, so only a good match for the start may lead to one. */
const MAX_SOURCE_COST = 3;
const CALLBACK_NOUN = /\b(handler|callback|listener|hook|middleware)s?\W*$/i;
/** "A view" is any view, even where a function has that name. */
const INDEFINITE = /^\s*(?:an?|any|some|my|our|your)\s/i;
/** How many hops longer a path may be in order to end at a candidate that scores twice as well. */
const HOPS_PER_DOUBLING = 9;

/** A class is entered and left through its methods. */
function entrancesOf(graph: CodeGraph, symbol: CodeSymbol): CodeSymbol[] {
  if (isCallable(symbol) && symbol.kind !== 'component') return [symbol];
  return [symbol, ...graph.symbols.childrenOf(symbol, graph.file(symbol.file)!).filter(isCallable)];
}

function terminalsOf(graph: CodeGraph, end: Question, count: number): { terminals: Terminal[]; isNamed: boolean } {
  const mentions = findMentions(graph, end);
  const named = mentions.definitions.flat();
  const isKindOfThing = end.names.length === 0 && INDEFINITE.test(end.text);
  if (named.length > 0 && !isKindOfThing && (mentions.isComplete || named.every(isCallable))) {
    const symbols = named.flatMap((symbol) => entrancesOf(graph, symbol)).slice(0, MAX_NAMED_TERMINALS);
    return { terminals: symbols.map((symbol) => ({ symbol, cost: 0 })), isNamed: true };
  }
  const hits = rank(graph, end, mentions, 2 * count).hits.filter(({ owner }) => owner && isCallable(owner));
  const terminals = uniqueBy(hits, ({ owner }) => owner!.id)
    .slice(0, count)
    .map(({ owner, score }) => ({ symbol: owner!, cost: HOPS_PER_DOUBLING * Math.log2(hits[0]!.score / score) }));
  return { terminals, isNamed: false };
}

/** Code that a framework's users supply isn't in the project, so a flow to "my handler" ends where one is called. */
function callbackCalls(graph: CodeGraph, end: Question): Terminal[] {
  const noun = CALLBACK_NOUN.exec(end.text)?.[1];
  if (!noun) return [];
  const call = new RegExp(`[\\s.>_]${noun}s?(?:\\[[^\\]]*\\])?\\(`, 'i');
  return findOccurrences(graph, noun, end, (line) => call.test(line) && !isCommentLine(line)).flatMap(
    ({ file, line }) => {
      const symbol = file.role === 'product' ? graph.symbolAt(file.path, line) : undefined;
      if (!symbol || !isCallable(symbol) || symbol.line === line) return [];
      const called = graph.edgesFrom(symbol, ['calls']).filter((edge) => edge.line === line);
      return called.some(({ to }) => call.test(` ${to.name}(`)) ? [] : [{ symbol, line, cost: 0 }];
    },
  );
}

export function traceFlow(graph: CodeGraph, [start, end]: readonly [Question, Question]): Flow {
  const [sources, targets] = [
    terminalsOf(graph, start, CANDIDATES_PER_END),
    terminalsOf(graph, end, CANDIDATES_PER_END),
  ];
  const from = sources.terminals;
  // A function's own closures share its words, and are nowhere that a flow from it could be said to reach.
  const beyondSources = (terminals: readonly Terminal[]): readonly Terminal[] =>
    targets.isNamed
      ? terminals
      : terminals.filter(({ symbol }) => !from.some((source) => source.symbol.id === symbol.parent));
  const to = beyondSources(targets.terminals);
  const calls = targets.isNamed ? [] : callbackCalls(graph, end);
  let path = findPath(
    graph,
    from.filter(({ cost }) => cost <= MAX_SOURCE_COST),
    calls,
  );
  const endLine = calls.find(({ symbol }) => symbol.id === path.at(-1)?.to.id)?.line;
  if (path.length === 0) path = findPath(graph, from, to);
  // The best matches for some words may all set a thing up, where the flow ends in the code that uses it.
  if (path.length === 0 && !targets.isNamed)
    path = findPath(graph, from, beyondSources(terminalsOf(graph, end, FALLBACK_CANDIDATES).terminals));
  if (!targets.isNamed && path.length > MAX_HOPS_TO_A_GUESS) path = [];
  return { path, endLine, from: from[0]?.symbol, to: to[0]?.symbol, isNamed: sources.isNamed && targets.isNamed };
}

/** The path that joins two names of a list, in whichever direction there is one. */
export function pathBetween(graph: CodeGraph, a: readonly CodeSymbol[], b: readonly CodeSymbol[]): Edge[] {
  const terminals = (symbols: readonly CodeSymbol[]): Terminal[] =>
    symbols.filter(isCallable).map((symbol) => ({ symbol, cost: 0 }));
  const paths = [findPath(graph, terminals(a), terminals(b)), findPath(graph, terminals(b), terminals(a))];
  return paths.filter((path) => path.length > 0).toSorted((x, y) => x.length - y.length)[0] ?? [];
}

/** The longest chain of direct hops among some symbols, which come best first; it runs through one of the first two. */
export function chainAmong(graph: CodeGraph, symbols: readonly CodeSymbol[]): Edge[] {
  const edges = symbols.flatMap((from) => {
    const hops = graph.hops(from.id, 'out').filter(({ kind }) => FLOW_KINDS.includes(kind));
    return symbols.flatMap((to): Edge[] => {
      const hop = hops
        .filter(({ other }) => other === to.id)
        .toSorted((a, b) => a.line - b.line || compareText(a.kind, b.kind))[0];
      return hop && to.id !== from.id
        ? [{ kind: hop.kind, from, to, line: hop.line || from.line, reason: hop.reason }]
        : [];
    });
  });
  const extend = (chain: readonly Edge[]): (readonly Edge[])[] => {
    const isNew = ({ to }: Edge): boolean => !chain.some(({ from }) => from.id === to.id);
    const onward =
      chain.length < MAX_CHAIN ? edges.filter((edge) => edge.from.id === chain.at(-1)!.to.id && isNew(edge)) : [];
    return [chain, ...onward.flatMap((edge) => extend([...chain, edge]))];
  };
  const leaders = new Set(symbols.slice(0, 2).map(({ id }) => id));
  const chains = edges
    .flatMap((edge) => extend([edge]))
    .filter((chain) => chain.some(({ from, to }) => leaders.has(from.id) || leaders.has(to.id)));
  const telling = chains.filter((chain) => chain.some(({ from, to }) => to.parent !== from.id));
  return [...(telling.toSorted((a, b) => b.length - a.length)[0] ?? [])];
}

export function stepsOf(path: readonly Edge[], endLine?: number): FlowStep[] {
  return [path[0]!.from, ...path.map(({ to }) => to)].map((symbol, i) => {
    const reason = i > 0 ? labelOf(path[i - 1]!) : undefined;
    return { ...spotOf(symbol, path[i]?.line ?? endLine), ...(reason === undefined ? {} : { reason }) };
  });
}
