import * as z from 'zod';
import { counted, figure } from '../../base/counts.ts';
import { ClewError } from '../../base/errors.ts';
import { crossValidate, type Evaluation, type HeldOutRecall, measure } from '../../tuning/evaluation.ts';
import { defineOperation } from '../operation.ts';
import { discover } from './discover.ts';
import { textInput } from './inputs.ts';
import { readQuestions } from './question-file.ts';
import { searchUnderTest } from './search-under-test.ts';
import { tuningOf } from './tuning-of.ts';

const MAX_MISSES_SHOWN = 20;

export interface EvaluationReport extends Evaluation {
  held_out?: HeldOutRecall;
  /** How many rules `--learn` added. */
  discovered?: number;
}

function render({ questions, recall, tokens, baselines, misses, held_out, discovered = 0 }: EvaluationReport): string {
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
  async run({ file, top_k, learn }, context): Promise<EvaluationReport> {
    if (learn && context.settings.readOnly) {
      throw new ClewError('READ_ONLY', 'Learning writes rules, but Clew was started read-only. Drop one of the two.');
    }
    const questions = readQuestions(file);
    const tuning = await tuningOf(context);
    const rules = tuning.allRules();
    const search = await searchUnderTest(context, tuning, questions, top_k, file);
    const evaluation = await measure(search, questions, rules);
    if (!learn) return evaluation;
    const held_out = await crossValidate(search, questions, rules);
    return { ...evaluation, held_out, discovered: (await discover(context, questions, top_k, file)).discovered };
  },
  render,
});
