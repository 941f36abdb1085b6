import type { JsonRow } from '../../cypher/json-rows.ts';
import type { Json } from '../../cypher/json.ts';
import { quoteName } from '../../cypher/syntax/quote.ts';

/** A longer cell pushes the rest of its own line along, and leaves the others narrow. */
const WIDEST_COLUMN = 80;
const SCALAR_TAG = /^\$(?:int|float|date|time|localtime|datetime|localdatetime|duration)$/;
const FORMULA_START = /^(?=[\t\r]|\s*[=+@＝＋－＠-])/;
/** A spreadsheet that expects semicolons or tabs starts cells inside ours. A plain list item there can call nothing. */
const INNER_FORMULA_START = /(?<=[;\t\r\n])(?=[ "]*(?:=|[+@-][^;\t\r\n]*(?:\w\(|\|)))/g;

type JsonObject = Record<string, Json>;

interface Table {
  columns: string[];
  rows: JsonRow[];
  stats?: Record<string, number>;
}

function isObject(json: Json): json is JsonObject {
  return typeof json === 'object' && json !== null && !Array.isArray(json);
}

/** A value that is no list, map or entity, as plain text. */
function scalarText(json: Json): string | undefined {
  if (typeof json !== 'object' || json === null) return String(json);
  const [tag] = Object.keys(json);
  return isObject(json) && tag !== undefined && SCALAR_TAG.test(tag) ? String(json[tag]) : undefined;
}

function mapText(map: JsonObject): string {
  const entries = Object.entries(map).map(([key, value]) => `${quoteName(key)}: ${literalText(value)}`);
  return `{${entries.join(', ')}}`;
}

function entityText(names: readonly string[], properties: JsonObject): string {
  const parts = [names.map((name) => `:${quoteName(name)}`).join(''), mapText(properties)];
  return parts.filter((part) => part !== '' && part !== '{}').join(' ');
}

function pathText(elements: readonly JsonObject[]): string {
  const steps = elements.map((element, at) => {
    const text = literalText(element);
    if (at % 2 === 0) return text;
    return element['start'] === elements[at - 1]!['$node'] ? `-${text}->` : `<-${text}-`;
  });
  return steps.join('');
}

/** A value much as Cypher would spell it. */
function literalText(json: Json): string {
  if (Array.isArray(json)) return `[${json.map(literalText).join(', ')}]`;
  if (!isObject(json)) return JSON.stringify(json);
  const properties = json['properties'] as JsonObject;
  if ('$node' in json) return `(${entityText(json['labels'] as string[], properties)})`;
  if ('$rel' in json) return `[${entityText([json['type'] as string], properties)}]`;
  if ('$path' in json) return pathText(json['$path'] as JsonObject[]);
  return scalarText(json) ?? mapText((json['$map'] as JsonObject | undefined) ?? json);
}

/** Stored text must not move the cursor or break a row. */
function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, (control) =>
    control < ' ' ? JSON.stringify(control).slice(1, -1) : `\\u00${control.charCodeAt(0).toString(16)}`,
  );
}

function changesText(stats: Record<string, number>): string {
  const changes = Object.entries(stats).filter(([, count]) => count > 0);
  return changes.map(([name, count]) => `${name.replace('_', ' ')}: ${count}`).join(', ') || 'Done.';
}

export function tableOf({ columns, rows, stats }: Table): string {
  const changes = stats ? [changesText(stats)] : [];
  if (columns.length === 0) return changes.join();
  const header = columns.map(printable);
  const body = rows.map((row) =>
    columns.map((name) => printable(scalarText(row[name] ?? null) ?? literalText(row[name]!))),
  );
  const widths = header.map((name, at) => {
    const widest = body.reduce((width, cells) => Math.max(width, cells[at]!.length), name.length);
    return Math.min(widest, WIDEST_COLUMN);
  });
  const rule = widths.map((width) => '-'.repeat(width));
  const lines = [header, rule, ...body].map((cells) => cells.map((cell, at) => cell.padEnd(widths[at]!)).join('  '));
  const count = `(${rows.length} ${rows.length === 1 ? 'row' : 'rows'})`;
  return [...lines.map((line) => line.trimEnd()), count, ...changes].join('\n');
}

/** For rows that come without the names of their columns. */
export function rowLines(rows: JsonRow[]): string[] {
  const columns = [...new Set(rows.flatMap(Object.keys))];
  return rows.length > 0 ? tableOf({ columns, rows }).split('\n') : ['(0 rows)'];
}

/** An apostrophe makes a spreadsheet take what follows as text. */
function withoutFormulas(text: string): string {
  return text.replace(FORMULA_START, "'").replace(INNER_FORMULA_START, "'");
}

/** Null is an empty cell, and the empty text a quoted one. Lists, maps and entities are JSON. */
function csvCell(json: Json): string {
  if (json === null) return '';
  if (typeof json === 'number' || (isObject(json) && '$int' in json)) return scalarText(json)!;
  const text = withoutFormulas(scalarText(json) ?? JSON.stringify(json));
  return /[",;\t\r\n]|^\s|^$/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

export function csvOf({ columns, rows }: Table): string {
  const lines = [columns, ...rows.map((row) => columns.map((name) => row[name]!))];
  return lines.map((cells) => cells.map(csvCell).join()).join('\n');
}
