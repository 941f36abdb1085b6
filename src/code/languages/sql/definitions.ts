/** The statements that define tables and columns. Each reader starts at the statement's first word. */
import { nameSet } from '../../files/paths.ts';
import { Cursor, isName, tableOf } from './cursor.ts';
import type { SqlColumn, SqlFacts } from './sql-facts.ts';
import { splitAtCommas, type Token } from './tokens.ts';
import { CONSTRAINTS } from './vocabulary.ts';

const TABLE_KINDS = nameSet('or replace alter unlogged virtual materialized recursive foreign external force cached');
const STATEMENT_STARTS = nameSet('; create go insert');
const INDEXES = nameSet('key index');
const SIZED_TYPES = nameSet(
  'varchar nvarchar char nchar character varbinary binary int integer bigint numeric decimal',
);
const AFTER_OUTPUTS = nameSet('from union where ;');

function columnAt(token: Token | undefined): SqlColumn[] {
  return token?.kind === 'word' || token?.kind === 'quoted' ? [{ name: token.text, line: token.line }] : [];
}

/** `key` and `index` are names of columns too: `KEY by_name (name)` is an index, and `key varchar(20)` is none. */
function columnDefinedBy([first, second, third]: readonly Token[]): SqlColumn[] {
  if (!first || CONSTRAINTS.has(first.key) || second?.key === '=') return [];
  const hasList = second?.key === '(' || (third?.key === '(' && !SIZED_TYPES.has(second?.key ?? ''));
  return INDEXES.has(first.key) && hasList ? [] : columnAt(first);
}

/** The tokens up to the statement's end, which some dialects don't mark. The cursor stays. */
function restOfStatement({ tokens, at }: Cursor): Token[] {
  let end = at;
  for (; end < tokens.length && !STATEMENT_STARTS.has(tokens[end]!.key); end++) {
    if (tokens[end]!.key === 'alter' && tokens[end + 1]?.key === 'table') break;
  }
  return tokens.slice(at, end);
}

/** The names of the columns that a query gives. */
function outputsOf(tokens: readonly Token[]): SqlColumn[] {
  const start = tokens.findIndex(({ key }) => key === 'select');
  if (start < 0) return tokens[1]?.kind === 'group' ? outputsOf(tokens[1].items) : [];
  const end = tokens.findIndex(({ key }, at) => at > start && AFTER_OUTPUTS.has(key));
  const outputs = splitAtCommas(tokens.slice(start + 1, end < 0 ? undefined : end));
  return outputs.flatMap((output) =>
    isName(output.at(-1)) && output.at(-2)?.key !== '::' ? columnAt(output.at(-1)) : [],
  );
}

/** Leaves the cursor before the query of a view, which is read like any other. A temporary table is no part of a schema. */
export function readCreation(cursor: Cursor, { definitions }: SqlFacts): void {
  const { line } = cursor.next()!;
  cursor.skipAny(TABLE_KINDS);
  if (!cursor.take('table') && !cursor.take('view')) return;
  cursor.take('if', 'not', 'exists');
  const table = tableOf(cursor.takePath());
  if (cursor.key() === 'using' && cursor.key(2) === '(') cursor.at += 2;
  const list = cursor.takeGroup();
  const rest = restOfStatement(cursor);
  const hasQuery = rest.slice(0, 4).some(({ key }) => key === 'as');
  if (table === undefined || !(list || hasQuery || ['like', 'partition'].includes(cursor.key()))) return;
  const columns = list ? splitAtCommas(list.items).flatMap(columnDefinedBy) : outputsOf(rest);
  const last = list && !hasQuery ? list : rest.at(-1)!;
  definitions.push({ table, line, endLine: last.endLine, isCreation: true, columns });
}

/** Where a table can't be altered, it is rebuilt under another name and then renamed. Only the final name counts. */
function rename(facts: SqlFacts, old: string | undefined, path: readonly Token[], line: number): void {
  const table = tableOf(path);
  if (table === undefined) return;
  const created = facts.definitions.findLast((definition) => definition.isCreation && definition.table === old);
  if (created) created.table = table;
  else facts.definitions.push({ table, line, endLine: path.at(-1)!.line, isCreation: true, columns: [] });
}

function addedColumns(action: Cursor): SqlColumn[] {
  const isColumn = action.take('column');
  action.take('if', 'not', 'exists');
  const list = action.takeGroup();
  if (list) return splitAtCommas(list.items).flatMap(columnDefinedBy);
  if (isColumn) return columnAt(action.peek());
  return action.key() === 'default' ? [] : columnDefinedBy(action.tokens.slice(action.at));
}

export function readAlteration(cursor: Cursor, facts: SqlFacts): void {
  const { line } = cursor.next()!;
  if (!cursor.take('table')) return;
  cursor.take('if', 'exists');
  cursor.take('only');
  const table = tableOf(cursor.takePath());
  const rest = restOfStatement(cursor);
  const columns: SqlColumn[] = [];
  let isAdding = false;
  for (const tokens of splitAtCommas(rest)) {
    const action = new Cursor(tokens);
    // After one ADD, some dialects list several columns.
    isAdding =
      action.take('add') ||
      (isAdding &&
        tokens.length > 1 &&
        !/^(?:drop|alter|modify|change|rename)$/.test(action.key()) &&
        isName(tokens[0]));
    if (isAdding) columns.push(...addedColumns(action));
    else if (action.take('rename', 'to') || action.take('rename', 'as')) rename(facts, table, action.takePath(), line);
    else if (action.take('change')) columns.push(...columnAt(action.peek(action.key() === 'column' ? 2 : 1)));
    else if (action.take('rename')) {
      action.take('column');
      if (action.key(1) === 'to') columns.push(...columnAt(action.peek(2)));
    }
  }
  if (table === undefined || columns.length === 0) return;
  facts.definitions.push({ table, line, endLine: rest.at(-1)!.endLine, isCreation: false, columns });
}

export function readRenaming(cursor: Cursor, facts: SqlFacts): boolean {
  const { line } = cursor.peek()!;
  if (!cursor.take('rename', 'table')) return false;
  do {
    const old = tableOf(cursor.takePath());
    if (cursor.take('to')) rename(facts, old, cursor.takePath(), line);
  } while (cursor.take(','));
  return true;
}
