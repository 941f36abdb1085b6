import { builtin, element, type Expr, union, UNKNOWN } from '../../facts/expr.ts';
import { joined, keyed, listed, literalText } from '../../facts/forms.ts';
import { fromChildren, interpolated, scalar } from '../frame/expressions.ts';
import type { Place } from '../frame/place.ts';
import { skip } from '../frame/statements.ts';
import type { Table } from '../frame/tables.ts';
import { isText } from '../frame/typed-forms.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { isConstant, readWord, type Ruby, STRING } from './objects.ts';

const [SYMBOL, NUMBER, REGEXP] = [builtin('Symbol'), builtin('Integer'), builtin('Regexp')];
const RANGE = builtin('Array', [NUMBER]);
const ESCAPES: Readonly<Record<string, string>> = { n: '\n', t: '\t', r: '\r', s: ' ', '\n': '' };

export const isString = (value: Expr): boolean => isText(value) && value.text === STRING.text;

/** `left + right`, where either is written as a string. */
export function concatenation(left: Expr, right: Expr): Expr | undefined {
  return isString(left) || isString(right) ? joined(isString(left) ? STRING : UNKNOWN, [left, right]) : undefined;
}

/** The name that a symbol, a plain string or an operand of `alias` spells. */
export function literalName(node: SyntaxNode | undefined): string | undefined {
  if (node?.type === 'simple_symbol') return node.text.slice(1);
  if (node?.type === 'string' || node?.type === 'delimited_symbol')
    return node.children.length === 1 ? node.child('string_content')?.text : undefined;
  return node?.type === 'hash_key_symbol' || node?.parent?.type === 'alias' ? node.text : undefined;
}

/** The body of each heredoc, by its opening. Bodies follow in the order of the openings, but anywhere in the tree. */
export function heredocsIn(root: SyntaxNode): Map<SyntaxNode, SyntaxNode> {
  const bodies = new Map<SyntaxNode, SyntaxNode>();
  const visit = (node: SyntaxNode, waiting: SyntaxNode[]): void => {
    if (node.type === 'heredoc_beginning') waiting.push(node);
    const opening = node.type === 'heredoc_body' ? waiting.shift() : undefined;
    if (opening) bodies.set(opening, node);
    const inner = opening ? [] : waiting;
    for (const child of node.children) visit(child, inner);
  };
  if (/<<[-~]?["'A-Za-z_]/.test(root.text)) visit(root, []);
  return bodies;
}

export const isNoHeredoc = ({ type }: SyntaxNode): boolean => type !== 'heredoc_body';

function pieceOf(node: SyntaxNode): string | SyntaxNode {
  const { type, text } = node;
  if (type === 'interpolation') return node;
  if (type === 'escape_sequence') return ESCAPES[text.slice(1)] ?? (text.length === 2 ? text.slice(1) : text);
  return type === 'heredoc_end' ? '' : text.replaceAll(/\\(['\\])/g, '$1');
}

/** A string, a quoted symbol or the body of a heredoc. */
function readText(node: SyntaxNode | undefined, place: Place<Ruby>, type: Expr): Expr {
  const pieces = node?.type === 'chained_string' ? node.children.flatMap(({ children }) => children) : node?.children;
  return pieces ? interpolated(place, type, pieces.map(pieceOf), node!.line) : type;
}

/** The type of a collection's items, in which all the literals of one kind count once. */
function itemType(items: readonly Expr[]): Expr {
  const plainType = (item: Expr): Expr | undefined =>
    [STRING, SYMBOL, NUMBER, UNKNOWN].find(({ op, text }) => op === item.op && text === item.text);
  return union(items.map((item) => (isText(item) && plainType(item)) || item));
}

/** The entries of a hash, or the keyword arguments of a call. */
export function readEntries(entries: readonly SyntaxNode[], place: Place<Ruby>): Expr {
  const [keys, values, known]: [Expr[], Expr[], [string, Expr][]] = [[], [], []];
  for (const { type, children } of entries.filter(isNoHeredoc)) {
    const [[key, value], first] = [children, place.read(children[0])];
    keys.push(type === 'pair' ? first : UNKNOWN);
    // `{ name: }` is short for `{ name: name }`.
    values.push(key?.type === 'hash_key_symbol' && !value ? readWord(key, place) : place.read(value));
    const text = literalText(first) ?? (isConstant(key) ? key.text : undefined);
    if (type === 'pair' && text !== undefined) known.push([text, values.at(-1)!]);
  }
  return keyed(builtin('Hash', [itemType(keys), itemType(values)]), known);
}

export const LITERALS: Table<Ruby> = {
  'string|bare_string|chained_string': (node, place) => readText(node, place, STRING),
  'delimited_symbol|bare_symbol': (node, place) => readText(node, place, SYMBOL),
  heredoc_beginning: (node, place) => readText(place.state.heredocs.get(node), place, STRING),
  heredoc_body: skip,
  'simple_symbol|hash_key_symbol': scalar(SYMBOL, (source) => source.replace(/^:/, '')),
  'integer|float': scalar(NUMBER),
  'true|false': scalar(UNKNOWN),
  // The text of these three is of no interest, though they may interpolate code.
  subshell: fromChildren(() => STRING),
  regex: fromChildren(() => REGEXP),
  range: fromChildren(() => RANGE),
  'array|string_array|symbol_array'({ children }, place) {
    const items = children
      .filter(isNoHeredoc)
      .map((item) => (item.type === 'splat_argument' ? element(place.read(item.children[0])) : place.read(item)));
    return listed(builtin('Array', [itemType(items)]), items);
  },
  hash: ({ children }, place) => readEntries(children, place),
};
