import { preferring, uniqueBy } from '../../base/collections.ts';
import type { CodeSymbol, Edge } from '../store/graph-types.ts';
import { isTest } from './dependents.ts';
import type { Draft } from './pack/draft.ts';
import { signatureLines } from './pack/excerpts.ts';
import { noteDependents, noteUnshown } from './pack/footer.ts';
import type { Mentions } from './question/mentions.ts';
import { isCallable, packHits } from './pack/symbols.ts';
import type { Question } from './question/question.ts';
import { type Hit, rank, type Ranking } from './rank.ts';
import { chainAmong, stepsOf } from './connect/trace-flow.ts';

/** A hit takes two or three times this, so that many more are ranked than fit. */
const CHARACTERS_PER_HIT = 200;
const MIN_HITS = 16;
/** A hit that scores less than this share of the best is noise, however much room there is. */
const MIN_SCORE_SHARE = 0.2;
/** Kept for the lines under the source. */
export const FOOTER_SHARE = 0.04;
const CHAIN_SYMBOLS = 6;
const LEADING_HITS = 3;
/** How long the functions of the best hits may be and still be shown whole. How something works needs more of them. */
const WHOLE_LINES = { usual: [50], askedHow: [90, 70, 50] };

/** Rules rank a question before it is known whether its answer will, which then needn't do so again. */
const lastRankings = new WeakMap<Draft, { inputs: unknown[]; ranking: Ranking }>();

function rankingFor(draft: Draft, question: Question, mentions: Mentions, flow?: readonly Edge[]): Ranking {
  const inputs = [question, mentions.definitions, mentions.places, flow];
  const last = lastRankings.get(draft);
  if (last?.inputs.every((input, at) => input === inputs[at])) return last.ranking;
  const count = Math.max(MIN_HITS, Math.ceil(draft.budget.characters / CHARACTERS_PER_HIT));
  const ranking = rank(draft.graph, question, mentions, count, flow);
  lastRankings.set(draft, { inputs, ranking });
  return ranking;
}

export function rankedHits(draft: Draft, question: Question, mentions: Mentions, flow?: readonly Edge[]): Hit[] {
  const { hits, matcher } = rankingFor(draft, question, mentions, flow);
  draft.matcher = matcher;
  return hits.filter(({ score }) => score >= MIN_SCORE_SHARE * hits[0]!.score);
}

export function ownersOf(hits: readonly Hit[]): CodeSymbol[] {
  return uniqueBy(
    hits.flatMap(({ owner }) => (owner && owner.kind !== 'file' ? [owner] : [])),
    ({ id }) => id,
  );
}

/** "Where is…", "how does…", a bug's description. Returns whether anything was found. */
export function answerSearch(draft: Draft, question: Question, mentions: Mentions): boolean {
  const { graph, selection } = draft;
  const hits = rankedHits(draft, question, mentions);
  if (hits.length === 0) return false;

  const isWanted = (symbol: CodeSymbol): boolean => !isTest(symbol) || question.roles.includes('test');
  const owners = ownersOf(hits).filter(isWanted);
  const chain = chainAmong(graph, owners.filter(isCallable).slice(0, CHAIN_SYMBOLS));
  if (chain.length > 0) draft.note('flows', stepsOf(chain), draft.share(0.04));
  const reserve = draft.share(FOOTER_SHARE);
  const leftOut = packHits(
    draft,
    hits.slice(0, LEADING_HITS),
    reserve,
    WHOLE_LINES[question.asksHow ? 'askedHow' : 'usual'],
  );
  const named = mentions.definitions.filter(({ length }) => length === 1).flat();
  for (const symbol of named.slice(0, 4)) {
    selection.add(symbol.file, signatureLines(graph, symbol), Math.min(draft.share(0.03), selection.room - reserve));
  }
  leftOut.push(...packHits(draft, hits.slice(LEADING_HITS), reserve));

  const isInChain = ({ id }: CodeSymbol): boolean => chain.some(({ from, to }) => from.id === id || to.id === id);
  const subject = [...named, ...preferring(owners.filter(isCallable), isInChain)].find((symbol) => !isTest(symbol));
  if (subject) noteDependents(draft, subject, 3, Math.max(reserve * 0.6, selection.room / 2));
  noteUnshown(draft, 'Also relevant', ownersOf(leftOut).filter(isWanted), 5, false);
  return true;
}
