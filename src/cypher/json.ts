import { invalidArgument } from '../base/errors.ts';
import { pathElements } from './compare.ts';
import { CypherError, excerpt } from './errors.ts';
import { limitError, MAX_NESTING } from './limits.ts';
import { parseTemporal } from './temporal/parse.ts';
import { isTemporal, type TemporalKind } from './temporal/types.ts';
import { fitsInteger, isList, Node, Path, Relationship, type Value, type ValueMap } from './values.ts';

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

const TEMPORAL_TAGS = new Set(['$date', '$time', '$localtime', '$datetime', '$localdatetime', '$duration']);
const GRAPH_TAGS = ['$node', '$rel', '$path'];
const FLOAT_TEXT = /^(NaN|-?Infinity|-?\d+(\.\d+)?(e[+-]?\d+)?)$/;

function checkDepth(depth: number): void {
  if (depth > MAX_NESTING) throw limitError('nesting', `A value is nested over ${MAX_NESTING} deep. Flatten it.`);
}

function encodeEntries(map: ValueMap, isExact: boolean, depth: number): Record<string, Json> {
  return Object.fromEntries(Array.from(map, ([key, value]) => [key, encode(value, isExact, depth + 1)]));
}

function encode(value: Value, isExact: boolean, depth: number): Json {
  if (typeof value === 'bigint') return Number.isSafeInteger(Number(value)) ? Number(value) : { $int: String(value) };
  if (typeof value === 'number') {
    const isPlain = Number.isFinite(value) && !(isExact && Number.isInteger(value));
    return isPlain ? value : { $float: Object.is(value, -0) ? '-0' : String(value) };
  }
  if (typeof value !== 'object' || value === null) return value;
  checkDepth(depth);
  if (isList(value)) return value.map((item) => encode(item, isExact, depth + 1));
  if (value instanceof Node) {
    return { $node: value.id, labels: [...value.labels()], properties: encodeEntries(value.properties(), isExact, 0) };
  }
  if (value instanceof Relationship) {
    const { id, type, start, end } = value;
    return { $rel: id, type, start: start.id, end: end.id, properties: encodeEntries(value.properties(), isExact, 0) };
  }
  if (value instanceof Path) return { $path: encode(pathElements(value), isExact, 0) };
  if (isTemporal(value)) return { [`$${value.kind}`]: value.toString() };
  const entries = encodeEntries(value, isExact, depth);
  return [...value.keys()].some((key) => key.startsWith('$')) ? { $map: entries } : entries;
}

/** The form that replies use. A whole float looks like an integer in it. */
export function toJson(value: Value): Json {
  return encode(value, false, 0);
}

/** The same, but for a whole float, which is `{"$float":"1"}`: so `fromJson` gives back just what was stored. */
export function toExactJson(value: Value): Json {
  return encode(value, true, 0);
}

/** Whether this is the JSON form of a boolean, a number, a string or a temporal. */
export function isScalarJson(json: unknown): boolean {
  if (typeof json !== 'object' || json === null) return json !== null;
  const [tag = '', ...others] = Object.keys(json);
  return others.length === 0 && (tag === '$int' || tag === '$float' || TEMPORAL_TAGS.has(tag));
}

function decodeInteger(content: unknown): bigint {
  const text = String(content);
  if (/^-?\d{1,19}$/.test(text) && fitsInteger(BigInt(text))) return BigInt(text);
  throw invalidArgument(`${excerpt(text)} is not a 64-bit integer. Write one as {"$int":"9007199254740993"}.`);
}

function decodeFloat(content: unknown): number {
  const text = String(content);
  if (FLOAT_TEXT.test(text)) return Number(text);
  throw invalidArgument(`${excerpt(text)} is not a float. "$float" takes a number, "NaN", "Infinity" or "-Infinity".`);
}

function decodeTemporal(kind: TemporalKind, content: unknown): Value {
  if (typeof content !== 'string') throw invalidArgument(`"$${kind}" takes ISO 8601 text.`);
  try {
    return parseTemporal(kind, content);
  } catch (error) {
    throw error instanceof CypherError ? invalidArgument(error.message) : error;
  }
}

function decodeEntries(content: unknown, depth: number): ValueMap {
  if (typeof content !== 'object' || content === null || Array.isArray(content))
    throw invalidArgument('"$map" takes an object.');
  const map = new Map<string, Value>();
  for (const [key, item] of Object.entries(content)) map.set(key, decode(item, depth + 1));
  return map;
}

function decodeObject(object: Record<string, unknown>, depth: number): Value {
  if (GRAPH_TAGS.some((tag) => tag in object)) {
    throw invalidArgument('A node, a relationship or a path cannot be an input. Pass an id, and MATCH it.');
  }
  const keys = Object.keys(object);
  const tag = keys.length === 1 ? keys[0]! : '';
  if (tag === '$int') return decodeInteger(object[tag]);
  if (tag === '$float') return decodeFloat(object[tag]);
  if (TEMPORAL_TAGS.has(tag)) return decodeTemporal(tag.slice(1) as TemporalKind, object[tag]);
  return decodeEntries(tag === '$map' ? object[tag] : object, depth);
}

function decode(json: unknown, depth: number): Value {
  if (typeof json === 'string' || typeof json === 'boolean') return json;
  if (typeof json === 'number') return Number.isInteger(json) && fitsInteger(BigInt(json)) ? BigInt(json) : json;
  if (typeof json === 'bigint') return decodeInteger(json);
  if (json === null || json === undefined) return null;
  if (typeof json !== 'object') throw invalidArgument(`A ${typeof json} is not a value. Pass JSON.`);
  checkDepth(depth);
  if (Array.isArray(json)) return Array.from(json, (item) => decode(item, depth + 1));
  if (json instanceof Date) return decodeTemporal('datetime', json.toJSON());
  return decodeObject(json as Record<string, unknown>, depth);
}

/** Whole numbers are integers. A program may also pass a `bigint` or a `Date`. */
export function fromJson(json: unknown): Value {
  return decode(json, 0);
}
