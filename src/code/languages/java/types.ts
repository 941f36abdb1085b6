import {
  builtin,
  type Expr,
  instance,
  intersection,
  member,
  name,
  Space,
  typeParameter,
  UNKNOWN,
} from '../../facts/expr.ts';
import { arrayOf, BOOLEAN, typeKey } from '../jvm/vocabulary.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import type { Place } from './place.ts';

/** The class or type parameter that a node names, without its arguments. */
export function typeNamed(node: SyntaxNode | undefined, place: Place): Expr {
  switch (node?.type) {
    case 'identifier':
    case 'type_identifier': {
      const { text } = node;
      return place.scope.lookup(typeKey(text)) ?? name(text, place.type, Space.Type);
    }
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

export function readTypeArguments(node: SyntaxNode, place: Place): Expr[] {
  return node.child('type_arguments')?.children.map((argument) => readType(argument, place)) ?? [];
}

/** `type` with as many dimensions as the brackets give. */
export function withDimensions(type: Expr, dimensions: SyntaxNode | undefined): Expr {
  let result = type;
  for (const character of dimensions?.text ?? '') if (character === '[') result = arrayOf(result);
  return result;
}

/** A value of the type that a node spells. */
export function readType(node: SyntaxNode | undefined, place: Place): Expr {
  switch (node?.type) {
    case 'integral_type':
    case 'floating_point_type':
    case 'void_type':
      return builtin(node.text);
    case 'boolean_type':
      return BOOLEAN;
    case 'array_type':
      return withDimensions(readType(node.field('element'), place), node.field('dimensions'));
    case 'wildcard':
    case 'annotated_type':
      return readType(node.children.at(-1), place);
    case 'identifier':
    case 'type_identifier':
    case 'scoped_type_identifier':
    case 'generic_type': {
      const type = typeNamed(node, place);
      if (type.op === 'typeParameter') return type;
      place.facts.use(place.owner, node.line, type);
      return instance(type, readTypeArguments(node, place));
    }
    default:
      return UNKNOWN;
  }
}

/** The declared type of a variable. Undefined where `var` leaves it to the value. */
export function readDeclaredType(node: SyntaxNode | undefined, place: Place): Expr | undefined {
  return node?.type === 'type_identifier' && node.text === 'var' ? undefined : readType(node, place);
}

/** Binds the type parameters of `place.owner`, and returns their bounds. */
export function readTypeParameters(declaration: SyntaxNode, place: Place): Expr[] {
  const nodes = declaration.field('type_parameters')?.children ?? [];
  nodes.forEach((node, position) => {
    place.scope.bind(typeKey(node.child('type_identifier')?.text ?? ''), typeParameter(place.owner, position));
  });
  return nodes.map((node) =>
    intersection(node.child('type_bound')?.children.map((bound) => readType(bound, place)) ?? []),
  );
}
