/** Spends characters on lines for as long as their chance is worth them, and then stops. */
import { groupBy } from '../../../base/collections.ts';
import type { Role } from '../../files/role.ts';
import { isCommentLine } from '../../store/chunks.ts';
import type { Passage } from '../candidates/passage.ts';
import { lineReader } from '../features/line-features.ts';
import { chancesOf } from '../scorer/forest.ts';
import type { Ranking } from '../scorer/rank.ts';
import type { Scorer } from '../scorer/scorer.ts';
import { renderHeading } from '../render.ts';
import type { AnswerBuilder } from './answer-builder.ts';
import { guardOf, statementAround } from './excerpts.ts';

/** A passage with the chance of each of its lines. */
interface Offer {
  passage: Passage;
  chances: readonly number[];
}

interface Choice {
  passage: Passage;
  lines: number[];
  /** The line to keep if there is no room for the rest. */
  best: number;
  cost: number;
  gain: number;
}

const MAX_OFFERS = 36;
/** A line's number, its tab and its end, and the mark of a gap. */
const LINE_OVERHEAD = 5;
const GAP_COST = 2;
const MAX_COUNTED_LENGTH = 500;
/** The price rises by this factor until what is worth it fits the budget. */
const PRICE_STEP = 1.2;
/** The least chance of a line that a rule brings in, and of a comment where the question asks why. */
const OWED_LINE = 0.25;
/** A statement or a condition is completed if its line is worth this many times its own price. */
const KEY_LINE = 4;

export function offersOf({ evidence, chances, chains, passages }: Ranking, scorer: Scorer, price: number): Offer[] {
  const read = lineReader(evidence, chances, chains);
  const worthReading = passages.slice(0, MAX_OFFERS).filter(({ score }, i) => i === 0 || score > 100 * price);
  const all = chancesOf(scorer.line, read(worthReading.map((passage) => evidence.passages.indexOf(passage))));
  let start = 0;
  return worthReading.map((passage) => {
    const given = all.subarray(start, (start += passage.lines.length));
    const isOwed = (i: number): boolean =>
      passage.isLifted === true || (evidence.ofQuestion['asksWhy'] === 1 && isCommentLine(passage.lines[i]!));
    const floor = (i: number): number => (passage.matches[i]!.words > 0 && isOwed(i) ? OWED_LINE : 0);
    return { passage, chances: Array.from(given, (chance, i) => passage.score * Math.max(chance, floor(i))) };
  });
}

function choose(
  { graph, selection }: AnswerBuilder,
  { passage, chances }: Offer,
  price: number,
  isNeeded: boolean,
): Choice {
  const { file, owner, startLine, endLine } = passage;
  const source = graph.lines(file.path);
  const costOf = (line: number): number =>
    selection.has(file.path, line) ? 0 : Math.min(MAX_COUNTED_LENGTH, source[line - 1]!.length) + LINE_OVERHEAD;
  const chanceOf = (line: number): number => (selection.has(file.path, line) ? 0 : (chances[line - startLine] ?? 0));
  const best = startLine + chances.indexOf(Math.max(...chances));
  const lines = new Set(isNeeded ? [best] : []);
  for (let line = startLine; line <= endLine; line++) {
    if (passage.matches[line - startLine]!.words > 0 && chanceOf(line) > price * costOf(line)) lines.add(line);
  }
  for (const line of [...lines].filter(
    (own) => chanceOf(own) > KEY_LINE * price * costOf(own) && !isCommentLine(source[own - 1]!),
  )) {
    const guard = guardOf(source, line, owner?.line ?? startLine);
    for (const other of [...statementAround(source, line), ...(guard ? [guard] : [])]) lines.add(other);
  }
  if (lines.size > 0 && owner && owner.kind !== 'file' && owner.line < Math.max(...lines)) lines.add(owner.line);
  const all = [...lines].toSorted((a, b) => a - b);
  const cost = all.reduce((sum, line) => sum + costOf(line) + (lines.has(line - 1) ? 0 : GAP_COST), 0);
  const gain = all.reduce((sum, line) => sum + chanceOf(line), 0) - price * cost;
  return { passage, lines: all, best, cost, gain: isNeeded ? Infinity : gain };
}

/** What is worth its characters at this price. A file's passages share the cost of its heading. */
function chooseAll(
  builder: AnswerBuilder,
  offers: readonly Offer[],
  price: number,
): { choices: Choice[]; cost: number } {
  const isFirst = builder.selection.isEmpty;
  const all = offers
    .map((offer, i) => choose(builder, offer, price, (i === 0 && isFirst) || offer.passage.isLifted === true))
    .filter(({ gain }) => gain > 0);
  const files = [...groupBy(all, ({ passage }) => passage.file.path)].flatMap(([path, choices]) => {
    const heading = builder.selection.hasFile(path) ? 0 : renderHeading(path).length + 2;
    const isWorthIt = choices.reduce((sum, { gain }) => sum + gain, 0) > price * heading;
    return isWorthIt ? { choices, cost: choices.reduce((sum, { cost }) => sum + cost, heading) } : [];
  });
  const kept = files.slice(0, builder.budget.files);
  const chosen = new Set(kept.flatMap(({ choices }) => choices));
  return { choices: all.filter((choice) => chosen.has(choice)), cost: kept.reduce((sum, { cost }) => sum + cost, 0) };
}

/**
 * `price` is the chance that one character must buy. `reserve` characters are left for what follows. Files with the
 * roles in `asides` come last.
 */
export function pack(
  builder: AnswerBuilder,
  offers: readonly Offer[],
  price: number,
  reserve: number,
  asides: readonly Role[],
): void {
  const { selection } = builder;
  let chosen = chooseAll(builder, offers, price);
  for (let raised = price * PRICE_STEP; chosen.cost > selection.room - reserve && raised < 1; raised *= PRICE_STEP) {
    chosen = chooseAll(builder, offers, raised);
  }
  const isAside = ({ passage: { file } }: Choice): number => Number(asides.includes(file.role));
  for (const { passage, lines, best } of chosen.choices.toSorted((a, b) => isAside(a) - isAside(b))) {
    if (!selection.add(passage.file.path, lines)) selection.add(passage.file.path, [best]);
  }
}
