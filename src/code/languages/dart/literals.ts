import { builtin, element, type Expr, union, UNKNOWN } from '../../facts/expr.ts';
import { listed } from '../../facts/forms.ts';
import { fromChildren, interpolated, scalar } from '../frame/expressions.ts';
import { callWith } from '../frame/lambdas.ts';
import type { Place } from '../frame/place.ts';
import type { Table } from '../frame/tables.ts';
import { unescaped } from '../frame/typed-forms.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { type Dart, recordOf, typeArgumentsOf } from './types.ts';

/** The quotes at a string's ends, and between two that stand side by side. */
const QUOTES = /^r?(?:'''|"""|['"])|(['"])\s*\n\s*r?\1|(?:'''|"""|['"])$/g;

function readString(node: SyntaxNode, place: Place<Dart>): Expr {
  const pieces: (string | SyntaxNode)[] = [];
  const whole = node.text;
  let from = 0;
  for (const hole of node.childrenOfType('template_substitution')) {
    pieces.push(whole.slice(from, hole.start - node.start), hole);
    from = hole.end - node.start;
  }
  const plain = (text: string): string =>
    whole[0] === 'r' ? text.replace(QUOTES, '') : unescaped(text.replace(QUOTES, ''));
  const all = [...pieces, whole.slice(from)].map((piece) => (typeof piece === 'string' ? plain(piece) : piece));
  return interpolated(place, builtin('String'), all, node.line);
}

function readCollection(node: SyntaxNode, place: Place<Dart>, expected: Expr): Expr {
  const [types, written] = [
    typeArgumentsOf(node, place),
    node.children.filter(({ type }) => type !== 'type_arguments'),
  ];
  const items = place.readAll(written, types.at(-1) ?? element(expected));
  const item = types.at(-1) ?? union(items.slice(0, 4));
  if (node.type === 'list_literal') return listed(builtin('List', [item]), items);
  return types.length === 2 || node.child('pair')
    ? builtin('Map', [types[0] ?? UNKNOWN, item])
    : builtin('Set', [item]);
}

export const LITERALS: Table<Dart> = {
  string_literal: readString,
  'decimal_integer_literal|hex_integer_literal': scalar(builtin('int')),
  decimal_floating_point_literal: scalar(builtin('double')),
  'list_literal|set_or_map_literal': readCollection,
  pair: (node, place, expected) => place.readAll(node.children, expected)[1],
  spread_element: fromChildren(([items]) => element(items)),
  record_literal: (node, place) => recordOf(callWith(UNKNOWN, place.readArguments(node.children)).operands.slice(1)),
};
