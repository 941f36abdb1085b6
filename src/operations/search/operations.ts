import * as z from 'zod';
import { type Config, TUNABLES, valueIn } from '../../tuning/config.ts';
import { charactersFor, readablePart, reportInput } from '../code/inputs.ts';
import type { Context } from '../context.ts';
import { defineOperation } from '../operation.ts';
import { snapshotInput } from './inputs.ts';
import { withNotes } from './noted-results.ts';
import { rankAcross } from './ranking.ts';
import { asData, asText, fitted, type SearchOutcome, type SearchReply } from './reply.ts';
import { tuneQuery, type TunedQuery } from './tuned-query.ts';

const USUAL_TOP_K = 5;

const input = z.object({
  query: reportInput.describe('A question or names'),
  top_k: z
    .int()
    .optional()
    .meta({ description: 'How many results, from 1 to 20', listedAs: { type: 'integer', default: USUAL_TOP_K } }),
  mode: z.enum(['graph', 'deps']).default('graph').describe('deps adds what the results use in other files'),
  snapshot: snapshotInput,
});

const asJson = (outcome: SearchOutcome): string => JSON.stringify(asData(outcome));

/** What `search` returns for a query, cut so that `render` of it fits the budget. */
export async function searchFor(
  context: Context,
  tuned: TunedQuery,
  { topK, mode }: { topK: number; mode: 'graph' | 'deps' },
  render: (outcome: SearchOutcome) => string,
): Promise<SearchOutcome> {
  const { least, most } = TUNABLES.memory_top_k;
  const options = { count: Math.min(most, Math.max(least, topK)), withDependencies: mode === 'deps' };
  const characters = charactersFor(valueIn(tuned.config, 'max_context_tokens'));
  const results = await withNotes(context, tuned, await rankAcross(context.settings, tuned, options), characters);
  const rules = tuned.rules.map(({ rule_id, status, rule_action, rule_type, targets }) => {
    const implied =
      targets.length > 0 ? `${rule_type === 'constraint' ? 'exclude' : 'boost'} ${targets.join(', ')}` : '';
    return { rule_id, status, rule_action: rule_action || implied };
  });
  const whole = { results, rules, truncated: false, isLinked: tuned.sources.length > 1 };
  return fitted(whole, characters, render);
}

async function runSearch(
  { query, top_k, mode, snapshot }: z.output<typeof input>,
  context: Context,
  defaultTopK: (config: Config) => number,
  render: (outcome: SearchOutcome) => string,
): Promise<SearchOutcome> {
  const tuned = await tuneQuery(context, readablePart(query), snapshot);
  return searchFor(context, tuned, { topK: top_k ?? defaultTopK(tuned.config), mode }, render);
}

/** The text of each reply that was asked for as text. It is kept apart, so that the data is just the JSON form. */
const texts = new WeakMap<SearchReply, string>();

const searchTool = defineOperation({
  name: 'search',
  command: 'search <query...>',
  summary: 'Search the code, and get the best matching symbols with their source',
  input: input.extend({
    format: z.enum(['text', 'json']).default('text').meta({ description: 'The form of the reply', unlisted: true }),
  }),
  async run({ format, ...request }, context): Promise<SearchReply> {
    const render = format === 'json' ? asJson : asText;
    const outcome = await runSearch(request, context, (config) => config.memory_top_k ?? USUAL_TOP_K, render);
    const reply = asData(outcome);
    if (format === 'text') texts.set(reply, asText(outcome));
    return reply;
  },
  render: (reply) => texts.get(reply) ?? JSON.stringify(reply),
});

/** The library's `search` gives the results alone, and more of them by default. */
export const searchMethod = defineOperation({
  name: 'search',
  summary: searchTool.summary,
  input,
  run: async (request, context) =>
    (await runSearch(request, context, (config) => valueIn(config, 'memory_top_k'), asText)).results,
  render: (results) => JSON.stringify(results),
});

export const SEARCH_OPERATIONS = [searchTool] as const;
