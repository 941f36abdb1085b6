import * as z from 'zod';
import { DEFAULT_LIMITS, MAX_NESTING, MAX_QUERY_BYTES } from '../../cypher/limits.ts';
import { engine } from '../../memory/graph/engine.ts';
import { answerQuestion, mayUseMeaning } from '../../memory/graph/retrieval/answer-question.ts';
import { schemaOf } from '../../memory/graph/schema.ts';
import { rankerIfOn } from '../meaning/ranker-if-on.ts';
import { defineOperation } from '../operation.ts';
import { MAX_REQUEST_BYTES, MAX_TIMEOUT_MS, OFFSET, refuseBoth, ROUTING, SNAPSHOT_URI, TIMEOUT } from './inputs.ts';
import { renderJson, renderRows, rowsFrom } from './replies.ts';

const LONGEST_QUESTION = 20_000;

export const getSchema = defineOperation({
  name: 'get_schema',
  summary: 'List the labels, relationship types, properties, indexes and constraints',
  input: z.object({ code: z.boolean().optional().describe('Of the code index'), routing: ROUTING }),
  async run({ code, routing }, context) {
    if (code && routing) refuseBoth('code', 'routing');
    const schema = code
      ? await context.read((await import('../../code/cypher/query-code.ts')).codeSchema)
      : (await context.memory()).store(routing).read(schemaOf);
    return { ...schema, untrusted: true };
  },
  render: (output) => renderJson(output),
});

export const getCapabilities = defineOperation({
  name: 'get_capabilities',
  summary: 'List the functions and procedures that a query can call, and its limits',
  input: z.object({}),
  run: async () => ({
    functions: engine.functionNames(),
    procedures: engine.procedureNames(),
    limits: {
      query_size: MAX_QUERY_BYTES,
      request_size: MAX_REQUEST_BYTES,
      nesting: MAX_NESTING,
      ...DEFAULT_LIMITS,
      max_timeout_ms: MAX_TIMEOUT_MS,
    },
  }),
  render: (output) => renderJson(output),
});

export const graphRag = defineOperation({
  name: 'graph_rag',
  summary:
    'Find facts by a plain question: a label, observed, inferred or predicted, "confidence above 0.9", ' +
    '"in the last 5 minutes", and words to search for. Also gives their neighbours, and the Cypher that it ran',
  input: z.object({
    query: z.string().trim().min(1).max(LONGEST_QUESTION),
    snapshot_uri: SNAPSHOT_URI,
    offset: OFFSET,
    timeout_ms: TIMEOUT,
  }),
  async run({ query, snapshot_uri: pin, offset, timeout_ms: deadline }, context) {
    const { graph } = await context.memory();
    const isWanted = (): boolean => graph.read((snapshot) => mayUseMeaning(snapshot, query), pin);
    const ranker = await rankerIfOn(context.settings, query, isWanted);
    const answer = graph.read((snapshot) => {
      const now = pin === undefined ? Date.now() : snapshot.commit.time;
      return answerQuestion(snapshot, query, now, { deadline }, ranker);
    }, pin);
    return { ...answer, ...rowsFrom(answer.rows, offset) };
  },
  render: (output) => renderRows(output),
});
