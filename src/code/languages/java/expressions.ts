import {
  builtin,
  construct,
  type Expr,
  index,
  instance,
  intersection,
  member,
  name,
  named,
  self,
  Space,
  specialised,
  superOf,
  UNKNOWN,
} from '../../facts/expr.ts';
import { listed, literal, written } from '../../facts/forms.ts';
import { annotation, cast, fromChildren, lambda, scalar, typedAssignment } from '../frame/expressions.ts';
import type { Place } from '../frame/place.ts';
import type { Table } from '../frame/tables.ts';
import { isComparison, textBlock, unescaped } from '../frame/typed-forms.ts';
import { arithmetic, arrayOf, BOOLEAN, commonType, isString, NULL, STRING, sum } from '../jvm/conventions.ts';
import { ownConstructor } from '../jvm/file-facts.ts';
import { characterLiteral, floatingLiteral, INT, integerLiteral } from '../jvm/literals.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { readAnonymousClass, readCall } from './declarations.ts';
import { instanceNamed, type Java, readTypeArguments, typeNamed, withDimensions } from './types.ts';

function enclosingNamed(text: string, { facts, type }: Place<Java>): number | undefined {
  for (let outer = type; outer !== 0; outer = facts.at(outer).parent) {
    if (facts.at(outer).name === text && facts.at(outer).kind !== 'method') return outer;
  }
  return undefined;
}

function readFieldAccess(node: SyntaxNode, place: Place<Java>): Expr {
  const [object, field] = [node.field('object'), node.field('field')];
  if (!object || !field) return UNKNOWN;
  if (field.type === 'this') return self(enclosingNamed(object.text, place) ?? place.type);
  const value = member(place.read(object), field.text);
  return object.type === 'identifier' || object.type === 'this' ? place.use(field, value) : value;
}

/** `Base.super` is an interface that the class implements, or else a class around it. */
function qualifiedSuper(qualifier: SyntaxNode, place: Place<Java>): Expr {
  const outer = enclosingNamed(qualifier.text, place);
  return outer === undefined ? instanceNamed(qualifier, place) : superOf(outer);
}

function readInvocation(node: SyntaxNode, place: Place<Java>): Expr {
  const [object, nameNode] = [node.field('object'), node.field('name')];
  if (!nameNode) return UNKNOWN;
  const isQualifiedSuper = object && object.type !== 'super' && node.child('super');
  const receiver = object && (isQualifiedSuper ? qualifiedSuper(object, place) : place.read(object));
  const method = receiver ? member(receiver, nameNode.text, Space.Call) : name(nameNode.text, place.type, Space.Call);
  return readCall(node, place, specialised(method, readTypeArguments(node, place)), nameNode.line);
}

function readCreation(node: SyntaxNode, place: Place<Java>): Expr {
  const [first, typeNode, body] = [node.children[0], node.field('type'), node.child('class_body')];
  if (!typeNode) return UNKNOWN;
  const outer = first !== typeNode && node.has('.') ? place.read(first) : undefined;
  const simpleName = typeNode.type === 'generic_type' ? (typeNode.children[0] ?? typeNode) : typeNode;
  const type = outer ? member(outer, simpleName.text, Space.Type) : typeNamed(typeNode, place);
  const typeArgs = readTypeArguments(typeNode, place);
  const site = readCall(node, place, specialised(type, typeArgs), simpleName.endLine, construct);
  return body ? readAnonymousClass(body, place, instance(type, typeArgs)) : site;
}

function readMethodReference(node: SyntaxNode, place: Place<Java>): Expr {
  const [qualifier] = node.children;
  if (!qualifier) return UNKNOWN;
  const isType = qualifier.type.endsWith('_type') || qualifier.type.endsWith('type_identifier');
  const object = isType ? place.readType(qualifier) : place.read(qualifier);
  const target = node.has('new') ? object : member(object, node.children.at(-1)!.text, Space.Call);
  place.facts.dispatch(place.owner, node.endLine, target, 'callback');
  return target;
}

function resultOfOperator([left, right = UNKNOWN]: [Expr, ...Expr[]], node: SyntaxNode): Expr {
  const operator = node.field('operator')?.type ?? '';
  if (isComparison(operator)) return BOOLEAN;
  if (operator === '+') return sum(isString(left) || isString(right) ? STRING : arithmetic(left, right), left, right);
  return arithmetic(left, operator === '<<' || operator.startsWith('>>') ? INT : right);
}

function readArrayCreation(node: SyntaxNode, place: Place<Java>): Expr {
  let type = place.readType(node.field('type'));
  for (const dimensions of node.fields('dimensions')) {
    place.read(dimensions);
    type = dimensions.type === 'dimensions' ? withDimensions(type, dimensions) : arrayOf(type);
  }
  return written(type, place.read(node.field('value')));
}

function readString({ text, line }: SyntaxNode): Expr {
  if (text.startsWith('"""')) return textBlock(STRING, unescaped(text.slice(3, -3)), line);
  return literal(STRING, unescaped(text.slice(1, -1)), line);
}

export const EXPRESSIONS: Table<Java> = {
  identifier: (node, place) =>
    place.scope.lookup(node.text) ?? place.types.lookup(node.text) ?? place.use(node, name(node.text, place.type)),
  this: (_, place) => place.self,
  super: (_, place) => superOf(place.type),
  field_access: readFieldAccess,
  array_access: fromChildren(([array]) => index(array)),

  method_invocation: readInvocation,
  object_creation_expression: readCreation,
  explicit_constructor_invocation: (node, place) =>
    readCall(node, place, node.field('constructor')?.type === 'this' ? ownConstructor(place) : superOf(place.type)),
  method_reference: readMethodReference,
  lambda_expression: lambda({
    parameters: (node) =>
      node.fields('parameters').flatMap((list) => (list.type === 'identifier' ? list : list.children)),
    name: 'name',
    type: 'type',
    readBody(node, place) {
      const value = place.read(node.field('body'));
      return node.child('block') ? commonType(place.returned) : value;
    },
  }),

  'parenthesized_expression|expression_statement|update_expression': fromChildren(([value]) => value),
  unary_expression: fromChildren(([operand], node) => (node.has('!') ? BOOLEAN : operand)),
  binary_expression: fromChildren(resultOfOperator),
  ternary_expression: fromChildren(([, ...branches]) => commonType(branches)),
  cast_expression: cast({ type: (node, place) => intersection(place.readTypes(node.fields('type'))), value: 'value' }),
  assignment_expression: typedAssignment({
    target: 'left',
    value: 'right',
    isStatement: (node) => node.parent?.parent?.type === 'block',
  }),

  string_literal: readString,
  character_literal: characterLiteral,
  'true|false': scalar(BOOLEAN),
  null_literal: () => NULL,
  'decimal_integer_literal|hex_integer_literal|octal_integer_literal|binary_integer_literal': integerLiteral,
  'decimal_floating_point_literal|hex_floating_point_literal': floatingLiteral,
  class_literal: ({ children: [type] }, place) =>
    written(builtin('Class', [place.readType(type)]), typeNamed(type, place)),
  array_creation_expression: readArrayCreation,
  'array_initializer|element_value_array_initializer': (node, place) => listed(UNKNOWN, place.readAll(node.children)),

  'annotation|marker_annotation': annotation({
    type: (node, place) => typeNamed(node.field('name'), place),
    arguments: (node) => node.field('arguments')?.children,
  }),
  element_value_pair: (node, place) => named(node.field('key')?.text ?? '', place.read(node.field('value'))),
};
