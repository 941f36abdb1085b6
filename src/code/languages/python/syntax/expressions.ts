/** Expressions, by precedence. Targets and the patterns of `case` have the same forms, so they are parsed as these. */
import { type Cursor, NAMES } from './cursor.ts';
import { parseRows } from './deferred.ts';
import type { Node } from './node.ts';

/** From the loosest to the tightest. Words in angle brackets hold the places of the operators before an operand. */
const LEVELS = [
  ':=',
  'if',
  'or',
  'and',
  '<not>',
  '< > == != <> <= >= in not is',
  '|',
  '^',
  '&',
  '<< >>',
  '+ -',
  '* / // % @',
  '<sign>',
  '**',
  '. ( [',
];
const PRECEDENCE = new Map(LEVELS.flatMap((row, at) => row.split(' ').map((kind) => [kind, at + 1] as const)));
const [ANY, OR, NOT, COMPARISON, BITWISE, SIGN, POWER, SUFFIX] = [1, 3, 5, 6, 7, 13, 14, 15];

type Parse = (cursor: Cursor, level: number) => Node;

/** An operator before its operand. Without a level, that reaches as far as the whole expression may. */
function prefix(type: string, operandLevel?: number): Parse {
  return (cursor, level) => {
    cursor.advance();
    return cursor.node(type, cursor.at - 1, [parseExpression(cursor, operandLevel ?? level)]);
  };
}

function parseStringPart(cursor: Cursor): Node {
  if (cursor.is('<text>')) return cursor.leaf('text');
  const first = cursor.at;
  if (!cursor.accept('{')) return cursor.missing();
  const value = parseItems(cursor);
  cursor.accept('=');
  if (cursor.accept('!')) cursor.name();
  return cursor.node('field', first, parseStringParts(cursor, '}', [value]));
}

function parseStringParts(cursor: Cursor, closer: string, parts: Node[]): Node[] {
  return cursor.listUpTo(closer, () => cursor.nested(parseStringPart), parts, '');
}

function parseStrings(cursor: Cursor): Node {
  const first = cursor.at;
  const strings: Node[] = [];
  while (cursor.accept('<string>')) {
    strings.push(cursor.node('string', cursor.at - 1, parseStringParts(cursor, '</string>', [])));
  }
  return strings.length === 1 ? strings[0]! : cursor.node('strings', first, strings);
}

/** The target and the source, after `for`. */
export function parseIteration(cursor: Cursor, parseSource: (cursor: Cursor) => Node = parseItems): Node[] {
  const target = parseItems(cursor, BITWISE);
  cursor.expect('in');
  return [target, parseSource(cursor)];
}

const parseCondition = (cursor: Cursor): Node => parseExpression(cursor, OR);
const parseBound = (cursor: Cursor): Node => (startsOperand(cursor.kind) ? parseItem(cursor) : cursor.absent());

/** Whatever stands between commas in brackets. A `pair` is a dictionary's entry or a slice. */
export function parseElement(cursor: Cursor): Node {
  const first = cursor.at;
  let node = parseBound(cursor);
  if (node.type === 'name' && cursor.accept('=')) return cursor.node('keyword', first, [node, parseItem(cursor)]);
  if (cursor.is(':')) {
    const bounds = [node];
    while (cursor.accept(':')) bounds.push(parseBound(cursor));
    node = cursor.node('pair', first, bounds);
  }
  if (!cursor.is('for') && !cursor.is('async')) return node;
  const parts = [node];
  for (cursor.accept('async'); cursor.is('for') || cursor.is('if'); cursor.accept('async')) {
    const [start, keyword] = [cursor.at, cursor.advance()];
    const children = keyword === 'if' ? [parseCondition(cursor)] : parseIteration(cursor, parseCondition);
    parts.push(cursor.node(keyword, start, children));
  }
  return cursor.node('generator', first, parts);
}

/** A comprehension is marked with the collection that it makes, unless it is a generator. */
function brackets(closer: string, collection: string): Parse {
  return (cursor) => {
    const first = cursor.at;
    cursor.advance();
    const items = parseRows(cursor, closer, parseElement);
    const comprehension = items.length === 1 && items[0]!.type === 'generator' ? items[0]!.children : undefined;
    const head = (comprehension ?? items)[0]?.type ?? 'pair';
    const type = collection === 'set' && (head === 'pair' || head === '**') ? 'dict' : collection;
    if (comprehension) return cursor.node('comprehension', first, comprehension, type === 'tuple' ? '' : type);
    const isGroup = type === 'tuple' && items.length === 1 && cursor.peek(-2) !== ',';
    return cursor.node(isGroup ? 'parentheses' : type, first, items);
  };
}

/** Gives the name and the default, and is marked with its stars. A bare `*` or `/` has no name. */
export function parseParameter(cursor: Cursor, mayHaveType = true): Node {
  const first = cursor.at;
  const mark = cursor.is('*') || cursor.is('**') || cursor.is('/') ? cursor.advance() : '';
  // Python 2 unpacks a parameter in brackets.
  const name = cursor.is('(') ? parseExpression(cursor) : NAMES.has(cursor.kind) ? cursor.name() : cursor.absent();
  const annotation = mayHaveType && cursor.accept(':') ? parseExpression(cursor) : undefined;
  const node = cursor.node('parameter', first, cursor.accept('=') ? [name, parseExpression(cursor)] : [name], mark);
  node.annotation = annotation;
  return node;
}

/** Gives the body, and then the parameters. */
function parseLambda(cursor: Cursor): Node {
  const first = cursor.at;
  cursor.advance();
  const parameters = cursor.listUpTo(':', () => parseParameter(cursor, false));
  return cursor.node('lambda', first, [parseExpression(cursor), ...parameters]);
}

function parseYield(cursor: Cursor): Node {
  const first = cursor.at;
  cursor.advance();
  const mark = cursor.accept('from') ? 'from' : '';
  return cursor.node('yield', first, startsOperand(cursor.kind) ? [parseItems(cursor)] : [], mark);
}

const leaf =
  (type: string): Parse =>
  (cursor) =>
    cursor.leaf(type);
const parseAwait = prefix('await', SUFFIX);

/** How to parse an operand, by its first token. */
const OPERANDS = new Map<string, Parse>([
  ...[...NAMES].map((kind) => [kind, leaf('name')] as const),
  ...['True', 'False', 'None', '...'].map((kind) => [kind, leaf(kind)] as const),
  ...['-', '+', '~'].map((kind) => [kind, prefix('sign', SIGN)] as const),
  ['<number>', leaf('number')],
  ['<string>', parseStrings],
  ['(', brackets(')', 'tuple')],
  ['[', brackets(']', 'list')],
  ['{', brackets('}', 'set')],
  ['*', prefix('*')],
  ['**', prefix('**')],
  ['not', prefix('not', NOT)],
  ['await', (cursor, level) => (startsOperand(cursor.peek(1)) ? parseAwait(cursor, level) : cursor.name())],
  ['lambda', parseLambda],
  ['yield', parseYield],
]);

export function startsOperand(kind: string): boolean {
  return OPERANDS.has(kind);
}

/** What an operator makes of `left`, which starts at `first`, and of what follows. */
function parseInfix(cursor: Cursor, left: Node, first: number, level: number): Node {
  const operator = cursor.advance();
  if (operator === '.') return cursor.node('attribute', first, [left, cursor.name()]);
  if (operator === '(') return cursor.node('call', first, cursor.listUpTo(')', parseElement, [left]));
  if (operator === '[') return cursor.node('subscript', first, cursor.listUpTo(']', parseElement, [left]));
  if (operator === 'if') {
    const condition = parseCondition(cursor);
    cursor.expect('else');
    return cursor.node('conditional', first, [left, condition, parseExpression(cursor, level)]);
  }
  if (operator === 'not') cursor.expect('in');
  if (operator === 'is') cursor.accept('not');
  const right = parseExpression(cursor, level === POWER ? SIGN : level + 1);
  const type = level > COMPARISON ? 'binary' : level === COMPARISON ? 'comparison' : operator;
  return cursor.node(type, first, [left, right], operator);
}

function parseOperators(cursor: Cursor, lowest: number): Node {
  const first = cursor.at;
  let node = OPERANDS.get(cursor.kind)?.(cursor, lowest) ?? cursor.missing();
  for (let level; (level = PRECEDENCE.get(cursor.kind) ?? 0) >= lowest;) {
    node = parseInfix(cursor, cursor.pruned(node), first, level);
  }
  return node;
}

/** It takes in the operators of `level` and above. */
export function parseExpression(cursor: Cursor, level: number = ANY): Node {
  return cursor.nested(parseOperators, level);
}

/** `value` or `value as target`. */
function parseItem(cursor: Cursor, level: number = ANY): Node {
  const first = cursor.at;
  const value = parseExpression(cursor, level);
  return cursor.accept('as') ? cursor.node('as', first, [value, parseExpression(cursor, SUFFIX)]) : value;
}

/** One item, or a tuple without parentheses. */
export function parseItems(cursor: Cursor, level: number = ANY): Node {
  const first = cursor.at;
  const head = parseItem(cursor, level);
  if (!cursor.is(',')) return head;
  const items = [head];
  while (cursor.accept(',') && startsOperand(cursor.kind)) items.push(parseItem(cursor, level));
  return cursor.node('tuple', first, items, ',');
}

/** It ends before the `if` of a guard. */
export function parsePattern(cursor: Cursor): Node {
  return parseItems(cursor, OR);
}
