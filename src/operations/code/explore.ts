import * as z from 'zod';
import type { Answer } from '../../code/retrieval/answer.ts';
import { renderAnswer } from '../../code/retrieval/render.ts';
import type { Explanation } from '../../code/retrieval/scorer/explain.ts';
import { valueIn } from '../../tuning/config.ts';
import { defineOperation } from '../operation.ts';
import { exploreQuery } from '../search/explore-query.ts';
import { snapshotInput } from '../search/inputs.ts';
import { tuneQuery } from '../search/tuned-query.ts';
import { charactersFor, maxTokensInput, readablePart, reportInput } from './inputs.ts';

const [USUAL_FILES, MAX_FILES] = [12, 100];

export interface ExplainedAnswer extends Answer {
  explanations?: Explanation[];
}

function renderExplanation({ about, chance, features }: Explanation): string {
  const values = Object.entries(features).map(([name, value]) => `${name}=${value}`);
  return `${about}${chance === undefined ? '' : ` has the chance ${chance}`}\n  ${values.join(' ')}`;
}

export const explore = defineOperation({
  name: 'codegraph_explore',
  command: 'explore <query...>',
  summary: 'Answer a question about the code with source lines, the call path and dependents',
  input: z.object({
    query: reportInput.describe(
      'A question (add guessed names), names, an error, /regex/ or file:10-40. in:FOLDER narrows',
    ),
    maxFiles: z
      .int()
      .min(1)
      .max(MAX_FILES)
      .optional()
      .meta({
        help: `The most files to show source from: ${USUAL_FILES}, unless every occurrence is asked for`,
        listedAs: { type: 'integer', default: USUAL_FILES },
      }),
    maxTokens: maxTokensInput,
    snapshot: snapshotInput,
    explain: z
      .boolean()
      .optional()
      .meta({ unlisted: true, help: 'Also print the features of the likeliest passages, beyond the budget' }),
  }),
  async run({ query, maxFiles, maxTokens, snapshot, explain }, context): Promise<ExplainedAnswer> {
    const part = readablePart(query);
    const tuned = await tuneQuery(context, part, snapshot);
    const notices =
      part === query ? [] : [`The query has ${query.length} characters; only its start and its end were read.`];
    const characters = charactersFor(maxTokens ?? valueIn(tuned.config, 'max_context_tokens'));
    const budget = {
      characters: characters - (notices[0] ? notices[0].length + 2 : 0),
      files: maxFiles ?? USUAL_FILES,
      listedFiles: maxFiles ?? MAX_FILES,
    };
    const found = await exploreQuery(context, tuned, budget);
    const answer = { ...found, notices: [...notices, ...found.notices] };
    if (!explain) return answer;
    const scorer = await import('../../code/retrieval/scorer/explain.ts');
    const explanations = await tuned.sources[0]!.read((graph) => scorer.explain(graph, tuned.english, tuned.guidance));
    return { ...answer, explanations };
  },
  render: (answer) => [renderAnswer(answer), ...(answer.explanations ?? []).map(renderExplanation)].join('\n\n'),
});
