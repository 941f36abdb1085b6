import {
  builtin,
  construct,
  type Expr,
  index,
  instance,
  member,
  named,
  Protocol,
  record,
  special,
  specialised,
  tuple,
  UNKNOWN,
  unwrap,
} from '../../facts/expr.ts';
import { isSpelledOut, joined, listed, literal, written } from '../../facts/forms.ts';
import { fromChildren } from '../frame/expressions.ts';
import { callWith } from '../frame/lambdas.ts';
import type { Place } from '../frame/place.ts';
import { isCapitalised } from '../frame/scope.ts';
import { returnOf, skip } from '../frame/statements.ts';
import type { Table } from '../frame/tables.ts';
import { reassignOrWrap } from '../frame/typed-forms.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { BOXES, type Rust, RustSpace, Special } from './conventions.ts';
import { stringValue } from './token-values.ts';
import { lastNameOf, mentionPath, readPath, readTypeArguments } from './types.ts';

/** The methods that give the text that they are called on. */
const CONVERSIONS = new Set(['to_string', 'to_owned', 'as_str', 'into']);

/** Whether a value is known to be a string. Numbers have a form too, but no type. */
const isText = ({ op, form }: Expr): boolean => form?.op === 'joined' || (form?.op === 'literal' && op !== 'unknown');

/** `Some(Box::new(handler))` still holds the handler. */
export function withoutWrappers(value: Expr): Expr {
  if (value.op === 'builtin' && value.text === 'Option') return withoutWrappers(value.operands[0]!);
  const [callee, argument] = value.op === 'call' ? value.operands : [];
  const isWrapped = callee?.op === 'member' && callee.text === 'new' && BOXES.has(callee.operands[0]!.text);
  return isWrapped && argument ? withoutWrappers(argument) : value;
}

/** A call, with the text that it gives if it only converts one. */
function withConvertedText(site: Expr): Expr {
  const [callee, argument] = site.operands;
  if (callee?.op !== 'member') return site;
  const receiver = callee.operands[0]!;
  if (argument) return callee.text === 'from' && receiver.text === 'String' ? written(site, argument) : site;
  const mayBeText =
    isText(receiver) || (callee.text !== 'into' && ['name', 'member', 'parameter'].includes(receiver.op));
  return mayBeText && CONVERSIONS.has(callee.text) ? written(site, receiver) : site;
}

function localAt(node: SyntaxNode | undefined, place: Place<Rust>): Expr | undefined {
  return node?.type === 'identifier' ? place.scope.lookup(node.text) : undefined;
}

function readName(node: SyntaxNode, place: Place<Rust>): Expr | undefined {
  const [last, local] = [lastNameOf(node), localAt(node, place)];
  if (last === 'None' || (local && last !== 'Self')) return local;
  const path = mentionPath(node, place);
  // A name in camel case is a unit struct or a variant, and here a value of it.
  return isCapitalised(last) && last !== last.toUpperCase() ? instance(path) : path;
}

function readCallee(node: SyntaxNode | undefined, place: Place<Rust>): Expr {
  if (node?.type === 'identifier' || node?.type === 'scoped_identifier') return readPath(node, place);
  if (node?.type === 'generic_function')
    return specialised(readCallee(node.field('function'), place), readTypeArguments(node, place));
  const method = node?.type === 'field_expression' && node.field('field');
  if (!method) return place.read(node);
  return member(place.read(node.field('value')), place.nameOf(method), RustSpace.Value, place.state.itemScope);
}

/** A local list that starts empty takes its type from the first item that is pushed. */
function noteItem(receiver: SyntaxNode | undefined, place: Place<Rust>, item: Expr): void {
  const list = localAt(receiver, place);
  const madeBy = list?.op === 'call' ? list.operands[0]!.operands[0] : undefined;
  const isEmptyMacro = list?.op === 'builtin' && list.text === 'Vec' && list.operands[0]!.op === 'unknown';
  if (isEmptyMacro || (madeBy?.op === 'name' && ['Vec', 'VecDeque'].includes(madeBy.text)))
    place.scope.assign(receiver!.text, builtin('Vec', [item]));
}

/** A query or an address that grows in branches is best known with all its parts. */
function append(target: SyntaxNode | undefined, place: Place<Rust>, value: Expr): void {
  const local = localAt(target, place);
  if (local && isText(local)) place.scope.assign(target!.text, joined(local, [local, value]));
}

function readCall(node: SyntaxNode, place: Place<Rust>): Expr {
  const calleeNode = node.field('function');
  const args = node.field('arguments')?.children.filter(({ type }) => type !== 'attribute_item');
  if (!calleeNode) return UNKNOWN;
  // None of the prelude's variants is a call worth linking.
  if (calleeNode.type === 'identifier' && ['Some', 'Ok', 'Err'].includes(calleeNode.text)) {
    const value = place.read(args?.[0]);
    if (calleeNode.text === 'Err') return UNKNOWN;
    const wrapper = builtin(calleeNode.text === 'Some' ? 'Option' : 'Result', [value]);
    return isSpelledOut(value) ? written(wrapper, value) : wrapper;
  }
  const callee = readCallee(calleeNode, place);
  const site = withConvertedText(callWith(callee, place.readArguments(args)));
  const [receiver, argument] = [calleeNode.field('value'), site.operands[1]];
  if (argument && (callee.text === 'push' || callee.text === 'push_back')) noteItem(receiver, place, argument);
  if (argument && callee.text === 'push_str') append(receiver, place, argument);
  place.facts.call(place.owner, (calleeNode.field('function') ?? calleeNode).endLine, site, node.endLine);
  return site;
}

function readStructLiteral(node: SyntaxNode, place: Place<Rust>): Expr {
  const type = readPath(node.field('name'), place);
  const fields = (node.field('body')?.children ?? []).flatMap((initialiser) => {
    const valueNode = initialiser.field('value') ?? initialiser.children.at(-1);
    if (initialiser.type === 'attribute_item' || !valueNode) return [];
    const [field, value] = [place.nameOf(initialiser.field('field') ?? valueNode), place.read(valueNode)];
    if (initialiser.type === 'base_field_initializer') return [];
    place.store(initialiser, member(instance(type), field, RustSpace.Field), withoutWrappers(value));
    return named(field, value);
  });
  place.facts.call(place.owner, node.line, written(construct(type), record(fields)), node.endLine);
  return construct(type, fields);
}

export const EXPRESSIONS: Table<Rust> = {
  'identifier|scoped_identifier': readName,
  self: (_, place) => place.scope.lookup('self'),
  field_expression(node, place) {
    const [object, field] = [node.field('value'), node.field('field')];
    const value = field && member(place.read(object), place.nameOf(field), RustSpace.Field);
    return value && object?.children.length === 0 ? place.use(field, value) : value;
  },
  index_expression(node, place) {
    const [container = UNKNOWN, key = UNKNOWN] = place.readAll(node.children);
    if (node.children[1]?.type === 'string_literal') place.notation(node, member(container, Protocol.Index), [key]);
    return node.children[1]?.type === 'range_expression' ? container : index(container);
  },
  call_expression: readCall,
  generic_function: readCallee,
  return_expression: returnOf(0),

  'string_literal|raw_string_literal': ({ text, line }) => stringValue(text, line),
  'integer_literal|float_literal|boolean_literal': ({ text }) => literal(UNKNOWN, text),
  struct_expression: readStructLiteral,
  tuple_expression: fromChildren(tuple),
  array_expression: fromChildren((items, node) => {
    if (node.children.length === 0) return UNKNOWN;
    return items[0].op === 'unknown' ? builtin('slice', [UNKNOWN]) : listed(builtin('slice', [items[0]]), items);
  }),

  assignment_expression(node, place) {
    const [left, value] = [node.field('left'), place.read(node.field('right'))];
    const local = localAt(left, place);
    if (!local) place.store(node, place.read(left), withoutWrappers(value));
    else if (local.op === 'unknown') place.scope.assign(left!.text, value);
    else reassignOrWrap(place.scope, left!.text, value);
  },
  compound_assignment_expr: ({ children }, place) => append(children[0], place, place.readAll(children).at(-1)!),
  type_cast_expression(node, place) {
    place.read(node.field('value'));
    return place.readType(node.field('type'));
  },
  'try_expression|await_expression': fromChildren(([wrapper]) => unwrap(wrapper)),
  // `*self` only undoes the reference that the receiver is.
  unary_expression: fromChildren(([operand], node) =>
    node.has('*') && !node.child('self') ? special(Special.Deref, [operand]) : operand,
  ),
  binary_expression: fromChildren((operands, node) =>
    node.field('operator')?.type === '+' && operands.some(isText) ? joined(UNKNOWN, operands) : UNKNOWN,
  ),
  async_block: fromChildren((values) => builtin('Future', values.slice(-1))),
  'reference_expression|parenthesized_expression|unsafe_block|const_block': fromChildren((values) => values.at(-1)!),
  'label|lifetime|attribute_item|inner_attribute_item': skip,
};
