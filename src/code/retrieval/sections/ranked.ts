/** What the scorer finds: the likely lines, the flow that joins them, and an admission where nothing is likely. */
import { uniqueBy } from '../../../base/collections.ts';
import type { CodeSymbol, Edge } from '../../store/graph-types.ts';
import { spotOf } from '../answer.ts';
import { anchoredFlow } from '../connect/anchored-flow.ts';
import { type Chain, edgesOf, passagesOf } from '../connect/chains.ts';
import { routeFlow } from '../connect/route-flow.ts';
import { stepsOf } from '../connect/trace-flow.ts';
import { absenceFeatures } from '../features/absence-features.ts';
import { chancesOf } from '../scorer/forest.ts';
import type { AnswerBuilder } from '../pack/answer-builder.ts';
import { spotList } from '../pack/footer.ts';
import { offersOf, pack } from '../pack/packer.ts';
import type { Reading } from '../question/understand.ts';
import type { Ranking } from '../scorer/rank.ts';
import type { Scorer } from '../scorer/scorer.ts';
import { showPath } from './path.ts';

const MAX_OTHER_PLACES = 3;
/** From this share of the chance that ends a reply, the words that the project lacks are named above the lines. */
const DOUBT = 0.35;
/** Kept for the line of other places. */
const FOOTER_SHARE = 0.02;
/** A place is still named if its chance would buy this many characters. */
const WORTH_NAMING = 150;
/** A chain is the answer to a question about a flow if it holds this share of all the chance that there is. */
const MIN_CHAIN_SHARE = 0.2;
const MAX_TRIED_CHAINS = 10;

function placesOf({ selection }: AnswerBuilder, { passages }: Ranking, leastChance: number): CodeSymbol[] {
  const owners = passages.flatMap(({ owner, score }) =>
    owner && owner.kind !== 'file' && score >= leastChance ? owner : [],
  );
  return uniqueBy(owners, ({ id }) => id)
    .filter(({ file, line }) => !selection.has(file, line))
    .slice(0, MAX_OTHER_PLACES);
}

function notePlaces(builder: AnswerBuilder, label: string, symbols: readonly CodeSymbol[]): void {
  const spots = symbols.map((symbol) => spotOf(symbol));
  for (let count = spots.length; count > 0; count--)
    if (builder.note('related', spotList(label, spots.slice(0, count), count))) return;
}

/** Names the words that the code lacks, if they seem to matter. Returns whether there is nothing more to show. */
export function admitNoMatch(builder: AnswerBuilder, { question }: Reading, ranking: Ranking, scorer: Scorer): boolean {
  const { nowhere, outsideCode } = ranking.evidence.lacking;
  const [best] = ranking.passages;
  const isLacking = nowhere.length + outsideCode.length > 0 && !question.isLong;
  if (!best || !isLacking || ranking.evidence.lifts.size > 0) return false;
  const [chance] = chancesOf(scorer.absence, absenceFeatures(ranking.features, ranking.chances));
  if (chance! < DOUBT * scorer.noMatch) return false;
  const quoted = (words: readonly string[]): string =>
    [...new Set(words)]
      .slice(0, 4)
      .map((word) => `"${word}"`)
      .join(', ');
  const reasons = [
    ...(nowhere.length > 0 ? [`Found nowhere: ${quoted(nowhere)}.`] : []),
    ...(outsideCode.length > 0 ? [`Only in docs or tests: ${quoted(outsideCode)}.`] : []),
  ];
  if (chance! < scorer.noMatch) {
    builder.note('notices', reasons.join(' '), builder.share(0.1));
    return false;
  }
  builder.noteList('notices', reasons.length, (count) => ['No close match.', ...reasons.slice(0, count)].join(' '));
  notePlaces(builder, 'Nearest', placesOf(builder, ranking, 0));
  return true;
}

function likeliestFlow(reading: Reading, ranking: Ranking, [chain]: readonly Chain[]): Edge[] {
  const anchored = anchoredFlow(reading, ranking);
  return anchored.length === 0 && chain ? edgesOf(chain) : anchored;
}

/** `price` is the chance that a character must buy. */
export function showRanked(
  builder: AnswerBuilder,
  reading: Reading,
  ranking: Ranking,
  scorer: Scorer,
  price: number,
): void {
  const { question } = reading;
  const { evidence, chances } = ranking;
  const { selection } = builder;
  const offers = offersOf(ranking, scorer, price);

  const { asksFlow, asksHow } = question.cues;
  const heldBy = (chain: Chain): number => passagesOf(chain).reduce((sum, passage) => sum + chances[passage]!, 0);
  const chains = asksFlow || asksHow ? ranking.chains.slice(0, MAX_TRIED_CHAINS) : [];
  const telling = chains.filter((chain) => heldBy(chain) >= MIN_CHAIN_SHARE * evidence.expected);
  const flow = asksFlow ? (routeFlow(reading, ranking, telling) ?? likeliestFlow(reading, ranking, telling)) : [];
  if (flow.length > 0) showPath(builder, flow);
  const asides = (['test', 'docs', 'example'] as const).filter((role) => !question.roles.includes(role));
  pack(builder, offers, price, builder.share(FOOTER_SHARE), asides);
  if (!asksFlow) {
    const isShown = ({ arcs }: Chain): boolean =>
      arcs.every(
        ({ from, to, line }) => selection.has(from.symbol.file, line) && selection.has(to.symbol.file, to.symbol.line),
      );
    const shown = telling.find((chain) => chain.arcs.length > 1 && isShown(chain));
    if (shown && new Set(shown.arcs.map(({ to }) => to.symbol.file)).size > 1)
      builder.note('flows', stepsOf(edgesOf(shown)), builder.share(0.05));
  }
  notePlaces(builder, 'Also relevant', placesOf(builder, ranking, WORTH_NAMING * price));
}
