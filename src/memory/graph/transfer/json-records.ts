// One JSON object as a node or an edge: ingest's own, a flat record, or an entry of the MCP memory server.
import { isRecord } from '../../../base/collections.ts';
import { invalidArgument } from '../../../base/errors.ts';
import { stringifyExactly, taggedInteger } from '../../../base/exact-json.ts';
import { excerpt } from '../../../cypher/errors.ts';
import { isScalarJson } from '../../../cypher/json.ts';
import type { AddedEdge, AddedNode } from '../delta.ts';
import { ORIGINAL_ID, type Fields, type ReadOptions } from './items.ts';

const FIELDS_NAMED = 12;

/** A property can't nest, so a value that does is kept as its JSON text. */
export function storable(fields: Fields): Fields {
  const fits = (value: unknown): boolean =>
    value === null || (Array.isArray(value) ? value.every(isScalarJson) : isScalarJson(value));
  if (Object.values(fields).every(fits)) return fields;
  return Object.fromEntries(
    Object.entries(fields).map(([key, value]) => [key, fits(value) ? value : stringifyExactly(value)]),
  );
}

/** A number counts as its text. Undefined for what can't be an id. */
export function idText(value: unknown): string | undefined {
  if (typeof value === 'string') return value || undefined;
  return typeof value === 'number' ? String(value) : taggedInteger(value);
}

function requireId(name: string, value: unknown): string {
  const text = idText(value);
  if (text !== undefined) return text;
  if (value === undefined || value === null || value === '') throw invalidArgument(`It has no ${name}. Add one.`);
  throw invalidArgument(`Its ${name} is ${excerpt(stringifyExactly(value))}. Give a text or a number.`);
}

/** The fields beside `properties` join those in it. Where both have a name, the inner one is `properties.NAME`. */
function propertiesOf(fields: Fields): Fields {
  const { properties, ...outer } = fields;
  if (!isRecord(properties) || isScalarJson(properties)) return fields;
  const inner = Object.entries(properties).map(([key, value]) => [
    Object.hasOwn(outer, key) ? `properties.${key}` : key,
    value,
  ]);
  return { ...outer, ...Object.fromEntries(inner) };
}

/** Another field than `id` may give the id. That field stays a property, and so does the record's own id. */
function identified(ownId: unknown, properties: Fields, field: string): [id: unknown, properties: Fields] {
  if (field === 'id') return [ownId, properties];
  const id = Object.hasOwn(properties, field) ? properties[field] : undefined;
  return [id, ownId === undefined ? properties : { [ORIGINAL_ID]: ownId, ...properties }];
}

function lackOfId(record: Fields, field: string): Error {
  const fields = Object.keys(record).slice(0, FIELDS_NAMED).map(excerpt).join(', ') || 'none';
  return invalidArgument(
    `It has no ${field}. Add one, or name the field that holds the id with --id. It has: ${fields}.`,
  );
}

export function nodeFrom(record: Fields, options: ReadOptions): AddedNode {
  const { id: ownId, label: ownLabel, content_hash: ownHash, ...rest } = record;
  const field = options.id ?? 'id';
  // Only a text can be a label or a hash. Any other value of that name is a property.
  const hasLabel = typeof ownLabel === 'string' && field !== 'label';
  const hasHash = typeof ownHash === 'string' && field !== 'content_hash';
  if (!hasLabel && ownLabel !== undefined && ownLabel !== null) rest['label'] = ownLabel;
  if (!hasHash && ownHash !== undefined && ownHash !== null) rest['content_hash'] = ownHash;

  const { id: innerId, ...others } = propertiesOf(rest);
  const [givenId, properties] = identified(ownId ?? innerId, others, field);
  if (givenId === undefined || givenId === null) throw lackOfId(record, field);
  const id = requireId(field, givenId);
  if ((innerId ?? ownId) !== undefined && ownId !== undefined && idText(innerId ?? ownId) !== idText(ownId)) {
    throw invalidArgument(`Its properties give another id than ${excerpt(id)}. Leave id out of them.`);
  }
  const label = (hasLabel && ownLabel) || options.label;
  if (label === undefined) throw invalidArgument('It has no label that is a text. Add one, or pass --label.');
  return { label, id, content_hash: hasHash ? ownHash : undefined, properties: storable(properties) };
}

export function edgeFrom(record: Fields, options: ReadOptions): AddedEdge {
  const { id: ownId, kind, from_id: from, to_id: to, ...rest } = record;
  const ends = { from_id: requireId('from_id', from), to_id: requireId('to_id', to) };
  const [id, properties] = identified(ownId, propertiesOf(rest), options.id ?? 'id');
  const givenId = id ?? ownId ?? undefined;
  return {
    ...ends,
    kind: requireId('kind', kind),
    id: givenId === undefined ? undefined : requireId('id', givenId),
    properties: storable(properties),
  };
}

/** The memory server knows an entity by its name. */
export function entityFrom(record: Fields, options: ReadOptions): AddedNode | undefined {
  const { type, entityType, id, ...fields } = record;
  const isEntity = type === 'entity' || (type === undefined && id === undefined && 'observations' in record);
  if (!isEntity || typeof entityType !== 'string') return undefined;
  const [name, properties] = identified(id, fields, 'name');
  const label = entityType.trim() || (options.label ?? 'Entity');
  return { label, id: requireId('name', name), properties: storable(properties) };
}

export function relationFrom(record: Fields): AddedEdge | undefined {
  const { type = 'relation', relationType, from, to, ...fields } = record;
  if (type !== 'relation' || relationType === undefined || from === undefined) return undefined;
  const ends = { from_id: requireId('from', from), to_id: requireId('to', to) };
  return { ...ends, kind: requireId('relationType', relationType), properties: storable(fields) };
}
