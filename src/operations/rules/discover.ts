import * as z from 'zod';
import { discoverRules } from '../../tuning/discovery.ts';
import { trialsOf } from '../../tuning/evaluation.ts';
import { type KnownQuestion, withQuestions } from '../../tuning/questions.ts';
import { refuseDamaged } from '../../tuning/stored-file.ts';
import type { Context } from '../context.ts';
import { defineOperation } from '../operation.ts';
import { questionInput } from './inputs.ts';
import { asJsonCutting } from './json-reply.ts';
import { searchUnderTest } from './search-under-test.ts';
import { tuningOf } from './tuning-of.ts';

export const MAX_QUESTIONS = 10_000;

export interface Discovery {
  discovered: number;
  rule_ids: string[];
}

export async function discover(
  context: Context,
  added: readonly KnownQuestion[],
  topK: number,
  questionFile?: string,
): Promise<Discovery> {
  const tuning = await tuningOf(context);
  refuseDamaged(tuning.rules, tuning.questions);
  const questions = withQuestions(tuning.questions.content, added);
  const search = await searchUnderTest(context, tuning, questions, topK, questionFile);
  const trials = await trialsOf(search, questions, tuning.allRules());

  // Nothing is written until the slow part is over, so a cancelled call leaves no trace.
  if (added.length > 0) await tuning.questions.update((stored) => withQuestions(stored, added));
  let newIds: string[] = [];
  await tuning.rules.update((rules) => {
    const after = discoverRules(rules, trials, search.termsOf);
    newIds = after.slice(rules.length).map(({ rule_id }) => rule_id);
    return after.every((rule, at) => rule === rules[at]) ? rules : after;
  });
  return { discovered: newIds.length, rule_ids: newIds };
}

export const rulesDiscover = defineOperation({
  name: 'rules_discover',
  summary: 'Learn from questions [{question,files,symbols}]',
  writes: true,
  input: z.object({
    top_k: z
      .int()
      .default(5)
      .meta({ help: 'How many results of a search count, from 1 to 20', listedAs: { type: 'integer' } }),
    questions: z
      .array(questionInput)
      .max(MAX_QUESTIONS)
      .optional()
      .meta({
        help: 'Rows as clew eval reads them, added to the stored ones',
        listedAs: { type: 'array', items: { type: 'object' } },
      }),
  }),
  run: ({ top_k, questions = [] }, context) => discover(context, questions, top_k),
  render: asJsonCutting('rule_ids'),
  command: {
    usage: 'rules discover',
    summary: 'Learn rules from the stored questions that search gets wrong',
    lines: ({ rule_ids }) => [`Discovered ${rule_ids.join(', ') || 'no rule'}.`],
  },
});
