/** A database's changes as XML, YAML or JSON: `createTable`, `addColumn` and their kin. */
import type { FactsBuilder } from '../../facts/facts-builder.ts';
import { extensionOf } from '../../files/paths.ts';
import { childNamed, type Entry, makeEntry, MAX_DEPTH } from '../data/entry.ts';
import { readEntries } from '../data/read-entries.ts';
import { lineFinder } from '../frame/line-finder.ts';
import { type Element, readElements, withoutEntities } from '../markup/elements.ts';
import { readStatements } from './queries.ts';
import { writeSqlFacts } from './schema-facts.ts';
import type { SqlColumn, SqlFacts } from './sql-facts.ts';
import { tokensOf } from './tokens.ts';

/** For each change that defines something, the key that names the table. */
const TABLE_KEYS = new Map([
  ['createTable', 'tableName'],
  ['createView', 'viewName'],
  ['renameTable', 'newTableName'],
  ['addColumn', 'tableName'],
  ['renameColumn', 'tableName'],
]);

/** Attributes and inner elements are both an element's children, as the keys of a YAML map are. */
function entriesOfXml(text: string): Entry[] {
  const lineAt = lineFinder(text);
  const roots: Entry[] = [];
  const entries = new Map<Element | undefined, Entry>();
  for (const element of readElements(text, [], 'xml')) {
    const { name, start, end, contentEnd, attributes, parent } = element;
    const children = attributes.map(({ name: key, value }) =>
      makeEntry(key, lineAt(value.start), undefined, text.slice(value.start, value.end)),
    );
    const content = name === 'sql' ? text.slice(end, contentEnd).replace(/<!\[CDATA\[|\]\]>/g, '') : '';
    const entry = makeEntry(name, lineAt(start), lineAt(contentEnd), withoutEntities(content), children);
    entries.set(element, entry);
    (entries.get(parent)?.children ?? roots).push(entry);
  }
  return roots;
}

function columnAt(entry: Entry | undefined): SqlColumn[] {
  return entry?.value ? [{ name: entry.value, line: entry.line - 1 }] : [];
}

function columnsOf(change: Entry): SqlColumn[] {
  const listed = childNamed(change, 'columns')?.children.flatMap(({ children }) => children) ?? change.children;
  const columns = listed.flatMap((entry) => (entry.key === 'column' ? columnAt(childNamed(entry, 'name')) : []));
  return [...columns, ...columnAt(childNamed(change, 'newColumnName'))];
}

/** YAML folds a text and may start it on the next line, so all that it holds is put on the line of its key. */
function addStatements({ value = '', line, endLine }: Entry, found: SqlFacts): void {
  const { definitions, accesses } = readStatements(tokensOf(value));
  const placed = (columns: SqlColumn[]): SqlColumn[] => columns.map(({ name }) => ({ name, line: line - 1 }));
  for (const item of definitions) {
    found.definitions.push({ ...item, line: line - 1, endLine: endLine - 1, columns: placed(item.columns) });
  }
  for (const item of accesses) found.accesses.push({ ...item, line: line - 1, columns: placed(item.columns) });
}

function addChanges(entry: Entry, found: SqlFacts, depth: number): void {
  const { key, line, endLine, value, children } = entry;
  const tableKey = TABLE_KEYS.get(key);
  const table = tableKey && childNamed(entry, tableKey)?.value;
  if (table && !table.includes('${')) {
    const isCreation = !key.endsWith('Column');
    found.definitions.push({ table, line: line - 1, endLine: endLine - 1, isCreation, columns: columnsOf(entry) });
  } else if (key === 'sql' && value) addStatements(entry, found);
  else if (key !== 'rollback' && depth < MAX_DEPTH) for (const child of children) addChanges(child, found, depth + 1);
}

export async function extractChangelog(path: string, text: string, facts: FactsBuilder): Promise<void> {
  if (!text.includes('databaseChangeLog')) return;
  const found: SqlFacts = { definitions: [], accesses: [] };
  const entries = extensionOf(path) === 'xml' ? entriesOfXml(text) : await readEntries(path, text);
  for (const entry of entries) addChanges(entry, found, 0);
  writeSqlFacts(facts, found);
}
