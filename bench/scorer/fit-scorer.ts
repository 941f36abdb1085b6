// Fits the scorer's parts in turn. Each learns from what the earlier ones say of repositories that they have not seen.
import { gather, gatherFirst, seedFeatures } from '../../src/code/retrieval/candidates/gather.ts';
import type { Passage } from '../../src/code/retrieval/candidates/passage.ts';
import { passagesOf } from '../../src/code/retrieval/connect/chains.ts';
import { absenceFeatures } from '../../src/code/retrieval/features/absence-features.ts';
import { contextFeatures } from '../../src/code/retrieval/features/context-features.ts';
import { lineReader } from '../../src/code/retrieval/features/line-features.ts';
import { standingFeatures } from '../../src/code/retrieval/features/standing-features.ts';
import { chancesAmong, corrected, logitOf } from '../../src/code/retrieval/scorer/forest.ts';
import { columnOf, joinTables, type Table } from '../../src/code/retrieval/scorer/table.ts';
import {
  chainRivals,
  type ChainRivals,
  type LikelyChain,
  rankChains,
} from '../../src/code/retrieval/scorer/rank-chains.ts';
import { FITTED, type Scorer } from '../../src/code/retrieval/scorer/scorer.ts';
import { type Asked, type Case, needsOneLine } from './cases.ts';
import { fitLexicon, lineContrasts, pathContrasts } from './fit-words.ts';
import { type Examples, seededRandom, type Settings, train } from './train.ts';

const SETTINGS = {
  seeds: { trees: 60, depth: 4, learningRate: 0.25, areRivals: true },
  alone: { trees: 220, depth: 5, learningRate: 0.1, areRivals: true },
  inContext: { trees: 240, depth: 5, learningRate: 0.08, areRivals: true },
  chains: { trees: 100, depth: 4, learningRate: 0.15, areRivals: true },
  standing: { trees: 80, depth: 4, learningRate: 0.08 },
  line: { trees: 260, depth: 5, learningRate: 0.1 },
  absence: { trees: 200, depth: 3, learningRate: 0.1 },
} satisfies Record<string, Settings>;
/** A commit's message says less of what a user would ask than a question does. */
const HISTORY_WEIGHT = 0.5;
/** There is one example of it for a question, where the other forests get many. */
const ABSENCE_WEIGHT = 3;
const [IDLE_STEP, CHAIN_SHARPNESS] = [0.15, 3];

const weightOf = (one: Asked): number =>
  (one.kind === 'history' ? HISTORY_WEIGHT : 1) * Math.min(1, (5 / Math.max(1, one.shows.length)) ** 0.5);
const holdsLine = ({ needed }: Asked, { file, startLine }: Passage, row: number): boolean =>
  needed.has(`${file.path}:${startLine + row}`);
const isNeeded = (one: Asked, passage: Passage): boolean =>
  passage.lines.some((_, row) => holdsLine(one, passage, row));
const random = seededRandom(7);

/** Most passages are plainly wrong, so only a share of those is kept, with the weight of all. */
function passageExamples(
  one: Asked,
  passages: readonly Passage[],
  table: Table,
  keptShare: (row: number) => number,
): Examples[] {
  const labels = passages.map((passage) => isNeeded(one, passage));
  if (!labels.includes(true) || one.kind === 'rename') return [];
  const weights = labels.map((label, row) => {
    const share = label ? 1 : Math.min(1, keptShare(row));
    return random() < share ? weightOf(one) / share : 0;
  });
  return [{ table, labelOf: (row) => labels[row]!, weightOf: (row) => weights[row]! }];
}

function byWordsRank(table: Table): (row: number) => number {
  const ranks = columnOf(table, 'wordsRank');
  return (row) => 0.15 + 6 / (1 + ranks[row]!);
}

function absenceExamples(one: Case, table: Table, chances: Float64Array): Examples[] {
  const { nowhere, outsideCode } = one.evidence.lacking;
  if (nowhere.length + outsideCode.length === 0 || one.reading.question.isLong || table.rows === 0) return [];
  return [
    { table: absenceFeatures(table, chances), labelOf: () => one.shows.length === 0, weightOf: () => ABSENCE_WEIGHT },
  ];
}

/** The right chain passes the most needed passages, and the fewest others. One that is nearly as good is nearly right. */
function chainExamples(one: Case, { chains, features }: ChainRivals): Examples[] {
  const needed = one.evidence.passages.map((passage) => isNeeded(one, passage));
  const merits = chains.map((chain) => passagesOf(chain).reduce((sum, at) => sum + (needed[at] ? 1 : -IDLE_STEP), 0));
  const best = Math.max(...merits);
  if (needsOneLine(one) || one.kind === 'rename' || best <= 1) return [];
  const nearness = merits.map((merit) => Math.exp(CHAIN_SHARPNESS * (merit - best)));
  const total = nearness.reduce((a, b) => a + b);
  const weight = one.reading.question.cues.asksFlow ? 3 : 1;
  return [{ table: features, labelOf: (row) => nearness[row]! / total, weightOf: () => weight }];
}

function lineExamples(one: Case, chances: Float64Array, chains: readonly LikelyChain[]): Examples[] {
  const read = lineReader(one.evidence, chances, chains);
  const weight = weightOf(one) * (needsOneLine(one) ? HISTORY_WEIGHT : 1);
  return one.evidence.passages.flatMap((passage, index) =>
    isNeeded(one, passage)
      ? { table: read([index]), labelOf: (row: number) => holdsLine(one, passage, row), weightOf: () => weight }
      : [],
  );
}

/** Repositories are dealt into folds. Each fold has a scorer that never sees it, and the last scorer sees all. */
export class Folds {
  readonly scorers: Scorer[];
  readonly #projects: string[];

  constructor(asked: readonly Asked[], count: number) {
    this.#projects = [...new Set(asked.map(({ repo }) => repo))].toSorted();
    this.scorers = Array.from({ length: Math.min(count, this.#projects.length) + 1 }, () => ({ ...FITTED }));
  }

  scorerFor({ repo }: { repo: string }): Scorer {
    return this.scorers[this.#projects.indexOf(repo) % (this.scorers.length - 1)]!;
  }
}

function fitPart(
  folds: Folds,
  part: keyof typeof SETTINGS,
  asked: readonly Asked[],
  examples: readonly Examples[][],
): void {
  console.error(`Fitting ${part} at ${process.uptime().toFixed(0)} s`);
  for (const scorer of folds.scorers)
    scorer[part] = train(examples.filter((_, i) => folds.scorerFor(asked[i]!) !== scorer).flat(), SETTINGS[part]);
}

/** Fits what the gathering of candidates needs, and gathers them. */
export function fitGathering(asked: readonly Asked[], folds: Folds): Case[] {
  for (const [part, contrasts] of [
    ['lineWords', lineContrasts(asked)],
    ['pathWords', pathContrasts(asked)],
  ] as const) {
    for (const scorer of folds.scorers)
      scorer[part] = fitLexicon(contrasts.filter((own) => folds.scorerFor(own) !== scorer));
  }
  const findings = asked.map((one) => gatherFirst(one.reading, folds.scorerFor(one)));
  const examples = findings.map((first, i) =>
    passageExamples(asked[i]!, first.pool.passages, seedFeatures(first), byWordsRank(first.features)),
  );
  fitPart(folds, 'seeds', asked, examples);
  return asked.map((one) => {
    const scorer = folds.scorerFor(one);
    return { ...one, scorer, evidence: gather(one.reading, scorer, findings.shift()) };
  });
}

export function fitRanking(cases: readonly Case[], folds: Folds): void {
  const fit = (part: keyof typeof SETTINGS, examplesOf: (one: Case, i: number) => Examples[]): void =>
    fitPart(folds, part, cases, cases.map(examplesOf));
  fit('alone', (one) =>
    passageExamples(one, one.evidence.passages, one.evidence.features, byWordsRank(one.evidence.features)));
  const alone = cases.map(({ scorer, evidence }) => chancesAmong(scorer.alone, evidence.features, evidence.expected));
  const tables = cases.map(({ evidence }, i) => joinTables(evidence.features, contextFeatures(evidence, alone[i]!)));
  fit('inContext', (one, i) =>
    passageExamples(one, one.evidence.passages, tables[i]!, (row) => 0.1 + 20 * alone[i]![row]!));
  const shares = cases.map(({ scorer, evidence }, i) => chancesAmong(scorer.inContext, tables[i]!, evidence.expected));
  const rivals = cases.map(({ evidence }, i) => chainRivals(evidence, shares[i]!));
  fit('chains', (one, i) => chainExamples(one, rivals[i]!));
  const chains = cases.map(({ scorer }, i) => rankChains(rivals[i]!, scorer.chains));
  const standings = shares.map((own, i) => standingFeatures(tables[i]!, own, chains[i]!));
  fit('standing', (one, i) =>
    passageExamples(one, one.evidence.passages, standings[i]!, (row) => 0.1 + 40 * shares[i]![row]!).map(
      (examples) => ({ ...examples, startOf: (row) => logitOf(shares[i]![row]!) }),
    ));
  const chances = cases.map(({ scorer }, i) => corrected(scorer.standing, standings[i]!, shares[i]!));
  fit('absence', (one, i) => absenceExamples(one, tables[i]!, chances[i]!));
  fit('line', (one, i) => lineExamples(one, chances[i]!, chains[i]!));
}
