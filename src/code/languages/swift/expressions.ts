import {
  builtin,
  call,
  element,
  type Expr,
  index,
  instance,
  member,
  name,
  parameterOf,
  Space,
  special,
  superOf,
  union,
  UNKNOWN,
} from '../../facts/expr.ts';
import { joined, keyedByLiterals, listed, written } from '../../facts/forms.ts';
import { fromChildren, labelledTuple, lambda, through } from '../frame/expressions.ts';
import type { Place } from '../frame/place.ts';
import { skip } from '../frame/statements.ts';
import type { Table } from '../frame/tables.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { Special } from './conventions.ts';
import { isText } from './literals.ts';
import { identifier, labelBefore, type Swift } from './types.ts';

const OPERATIONS =
  /^(?:additive|multiplicative|comparison|equality|conjunction|disjunction|nil_coalescing|range|open_start_range|infix|prefix|ternary|try|await)_expression$|^bitwise_operation$/;

/** `.name`, a member of the expected type. */
export const isImplicitMember = (node: SyntaxNode): boolean => node.type === 'prefix_expression' && node.has('.');

/**
 * The grammar reads `a + b.c()` as `(a + b).c()`. This reads the operands that only seem to come before a postfix
 * operator, and gives the one that does.
 */
export function postfixOperand(node: SyntaxNode | undefined, place: Place<Swift>): SyntaxNode | undefined {
  if (!node || !OPERATIONS.test(node.type) || isImplicitMember(node)) return node;
  place.readAll(node.children.slice(0, -1));
  return postfixOperand(node.children.at(-1), place);
}

function readIdentifier(node: SyntaxNode, place: Place<Swift>, space: Space): Expr {
  const text = identifier(node);
  if (text === 'Self' || text === 'self') return place.self;
  if (place.isInLambda && /^\$\d/.test(text)) return parameterOf(place.state.closureType!, Number(text.slice(1)));
  const [local, target] = [place.scope.lookup(text) ?? place.types.lookup(text), name(text, place.owner, space)];
  return local ?? (space === Space.Call ? target : place.use(node, target));
}

/** A name or a member. */
export function readAccess(
  node: SyntaxNode,
  place: Place<Swift>,
  expectedType: Expr,
  space: Space = Space.Value,
): Expr {
  if (node.type === 'simple_identifier') return readIdentifier(node, place, space);
  const [isImplicit, [first]] = [isImplicitMember(node), node.children];
  if (!isImplicit && node.type !== 'navigation_expression') return place.read(node);
  const nameNode = isImplicit ? first : node.child('navigation_suffix')?.children[0];
  const receiver = isImplicit
    ? special(Special.TypeOf, [expectedType])
    : place.read(postfixOperand(first, place), expectedType);
  if (!nameNode || nameNode.type === 'call_expression') return place.read(nameNode, expectedType);
  // A metatype is read as its type.
  if (nameNode.text === 'self') return written(instance(receiver), receiver);
  const target = member(receiver, identifier(nameNode), space, place.owner);
  return space === Space.Call ? target : place.use(nameNode, target);
}

/** Reads operands that have one type, which the first tells the others. */
export function readAlike(operands: readonly SyntaxNode[], place: Place<Swift>, expectedType: Expr): [Expr, Expr[]] {
  let type = UNKNOWN;
  const values = operands.map((operand) => {
    const value = place.read(operand, type === UNKNOWN ? expectedType : type);
    if (type === UNKNOWN) type = value;
    return value;
  });
  return [type, values];
}

export function closureParameters(node: SyntaxNode): readonly SyntaxNode[] {
  return node.field('type')?.child('lambda_function_type_parameters')?.children ?? [];
}

/** The name by which the body knows a parameter. It follows the label. */
export const innerName = (node: SyntaxNode): SyntaxNode | undefined => node.childrenOfType('simple_identifier').at(-1);

const readClosure = lambda<Swift>({
  parameters: closureParameters,
  name: innerName,
  type: 'type',
  readBody(node, place, closureType) {
    const declaredResult = place.readType(node.field('type')?.field('return_type'));
    const returnType = declaredResult === UNKNOWN ? call(closureType) : declaredResult;
    const value = place.with({ returnType, state: { closureType } }).read(node.child('statements'), returnType);
    return declaredResult === UNKNOWN ? union([value, ...place.returned]) : declaredResult;
  },
});

export const EXPRESSIONS: Table<Swift> = {
  'simple_identifier|navigation_expression': readAccess,
  prefix_expression: (node, place, expectedType) =>
    isImplicitMember(node) ? readAccess(node, place, expectedType) : place.read(node.children.at(-1)),
  key_path_expression: ({ children: [root] }, place, type) => (root ? place.read(root) : parameterOf(type, 0)),
  self_expression: (_, place) => place.self,
  super_expression: (_, place) => superOf(place.type),
  lambda_literal(node, outer, expectedType) {
    const place = outer.inBlock();
    for (const capture of node.field('captures')?.children ?? []) {
      if (capture.field('value')) place.bind(capture.field('name'), outer.read(capture.field('value')));
    }
    return readClosure(node, place, expectedType);
  },
  'try_expression|await_expression': through(-1),
  postfix_expression: (node, place, expectedType) => place.read(postfixOperand(node.children[0], place), expectedType),
  as_expression(node, place) {
    const type = place.readType(node.children.at(-1));
    place.read(node.children[0], type);
    return type;
  },
  'user_type|array_type|dictionary_type': (node, place) => place.readType(node),
  assignment(node, place) {
    const target = node.field('target')?.children[0];
    const slot = place.read(target);
    const value = place.read(node.field('result'), slot);
    const isLocal = target?.type === 'simple_identifier' && place.scope.lookup(target.text);
    if (!isLocal) place.store(node, slot, value);
    else if (node.has('+=') && isText(slot)) place.scope.assign(target.text, joined(slot, [slot, value]));
  },
  'nil_coalescing_expression|ternary_expression'(node, place, expectedType) {
    const hasCondition = node.type === 'ternary_expression';
    if (hasCondition) place.read(node.children[0]);
    const [type, values] = readAlike(node.children.slice(hasCondition ? 1 : 0), place, expectedType);
    return values.some(({ form }) => form) ? written(type, union(values)) : type;
  },
  'additive_expression|multiplicative_expression'(node, place, expectedType) {
    const [type, values] = readAlike(node.children, place, expectedType);
    if (node.has('+') && values.some(isText)) return joined(type, values);
    return type.form ? { ...type, form: undefined } : type;
  },
  'conjunction_expression|disjunction_expression': fromChildren(() => builtin('Bool')),
  array_literal(node, place, expectedType) {
    const items = place.readAll(node.children, element(expectedType));
    return listed(builtin('Array', [union(items.slice(0, 8))]), items);
  },
  dictionary_literal(node, place, expectedType) {
    const keys = place.readAll(node.fields('key'));
    const values = place.readAll(node.fields('value'), index(expectedType));
    const entries = keys.map((key, i) => [key, values[i] ?? UNKNOWN]);
    return keyedByLiterals(builtin('Dictionary', [keys[0] ?? UNKNOWN, union(values.slice(0, 16))]), entries);
  },
  tuple_expression(node, place, expectedType) {
    const items = node.fields('value');
    if (items.length === 1) return place.read(items[0], expectedType);
    return labelledTuple(items, String, (item) => [labelBefore(item), place.read(item)]);
  },
  'value_argument_label|modifiers|attribute|availability_condition': skip,
};
