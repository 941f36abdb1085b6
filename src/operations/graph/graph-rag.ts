import * as z from 'zod';
import type { Json } from '../../cypher/json.ts';
import { answerQuestion, mayUseMeaning } from '../../memory/graph/retrieval/answer-question.ts';
import { rankerIfOn } from '../meaning/ranker-if-on.ts';
import { notesAnswering } from '../notes/answering.ts';
import { cutText, noteLine, printed } from '../notes/note-lines.ts';
import { defineOperation } from '../operation.ts';
import { AT_FLAG, OFFSET, SNAPSHOT_URI, TIMEOUT } from './inputs.ts';
import { renderRows } from './replies.ts';
import { rowLines } from './row-formats.ts';

const LONGEST_QUESTION = 20_000;
/** Under 1,500 tokens, of which each takes as little as 2.8 bytes of such JSON. */
const REPLY_BYTES = 4000;
/** Where the rows alone are over that, what comes with them may still take this much. */
const BYTES_BESIDE_MANY_ROWS = 1500;
const LONGEST_EVIDENCE_TEXT = 160;
const [MAX_NOTES, LONGEST_NOTE] = [3, 400];
const NOTES_KEY_BYTES = ',"notes":'.length;

function bytesOf(json: unknown): number {
  return Buffer.byteLength(JSON.stringify(json));
}

function withShortTexts(json: Json): Json {
  const shorten = (_: string, value: unknown): unknown =>
    typeof value === 'string' ? cutText(value, LONGEST_EVIDENCE_TEXT + 1) : value;
  return JSON.parse(JSON.stringify(json, shorten)) as Json;
}

/** In their order, the items that there is room for. */
function fitting<Item>(items: readonly Item[], room: number): Item[] {
  let left = room;
  return items.filter((item) => {
    const fits = bytesOf(item) < left;
    if (fits) left -= bytesOf(item) + 1;
    return fits;
  });
}

export const graphRag = defineOperation({
  name: 'graph_rag',
  summary:
    'Find facts by a plain question, with labels, stored values, relationships ("Who owns billing?"), "how many", ' +
    '"confidence > 0.9", "today" and words to search for. Also gives evidence, and the Cypher that it ran',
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
    const { evidence, ...answer } = graph.read((snapshot) => {
      const now = pin === undefined ? Date.now() : snapshot.commit.time;
      return answerQuestion(snapshot, query, { now, offset, limits: { deadline }, ranker });
    }, pin);
    const end = offset + answer.rows.length;
    const reply = {
      ...answer,
      ...(offset > 0 && { offset }),
      ...(end < answer.row_count && { truncated: true as const, next_offset: end }),
      untrusted: true as const,
    };
    const spare = REPLY_BYTES - bytesOf(reply);
    const room = spare < 0 ? BYTES_BESIDE_MANY_ROWS : spare;
    // Notes have no snapshots, so a pinned answer would change with them.
    const found = pin === undefined && offset === 0 ? await notesAnswering(context, query, MAX_NOTES) : [];
    const notes = fitting(
      found.map((note) => ({ ...note, text: cutText(note.text, LONGEST_NOTE) })),
      room - NOTES_KEY_BYTES,
    );
    const left = notes.length > 0 ? room - NOTES_KEY_BYTES - bytesOf(notes) : room;
    return { ...reply, ...(notes.length > 0 && { notes }), evidence: fitting(evidence.map(withShortTexts), left) };
  },
  render: (output) => renderRows(output),
  command: {
    usage: 'graph ask <query...>',
    summary: 'Find facts by a plain question, such as "Who owns billing?"',
    flags: { snapshot_uri: AT_FLAG },
    lines: ({ rows, count, notice, not_understood, next_offset, notes = [] }) => [
      ...(count === undefined ? [] : [`Count: ${count}`]),
      ...rowLines(rows),
      ...(next_offset === undefined ? [] : [`--offset ${next_offset} prints more.`]),
      ...(not_understood.length > 0 ? [`Not understood: ${not_understood.join(', ')}`] : []),
      ...(notice === undefined ? [] : [notice]),
      ...notes.map((note) => printed(noteLine(note, note.status))),
    ],
  },
});
