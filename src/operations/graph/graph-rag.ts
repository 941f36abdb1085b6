import * as z from 'zod';
import { answerQuestion, mayUseMeaning } from '../../memory/graph/retrieval/answer-question.ts';
import { rankerIfOn } from '../meaning/ranker-if-on.ts';
import { defineOperation } from '../operation.ts';
import { OFFSET, SNAPSHOT_URI, TIMEOUT } from './inputs.ts';
import { renderRows, rowsFrom } from './replies.ts';

const LONGEST_QUESTION = 20_000;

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
