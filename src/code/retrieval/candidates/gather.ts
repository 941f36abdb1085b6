/** Asks every source for candidates, and reads their features. */
import { endOf, traceFlow } from '../connect/trace-flow.ts';
import { weave, type Web } from '../connect/web.ts';
import type { LineMatcher } from '../features/line-matcher.ts';
import { markFeatures, passageFeatures } from '../features/passage-features.ts';
import { lackingTerms, type QuestionFeatures, questionFeatures } from '../features/question-features.ts';
import type { Reading } from '../question/understand.ts';
import { chancesAmong } from '../scorer/forest.ts';
import { expectedPassages, type Scorer } from '../scorer/scorer.ts';
import { joinTables, stackTables, type Table } from '../scorer/table.ts';
import { addAddress } from './addresses.ts';
import { addBoundaries } from './boundaries.ts';
import { addHelpers } from './helpers.ts';
import { addPhrases, addTexts } from './literals.ts';
import { addNames, markInsideNamed } from './names.ts';
import type { Passage } from './passage.ts';
import { Pool } from './pool.ts';
import { addSharedNames } from './shared-names.ts';
import { walk } from './walk.ts';

/** All that the scorer goes by. Scoring it reads no file and asks the index nothing. */
export interface Evidence {
  passages: readonly Passage[];
  /** A row for each passage. */
  features: Table;
  ofQuestion: QuestionFeatures;
  web: Web;
  /** About how many of the passages are needed. */
  expected: number;
  matcher: LineMatcher;
  /** The telling words of the question, as written, that the project has nowhere, and that its code lacks. */
  lacking: { nowhere: string[]; outsideCode: string[] };
  /** For each rule that brings something in, the passages that it lifts, with its strength. */
  lifts: Map<Passage, number>;
}

/** How many candidates each source gives. */
const COUNTS = {
  byWords: 60,
  files: 20,
  tests: 3,
  settings: 4,
  seeds: 10,
  namers: 4,
  helped: 20,
  ahead: 24,
  aheadInFlow: 44,
  behind: 12,
  behindInFlow: 28,
};
/** A flow is followed for this many hops for each that the user's configuration allows. */
const FLOW_REACH = 5;
const MAX_HOPS_TO_A_GUESS = 14;

function addWords(pool: Pool): void {
  const { words } = pool;
  const found = [
    ...words.best(COUNTS.byWords),
    ...words.bestOfEach(COUNTS.files, (file) => words.weightOf(file) >= 1),
    ...words.bestOfEach(COUNTS.settings, ({ role }) => role === 'config'),
    ...words.bestOfEach(COUNTS.tests, ({ role }) => role === 'test'),
  ];
  for (const { file, position } of found) pool.add(file, position);
}

function addPath(pool: Pool, { graph, question }: Reading): void {
  if (!question.ends) return;
  const [from, to] = question.ends.map((end) => endOf(graph, end));
  const path = traceFlow(graph, from!, to!);
  if (path.length === 0 || path.length > MAX_HOPS_TO_A_GUESS) return;
  const strength = (1 + Number(from!.isNamed) + Number(to!.isNamed)) / 3;
  for (const { from: step, line } of path) pool.mark(step.file, line, 'onPath', strength);
  pool.mark(path.at(-1)!.to.file, path.at(-1)!.to.line, 'onPath', strength);
}

/** What the sources that need no seeds found. */
export interface FirstFindings {
  pool: Pool;
  ofQuestion: QuestionFeatures;
  /** A row for each passage, without the marks, which later sources add to. */
  features: Table;
}

export const seedFeatures = ({ pool, features }: FirstFindings): Table =>
  joinTables(features, markFeatures(pool.passages));

/** The graph is walked from what the other sources found and the scorer likes. */
function addNeighbours(first: FirstFindings, { question, steering }: Reading, scorer: Scorer): void {
  const { pool } = first;
  const chances = chancesAmong(scorer.seeds, seedFeatures(first), expectedPassages(question));
  pool.passages.forEach((passage, i) => (passage.score = chances[i]!));
  const ranked = pool.passages.toSorted((a, b) => b.score - a.score || b.wording.total - a.wording.total);
  const seeds = ranked.slice(0, COUNTS.seeds);
  for (const { owner } of seeds.slice(0, 4)) if (owner && owner.kind !== 'file') pool.addSymbol(owner, 3);
  addSharedNames(pool, seeds.slice(0, COUNTS.namers));
  const { asksFlow } = question.cues;
  const maxHops = steering.guidance.hops * (asksFlow ? FLOW_REACH : 2);
  if (maxHops === 0) return;
  addHelpers(pool, ranked.slice(0, COUNTS.helped));
  walk(pool, seeds, { direction: 'out', count: asksFlow ? COUNTS.aheadInFlow : COUNTS.ahead, maxHops });
  walk(pool, seeds, { direction: 'in', count: asksFlow ? COUNTS.behindInFlow : COUNTS.behind, maxHops });
}

export function gatherFirst(reading: Reading, scorer: Scorer): FirstFindings {
  const pool = new Pool(reading, scorer);
  for (const source of [addWords, addNames, addPhrases, addTexts, addAddress, addBoundaries, addPath, markInsideNamed])
    source(pool, reading);
  const ofQuestion = questionFeatures(pool, reading);
  return { pool, ofQuestion, features: passageFeatures(pool, pool.passages, reading.question, ofQuestion, scorer) };
}

export function gather(
  reading: Reading,
  scorer: Scorer,
  findings: FirstFindings = gatherFirst(reading, scorer),
): Evidence {
  const { pool, ofQuestion, features: first } = findings;
  addNeighbours(findings, reading, scorer);
  const lifts = reading.steering.liftsIn(pool);
  markInsideNamed(pool, reading);
  const { passages, matcher } = pool;
  const { nowhere, outsideCode } = lackingTerms(pool, reading);
  const lacking = { nowhere: nowhere.map(({ word }) => word), outsideCode: outsideCode.map(({ word }) => word) };
  const rest = passageFeatures(pool, passages.slice(first.rows), reading.question, ofQuestion, scorer);
  const features = joinTables(stackTables(first, rest), markFeatures(passages));
  return {
    passages,
    features,
    ofQuestion,
    web: weave(pool),
    expected: expectedPassages(reading.question),
    matcher,
    lacking,
    lifts,
  };
}
