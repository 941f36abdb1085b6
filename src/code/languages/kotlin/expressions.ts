import {
  builtin,
  element,
  type Expr,
  index,
  instance,
  member,
  name,
  Protocol,
  Space,
  superOf,
  UNKNOWN,
  unwrap,
} from '../../facts/expr.ts';
import { joined, listed, literal, written } from '../../facts/forms.ts';
import { annotation, fromChildren, scalar } from '../frame/expressions.ts';
import type { Place } from '../frame/place.ts';
import type { Table } from '../frame/tables.ts';
import { appendTo, isText, reassign, textBlock, unescaped } from '../frame/typed-forms.ts';
import { arithmetic, BOOLEAN, commonType, isString, STRING, sum } from '../jvm/conventions.ts';
import { characterLiteral, floatingLiteral, integerLiteral } from '../jvm/literals.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { callOperator } from './calls.ts';
import { identifierIn, type Kotlin, nameOf, readIdentifier, typeNamed } from './names.ts';
import { orElse } from './conventions.ts';

const OPERATORS: Readonly<Record<string, string>> = { '+': 'plus', '-': 'minus', '*': 'times', '/': 'div', '%': 'rem' };

/** `::f`, `object::f` or `Type::class`. `suffix` holds what follows the colons. */
function readReference(qualifier: Expr | undefined, suffix: SyntaxNode, { facts, owner }: Place<Kotlin>): Expr {
  const nameNode = identifierIn(suffix);
  if (!nameNode) return written(builtin('KClass', [instance(qualifier ?? UNKNOWN)]), qualifier ?? UNKNOWN);
  const text = nameOf(nameNode);
  const target = qualifier ? member(qualifier, text, Space.Call, owner) : name(text, owner, Space.Call);
  facts.dispatch(owner, nameNode.line, target, 'callback');
  return target;
}

function readSuffix(object: Expr, objectNode: SyntaxNode, suffix: SyntaxNode, place: Place<Kotlin>): Expr {
  if (suffix.type === 'indexing_suffix') {
    const keys = place.readAll(suffix.children);
    if (keys[0] && isString(keys[0]) && isText(keys[0])) place.notation(suffix, member(object, Protocol.Index), keys);
    return orElse(callOperator(suffix, place, 'get', [object, ...keys]), index(object));
  }
  if (suffix.has('::')) return readReference(object, suffix, place);
  const nameNode = identifierIn(suffix);
  if (!nameNode) return object;
  const value = member(object, nameOf(nameNode), Space.Value, place.owner);
  if (objectNode.type === 'simple_identifier' || objectNode.type === 'this_expression') place.use(nameNode, value);
  // `Type::class.java` still names the type.
  return object.op === 'builtin' && object.text === 'KClass' && value.text === 'java' ? written(value, object) : value;
}

/** An operand, and the members and subscripts that follow it. A smart cast may have given `name.property` a type. */
function readPath(node: SyntaxNode, [first, ...suffixes]: readonly SyntaxNode[], place: Place<Kotlin>): Expr {
  const value = suffixes.reduce((object, suffix) => readSuffix(object, first!, suffix, place), place.read(first));
  return suffixes.length === 1 && first?.type === 'simple_identifier'
    ? (place.scope.lookup(node.text) ?? value)
    : value;
}

function readAssignment(node: SyntaxNode, place: Place<Kotlin>): void {
  const [left, right] = node.children;
  const subscript = left?.children.at(-1);
  if (left && subscript?.type === 'indexing_suffix' && node.has('=')) {
    const container = readPath(left, left.children.slice(0, -1), place);
    const value = place.read(right, index(container));
    callOperator(subscript, place, 'set', [container, ...place.readAll(subscript.children), value]);
    return place.store(node, container, value);
  }
  const target = place.read(left);
  const value = place.read(right, target);
  const method = OPERATORS[node.tokens[0]?.slice(0, -1) ?? ''];
  if (method) for (const text of [method, `${method}Assign`]) callOperator(node, place, text, [target, value]);
  if (target.op !== 'parameter') place.store(node, target, value);
  if (left?.children.length !== 1) return;
  if (node.has('+=')) appendTo(place.scope, left.text, value);
  if (node.has('=')) reassign(place.scope, left.text, value, node.parent?.type === 'statements');
}

function readString({ text, line, children }: SyntaxNode, place: Place<Kotlin>): Expr {
  const isRaw = text.startsWith('"""');
  if (children.every(({ type }) => type === 'string_content')) {
    return isRaw ? textBlock(STRING, text.slice(3, -3), line) : literal(STRING, unescaped(text.slice(1, -1)), line);
  }
  const parts = children.map((part) =>
    part.type === 'string_content'
      ? literal(STRING, isRaw ? part.text : unescaped(part.text), part.line)
      : place.read(part),
  );
  return joined(STRING, parts);
}

function readArithmetic(node: SyntaxNode, place: Place<Kotlin>): Expr {
  const [left = UNKNOWN, right = UNKNOWN] = place.readAll(node.children);
  if (isString(left)) return joined(STRING, [left, right]);
  const result = callOperator(node, place, OPERATORS[node.tokens[0] ?? ''] ?? '', [left, right]);
  // Unlike in Java, a string on the right makes no string of the whole.
  const type = orElse(result, arithmetic(left, isString(right) ? left : right));
  return node.has('+') ? sum(type, left, right) : type;
}

const readAnnotation = annotation<Kotlin>({
  type: (node, place) => typeNamed(node.child('user_type') ?? node, place),
  arguments: (node) => node.child('value_arguments')?.children,
});

export const EXPRESSIONS: Table<Kotlin> = {
  'simple_identifier|interpolated_identifier': readIdentifier,
  this_expression: ({ children: [label] }, { scope }) => scope.lookup(label ? `this@${label.text}` : 'this'),
  super_expression(node, place) {
    const [base, label] = [node.child('user_type'), node.child('type_identifier')];
    if (base) return instance(typeNamed(base, place));
    return superOf((label && place.scope.lookup(`this@${label.text}`)?.at) ?? place.type);
  },
  'navigation_expression|indexing_expression|directly_assignable_expression': (node, place) =>
    readPath(node, node.children, place),
  callable_reference(node, place) {
    const qualifier = node.child('type_identifier');
    return readReference(qualifier && readIdentifier(qualifier, place), node, place);
  },

  assignment: readAssignment,
  'additive_expression|multiplicative_expression': readArithmetic,
  'parenthesized_expression|postfix_expression|interpolated_expression': fromChildren(([value]) => value),
  prefix_expression: fromChildren((values, node) => (node.has('!') ? BOOLEAN : values.at(-1)!)),
  'comparison_expression|equality_expression|check_expression': fromChildren(() => BOOLEAN),
  'elvis_expression|try_expression': fromChildren(commonType),
  range_expression: fromChildren((ends) => builtin('Iterable', [commonType(ends)])),
  spread_expression: fromChildren(([items]) => element(items)),
  property_delegate: fromChildren(([delegate]) => unwrap(delegate)),

  string_literal: readString,
  character_literal: characterLiteral,
  boolean_literal: scalar(BOOLEAN),
  'integer_literal|hex_literal|long_literal': integerLiteral,
  real_literal: floatingLiteral,
  collection_literal: (node, place) => listed(UNKNOWN, place.readAll(node.children)),

  constructor_invocation: readAnnotation,
  'user_type|nullable_type|not_nullable_type|function_type|parenthesized_type': (node, place, given) =>
    node.parent?.type === 'annotation' ? readAnnotation(node, place, given) : void place.readType(node),
};
