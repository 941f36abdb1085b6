/**
 * Long statements, and the items of long tables, are parsed only when they are read. A tree takes a hundred times the memory of its text, and that of
 * one statement is gone before the collector has had to move it.
 */
import type { Cursor } from './cursor.ts';
import type { Node } from './node.ts';

/** The mark of a deferred statement that is mostly arithmetic. */
export const FORMULA = 'formula';

const MIN_TOKENS = 32;
const MIN_OPERATORS = 4;
const MAX_TOKENS_PER_OPERATOR = 20;

const MAX_HELD_ITEMS = 1000;
const ROWS = new Set(['call', 'tuple', 'list', 'dict', 'pair']);

type Role = 'opens' | 'closes' | 'computes' | 'binds' | 'walrus';
const withRole = (role: Role, kinds: string): [string, Role][] => kinds.split(' ').map((kind) => [kind, role]);
const ROLES = new Map([
  ...withRole('opens', '( [ {'),
  ...withRole('closes', ') ] }'),
  // `+` and `%` also make texts.
  ...withRole('computes', '- * / **'),
  ...withRole('binds', '= : ; as += -= *= /= //= %= @= **= <<= >>= &= |= ^='),
  ...withRole('walrus', ':='),
]);

/** The mark of the statement whose tokens lie at these offsets. Undefined if it may bind a name. */
function markOf(cursor: Cursor, start: number, end: number): string | undefined {
  let [depth, operators] = [0, 0];
  for (let offset = start; offset < end; offset++) {
    const role = ROLES.get(cursor.peek(offset));
    if (role === undefined) continue;
    if (role === 'opens') depth++;
    else if (role === 'closes') depth--;
    else if (role === 'computes') operators += Number(!startsItem(cursor.peek(offset - 1)));
    else if (role === 'walrus' || depth <= 0) return undefined;
  }
  return operators >= MIN_OPERATORS && operators * MAX_TOKENS_PER_OPERATOR >= end ? FORMULA : '';
}

/** After these, a star unpacks and a minus is a sign. */
const startsItem = (kind: string): boolean => kind === ',' || kind === '=' || ROLES.get(kind) === 'opens';

/** Parses what brackets hold, up to `closer`. Of a long table's later rows it keeps only where they start. */
export function parseRows(cursor: Cursor, closer: string, parse: (cursor: Cursor) => Node): Node[] {
  const rows: Node[] = [];
  const parseRow = (): Node =>
    cursor.defers && rows.length >= MAX_HELD_ITEMS ? deferRow(cursor, parse) : parse(cursor);
  return cursor.listUpTo(closer, parseRow, rows);
}

function deferRow(cursor: Cursor, parse: (cursor: Cursor) => Node): Node {
  const [first, cuttings] = [cursor.at, cursor.cuttings.length];
  const row = parse(cursor);
  if (!ROWS.has(row.type) || cursor.cuttings.length > cuttings) return row;
  const node = cursor.node('deferred', first);
  node.expand = () => {
    cursor.moveTo(first);
    return [parse(cursor)];
  };
  return node;
}

/**
 * Passes a long line, if it binds no name but that of a leading `name =`, and gives a node that stands for it. That
 * name is the node's child. `parse` gives the statements of a line.
 */
export function deferLine(cursor: Cursor, parse: (cursor: Cursor) => Node[]): Node | undefined {
  const { at: first, kind } = cursor;
  if (!cursor.defers || cursor.cuttings.length > 0) return undefined;
  const length = kind === '<name>' || kind === 'assert' || kind === 'return' ? cursor.remaining : 0;
  if (length < MIN_TOKENS) return undefined;
  const isAssignment = kind === '<name>' && cursor.peek(1) === '=';
  const mark = markOf(cursor, isAssignment ? 2 : 1, length);
  if (mark === undefined) return undefined;
  const targets = isAssignment ? [cursor.name()] : [];
  cursor.moveTo(first + length);
  const node = cursor.node('deferred', first, targets, mark);
  cursor.advance();
  node.expand = () => {
    cursor.moveTo(first);
    const statements = parse(cursor).concat(cursor.cuttings.splice(0));
    for (const statement of statements) statement.isTopLevel = node.isTopLevel;
    return statements;
  };
  return node;
}
