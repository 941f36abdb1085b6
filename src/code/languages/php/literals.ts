import { type Expr, index, makeExpr, member, record, Space, tuple, UNKNOWN } from '../../facts/expr.ts';
import { listed, written } from '../../facts/forms.ts';
import { lineBreaksOf } from '../../files/lines.ts';
import { oneOf } from '../frame/branches.ts';
import { fromChildren, interpolated, scalar } from '../frame/expressions.ts';
import type { Place } from '../frame/place.ts';
import type { Table } from '../frame/tables.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { keyText, type Php } from './names.ts';
import { arrayOf, SCALAR } from './types.ts';

const ESCAPES: Readonly<Record<string, string>> = { n: '\n', t: '\t', r: '\r' };
/** A longer list is a collection rather than a group of values to take apart. */
const MAX_TUPLE = 6;
const MAX_ENTRIES = 400;

/** The text of a plain piece of a string, or else the node that is interpolated. */
function pieceOf(node: SyntaxNode): string | SyntaxNode {
  const { type, text } = node;
  if (type === 'escape_sequence') return text.length === 2 ? (ESCAPES[text[1]!] ?? text[1]!) : text;
  return type === 'string_content' || type === 'nowdoc_string' ? text : node;
}

/** The text of a string that has nothing interpolated. */
export function stringValue(node: SyntaxNode | undefined): string | undefined {
  const pieces = node?.type === 'string' || node?.type === 'encapsed_string' ? node.children.map(pieceOf) : undefined;
  return pieces?.every((piece) => typeof piece === 'string') ? pieces.join('') : undefined;
}

/** The grammar leaves the ends of a heredoc's lines out of its pieces. */
function readDocument(node: SyntaxNode, place: Place<Php>): Expr {
  const nodes = node.child(`${node.type}_body`)?.children ?? [];
  const pieces = nodes.flatMap((piece, i) => {
    const gap = place.source.text.slice(nodes[i - 1]?.end ?? piece.start, piece.start);
    return [lineBreaksOf(gap), pieceOf(piece)];
  });
  return interpolated(place, SCALAR, pieces, (nodes[0] ?? node).line);
}

/** An array that a file returns is its content, as in a file of settings. The `position` of each entry is its line. */
function entriesOf(node: SyntaxNode, { owner, state }: Place<Php>, parts: readonly Expr[][]): Expr[] {
  const lineOf = (item: number): number => (owner === 0 && !state.statements ? node.children[item]!.line : 0);
  let position = 0;
  return parts.slice(0, MAX_ENTRIES).flatMap((item, i) => {
    const key = item.length > 1 ? keyText(item[0]!) : String(position++);
    return key === undefined ? [] : makeExpr('named', [item.at(-1) ?? UNKNOWN], key, 0, lineOf(i));
  });
}

function readArray(node: SyntaxNode, place: Place<Php>): Expr {
  const parts = node.children.map((item) => place.readAll(item.children));
  const items = parts.map((item) => item.at(-1) ?? UNKNOWN);
  const type = arrayOf(oneOf(items.map((item) => (item.form && item.text === SCALAR.text ? SCALAR : item))));
  if (parts.some((item) => item.length > 1)) return written(type, record(entriesOf(node, place, parts)));
  const isPlain = !node.children.some((item) => item.child('variadic_unpacking'));
  const [object, method] = node.children.map((item) => item.children[0]);
  const methodName = isPlain && items.length === 2 ? stringValue(method) : undefined;
  const namesReceiver = object?.type === 'variable_name' || object?.type.endsWith('access_expression');
  if (methodName && namesReceiver) return listed(place.use(node, member(items[0]!, methodName, Space.Call)), items);
  return isPlain && items.length > 0 && items.length <= MAX_TUPLE ? tuple(items) : listed(type, items);
}

export const LITERALS: Table<Php> = {
  'integer|float|boolean': scalar(SCALAR, (source) => source.toLowerCase()),
  'string|encapsed_string': (node, place) => interpolated(place, SCALAR, node.children.map(pieceOf), node.line),
  'heredoc|nowdoc': readDocument,
  array_creation_expression: readArray,
  variadic_unpacking: fromChildren(([items]) => index(items)),
};
