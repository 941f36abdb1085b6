import { builtin, type Expr, intersection, member, name, signature, Space, UNKNOWN } from '../../facts/expr.ts';
import { labelledTuple } from '../frame/expressions.ts';
import type { Place } from '../frame/place.ts';
import type { Table } from '../frame/tables.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';

export interface Swift {
  /** The type that is expected of the nearest closure, which types `$0`. */
  readonly closureType?: Expr;
}

/** Backquotes only let a keyword be a name. */
export function identifier(node: SyntaxNode | undefined): string {
  return node?.text.replaceAll('`', '') ?? '';
}

/** The label of an item that the grammar leaves beside it, as in a tuple. */
export function labelBefore(item: SyntaxNode): string | undefined {
  return item.tokenBefore === ':' ? identifier(item.sibling(-1)) : undefined;
}

/** `A.B<C>` as the name `A.B` and its last arguments. An optional, like a metatype, is read as what it is made of. */
export function userType(node: SyntaxNode, place: Place<Swift>): { target: Expr; args: Expr[] } {
  let target: Expr | undefined;
  let args: Expr[] = [];
  for (const part of node.children) {
    const text = identifier(part);
    if (part.type === 'type_arguments') args = place.readTypes(part.children);
    else if (!target)
      target = text === 'Self' ? place.self : (place.types.lookup(text) ?? name(text, place.owner, Space.Type));
    else if (text !== 'Type') [target, args] = [member(target, text, Space.Type, place.owner), []];
  }
  return { target: target ?? UNKNOWN, args };
}

export const TYPES: Table<Swift> = {
  user_type(node, place) {
    const { target, args } = userType(node, place);
    if (target.op !== 'name' && target.op !== 'member') return target;
    const value = place.useType(node, target, args);
    return target.text === 'Optional' && args[0] ? args[0] : value;
  },
  'type_annotation|optional_type|opaque_type|existential_type|metatype|tuple_type_item': (node, place) =>
    place.readType((node.type === 'tuple_type_item' && node.field('type')) || node.children.at(-1)),
  array_type: (node, place) => builtin('Array', [place.readType(node.children.at(-1))]),
  dictionary_type: (node, place) =>
    builtin('Dictionary', [place.readType(node.field('key')), place.readType(node.children.at(-1))]),
  protocol_composition_type: (node, place) => intersection(place.readTypes(node.children)),
  tuple_type: ({ children }, place) =>
    children.length === 1
      ? place.readType(children[0])
      : labelledTuple(children, String, (item) => [item.child('simple_identifier')?.text, place.readType(item)]),
  function_type(node, place) {
    const list = node.field('params');
    const parameters = list?.type === 'tuple_type' ? place.readTypes(list.children) : [place.readType(list)];
    return signature(parameters, place.readType(node.children.at(-1)));
  },
};
