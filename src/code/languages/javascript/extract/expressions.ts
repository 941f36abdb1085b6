import type {
  BinaryExpression,
  Expression,
  LogicalExpression,
  MemberExpression,
  Node,
  PrivateIdentifier,
  Span,
  TSAsExpression,
  TSTypeAssertion,
} from 'oxc-parser';
import {
  element,
  type Expr,
  index,
  instance,
  member,
  name,
  specialised,
  superOf,
  union,
  UNKNOWN,
  unwrap,
} from '../../../facts/expr.ts';
import { joined, literal, written } from '../../../facts/forms.ts';
import { SCRIPT_GLOBALS } from '../conventions.ts';
import { assignedValue } from './assignments.ts';
import { callValue, taggedTemplateValue } from './calls.ts';
import { classValue } from './classes.ts';
import { ownExports } from './commonjs.ts';
import { functionValue } from './functions.ts';
import { noteComputedName } from './hops.ts';
import { jsxValue, noteProp } from './jsx.ts';
import { arrayValue, objectValue } from './literals.ts';
import { importModule } from './modules.ts';
import { whenTrue } from './narrowing.ts';
import { keyName, stringOf } from './nodes.ts';
import { isStringMap, noteSubscript } from './notations.ts';
import { BOOLEAN, heldAs, OPAQUE, promiseOf, typeOfLiteral } from './primitives.ts';
import { sumOf, templateValue } from './texts.ts';
import { typeArgumentsOf, typeOf } from './types.ts';
import type { Walk } from './walk.ts';

export function variableValue(walk: Walk, text: string): Expr {
  const binding = walk.scope.findValue(text);
  if (binding) return walk.read(binding, text);
  if (walk.unboundName) return walk.unboundName(text);
  return text === 'undefined' ? UNKNOWN : name(text, walk.container);
}

export function propertyValue(walk: Walk, node: Span, object: Expr, key: string): Expr {
  const subscript = isStringMap(object) ? noteSubscript(walk, node, object, key) : undefined;
  if (subscript && object.text === 'dataset') return joined(member(object, key), [subscript]);
  if (key === 'prototype') return instance(object);
  if (object.text === 'props' && object.op === 'member') noteProp(walk, object, key);
  return member(object, key);
}

/** The value of `a.b.c`, without noting any reference. */
export function pathValue(walk: Walk, node: Node): Expr {
  switch (node.type) {
    case 'Identifier':
    case 'JSXIdentifier':
      return node.name === 'this' ? walk.read(walk.self, 'this') : variableValue(walk, node.name);
    case 'ThisExpression':
      return walk.read(walk.self, 'this');
    case 'TSQualifiedName':
      return member(pathValue(walk, node.left), node.right.name);
    case 'JSXMemberExpression':
      return member(pathValue(walk, node.object), node.property.name);
    case 'MemberExpression': {
      const key = keyName(node.property, node.computed);
      return key === undefined ? UNKNOWN : member(pathValue(walk, node.object), key);
    }
    default:
      return UNKNOWN;
  }
}

/** Whether a name may lead to a symbol. A module's globals are nearly always the platform's. */
function mayBeSymbol(walk: Walk, value: Expr): boolean {
  if (value.op !== 'name') return value.op === 'declared';
  return walk.globals === SCRIPT_GLOBALS || !walk.isGlobal(value.text);
}

/** The value of `object.property`. The member itself is not noted as used, since it may be called instead. */
export function memberValue(walk: Walk, node: MemberExpression, onComputed?: (key: Expr) => void): Expr {
  const { property } = node;
  const object = ownExports(walk, node.object) ?? valueOf(walk, node.object);
  if (property.type === 'Literal' && typeof property.value === 'number') return index(object, property.value);
  const key = keyName(property, node.computed);
  if (key !== undefined) {
    if (node.computed && !isStringMap(object)) noteSubscript(walk, property, object, key);
    return propertyValue(walk, property, object, key);
  }
  const computed = valueOf(walk, property as Expression);
  onComputed?.(computed);
  noteComputedName(walk, property, object, computed);
  return index(object);
}

function readMember(walk: Walk, node: MemberExpression): Expr {
  const value = memberValue(walk, node);
  const object = value.operands[0]!;
  if (value.op === 'member' && (object.op === 'self' || mayBeSymbol(walk, object))) walk.use(node.property, value);
  return value;
}

/** Operators nest to the left, thousands deep in generated code, so this loops. */
function binaryValue(walk: Walk, node: BinaryExpression): Expr {
  const operands: Expression[] = [];
  let left = node as Expression | PrivateIdentifier;
  let isSum = true;
  for (; left.type === 'BinaryExpression'; left = left.left) {
    operands.push(left.right);
    isSum &&= left.operator === '+';
  }
  if (left.type !== 'PrivateIdentifier') operands.push(left);
  const terms = operands.toReversed().map((operand) => valueOf(walk, operand));
  return isSum ? sumOf(terms) : OPAQUE;
}

function logicalValue(walk: Walk, { left, operator, right }: LogicalExpression, expected: Expr): Expr {
  if (operator !== '&&') return union([valueOf(walk, left, expected), valueOf(walk, right, expected)]);
  valueOf(walk, left);
  return whenTrue(walk, left, () => valueOf(walk, right, expected));
}

function castValue(walk: Walk, { expression, typeAnnotation }: TSAsExpression | TSTypeAssertion, expected: Expr): Expr {
  const typeName = typeAnnotation.type === 'TSTypeReference' ? typeAnnotation.typeName : undefined;
  if (typeName?.type === 'Identifier' && typeName.name === 'const') return valueOf(walk, expression, expected);
  const type = typeOf(walk, typeAnnotation);
  const value = valueOf(walk, expression, type);
  // `as any` only silences the compiler: the value is still what it was.
  return heldAs(type, value);
}

/** Notes the references in an expression, and returns its value. `expected` is the type that its place calls for. */
export function valueOf(walk: Walk, node: Expression, expected: Expr = UNKNOWN): Expr {
  switch (node.type) {
    case 'Identifier': {
      const value = variableValue(walk, node.name);
      if (mayBeSymbol(walk, value)) walk.use(node, value);
      return value;
    }
    case 'Literal':
      if ('regex' in node) return OPAQUE;
      return node.value === null ? UNKNOWN : literal(typeOfLiteral(node.value), String(node.value), walk.lineOf(node));
    case 'MemberExpression':
      return readMember(walk, node);
    case 'CallExpression':
    case 'NewExpression':
      return callValue(walk, node, expected);
    case 'ThisExpression':
      return walk.read(walk.self, 'this');
    case 'ArrowFunctionExpression':
    case 'FunctionExpression':
      return functionValue(walk, node, expected);
    case 'ObjectExpression':
      return objectValue(walk, node, expected);
    case 'ArrayExpression':
      return arrayValue(walk, node, expected);
    case 'BinaryExpression':
      return binaryValue(walk, node as BinaryExpression);
    case 'LogicalExpression':
      return logicalValue(walk, node, expected);
    case 'ConditionalExpression': {
      valueOf(walk, node.test);
      const consequent = whenTrue(walk, node.test, () => valueOf(walk, node.consequent, expected));
      return union([consequent, valueOf(walk, node.alternate, expected)]);
    }
    case 'AssignmentExpression':
      return assignedValue(walk, node);
    case 'UnaryExpression':
    case 'UpdateExpression':
      valueOf(walk, node.argument);
      return node.operator === 'void' ? UNKNOWN : BOOLEAN;
    case 'AwaitExpression':
      return unwrap(valueOf(walk, node.argument));
    case 'ChainExpression':
    case 'TSNonNullExpression':
    case 'ParenthesizedExpression':
      return valueOf(walk, node.expression, expected);
    case 'TemplateLiteral':
      return templateValue(walk, node);
    case 'JSXElement':
    case 'JSXFragment':
      return jsxValue(walk, node);
    case 'MetaProperty':
      return written(OPAQUE, name(`${node.meta.name}.${node.property.name}`, 0));
    case 'TSAsExpression':
    case 'TSTypeAssertion':
      return castValue(walk, node, expected);
    case 'TSSatisfiesExpression':
      return valueOf(walk, node.expression, typeOf(walk, node.typeAnnotation));
    case 'TSInstantiationExpression':
      return specialised(valueOf(walk, node.expression), typeArgumentsOf(walk, node.typeArguments));
    case 'SequenceExpression':
      return node.expressions.map((part) => valueOf(walk, part)).at(-1)!;
    case 'TaggedTemplateExpression':
      return taggedTemplateValue(walk, node);
    case 'ClassExpression':
      return classValue(walk, node);
    case 'Super':
      return walk.openClass ? superOf(walk.openClass.index) : UNKNOWN;
    case 'YieldExpression': {
      const value = node.argument ? valueOf(walk, node.argument) : UNKNOWN;
      walk.frame?.yields.push(node.delegate ? element(value) : value);
      return UNKNOWN;
    }
    case 'ImportExpression': {
      const specifier = stringOf(node.source);
      if (specifier === undefined) valueOf(walk, node.source);
      return promiseOf(specifier === undefined ? UNKNOWN : importModule(walk, specifier, node));
    }
    default:
      return OPAQUE;
  }
}
