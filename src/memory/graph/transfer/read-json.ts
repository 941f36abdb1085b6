import * as z from 'zod';
import { warn } from '../../../base/checkpoint.ts';
import { isRecord } from '../../../base/collections.ts';
import { invalidArgument } from '../../../base/errors.ts';
import { excerpt } from '../../../cypher/errors.ts';
import { isScalarJson } from '../../../cypher/json.ts';
import { limitError } from '../../../cypher/limits.ts';
import { DELTA, type Delta } from '../delta.ts';
import { at } from '../ingest.ts';
import { noItems, type Fields, type FileItems, type ReadOptions } from './items.ts';
import { edgeFrom, entityFrom, idText, nodeFrom, relationFrom, storable } from './json-records.ts';
import { jsonValuesIn } from './json-values.ts';

const properties = z.record(z.string(), z.unknown()).default({}).transform(storable);
const EXPORTED_NODE = z.strictObject({ $node: z.int(), labels: z.array(z.string()).default([]), properties });
const EXPORTED_EDGE = z.strictObject({ $rel: z.int(), type: z.string(), start: z.int(), end: z.int(), properties });

function checked<Shape extends z.ZodObject>(shape: Shape, value: object): z.output<Shape> {
  const parsed = shape.safeParse(value);
  if (parsed.success) return parsed.data;
  const { path, message } = parsed.error.issues[0]!;
  const keys = Object.keys(shape.shape).join(', ');
  throw invalidArgument(
    `${path.length > 0 ? `${z.core.toDotPath(path)}: ` : ''}${message}. Such an object has: ${keys}.`,
  );
}

function asRecord(value: unknown): Fields {
  if (isRecord(value)) return value;
  throw invalidArgument('This is not an object. Each node and edge must be one, such as {"id":"a","label":"Person"}.');
}

function hasId(record: Fields, options: ReadOptions): boolean {
  return ['id', options.id ?? 'id', 'from_id', '$node', '$rel', 'entityType'].some((key) => Object.hasOwn(record, key));
}

/** Its items are read as those outside a delta are, so they too may be flat, nested or numbered. */
function deltaFrom(record: Fields, options: ReadOptions): Delta | undefined {
  const lists = isRecord(record['delta']) && Object.keys(record).length === 1 ? record['delta'] : record;
  if (hasId(lists, options) || !Object.keys(DELTA.shape).some((list) => list in lists)) return undefined;
  const readers: Record<keyof Delta, (item: unknown) => unknown> = {
    removed_edge_ids: (id) => idText(id) ?? id,
    removed_node_ids: (id) => idText(id) ?? id,
    added_nodes: (item) => nodeFrom(asRecord(item), options),
    updated_nodes(item) {
      const record = asRecord(item);
      const node = nodeFrom(record, { ...options, label: '' });
      return { ...node, label: node.label || undefined };
    },
    added_edges: (item) => edgeFrom(asRecord(item), options),
  };
  const read = { ...lists };
  for (const [list, reader] of Object.entries(readers)) {
    const items = lists[list];
    if (Array.isArray(items)) read[list] = items.map((item, index) => at(`${list}[${index}]`, () => reader(item)));
  }
  return checked(DELTA, read);
}

function addRecord(items: FileItems, place: string, value: unknown, options: ReadOptions): void {
  const record = asRecord(value);
  if ('$rel' in record) return void items.exportedRelationships.push({ place, item: checked(EXPORTED_EDGE, record) });
  if ('$node' in record) {
    const item = checked(EXPORTED_NODE, record);
    if (item.labels.length === 0 && options.label !== undefined) item.labels.push(options.label);
    return void items.exportedNodes.push({ place, item });
  }
  const delta = deltaFrom(record, options);
  if (delta) return void items.deltas.push({ place, item: delta });
  const edge = 'from_id' in record || 'to_id' in record ? edgeFrom(record, options) : relationFrom(record);
  if (edge) items.edges.push({ place, item: edge });
  else items.nodes.push({ place, item: entityFrom(record, options) ?? nodeFrom(record, options) });
}

/** The lists of records in an object that only wraps them, such as `{"entities":[…],"relations":[…]}`. */
function wrappedLists(value: unknown, options: ReadOptions): [key: string, records: unknown[]][] {
  if (!isRecord(value) || hasId(value, options) || Object.keys(DELTA.shape).some((list) => list in value)) return [];
  const isRecords = (list: unknown): list is unknown[] =>
    Array.isArray(list) && list.every((item) => isRecord(item) && !isScalarJson(item));
  const lists = Object.entries(value).filter((entry): entry is [string, unknown[]] => isRecords(entry[1]));
  const others = Object.keys(value).filter((key) => !isRecords(value[key]));
  if (lists.length > 0 && others.length > 0) {
    warn(`Only the file's lists of records are read. These are left out: ${others.map(excerpt).join(', ')}.`);
  }
  return lists;
}

function itemsIn(text: string, options: ReadOptions): FileItems {
  const items = noItems();
  const add = (place: string, value: unknown): void => at(place, () => addRecord(items, place, value, options));
  const values = jsonValuesIn(text);
  const first = values.next();
  if (first.done) return items;
  const second = values.next();
  const lists = second.done && /^\s*\{/.test(text) ? wrappedLists(first.value.value, options) : [];
  for (const [key, records] of lists) records.forEach((record, index) => add(`${key}[${index}]`, record));
  if (lists.length > 0) return items;
  for (const { done, value } of [first, second]) if (!done) add(`line ${value.line}`, value.value);
  for (const { line, value } of values) add(`line ${line}`, value);
  return items;
}

export function readJson(text: string, options: ReadOptions): FileItems {
  try {
    return itemsIn(text, options);
  } catch (error) {
    const isTooDeep = error instanceof RangeError && error.message.includes('call stack');
    throw isTooDeep ? limitError('nesting', 'A value in the file nests too deeply. Flatten it.') : error;
  }
}
