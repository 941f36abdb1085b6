import { builtin, type Expr, instance, member, name, Space, UNKNOWN } from '../../facts/expr.ts';
import type { Place } from '../frame/place.ts';
import type { Table } from '../frame/tables.ts';
import { arrayOf, BOOLEAN } from '../jvm/conventions.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';

/** What a `Place` in a Java file keeps track of. */
export interface Java {
  readonly packageName: string;
  readonly usesLombok: boolean;
  /** Collects what the `switch` expression around it gives. */
  readonly yielded?: Expr[];
}

/** The class or type parameter that a node names, without its arguments. */
export function typeNamed(node: SyntaxNode | undefined, place: Place<Java>): Expr {
  switch (node?.type) {
    case 'identifier':
    case 'type_identifier':
      return place.types.lookup(node.text) ?? name(node.text, place.type, Space.Type);
    case 'scoped_identifier':
    case 'scoped_type_identifier':
      return member(typeNamed(node.children[0], place), node.children.at(-1)!.text, Space.Type, place.type);
    case 'generic_type':
      return typeNamed(node.children[0], place);
    case 'annotated_type':
      return typeNamed(node.children.at(-1), place);
    default:
      return UNKNOWN;
  }
}

export function readTypeArguments(node: SyntaxNode, place: Place<Java>): Expr[] {
  return place.readTypes(node.child('type_arguments')?.children);
}

/** A value of a type that needs no mention, such as a supertype. */
export function instanceNamed(node: SyntaxNode, place: Place<Java>): Expr {
  return instance(typeNamed(node, place), readTypeArguments(node, place));
}

/** `type` with as many dimensions as the brackets give. */
export function withDimensions(type: Expr, dimensions: SyntaxNode | undefined): Expr {
  let result = type;
  for (const character of dimensions?.text ?? '') if (character === '[') result = arrayOf(result);
  return result;
}

/** The type that a declaration states. Brackets may also follow the name that it declares. */
export function declaredType(node: SyntaxNode, place: Place<Java>, declarator = node): Expr {
  return withDimensions(place.readType(node.field('type')), declarator.field('dimensions'));
}

export const TYPES: Table<Java> = {
  'integral_type|floating_point_type|void_type': ({ text }) => builtin(text),
  boolean_type: () => BOOLEAN,
  'identifier|type_identifier|scoped_type_identifier|generic_type': (node, place) =>
    node.text === 'var' ? UNKNOWN : place.useType(node, typeNamed(node, place), readTypeArguments(node, place)),
  array_type: (node, place) => withDimensions(place.readType(node.field('element')), node.field('dimensions')),
  'wildcard|annotated_type': (node, place) => place.readType(node.children.at(-1)),
};
