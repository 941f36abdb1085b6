import {
  call,
  construct,
  element,
  type Expr,
  index,
  intersection,
  member,
  name,
  named,
  Protocol,
  record,
  specialised,
  tuple,
  union,
  UNKNOWN,
} from '../../facts/expr.ts';
import { keyed, listed, literal, literalText, written } from '../../facts/forms.ts';
import { fromChildren } from '../frame/expressions.ts';
import { mayHoldFunction } from '../frame/function-values.ts';
import type { Place } from '../frame/place.ts';
import type { Table } from '../frame/tables.ts';
import { isComparison } from '../frame/typed-forms.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { fieldAt, type Go, Operation } from './conventions.ts';
import { added, isString, textOf } from './literals.ts';
import { PREDECLARED_TYPES } from './types.ts';

const PATHS = new Set(['identifier', 'type_identifier', 'selector_expression', 'qualified_type']);
/** A composite literal with functions among its items, an entry of a table, a generic function, or a wrapped one. */
const OTHER_FUNCTION_SOURCES = new Set(['intersection', 'index', 'element', 'specialised', 'call']);

export function isWorthStoring(value: Expr): boolean {
  const { op, form } = value;
  if (form?.op === 'joined') return false;
  return OTHER_FUNCTION_SOURCES.has(op) || mayHoldFunction(value) || form?.op === 'call' || form?.op === 'special';
}

export const isAppend = ({ op, text }: Expr): boolean => op === 'name' && text === 'append';
const isSlice = ({ op, text }: Expr): boolean => op === 'builtin' && text === 'slice';
const isSubscripted = ({ type }: SyntaxNode): boolean => type === 'index_expression' || type === 'generic_type';

/** One item of a collection. That of a variadic parameter is the parameter, which keeps track of callbacks. */
export function itemOf(collection: Expr): Expr {
  if (!isSlice(collection)) return element(collection);
  return collection.form ? written(collection.operands[0]!, element(collection)) : collection.operands[0]!;
}

/** A name or a selector, without a mention of its last part. The grammar takes some of these for types. */
function readPath(node: SyntaxNode, place: Place<Go>): Expr {
  const [operand, field] = node.children;
  if (!operand) return place.scope.lookup(node.text) ?? name(node.text, 0);
  const isPackage = operand.children.length === 0 && place.state.imports.has(operand.text);
  return field ? member(isPackage ? readPath(operand, place) : place.read(operand), field.text) : UNKNOWN;
}

function mayBeType(node: SyntaxNode, place: Place<Go>): boolean {
  const [first] = node.children;
  if (node.type.endsWith('_type')) return true;
  if (first) return node.type !== 'call_expression' && mayBeType(first, place);
  const local = place.scope.lookup(node.text);
  return node.type.endsWith('identifier') && (!local || local.op === 'declared' || local.op === 'typeParameter');
}

/** `target[x](…)` calls an entry of a table or a generic function, and syntax alone can't always tell which. */
function readCallee(node: SyntaxNode, place: Place<Go>): Expr {
  if (!isSubscripted(node)) return PATHS.has(node.type) ? readPath(node, place) : place.read(node);
  const target = readCallee(node.children[0]!, place);
  const subscripts = node.field('type_arguments')?.children ?? node.children.slice(1);
  if (subscripts.every((subscript) => mayBeType(subscript, place)))
    return union([specialised(target, place.readTypes(subscripts)), index(target)]);
  place.readAll(subscripts);
  return index(target);
}

/** The type that `callee(…)` converts to or allocates, where syntax tells that it is no call. */
function typeMadeBy(callee: SyntaxNode, place: Place<Go>, argument: SyntaxNode | undefined): Expr | undefined {
  const inner = callee.type === 'parenthesized_expression' && callee.children[0];
  if (inner && inner.has('*') && mayBeType(inner, place)) return place.readType(inner);
  if (callee.type !== 'identifier') return undefined;
  const local = place.scope.lookup(callee.text);
  if (local) return local.op === 'typeParameter' ? local : undefined;
  return callee.text === 'new' || callee.text === 'make'
    ? place.readType(argument)
    : PREDECLARED_TYPES.get(callee.text);
}

function readCall(node: SyntaxNode, place: Place<Go>, calleeNode: SyntaxNode, args: readonly SyntaxNode[]): Expr {
  const type = typeMadeBy(calleeNode, place, args[0]);
  if (type) {
    const [converted = UNKNOWN] = place.readAll(args);
    return calleeNode.text === 'string' ? written(type, converted) : type;
  }
  const callee = specialised(readCallee(calleeNode, place), place.readTypes(node.field('type_arguments')?.children));
  // Where its result is stored says what becomes of the items.
  if (isAppend(callee)) return call(callee, place.readAll(args));
  const line = (isSubscripted(calleeNode) ? calleeNode.children[0]! : calleeNode).endLine;
  return place.call({ line, endLine: node.endLine }, callee, place.readAll(args));
}

/** Bytes and matrices say nothing to a model, and generated files are full of them. */
const isNumeric = (node: SyntaxNode): boolean => node.children[0]?.type === 'int_literal' && !node.children[1];

/** Reads `{…}` as a value of `type`. The functions among its items stay in its type, and those of fields are stored. */
function readElements(body: SyntaxNode, place: Place<Go>, type: Expr): Expr {
  if (body.children.every(isNumeric)) return type;
  const [items, functions, entries]: [Expr[], Expr[], [string, Expr][]] = [[], [], []];
  const isCollection = type.op === 'builtin';
  body.children.forEach((node, position) => {
    const [key, valueNode] = node.type === 'keyed_element' ? node.children : [undefined, node];
    const field = !isCollection && key?.children[0]?.type === 'identifier' ? key.text : undefined;
    if (field !== undefined) place.use(node, member(type, field));
    const keyText = field ?? literalText(place.read(key));

    // Only the items of a collection may leave out their type.
    const nested = valueNode?.child('literal_value');
    const itemType = isSlice(type) ? itemOf(type) : (isCollection && type.operands[1]) || index(type);
    const value = nested ? readElements(nested, place, itemType) : place.read(valueNode);
    const fieldByPosition = type.op === 'record' ? type.operands[position]?.text : undefined;
    const label = keyText ?? fieldByPosition;
    if (label === undefined) items.push(value);
    else entries.push([label, value]);

    if (!isWorthStoring(value)) return;
    if (field !== undefined) return place.facts.store(place.owner, node.line, type, record([named(field, value)]));
    const isField = !key && !isCollection;
    if (isField) place.store(node, fieldAt(type, position), value);
    if (!isField || type.op === 'instance') functions.push(value);
  });
  const held = isCollection ? type.operands.at(-1) : undefined;
  const holdsPlainValues = held?.op === 'builtin' && held.text !== 'any' && held.operands.length === 0;
  const value = functions.length === 0 || holdsPlainValues ? type : intersection([type, tuple(functions)]);
  return entries.length > 0 ? keyed(value, entries) : listed(value, items);
}

export const EXPRESSIONS: Table<Go> = {
  'identifier|package_identifier': (node, place) =>
    place.scope.lookup(node.text) ?? place.use(node, name(node.text, 0)),
  selector_expression: (node, place) => place.use({ line: node.endLine }, readPath(node, place)),
  index_expression(node, place) {
    const [container = UNKNOWN, key = UNKNOWN] = place.readAll(node.children);
    if (isString(node.children[1])) place.notation(node, member(container, Protocol.Index), [key]);
    return isSlice(container) ? itemOf(container) : index(container);
  },

  call_expression: (node, place) => readCall(node, place, node.children[0]!, node.field('arguments')?.children ?? []),
  type_conversion_expression(node, place) {
    const type = node.field('type');
    if (type?.type === 'generic_type') return readCall(node, place, type, node.fields('operand'));
    const operand = place.read(node.field('operand'));
    return written(place.readType(type), operand);
  },
  type_instantiation_expression: ({ children: [target, ...typeArgs] }, place) =>
    specialised(readCallee(target!, place), place.readTypes(typeArgs)),
  type_assertion_expression(node, place) {
    place.read(node.field('operand'));
    return place.readType(node.field('type'));
  },

  'interpreted_string_literal|raw_string_literal': (node) => literal(UNKNOWN, textOf(node), node.line),
  'int_literal|float_literal|true|false': ({ text }) => literal(UNKNOWN, text),
  composite_literal(node, place) {
    const [type, body] = [place.readType(node.field('type')), node.field('body')];
    const value = body ? readElements(body, place, type) : type;
    const site = type.op === 'instance' && construct(type.operands[0]!);
    if (site) place.facts.call(place.owner, node.line, value.form ? written(site, value) : site, node.endLine);
    return value;
  },

  'parenthesized_expression|slice_expression|literal_element': fromChildren(([value]) => value),
  variadic_argument: fromChildren(([list]) => itemOf(list)),
  unary_expression(node, place) {
    const operand = place.read(node.field('operand'));
    if (!node.has('<-')) return operand;
    place.notation(node, member(operand, Operation.Receive));
    return element(operand);
  },
  binary_expression: fromChildren(([left, right = UNKNOWN], node) => {
    const operator = node.field('operator')?.type ?? '';
    const type = (!isComparison(operator) && [left, right].find(({ op }) => op !== 'unknown')) || UNKNOWN;
    return operator === '+' ? added(type, left, right, node.children.some(isString)) : type;
  }),
};
