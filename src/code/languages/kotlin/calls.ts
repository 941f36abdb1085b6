/** Calls, and the lambdas that are passed to them. */
import {
  builtin,
  type Expr,
  instance,
  makeExpr,
  member,
  name,
  named,
  parameterOf,
  Space,
  special,
  specialised,
  TRAILING,
  UNKNOWN,
} from '../../facts/expr.ts';
import { type Argument, lambdaWith, shapeOfLambda } from '../frame/lambdas.ts';
import type { Place } from '../frame/place.ts';
import type { Table } from '../frame/tables.ts';
import { mayBeType, NULL } from '../jvm/conventions.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { bareName, identifierIn, type Kotlin, nameOf, readTypeArguments, withReceiver } from './names.ts';
import { orElse, Special } from './conventions.ts';

/** A callee as it is written. */
interface WrittenCallee {
  callee: Expr;
  label: string;
  line: number;
  receiver?: Expr;
}

/** What a lambda is given: its type, or else what a function that is known here passes it. */
type LambdaInputs = { type: Expr; receiver?: never; it?: never } | { type?: never; receiver?: Expr; it?: Expr };

/**
 * The standard library's functions that run a lambda on any object, which the table of built-ins can't describe. Each
 * is listed with the number of its arguments before the lambda. Such an argument is the object.
 */
const SCOPE_FUNCTIONS: Readonly<Record<string, { passes?: 'this' | 'it'; gives: 'object' | 'result' }>> = {
  'let/0': { passes: 'it', gives: 'result' },
  'use/0': { passes: 'it', gives: 'result' },
  'also/0': { passes: 'it', gives: 'object' },
  'takeIf/0': { passes: 'it', gives: 'object' },
  'takeUnless/0': { passes: 'it', gives: 'object' },
  'run/0': { passes: 'this', gives: 'result' },
  'apply/0': { passes: 'this', gives: 'object' },
  'withLock/0': { gives: 'result' },
  'with/1': { passes: 'this', gives: 'result' },
  'synchronized/1': { gives: 'result' },
};

function readLambda(node: SyntaxNode, outer: Place<Kotlin>, inputs: LambdaInputs, label = outer.state.label): Expr {
  const type = inputs.type === UNKNOWN ? undefined : inputs.type;
  const receiver = type ? special(Special.ReceiverOf, [type]) : inputs.receiver;
  // A `return` in it leaves the function around it, so it is read as a block.
  const place = withReceiver(outer.inBlock(), receiver).withState({ label: '' });
  const { scope } = place;
  if (receiver) {
    scope.bind('this', special(Special.Innermost, [receiver, scope.lookup('this') ?? UNKNOWN]));
    scope.bind(`this@${label}`, receiver);
  }
  const inputAt = (position: number): Expr | undefined =>
    type ? parameterOf(type, position) : (inputs.it ?? inputs.type);
  const variables = node.child('lambda_parameters')?.children ?? [];
  variables.forEach((variable, position) => place.bind(variable, inputAt(position) ?? UNKNOWN));
  const [it, outerIt] = [node.has('->') ? undefined : inputAt(0), scope.lookup('it')];
  if (it) scope.bind('it', type && outerIt ? special(Special.It, [type, outerIt]) : it);
  return lambdaWith(place.facts, shapeOf(node).operands.slice(1), () => place.read(node.child('statements')));
}

/** What is known of a lambda before it is read: how many parameters it lists. */
export function shapeOf(lambda: SyntaxNode): Expr {
  return shapeOfLambda(lambda.child('lambda_parameters')?.children ?? []);
}

function trailingLambda(node: SyntaxNode, { label, receiver }: WrittenCallee, place: Place<Kotlin>): Argument {
  const read = (type: Expr): Expr => {
    if (label === 'buildString') return readLambda(node, place, { receiver: builtin('StringBuilder') }, label);
    if (!mayBeType(label)) return readLambda(node, place, { type }, label);
    const made = instance(receiver ? member(receiver, label, Space.Type) : name(label, place.type, Space.Type));
    return readLambda(node, place, { type: special(Special.InterfaceOr, [made, type]) }, label);
  };
  return { keyword: TRAILING, shape: shapeOf(node), read };
}

/** The hook of that name. `null` has no node, so there the whole argument stands for its value. */
export function argumentOf(node: SyntaxNode): { keyword: string | undefined; value: SyntaxNode } {
  if (!node.has('=')) return { keyword: undefined, value: node.children.at(-1) ?? node };
  // A named argument before a positional one stands in its own position.
  const isPositional = node.parent!.children.some((other) => other.start > node.start && !other.has('='));
  return { keyword: isPositional ? undefined : nameOf(node.children[0] ?? node), value: node.after('=') ?? node };
}

/** The arguments in the parentheses directly in `node`. */
export function readArguments(node: SyntaxNode | undefined, place: Place<Kotlin>): Argument[] {
  return place.readArguments(node?.child('value_arguments')?.children);
}

function memberCallee(receiver: Expr, text: string, { owner, state, scope }: Place<Kotlin>): Expr {
  // The lambdas' receivers ride along as further operands, since their member extensions may apply.
  const callee = makeExpr('member', [receiver, ...state.receivers], text, owner, Space.Call);
  const local = scope.lookup(text);
  return local?.op === 'parameter' ? special(Special.LocalExtensionOr, [local, callee]) : callee;
}

function readTarget(node: SyntaxNode, place: Place<Kotlin>): WrittenCallee {
  const [first, last] = [node.children[0], node.children.at(-1)];
  // The grammar takes `a ?: f<T>()` for a call of `a ?: f`.
  if (last && /^(elvis|infix|additive|prefix|equality|conjunction|disjunction)_expression$/.test(node.type)) {
    if (first !== last) place.read(first);
    return readTarget(last, place);
  }
  if (node.type === 'simple_identifier') {
    const label = nameOf(node);
    const [local, declared] = [place.scope.lookup(label), bareName(label, place, Space.Call)];
    const callee =
      place.types.lookup(label) ?? (local ? special(Special.LocalOrFunction, [local, declared]) : declared);
    return { callee, label, line: node.line };
  }
  const nameNode = node.type === 'navigation_expression' ? last && identifierIn(last) : undefined;
  if (!nameNode) return { callee: place.read(node), label: '', line: node.endLine };
  const [receiver, label] = [place.read(first), nameOf(nameNode)];
  return { callee: memberCallee(receiver, label, place), label, line: nameNode.line, receiver };
}

/** What `object.let(::parse)` gives: a scope function that is passed a function's value in place of a lambda. */
function scopeResultOfReference({ label, receiver }: WrittenCallee, [block, another]: readonly Argument[]): Expr {
  const kind = SCOPE_FUNCTIONS[`${label}/0`];
  if (!kind || !receiver || !block || 'read' in block || another) return UNKNOWN;
  return kind.gives === 'object' ? receiver : special(Special.ResultOf, [block]);
}

function readCall(node: SyntaxNode, place: Place<Kotlin>): Expr {
  const [first, suffix] = node.children;
  if (!first) return UNKNOWN;
  const lambda = suffix?.child('annotated_lambda')?.child('lambda_literal');
  // The grammar takes `f(a) { … }` for two calls.
  const continuesCall = first.type === 'call_expression' && !first.children[1]?.child('annotated_lambda');
  const isSplit = lambda && continuesCall && !suffix?.child('value_arguments');
  const [calleeNode = first, parentheses] = isSplit ? first.children : node.children;
  const target = readTarget(calleeNode, place);
  const { callee, label, line, receiver } = target;
  const lines = { line, endLine: node.endLine };
  const args = readArguments(parentheses, place.withState({ label }));
  const kind = lambda && SCOPE_FUNCTIONS[`${label}/${args.length}`];
  if (!kind) {
    if (lambda) args.push(trailingLambda(lambda, target, place));
    const site = place.call(lines, specialised(callee, readTypeArguments(parentheses, place)), args);
    return orElse(site, scopeResultOfReference(target, args));
  }
  const given = args[0] && 'op' in args[0] ? args[0] : receiver;
  const object = given ?? place.scope.lookup('this') ?? UNKNOWN;
  const ownReceiver = kind.passes === 'this' ? given && special(Special.Receiver, [given]) : undefined;
  const block = readLambda(lambda, place, kind.passes === 'it' ? { it: object } : { receiver: ownReceiver }, label);
  // The project may have a function of its own by that name.
  place.call(lines, callee, [...args, named(TRAILING, block)]);
  return kind.gives === 'object' ? object : block.operands[0]!;
}

/** Records the call that an operator stands for, unless its operand is a literal's type. Gives the result, if known. */
export function callOperator(
  { line }: SyntaxNode,
  place: Place<Kotlin>,
  method: string,
  [receiver, ...args]: readonly [Expr, ...Expr[]],
): Expr {
  const isLiteral = receiver.op === 'builtin' && receiver.operands.length === 0;
  if (isLiteral || receiver === UNKNOWN) return UNKNOWN;
  return place.call({ line, endLine: line }, special(Special.Operator, [memberCallee(receiver, method, place)]), args);
}

export const CALLS: Table<Kotlin> = {
  call_expression: readCall,
  value_argument: (node, place) => (argumentOf(node).value === node ? NULL : place.read(node.children.at(-1))),
  lambda_literal: (node, place, type) => readLambda(node, place, { type }),
  infix_expression({ children: [left, nameNode, right], endLine }, place) {
    const [receiver, argument] = [place.read(left), place.read(right)];
    if (!nameNode) return;
    const callee = memberCallee(receiver, nameOf(nameNode), place);
    const site = place.call({ line: nameNode.line, endLine }, callee, [argument]);
    return nameNode.text === 'to' ? builtin('Pair', [receiver, argument]) : site;
  },
};
