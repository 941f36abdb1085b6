/** The flow of a question that names its start, or the control that starts it, and only describes its end. */
import { uniqueBy } from '../../../base/collections.ts';
import type { CodeSymbol, Edge } from '../../store/graph-types.ts';
import type { Passage } from '../candidates/passage.ts';
import { isCallable } from '../pack/symbols.ts';
import type { Reading } from '../question/understand.ts';
import type { Ranking } from '../scorer/rank.ts';
import { findPath, type Terminal, terminalsAt } from './find-path.ts';
import { productTables } from './named-tables.ts';

const MAX_STARTS = 12;
const MAX_ENDS = 12;
const MAX_HOPS = 12;
/** How many hops longer a path may be in order to end at a place that is twice as apt. */
const HOPS_PER_DOUBLING = 4;
/** The least share of the end's words that its place must have. */
const MIN_END_FIT = 0.5;
const BELOW_A_TABLE = 0.5;

/** A named function itself. For a type, such as an event, and for a label, the code in which it is written. */
export function startsOf({ graph, question }: Reading, passages: readonly Passage[]): CodeSymbol[] {
  const startText = question.ends?.[0].text ?? question.text;
  const named = question.names
    .filter((name) => startText.includes(name))
    .slice(0, 1)
    .flatMap((name) => graph.definitionsOf(name));
  if (named.length > 0 && named.every(isCallable)) return named;
  const isQuoted = question.phrases.some(({ text, isQuoted: own }) => own && startText.includes(text));
  const mark = named.length > 0 ? 'spellsName' : isQuoted ? 'phrase' : undefined;
  const marked = passages.flatMap(({ lineMarks, file }) =>
    [...lineMarks].flatMap(([line, marks]) =>
      mark && marks[mark] && file.role === 'product' ? (graph.symbolAt(file.path, line) ?? []) : [],
    ),
  );
  return uniqueBy(marked, ({ id }) => id);
}

/** The concepts of the question that describe the end. */
function endWordsOf({ question }: Reading, { evidence: { matcher } }: Ranking): number {
  const terms = question.ends?.[1].terms.filter(({ position }) => position !== undefined) ?? [];
  return matcher.concepts.maskOf(terms.map(({ text }) => text));
}

export function endsOf(reading: Reading, ranking: Ranking, starts: readonly CodeSymbol[]): Terminal[] {
  const { question } = reading;
  const { matcher } = ranking.evidence;
  const words = endWordsOf(reading, ranking);
  const ends = ranking.passages.flatMap(({ owner, wording, score }) => {
    const fit = matcher.concepts.shareOf(wording.mask | wording.pathMask, words);
    const isEnd = owner && isCallable(owner) && fit >= MIN_END_FIT && !starts.some(({ id }) => id === owner.id);
    return isEnd ? { symbol: owner, aptness: Math.sqrt(score) * fit ** 3 * BELOW_A_TABLE } : [];
  });
  const tables = productTables(reading.graph)
    .filter(({ name }) => question.cues.asksStorage && matcher.nameFit(name) === 1)
    .map((symbol) => ({ symbol, aptness: 1 }));
  return [...tables, ...ends]
    .toSorted((a, b) => b.aptness - a.aptness)
    .slice(0, MAX_ENDS)
    .map(({ symbol, aptness }) => ({ symbol, cost: -HOPS_PER_DOUBLING * Math.log2(aptness) }));
}

export function hasWordsOfEnd(reading: Reading, ranking: Ranking, mask: number): boolean {
  const { concepts } = ranking.evidence.matcher;
  const words = endWordsOf(reading, ranking);
  return concepts.share(mask & words) >= MIN_END_FIT * concepts.share(words);
}

/**
 * Nothing, if the likeliest chain already has that start and the words of the end. It is sought in the whole graph,
 * since the steps between may have none of the question's words.
 */
export function anchoredFlow(reading: Reading, ranking: Ranking): Edge[] {
  const starts = startsOf(reading, ranking.passages);
  if (starts.length === 0 || starts.length > MAX_STARTS) return [];
  const [chain] = ranking.chains;
  const hasStart = chain?.arcs.some(({ from }) => starts.some(({ id }) => id === from.symbol.id));
  const hasEnd = reading.question.cues.asksStorage || hasWordsOfEnd(reading, ranking, chain?.mask ?? 0);
  if (hasStart && hasEnd) return [];
  const path = findPath(reading.graph, terminalsAt(starts), endsOf(reading, ranking, starts));
  return path.length > 1 && path.length <= MAX_HOPS ? path : [];
}
