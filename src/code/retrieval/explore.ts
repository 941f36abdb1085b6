import type { CodeGraph } from '../store/code-graph.ts';
import type { Answer } from './answer.ts';
import { type Evidence, gather } from './candidates/gather.ts';
import { isInFolder } from './folders.ts';
import { withoutHidden } from './hiding.ts';
import { type AnswerBudget, AnswerBuilder } from './pack/answer-builder.ts';
import type { Question } from './question/question.ts';
import { nearestNames } from './question/spelling.ts';
import { type Reading, understand } from './question/understand.ts';
import { rank } from './scorer/rank.ts';
import { FITTED, type Scorer } from './scorer/scorer.ts';
import { addressSection } from './sections/address.ts';
import { flowSection } from './sections/flow.ts';
import { impactSection, showImpact } from './sections/impact.ts';
import { keysSection } from './sections/keys.ts';
import { namesSection } from './sections/names.ts';
import { overviewSection } from './sections/overview.ts';
import { patternSection } from './sections/pattern.ts';
import { admitNoMatch, showRanked } from './sections/ranked.ts';
import { renameSection } from './sections/rename.ts';
import type { AnsweredShare, Section } from './sections/section.ts';
import { testsSection } from './sections/tests.ts';
import { translatedSection } from './sections/translated.ts';
import { type Guidance, Steering } from './steering.ts';

export const UNGUIDED: Guidance = { directives: [], taughtWords: [], hops: 2 };

const MAX_SUGGESTIONS = 5;
/** Kept for what rules bring in. */
const BROUGHT_SHARE = 0.2;
const SECTIONS: readonly Section[] = [
  patternSection,
  overviewSection,
  renameSection,
  testsSection,
  impactSection,
  flowSection,
  addressSection,
  translatedSection,
  namesSection,
  keysSection,
];
/** What the price of a ranked line is multiplied by, after the sections have answered so much. */
const PRICE_FACTORS: Readonly<Record<AnsweredShare, number>> = { nothing: 1, some: 1.3, most: 3, all: 1e9 };

function noteNoResults(builder: AnswerBuilder, { names, words, folder }: Question): void {
  const { graph } = builder;
  builder.note('notices', 'No results.');
  if (folder && !graph.files().some(({ path }) => isInFolder(path, folder))) {
    builder.note('notices', `The project has no folder ${folder}.`);
    return;
  }
  const nearest = [...names, ...words]
    .slice(0, 3)
    .flatMap((name) => nearestNames(graph, name, Math.min(5, Math.ceil(name.length / 2))));
  if (nearest.length > 0)
    builder.note('notices', `Nearest names: ${[...new Set(nearest)].slice(0, MAX_SUGGESTIONS).join(', ')}`);
}

function showSections(builder: AnswerBuilder, reading: Reading): AnsweredShare {
  const reserve = reading.steering.bringsAnything ? builder.share(BROUGHT_SHARE) : 0;
  builder.selection.room -= reserve;
  let outcome: AnsweredShare = 'nothing';
  for (let i = 0; i < SECTIONS.length && outcome !== 'all'; i++) {
    const own = SECTIONS[i]!(builder, reading);
    if (PRICE_FACTORS[own] > PRICE_FACTORS[outcome]) outcome = own;
  }
  builder.selection.room += reserve;
  return outcome;
}

/** The reply to a question that has been read. As rendered, it fits the budget. */
export function reply(reading: Reading, budget: AnswerBudget, scorer: Scorer, evidence: () => Evidence): Answer {
  const { graph, question, corrections, steering } = reading;
  const builder = new AnswerBuilder(graph, budget);
  for (const { written, meant } of corrections) builder.note('notices', `No "${written}" here; corrected to ${meant}.`);
  const outcome = showSections(builder, reading);
  if (outcome !== 'all' || steering.bringsAnything) {
    const ranking = rank(evidence(), scorer, steering);
    const subject = ranking.passages[0]?.owner;
    const price = PRICE_FACTORS[outcome] * (question.isLong ? scorer.prices.report : scorer.prices.question);
    if (outcome === 'nothing' && ranking.passages.length === 0) noteNoResults(builder, question);
    else if (outcome !== 'nothing' || !admitNoMatch(builder, reading, ranking, scorer)) {
      showRanked(builder, reading, ranking, scorer, price);
      // A name that isn't there is never replaced by whatever shares a word with it.
      const isDescribed = question.asksUses && outcome === 'nothing' && question.names.length === 0;
      if (isDescribed && subject && subject.kind !== 'file') showImpact(builder, [subject]);
    }
  }
  return withoutHidden(builder.finish(), steering);
}

/** Answers a question in English. */
export function explore(graph: CodeGraph, query: string, budget: AnswerBudget, guidance: Guidance = UNGUIDED): Answer {
  const reading = understand(graph, query, new Steering(graph, guidance));
  return reply(reading, budget, FITTED, () => gather(reading, FITTED));
}
