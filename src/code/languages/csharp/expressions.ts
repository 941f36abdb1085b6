import { Flag } from '../../facts/declaration.ts';
import {
  builtin,
  call,
  element,
  type Expr,
  index,
  member,
  name,
  named,
  Protocol,
  record,
  Space,
  special,
  specialised,
  superOf,
  union,
  UNKNOWN,
  unwrap,
} from '../../facts/expr.ts';
import { joined, listed, written } from '../../facts/forms.ts';
import { oneOf } from '../frame/branches.ts';
import { cast, conditional, fromChildren, labelledTuple, lambda } from '../frame/expressions.ts';
import type { Place } from '../frame/place.ts';
import type { Table } from '../frame/tables.ts';
import { appendTo, chosen, isComparison, isNumber, noteAssigned, reassign } from '../frame/typed-forms.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { Special, withArity } from './conventions.ts';
import { isString, NULL, STRING } from './literals.ts';
import { type CSharp, itemName, simpleName, typeArguments, typeName } from './types.ts';

export function hasModifier(node: SyntaxNode, modifier: string): boolean {
  return node.children.some((child) => child.type === 'modifier' && child.text === modifier);
}

/** `this` and `base` are bare tokens in the grammar. */
function readReceiver(node: SyntaxNode, place: Place<CSharp>): Expr {
  const receiver = node.field('expression') ?? node.field('condition');
  if (receiver?.isNamed) return place.read(receiver);
  return node.has('base') ? superOf(place.type) : place.self;
}

/** In a call, `Name<T>` is a method; elsewhere it is a type. */
function readName(node: SyntaxNode, place: Place<CSharp>, space: Space, receiver?: Expr): Expr {
  const args = typeArguments(node, place);
  const text = space === Space.Call ? simpleName(node) : withArity(simpleName(node), args.length);
  const local = receiver ? undefined : (place.scope.lookup(text) ?? place.types.lookup(text));
  if (local) return local;
  const target = receiver ? member(receiver, text, space, place.owner) : name(text, place.owner, space);
  return specialised(space === Space.Call ? target : place.use(node, target), args);
}

/** A key that is a string, or may be a constant, is shown to the models. */
function readSubscript(list: SyntaxNode | undefined, place: Place<CSharp>, container: Expr): Expr {
  const keys = place.readAll(list?.children);
  const [key = UNKNOWN] = keys;
  const mayBeConstant = (key.op === 'name' || key.op === 'member') && /^\p{Lu}/u.test(key.text);
  if (list && (mayBeConstant || (isString(key) && key.form))) {
    place.facts.notation(place.owner, list.line, call(member(container, Protocol.Index), keys), list.endLine);
  }
  return list?.children[0]?.child('range_expression') ? container : index(container);
}

export function readAccess(node: SyntaxNode, place: Place<CSharp>, space: Space): Expr {
  if (node.type === 'identifier' || node.type === 'generic_name') return readName(node, place, space);
  const isConditional = node.type === 'conditional_access_expression';
  if (!isConditional && node.type !== 'member_access_expression') return place.read(node);
  const [receiver, binding] = [readReceiver(node, place), isConditional ? node.children.at(-1) : node];
  const nameNode = binding?.field('name');
  if (nameNode) return readName(nameNode, place, space, receiver);
  return isConditional ? readSubscript(binding, place, receiver) : UNKNOWN;
}

/** Reads a value that goes into a field, a property or a collection. */
export function assignTo(slot: Expr, node: SyntaxNode | undefined, place: Place<CSharp>): Expr {
  const value = place.read(node, slot);
  if (node) place.store(node, slot, value);
  return value;
}

function readAssignment(node: SyntaxNode, place: Place<CSharp>): Expr | void {
  const [left, right] = [node.field('left'), node.field('right')];
  if (left?.type === 'tuple_expression') return place.bind(left, place.read(right));
  const slot = place.read(left);
  const isLocal = left?.type === 'identifier' && place.scope.lookup(left.text);
  const value = isLocal || node.has('-=') ? place.read(right, slot) : assignTo(slot, right, place);
  if (node.has('=')) {
    if (isLocal) reassign(place.scope, left.text, value, node.parent?.parent?.type === 'block');
    else if (place.declaration.flags & Flag.Constructor) noteAssigned(place.assigned, slot, value);
  } else if (node.has('+=')) {
    if (isLocal) appendTo(place.scope, left.text, value);
    else if (value.op === 'name' || value.op === 'member') {
      place.facts.dispatch(place.owner, node.line, special(Special.ExternalHandler, [slot, value]), 'event');
    }
  }
  return value;
}

function readBinary(node: SyntaxNode, place: Place<CSharp>, expectedType: Expr): Expr {
  const operator = node.field('operator')?.type ?? '';
  const left = place.read(node.field('left'));
  const right = place.read(node.field('right'), operator === '??' ? left : expectedType);
  if (isComparison(operator)) return builtin('bool');
  if (operator === '??') return chosen(left.op === 'unknown' || isNumber(right) ? right : left, [left, right]);
  if (isString(left) || isString(right)) return joined(STRING, [left, right]);
  if (operator === '+' && !isNumber(left) && !isNumber(right)) return joined(left, [left, right]);
  // The result has the operand's type, but not its value.
  return left.op === 'builtin' ? builtin(left.text, left.operands) : left;
}

function readCollection(node: SyntaxNode, place: Place<CSharp>, expectedType: Expr): Expr {
  const items = place.readAll(node.children, element(expectedType));
  return listed(builtin(node.type === 'collection_expression' ? 'collection' : 'array', [oneOf(items)]), items);
}

/** The type of either branch: they differ only where one is `null`, or converts to the other. */
export function eitherOf(values: readonly Expr[]): Expr {
  return values.find((value) => value.op !== 'unknown' && value !== NULL) ?? UNKNOWN;
}

export const choiceOf = (branches: readonly Expr[]): Expr => chosen(eitherOf(branches), branches);

export function lambdaParameters(node: SyntaxNode): readonly SyntaxNode[] {
  const list = node.field('parameters');
  return list?.type === 'implicit_parameter' ? [list] : (list?.children ?? []);
}

function readLambdaBody(node: SyntaxNode, place: Place<CSharp>, expectedType: Expr): Expr {
  const returnType = call(expectedType);
  const value = place.with({ returnType }).read(node.field('body') ?? node.child('block'), returnType);
  const result = union([value, ...place.returned]);
  return hasModifier(node, 'async') ? builtin('Task', [result]) : result;
}

function readOperand(node: SyntaxNode, place: Place<CSharp>, expectedType: Expr): Expr {
  return node.has('this') ? place.self : place.read(node.children.at(-1), expectedType);
}

export const EXPRESSIONS: Table<CSharp> = {
  'identifier|generic_name': (node, place) => readName(node, place, Space.Value),
  'member_access_expression|conditional_access_expression': (node, place) => readAccess(node, place, Space.Value),
  this: (_, place) => place.self,
  'predefined_type|qualified_name|alias_qualified_name': typeName,
  element_access_expression: (node, place) => readSubscript(node.field('subscript'), place, readReceiver(node, place)),
  assignment_expression: readAssignment,
  binary_expression: readBinary,
  'lambda_expression|anonymous_method_expression': lambda({
    parameters: lambdaParameters,
    name: 'name',
    type: 'type',
    readBody: readLambdaBody,
  }),
  await_expression: fromChildren(([awaited]) => unwrap(awaited)),
  spread_element: fromChildren(([items]) => element(items)),
  'argument|parenthesized_expression|arrow_expression_clause|collection_element|expression_element': readOperand,
  'postfix_unary_expression|prefix_unary_expression|checked_expression|ref_expression': readOperand,
  cast_expression: cast({ type: (node, place) => place.readType(node.field('type')), value: 'value' }),
  as_expression: cast({ type: (node, place) => place.readType(node.field('right')), value: 'left' }),
  is_expression(node, place) {
    place.read(node.field('left'));
    place.readType(node.field('right'));
    return builtin('bool');
  },
  is_pattern_expression(node, place) {
    place.bind(node.field('pattern'), place.read(node.field('expression')));
    return builtin('bool');
  },
  conditional_expression: conditional({
    condition: 'condition',
    consequence: 'consequence',
    alternative: 'alternative',
    join: choiceOf,
  }),
  default_expression: (node, place) => place.readType(node.field('type')),
  typeof_expression(node, place) {
    const type = place.readType(node.field('type'));
    return written(builtin('Type'), type.op === 'instance' ? type.operands[0]! : type);
  },
  array_creation_expression(node, place) {
    const type = place.readType(node.field('type'));
    place.read(node.field('type')?.field('rank'));
    const items = place.readAll(node.child('initializer_expression')?.children, element(type));
    return items.length > 0 ? listed(type, items) : type;
  },
  implicit_array_creation_expression: (node, place) => place.read(node.children[0]),
  'initializer_expression|collection_expression': readCollection,
  anonymous_object_creation_expression({ children }, place) {
    const fields = children.flatMap((child, i) => {
      if (children[i + 1]?.tokenBefore === '=') return [];
      const label = child.tokenBefore === '=' ? children[i - 1] : (child.field('name') ?? child);
      return named(label?.type === 'identifier' ? label.text : '', place.read(child));
    });
    return record(fields);
  },
  tuple_expression: ({ children }, place) =>
    labelledTuple(children, itemName, (item) => [
      (item.field('name') ?? item.child('identifier'))?.text,
      place.read(item),
    ]),
  with_expression(node, place) {
    for (const change of node.childrenOfType('with_initializer')) place.read(change.after('='));
    return place.read(node.children[0]);
  },
};
