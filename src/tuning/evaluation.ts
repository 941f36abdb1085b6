// How well a search answers questions with known answers, and how much discovered rules help it.
import { reportProgress } from '../base/checkpoint.ts';
import { DISCOVERED, discoverRules, hasLearnedFrom, type Trial } from './discovery.ts';
import { distinctQuestions, expectedOf, idOf, type KnownQuestion } from './questions.ts';
import type { TermsOf } from './rule-set.ts';
import type { Rule } from './rule.ts';

const FOLDS = 5;
const CHARACTERS_PER_TOKEN = 4;

interface TestResult {
  /** What the question expects and the search didn't return. */
  missing: string[];
  /** Those of them that the project has. */
  missed: string[];
  /** The length of the reply. */
  characters: number;
}

/** A project's search, which can be run under any rules. */
export interface SearchUnderTest {
  ask(known: KnownQuestion, rules: readonly Rule[]): Promise<TestResult>;
  /** What an agent without it would read. */
  baselinesOf(known: KnownQuestion): Promise<{ wholeFiles: number; grepCharacters: number; grepRecall: number }>;
  wordingOf(question: string): Pick<Trial, 'words' | 'terms'>;
  termsOf: TermsOf;
}

export interface Evaluation {
  questions: number;
  recall: number;
  tokens: number;
  baselines: { whole_files: { tokens: number }; grep_read: { recall: number; tokens: number } };
  misses: { question: string; missing: string[] }[];
}

export interface HeldOutRecall {
  before: number;
  after: number;
}

const mean = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;
const meanShare = (shares: readonly number[]): number => Number(mean(shares).toFixed(4));
const meanTokens = (characters: readonly number[]): number => Math.round(mean(characters) / CHARACTERS_PER_TOKEN);

const recallOf = (known: KnownQuestion, { missing }: TestResult): number =>
  1 - missing.length / expectedOf(known).length;
const isManual = ({ source }: Rule): boolean => source !== DISCOVERED;

/** Discovery looks at what is missed without its own rules, so running it again finds the same. */
export async function trialsOf(
  search: SearchUnderTest,
  questions: readonly KnownQuestion[],
  rules: readonly Rule[],
): Promise<Trial[]> {
  const manual = rules.filter(isManual);
  const trials: Trial[] = [];
  for (const known of questions) {
    trials.push({ known, ...search.wordingOf(known.question), missed: (await search.ask(known, manual)).missed });
  }
  return trials;
}

export async function measure(
  search: SearchUnderTest,
  questions: readonly KnownQuestion[],
  rules: readonly Rule[],
): Promise<Evaluation> {
  const rows = [];
  for (const known of questions) {
    reportProgress('Asking', rows.length, questions.length);
    const id = idOf(known);
    const fairRules = rules.filter((rule) => !hasLearnedFrom(rule, id));
    const baselines = await search.baselinesOf(known);
    const result = await search.ask(known, fairRules);
    rows.push({ question: known.question, recall: recallOf(known, result), ...result, ...baselines });
  }
  return {
    questions: rows.length,
    recall: meanShare(rows.map(({ recall }) => recall)),
    tokens: meanTokens(rows.map(({ characters }) => characters)),
    baselines: {
      whole_files: { tokens: meanTokens(rows.map(({ wholeFiles }) => wholeFiles)) },
      grep_read: {
        recall: meanShare(rows.map(({ grepRecall }) => grepRecall)),
        tokens: meanTokens(rows.map(({ grepCharacters }) => grepCharacters)),
      },
    },
    misses: rows.flatMap(({ question, missing }) => (missing.length > 0 ? { question, missing } : [])),
  };
}

/** Each question is scored with no discovered rules, and then with those that the other folds give. */
export async function crossValidate(
  search: SearchUnderTest,
  questions: readonly KnownQuestion[],
  rules: readonly Rule[],
): Promise<HeldOutRecall> {
  const manual = rules.filter(isManual);
  const trials = await trialsOf(search, distinctQuestions(questions), manual);
  const [before, after]: [number[], number[]] = [[], []];
  for (let fold = 0; fold < FOLDS; fold++) {
    reportProgress('Cross-validating', fold, FOLDS);
    const others = trials.filter((_, at) => at % FOLDS !== fold);
    const learned = discoverRules(manual, others, search.termsOf);
    for (const { known } of trials.filter((_, at) => at % FOLDS === fold)) {
      before.push(recallOf(known, await search.ask(known, manual)));
      after.push(recallOf(known, await search.ask(known, learned)));
    }
  }
  return { before: meanShare(before), after: meanShare(after) };
}
