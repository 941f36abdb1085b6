import * as z from 'zod';
import { counted, figure } from '../../base/counts.ts';
import { reportProgress } from '../../base/checkpoint.ts';
import { ClewError } from '../../base/errors.ts';
import { discoverRules, hasLearnedFrom } from '../../tuning/discovery.ts';
import { distinctQuestions, idOf, type KnownQuestion } from '../../tuning/questions.ts';
import type { Rule } from '../../tuning/rule.ts';
import { defineOperation } from '../operation.ts';
import { baselinesOf } from './baselines.ts';
import { discover } from './discover.ts';
import { Examiner, isManual } from './examiner.ts';
import { textInput } from './inputs.ts';
import { readQuestions } from './question-file.ts';
import { tuningOf } from './tuning-of.ts';

const FOLDS = 5;
const CHARACTERS_PER_TOKEN = 4;
const MAX_MISSES_SHOWN = 20;

export interface Evaluation {
  questions: number;
  recall: number;
  tokens: number;
  baselines: { whole_files: { tokens: number }; grep_read: { recall: number; tokens: number } };
  misses: { question: string; missing: string[] }[];
  held_out?: { before: number; after: number };
  /** How many rules `--learn` added. */
  discovered?: number;
}

const mean = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;
const meanShare = (shares: readonly number[]): number => Number(mean(shares).toFixed(4));
const meanTokens = (characters: readonly number[]): number => Math.round(mean(characters) / CHARACTERS_PER_TOKEN);

async function measure(
  examiner: Examiner,
  questions: readonly KnownQuestion[],
  rules: readonly Rule[],
  topK: number,
): Promise<Evaluation> {
  const rows = [];
  for (const known of questions) {
    reportProgress('Asking', rows.length, questions.length);
    const id = idOf(known);
    const fairRules = rules.filter((rule) => !hasLearnedFrom(rule, id));
    const words = [...examiner.lexicon.wordsOf(known.question).values()];
    const baselines = await examiner.read((graph) => baselinesOf(graph, known, words, topK));
    rows.push({ question: known.question, ...(await examiner.mark(known, fairRules)), ...baselines });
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
async function crossValidate(
  examiner: Examiner,
  questions: readonly KnownQuestion[],
  rules: readonly Rule[],
): Promise<Evaluation['held_out']> {
  const manual = rules.filter(isManual);
  const trials = await examiner.trials(distinctQuestions(questions), manual);
  const [before, after]: [number[], number[]] = [[], []];
  for (let fold = 0; fold < FOLDS; fold++) {
    reportProgress('Cross-validating', fold, FOLDS);
    const others = trials.filter((_, at) => at % FOLDS !== fold);
    const learned = discoverRules(manual, others, examiner.lexicon.termsOf);
    for (const { known } of trials.filter((_, at) => at % FOLDS === fold)) {
      before.push((await examiner.mark(known, manual)).recall);
      after.push((await examiner.mark(known, learned)).recall);
    }
  }
  return { before: meanShare(before), after: meanShare(after) };
}

function render({ questions, recall, tokens, baselines, misses, held_out, discovered = 0 }: Evaluation): string {
  const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
  const row = (label: string, share: string, cost: number): string =>
    `${label.padEnd(24)}${share.padStart(7)}${figure(cost).padStart(10)}`;
  const shown = misses.slice(0, MAX_MISSES_SHOWN);
  const lines = [
    `${counted(questions, 'question').padEnd(24)} recall    tokens`,
    row('search', percent(recall), tokens),
    row('grep, then read', percent(baselines.grep_read.recall), baselines.grep_read.tokens),
    row("read the answer's files", '', baselines.whole_files.tokens),
    ...shown.map(({ question, missing }) => `Missed ${missing.join(', ')}: ${question.split('\n')[0]!.slice(0, 100)}`),
  ];
  if (misses.length > shown.length) lines.push(`… ${misses.length - shown.length} more: --json lists all`);
  if (held_out) {
    const gain = `${percent(held_out.before)} before learning, ${percent(held_out.after)} after`;
    lines.push(`Held-out recall: ${gain}. Discovered ${counted(discovered, 'rule')}.`);
  }
  return lines.join('\n');
}

export const evaluate = defineOperation({
  name: 'eval',
  command: 'eval <file>',
  summary: 'Measure search on questions with known answers, and learn rules from its misses',
  tool: false,
  input: z.object({
    file: textInput(4096).min(1, 'is empty').describe('JSON lines of {question, files?, symbols?}'),
    top_k: z.int().min(1).max(20).default(5).describe('How many results count'),
    learn: z.boolean().default(false).describe('Report what rules would gain on held-out questions, then add them'),
  }),
  async run({ file, top_k, learn }, context): Promise<Evaluation> {
    if (learn && context.settings.readOnly) {
      throw new ClewError('READ_ONLY', 'Learning writes rules, but Clew was started read-only. Drop one of the two.');
    }
    const questions = readQuestions(file);
    const tuning = await tuningOf(context);
    const rules = tuning.allRules();
    const examiner = await Examiner.open(context, tuning, questions, top_k, file);
    const evaluation = await measure(examiner, questions, rules, top_k);
    if (!learn) return evaluation;
    const held_out = await crossValidate(examiner, questions, rules);
    return { ...evaluation, held_out, discovered: (await discover(context, questions, top_k, file)).discovered };
  },
  render,
});
