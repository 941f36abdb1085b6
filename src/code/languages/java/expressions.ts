import { Flag } from '../../facts/declaration.ts';
import {
  builtin,
  call,
  type Expr,
  index,
  intersection,
  member,
  name,
  named,
  self,
  superOf,
  UNKNOWN,
} from '../../facts/expr.ts';
import { listed, literal, written } from '../../facts/forms.ts';
import { floatingLiteral, INT, integerLiteral } from '../jvm/numbers.ts';
import { arithmetic, BOOLEAN, commonType, isString, NULL, STRING, sum, typeKey } from '../jvm/vocabulary.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { appendTo, noteAssigned, reassign, textBlock, unescaped } from '../frame/typed-forms.ts';
import {
  enclosingNamed,
  readConstructorCall,
  readCreation,
  readInvocation,
  readLambda,
  readMethodReference,
} from './calls.ts';
import type { Place } from './place.ts';
import { readStatement } from './statements.ts';
import { readType, typeNamed, withDimensions } from './types.ts';

const CHAR = builtin('char');
const COMPARISONS: ReadonlySet<string> = new Set(['==', '!=', '<', '>', '<=', '>=', '&&', '||']);

function readIdentifier(node: SyntaxNode, { facts, owner, scope, type }: Place): Expr {
  const { text } = node;
  const local = scope.lookup(text) ?? scope.lookup(typeKey(text));
  if (local) return local;
  const value = name(text, type);
  facts.use(owner, node.line, value);
  return value;
}

function readFieldAccess(node: SyntaxNode, place: Place): Expr {
  const [object, field] = [node.field('object'), node.field('field')];
  if (!object || !field) return UNKNOWN;
  if (field.type === 'this') return self(enclosingNamed(object.text, place) ?? place.type);
  const value = member(read(object, place), field.text);
  if (object.type === 'identifier' || object.type === 'this') place.facts.use(place.owner, field.line, value);
  return value;
}

function readBinary(node: SyntaxNode, place: Place): Expr {
  const [left, right] = [read(node.field('left'), place), read(node.field('right'), place)];
  const operator = node.field('operator')?.type ?? '';
  if (COMPARISONS.has(operator)) return BOOLEAN;
  if (operator === '+') return sum(isString(left) || isString(right) ? STRING : arithmetic(left, right), left, right);
  return arithmetic(left, operator === '<<' || operator.startsWith('>>') ? INT : right);
}

/** Records what is put into a field, if it may be a function. */
export function storeFunction(slot: Expr, node: SyntaxNode, value: Expr, { facts, owner }: Place): void {
  const mayBeFunction = value.op === 'lambda' || value.op === 'parameter' || node.type === 'method_reference';
  if (mayBeFunction) facts.store(owner, node.line, slot, value);
}

function readAssignment(node: SyntaxNode, place: Place): Expr {
  const [left, right] = [node.field('left'), node.field('right')];
  const target = read(left, place);
  const value = readAs(right, target, place);
  const operator = node.field('operator')?.type;
  if (operator === '=' && place.facts.at(place.owner).flags & Flag.Constructor)
    noteAssigned(place.assigned, target, value);
  if (left?.type === 'identifier') {
    if (operator === '+=') appendTo(place.scope, left.text, value);
    if (operator === '=') reassign(place.scope, left.text, value, node.parent?.parent?.type === 'block');
  }
  if (right && (target.op === 'name' || target.op === 'member')) storeFunction(target, right, value, place);
  return target;
}

function readArrayCreation(node: SyntaxNode, place: Place): Expr {
  let type = readType(node.field('type'), place);
  for (const dimensions of node.fields('dimensions')) {
    read(dimensions, place);
    type = dimensions.type === 'dimensions' ? withDimensions(type, dimensions) : builtin('Array', [type]);
  }
  return written(type, read(node.field('value'), place));
}

function readString({ text, line }: SyntaxNode): Expr {
  if (text.startsWith('"""')) return textBlock(STRING, unescaped(text.slice(3, -3)), line);
  return literal(STRING, unescaped(text.slice(1, -1)), line);
}

function readAnnotation(node: SyntaxNode, place: Place): Expr {
  const type = typeNamed(node.field('name'), place);
  place.facts.use(place.owner, node.line, type);
  return call(
    type,
    node.field('arguments')?.children.map((argument) => read(argument, place)),
  );
}

/** Reads an expression that is given to something of a known type, from which a lambda takes its parameters. */
export function readAs(node: SyntaxNode | undefined, type: Expr, place: Place): Expr {
  return node?.type === 'lambda_expression' ? readLambda(node, type, place) : read(node, place);
}

/** Records what an expression or a statement does, and returns its value. */
export function read(node: SyntaxNode | undefined, place: Place): Expr {
  if (!node) return UNKNOWN;
  switch (node.type) {
    case 'identifier':
      return readIdentifier(node, place);
    case 'field_access':
      return readFieldAccess(node, place);
    case 'method_invocation':
      return readInvocation(node, place);
    case 'object_creation_expression':
      return readCreation(node, place);
    case 'explicit_constructor_invocation':
      return readConstructorCall(node, place);
    case 'method_reference':
      return readMethodReference(node, place);
    case 'lambda_expression':
      return readLambda(node, UNKNOWN, place);
    case 'this':
      return self(place.type);
    case 'super':
      return superOf(place.type);
    case 'string_literal':
      return readString(node);
    case 'character_literal':
      return literal(CHAR, unescaped(node.text.slice(1, -1)), node.line);
    case 'true':
    case 'false':
      return literal(BOOLEAN, node.type, node.line);
    case 'null_literal':
      return NULL;
    case 'decimal_integer_literal':
    case 'hex_integer_literal':
    case 'octal_integer_literal':
    case 'binary_integer_literal':
      return integerLiteral(node);
    case 'decimal_floating_point_literal':
    case 'hex_floating_point_literal':
      return floatingLiteral(node);
    case 'class_literal':
      return written(builtin('Class', [readType(node.children[0], place)]), typeNamed(node.children[0], place));
    case 'parenthesized_expression':
    case 'expression_statement':
    case 'update_expression':
      return read(node.children[0], place);
    case 'unary_expression': {
      const operand = read(node.field('operand'), place);
      return node.field('operator')?.type === '!' ? BOOLEAN : operand;
    }
    case 'binary_expression':
      return readBinary(node, place);
    case 'assignment_expression':
      return readAssignment(node, place);
    case 'ternary_expression':
      return commonType(node.children.map((child) => read(child, place)).slice(1));
    case 'cast_expression': {
      const type = intersection(node.fields('type').map((part) => readType(part, place)));
      return written(type, readAs(node.field('value'), type, place));
    }
    case 'array_access': {
      const array = read(node.field('array'), place);
      read(node.field('index'), place);
      return index(array);
    }
    case 'array_creation_expression':
      return readArrayCreation(node, place);
    case 'annotation':
    case 'marker_annotation':
      return readAnnotation(node, place);
    case 'element_value_pair':
      return named(node.field('key')?.text ?? '', read(node.field('value'), place));
    case 'array_initializer':
    case 'element_value_array_initializer':
      return listed(
        UNKNOWN,
        node.children.map((item) => read(item, place)),
      );
    default:
      return readStatement(node, place);
  }
}
