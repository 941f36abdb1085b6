/** What the scorer finds: the likely lines, the flow that joins them, and an admission where nothing is likely. */
import { uniqueBy } from '../../../base/collections.ts';
import type { CodeSymbol, Edge } from '../../store/graph-types.ts';
import { spotOf } from '../answer.ts';
import { type Chain, findChains } from '../connect/chains.ts';
import { stepsOf } from '../connect/trace-flow.ts';
import { nodeChances } from '../connect/web.ts';
import { absenceFeatures } from '../features/absence-features.ts';
import { chancesOf } from '../scorer/forest.ts';
import type { Draft } from '../pack/draft.ts';
import { spotList } from '../pack/footer.ts';
import { offersOf, pack } from '../pack/packer.ts';
import type { Reading } from '../question/understand.ts';
import type { Ranking } from '../scorer/rank.ts';
import type { Scorer } from '../scorer/scorer.ts';
import { showPath } from './path.ts';

const MAX_OTHER_PLACES = 3;
/** Kept for the line of other places. */
const FOOTER_SHARE = 0.02;
/** A place is still named if its chance would buy this many characters. */
const WORTH_NAMING = 150;
/** A chain is the answer to a question about a flow if it holds this share of all the chance that there is. */
const MIN_CHAIN_SHARE = 0.2;

function edgesOf({ arcs }: Chain): Edge[] {
  return arcs.map(({ from, to, line, hop: { kind, reason, isInferred } }) => ({
    kind,
    from: from.symbol,
    to: to.symbol,
    line,
    reason: kind === 'references' ? 'callback' : reason,
    ...(isInferred && { inferred: true }),
  }));
}

function placesOf({ selection }: Draft, { passages }: Ranking, leastChance: number): CodeSymbol[] {
  const owners = passages.flatMap(({ owner, score }) =>
    owner && owner.kind !== 'file' && score >= leastChance ? owner : [],
  );
  return uniqueBy(owners, ({ id }) => id)
    .filter(({ file, line }) => !selection.has(file, line))
    .slice(0, MAX_OTHER_PLACES);
}

function notePlaces(draft: Draft, label: string, symbols: readonly CodeSymbol[]): void {
  const spots = symbols.map((symbol) => spotOf(symbol));
  for (let count = spots.length; count > 0; count--)
    if (draft.note('related', spotList(label, spots.slice(0, count), count))) return;
}

/** Says so if nothing is likely and the code lacks a word of the question. Returns whether it did. */
export function admitNoMatch(draft: Draft, { question }: Reading, ranking: Ranking, scorer: Scorer): boolean {
  const { nowhere, outsideCode } = ranking.evidence.lacking;
  const [best] = ranking.passages;
  const isLacking = nowhere.length + outsideCode.length > 0 && !question.isLong;
  if (!best || !isLacking || ranking.evidence.lifts.size > 0) return false;
  if (chancesOf(scorer.absence, absenceFeatures(ranking.features, ranking.chances))[0]! < scorer.noMatch) return false;
  const quoted = (words: readonly string[]): string =>
    [...new Set(words)]
      .slice(0, 4)
      .map((word) => `"${word}"`)
      .join(', ');
  const reasons = [
    ...(nowhere.length > 0 ? [`Found nowhere: ${quoted(nowhere)}.`] : []),
    ...(outsideCode.length > 0 ? [`Only in docs or tests: ${quoted(outsideCode)}.`] : []),
  ];
  draft.noteList('notices', reasons.length, (count) => ['No close match.', ...reasons.slice(0, count)].join(' '));
  notePlaces(draft, 'Nearest', placesOf(draft, ranking, 0));
  return true;
}

/** `price` is the chance that a character must buy. */
export function showRanked(draft: Draft, { question }: Reading, ranking: Ranking, scorer: Scorer, price: number): void {
  const { evidence, chances } = ranking;
  const { selection } = draft;
  const offers = offersOf(ranking, scorer, price);

  const { asksFlow, asksHow } = question.cues;
  const chains = asksFlow || asksHow ? findChains(evidence.web, nodeChances(evidence.web, chances)) : [];
  const telling = chains.filter(({ worth }) => worth >= MIN_CHAIN_SHARE * evidence.expected);
  if (asksFlow && telling[0]) showPath(draft, edgesOf(telling[0]));
  pack(draft, offers, price, draft.share(FOOTER_SHARE));
  if (!asksFlow) {
    const isShown = ({ arcs }: Chain): boolean =>
      arcs.every(
        ({ from, to, line }) => selection.has(from.symbol.file, line) && selection.has(to.symbol.file, to.symbol.line),
      );
    const shown = telling.find((chain) => chain.arcs.length > 1 && isShown(chain));
    if (shown && new Set(shown.arcs.map(({ to }) => to.symbol.file)).size > 1)
      draft.note('flows', stepsOf(edgesOf(shown)), draft.share(0.05));
  }
  notePlaces(draft, 'Also relevant', placesOf(draft, ranking, WORTH_NAMING * price));
}
