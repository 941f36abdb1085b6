import {
  call,
  construct,
  type Expr,
  index,
  member,
  name,
  Space,
  special,
  specialised,
  UNKNOWN,
} from '../../facts/expr.ts';
import { keyed, listed, literal, literalText, written } from '../../facts/forms.ts';
import { callWith, shapeOfLambda } from '../frame/lambdas.ts';
import type { Place, Syntax } from '../frame/place.ts';
import type { Table } from '../frame/tables.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { Special, TEMPLATE_CALL, withArity } from './conventions.ts';
import { assignTo, lambdaParameters, readAccess } from './expressions.ts';
import { STRING } from './literals.ts';
import { type CSharp, simpleName, typeArguments, typeName } from './types.ts';

const TARGET_TYPED = /^(?:lambda|anonymous_method|implicit_object_creation|collection|declaration)_expression$/;

export const ARGUMENTS: Partial<Syntax<CSharp>> = {
  argumentOf: (node) =>
    node.type.endsWith('argument')
      ? { keyword: node.field('name')?.text, value: node.has('this') ? node : node.children.at(-1) }
      : { keyword: undefined, value: node },
  isLate: ({ type }) => TARGET_TYPED.test(type),
  shapeOf: (value) => (value.type === 'lambda_expression' ? shapeOfLambda(lambdaParameters(value)) : undefined),
};

/** The children of `list` are the arguments. */
export function readCall(list: SyntaxNode | undefined, place: Place<CSharp>, callee: Expr, line: number): Expr {
  return place.call({ line, endLine: list?.endLine ?? line }, callee, place.readArguments(list?.children));
}

function readInvocation(node: SyntaxNode, place: Place<CSharp>): Expr | void {
  const [target, list, { readTemplateCall }] = [node.field('function'), node.field('arguments'), place.state];
  if (!target) return;
  if (target.type === 'identifier' && target.text === 'nameof') {
    place.read(list);
    // `nameof(A.B<T>)` is `"B"`.
    return literal(STRING, /(\w+)\s*(?:<[^()]*>)?\s*\)$/.exec(node.text)?.[1] ?? '', node.line);
  }
  if (readTemplateCall && target.text === TEMPLATE_CALL) return readTemplateCall(list?.children ?? [], place);
  const callee = readAccess(target, place, Space.Call);
  const site = readCall(list, place, callee, target.endLine);
  // `handler?.Invoke(…)` is `handler(…)`, if that is a delegate.
  if (callee.op === 'member' && (callee.text === 'Invoke' || callee.text === 'InvokeAsync')) {
    place.facts.call(place.owner, target.endLine, call(callee.operands[0]!, site.operands.slice(1)));
  }
  return site;
}

/** An item of an initialiser. Its key is its member's name or a literal, empty for any other key, and missing in a list. */
type Item = readonly [key: string | undefined, value: Expr];

/** An item assigns to a member or a subscript, or else is passed to `Add`. */
function readItem(item: SyntaxNode, place: Place<CSharp>, object: Expr): Item {
  const [left, right] = item.type === 'assignment_expression' ? [item.field('left'), item.field('right')] : [];
  if (!left) {
    const args = place.readArguments(item.type === 'initializer_expression' ? item.children : [item]);
    const [, first = UNKNOWN, second] = place.call(item, member(object, 'Add', Space.Call, place.owner), args).operands;
    return second ? [literalText(first) ?? '', second] : [undefined, first];
  }
  const slot = left.type === 'identifier' ? place.use(left, member(object, simpleName(left))) : index(object);
  const key = slot.op === 'member' ? slot.text : (literalText(place.readAll(left.children)[0]) ?? '');
  const isNested = right?.type === 'initializer_expression';
  return [key, isNested ? withInitialiser(UNKNOWN, right, place, slot) : assignTo(slot, right, place)];
}

/** Reads the `{ … }` that fills `object`, and gives `value` that form. */
function withInitialiser(value: Expr, node: SyntaxNode | undefined, place: Place<CSharp>, object: Expr): Expr {
  const items = node?.children.map((item) => readItem(item, place, object)) ?? [];
  if (items.length === 0) return value;
  const values = items.map(([, item]) => item);
  const entries = items.flatMap(([key, item]) => (key ? [[key, item] as const] : []));
  return items[0]![0] === undefined ? listed(value, values) : keyed(value, entries);
}

function readCreation(node: SyntaxNode, place: Place<CSharp>, expectedType: Expr): Expr {
  const typeNode = node.field('type');
  const type = typeNode ? typeName(typeNode, place) : special(Special.TypeOf, [expectedType]);
  const made = callWith(type, place.readArguments(node.child('argument_list')?.children), construct);
  // A library's generic type keeps its arguments only when it is read as a type.
  const object = typeNode && typeNode.type !== 'identifier' ? place.readType(typeNode) : made;
  // Where the collection is what a field holds, the field is what keeps the functions that are added.
  const isHeldByField = expectedType.op === 'declared' && (!typeNode || /^(?:List|Dictionary)</.test(typeNode.text));
  const holder = isHeldByField ? expectedType : object;
  const site = withInitialiser(made, node.child('initializer_expression'), place, holder);
  place.facts.call(place.owner, (typeNode ?? node).line, site, node.endLine);
  return object === made ? site : written(object, site);
}

/** An attribute goes by the full name of its class. */
function readAttribute(node: SyntaxNode, place: Place<CSharp>): Expr | void {
  const last = node.field('name')?.field('name') ?? node.field('name');
  if (!last) return;
  const typeArgs = typeArguments(last, place);
  const text = withArity(`${simpleName(last).replace(/Attribute$/, '')}Attribute`, typeArgs.length);
  const type = specialised(place.use(node, name(text, place.owner, Space.Type)), typeArgs);
  return callWith(type, place.readArguments(node.child('attribute_argument_list')?.children));
}

export const CALLS: Table<CSharp> = {
  invocation_expression: readInvocation,
  'object_creation_expression|implicit_object_creation_expression': readCreation,
  attribute: readAttribute,
};
