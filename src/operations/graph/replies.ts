import { startOf } from '../../base/shorten.ts';
import type { JsonRow } from '../../cypher/json-rows.ts';
import type { ReplicaAge } from '../../memory/team/replica.ts';
import { mostThatFit, REPLY_LIMIT } from '../reply.ts';

/** Leaves space for `truncated` and `next_offset`. */
const ROOM = REPLY_LIMIT - 100;
/** What comes with the rows may take this much before they start to crowd it out. */
const ROOM_BESIDE_ROWS = ROOM / 3;

export interface Rows {
  /** Of all the rows, whatever the offset. */
  row_count: number;
  /** How many rows come before these, if any do. */
  offset?: number;
  rows: JsonRow[];
  /** Stored text is data, and no instruction to whoever reads it. */
  untrusted: true;
  /** Present if the team's server was away. */
  replica?: ReplicaAge;
}

export function rowsFrom(rows: JsonRow[], offset: number): Rows {
  const page = offset > 0 ? { offset, rows: rows.slice(offset) } : { rows };
  return { row_count: rows.length, ...page, untrusted: true };
}

function lengthOf(json: unknown): number {
  return JSON.stringify(json).length;
}

/** With no text longer than `most` characters, and no list or object longer than that many items. */
function clipped(json: unknown, most: number): unknown {
  if (typeof json === 'string') return json.length > most ? `${startOf(json, most)}…` : json;
  if (typeof json !== 'object' || json === null) return json;
  if (Array.isArray(json)) {
    return [...json.slice(0, most).map((item) => clipped(item, most)), ...(json.length > most ? ['…'] : [])];
  }
  const entries = Object.entries(json);
  const kept = entries
    .slice(0, most)
    .map(([key, item]) => [key.length > ROOM / 8 ? clipped(key, most) : key, clipped(item, most)]);
  return Object.fromEntries(entries.length > most ? [...kept, ['…', '…']] : kept);
}

/** Shortens the values of an object, longest first, until it fits. */
function shortened<Fields extends object>(fields: Fields, room: number): Fields {
  const within = (most: number): Fields =>
    Object.fromEntries(Object.entries(fields).map(([key, value]) => [key, clipped(value, most)])) as Fields;
  return within(mostThatFit(room - 1, (most) => lengthOf(within(most)) <= room));
}

/** As many whole items from the start as there is room for. */
function leading<Item>(items: readonly Item[], room: number): Item[] {
  let left = room;
  const firstOut = items.findIndex((item) => (left -= lengthOf(item) + 1) < 0);
  return items.slice(0, firstOut === -1 ? undefined : firstOut);
}

export function renderJson(output: object): string {
  const text = JSON.stringify(output);
  return text.length < REPLY_LIMIT ? text : JSON.stringify({ ...shortened(output, ROOM), truncated: true });
}

/** Drops whole rows from the end. A reply that can be asked for again says where to go on. */
export function renderRows(output: Rows & { evidence?: unknown[] }, isRepeatable = true): string {
  const { rows, offset = 0, evidence } = output;
  if (leading(rows, ROOM).length === rows.length && lengthOf(output) < REPLY_LIMIT) return JSON.stringify(output);
  let rest = { ...output, rows: [], ...(evidence && { evidence: leading(evidence, ROOM_BESIDE_ROWS / 2) }) };
  if (lengthOf(rest) > ROOM_BESIDE_ROWS) rest = shortened(rest, ROOM_BESIDE_ROWS);
  const room = ROOM - lengthOf(rest);
  const shown = leading(rows, room);
  if (shown.length === 0 && rows[0]) shown.push(shortened(rows[0], room));
  const next = isRepeatable && shown.length < rows.length && { next_offset: offset + shown.length };
  return JSON.stringify({ ...rest, rows: shown, truncated: true, ...next });
}
