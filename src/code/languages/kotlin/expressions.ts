import {
  builtin,
  call,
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
} from '../../facts/expr.ts';
import { joined, listed, literal, written } from '../../facts/forms.ts';
import { floatingLiteral, integerLiteral } from '../jvm/numbers.ts';
import { arithmetic, BOOLEAN, commonType, isString, STRING, sum, typeKey } from '../jvm/vocabulary.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { appendTo, isText, reassign, textBlock, unescaped } from '../frame/typed-forms.ts';
import { readCall, readCallableReference, readInfixCall, readReference, recordOperator } from './calls.ts';
import { readAnonymousObject } from './classes.ts';
import { storeFunction } from './functions.ts';
import { inputsOf, readAnonymousFunction, readLambda } from './lambdas.ts';
import type { Place } from './place.ts';
import { narrow, narrowed } from './smart-casts.ts';
import { implicit, orElse } from './specials.ts';
import { readStatement } from './statements.ts';
import { nameOf, readTypeIn, typeNamed } from './types.ts';

const CHAR = builtin('char');

const OPERATORS: Readonly<Record<string, string>> = { '+': 'plus', '-': 'minus', '*': 'times', '/': 'div', '%': 'rem' };

/** What a name stands for here, without recording its use. */
export function valueNamed(text: string, { scope, owner, receivers }: Place): Expr {
  return scope.lookup(text) ?? scope.lookup(typeKey(text)) ?? implicit(name(text, owner), receivers);
}

export function readIdentifier(node: SyntaxNode, place: Place): Expr {
  const text = nameOf(node);
  const value = valueNamed(text, place);
  if (!place.scope.lookup(text)) place.facts.use(place.owner, node.line, value);
  return value;
}

function readKeys(subscript: SyntaxNode, place: Place): Expr[] {
  return subscript.children.map((key) => read(key, place));
}

function readSuffix(object: Expr, objectNode: SyntaxNode, suffix: SyntaxNode, place: Place): Expr {
  if (suffix.type === 'indexing_suffix') {
    const keys = readKeys(suffix, place);
    if (keys[0] && isString(keys[0]) && isText(keys[0])) {
      place.facts.notation(place.owner, suffix.line, call(member(object, Protocol.Index), keys));
    }
    return orElse(recordOperator('get', object, keys, suffix.line, place), index(object));
  }
  if (suffix.has('::')) return readReference(object, suffix, place);
  const nameNode = suffix.child('simple_identifier');
  if (!nameNode) return object;
  const value = member(object, nameOf(nameNode), Space.Value, place.owner);
  const isOnName = objectNode.type === 'simple_identifier' || objectNode.type === 'this_expression';
  if (isOnName) place.facts.use(place.owner, nameNode.line, value);
  // `Type::class.java` still names the type.
  return object.op === 'builtin' && object.text === 'KClass' && value.text === 'java' ? written(value, object) : value;
}

/** An operand, and the members and subscripts that follow it. */
function readPath(node: SyntaxNode, place: Place, parts = node.children): Expr {
  const [first, ...suffixes] = parts;
  if (!first) return UNKNOWN;
  let value = read(first, place);
  for (const suffix of suffixes) value = readSuffix(value, first, suffix, place);
  return suffixes.length === 1 && first.type === 'simple_identifier' ? (place.scope.lookup(node.text) ?? value) : value;
}

function readAssignment(node: SyntaxNode, place: Place): void {
  const [left, right] = node.children;
  const subscript = left?.children.at(-1);
  if (left && subscript?.type === 'indexing_suffix' && node.has('=')) {
    const container = readPath(left, place, left.children.slice(0, -1));
    const value = readAs(right, index(container), place);
    recordOperator('set', container, [...readKeys(subscript, place), value], subscript.line, place);
    return storeFunction(container, value, node.line, place);
  }
  const target = read(left, place);
  const value = readAs(right, target, place);
  const method = OPERATORS[node.tokens[0]?.slice(0, -1) ?? ''];
  if (method) for (const text of [method, `${method}Assign`]) recordOperator(text, target, [value], node.line, place);
  if (target.op !== 'parameter') storeFunction(target, value, node.line, place);
  if (left?.children.length !== 1) return;
  if (node.has('+=')) appendTo(place.scope, left.text, value);
  if (node.has('=')) reassign(place.scope, left.text, value, node.parent?.type === 'statements');
}

function readString(node: SyntaxNode, place: Place): Expr {
  const { text, line, children } = node;
  const isRaw = text.startsWith('"""');
  if (children.every(({ type }) => type === 'string_content')) {
    return isRaw ? textBlock(STRING, text.slice(3, -3), line) : literal(STRING, unescaped(text.slice(1, -1)), line);
  }
  const parts = children.map((part) => {
    if (part.type === 'string_content') return literal(STRING, isRaw ? part.text : unescaped(part.text), part.line);
    return read(part.type === 'interpolated_expression' ? part.children[0] : part, place);
  });
  return joined(STRING, parts);
}

function readArithmetic(node: SyntaxNode, place: Place): Expr {
  const [left, right] = [read(node.children[0], place), read(node.children[1], place)];
  if (isString(left)) return joined(STRING, [left, right]);
  const result = recordOperator(OPERATORS[node.tokens[0] ?? ''] ?? '', left, [right], node.line, place);
  // Unlike in Java, a string on the right makes no string of the whole.
  const type = orElse(result, arithmetic(left, isString(right) ? left : right));
  return node.has('+') ? sum(type, left, right) : type;
}

function readSuper(node: SyntaxNode, place: Place): Expr {
  const base = node.child('user_type');
  if (base) return instance(typeNamed(base, place));
  const label = node.child('type_identifier');
  return superOf((label && place.scope.lookup(`this@${label.text}`)?.at) ?? place.type);
}

/** The right operand is reached only if the left one was `outcome`. */
function readLogical(node: SyntaxNode, outcome: boolean, place: Place): Expr {
  const [left, right] = node.children;
  read(left, place);
  read(right, narrowed(left, outcome, place));
  return BOOLEAN;
}

/** Reads an expression that is given to something of a known type, from which a lambda takes its parameters. */
export function readAs(node: SyntaxNode | undefined, type: Expr, place: Place): Expr {
  return node?.type === 'lambda_literal' ? readLambda(node, inputsOf(type), '', place) : read(node, place);
}

/** Records what an expression or a statement does, and returns its value. */
export function read(node: SyntaxNode | undefined, place: Place): Expr {
  if (!node) return UNKNOWN;
  const [first, second] = node.children;
  switch (node.type) {
    case 'simple_identifier':
    case 'interpolated_identifier':
      return readIdentifier(node, place);
    case 'navigation_expression':
    case 'indexing_expression':
    case 'directly_assignable_expression':
      return readPath(node, place);
    case 'call_expression':
      return readCall(node, place);
    case 'infix_expression':
      return readInfixCall(node, place);
    case 'callable_reference':
      return readCallableReference(node, place);
    case 'lambda_literal':
      return readAs(node, UNKNOWN, place);
    case 'anonymous_function':
      return readAnonymousFunction(node, place);
    case 'object_literal':
      return readAnonymousObject(node, place);
    case 'this_expression':
      return place.scope.lookup(first ? `this@${first.text}` : 'this') ?? UNKNOWN;
    case 'super_expression':
      return readSuper(node, place);
    case 'string_literal':
      return readString(node, place);
    case 'collection_literal':
      return listed(
        UNKNOWN,
        node.children.map((item) => read(item, place)),
      );
    case 'character_literal':
      return literal(CHAR, unescaped(node.text.slice(1, -1)), node.line);
    case 'boolean_literal':
      return literal(BOOLEAN, node.text, node.line);
    case 'integer_literal':
    case 'hex_literal':
    case 'long_literal':
      return integerLiteral(node);
    case 'real_literal':
      return floatingLiteral(node);
    case 'parenthesized_expression':
    case 'postfix_expression':
      return read(first, place);
    case 'prefix_expression': {
      const operand = read(node.children.at(-1), place);
      return node.has('!') ? BOOLEAN : operand;
    }
    case 'spread_expression':
      return element(read(first, place));
    case 'additive_expression':
    case 'multiplicative_expression':
      return readArithmetic(node, place);
    case 'range_expression':
      return builtin('Iterable', [commonType([read(first, place), read(second, place)])]);
    case 'elvis_expression':
      return commonType([read(first, place), read(second, place)]);
    case 'conjunction_expression':
    case 'disjunction_expression':
      return readLogical(node, node.type === 'conjunction_expression', place);
    case 'comparison_expression':
    case 'equality_expression':
    case 'check_expression':
      readStatement(node, place);
      return BOOLEAN;
    case 'as_expression': {
      const value = read(first, place);
      const type = readTypeIn(node, place) ?? UNKNOWN;
      if (node.has('as')) narrow(first, type, place);
      return written(type, value);
    }
    case 'assignment':
      readAssignment(node, place);
      return UNKNOWN;
    default:
      return readStatement(node, place);
  }
}
