import {
  builtin,
  type Expr,
  instance,
  makeExpr,
  member,
  name,
  named,
  Space,
  specialised,
  TRAILING,
  UNKNOWN,
} from '../../facts/expr.ts';
import { written } from '../../facts/forms.ts';
import { withLibraryForm } from '../jvm/library-forms.ts';
import { mayBeType, NULL, typeKey } from '../jvm/vocabulary.ts';
import { type Argument, callWith } from '../frame/lambdas.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { read, readIdentifier } from './expressions.ts';
import { inputsOf, readLambda } from './lambdas.ts';
import type { Place } from './place.ts';
import { type ScopeFunction, scopeFunctionNamed } from './scope-functions.ts';
import {
  certainReceiver,
  implicit,
  interfaceOr,
  operator,
  orElse,
  resultOf,
  localExtensionOr,
  localOrFunction,
} from './specials.ts';
import { nameOf, readTypeArguments } from './types.ts';

/** A callee as it is written. */
interface Target {
  callee: Expr;
  name: string;
  line: number;
  receiver?: Expr;
}

export function recordCall(
  callee: Expr,
  args: readonly Argument[],
  line: number,
  { facts, owner }: Place,
  endLine = line,
): Expr {
  const site = withLibraryForm(callWith(callee, args));
  facts.call(owner, line, site, endLine);
  return site;
}

function lambdaArgument(node: SyntaxNode, keyword: string | undefined, label: string, place: Place): Argument {
  return { keyword, read: (expectedType) => readLambda(node, inputsOf(expectedType), label, place) };
}

function trailingLambda(node: SyntaxNode, { name: label, receiver }: Target, place: Place): Argument {
  if (label === 'buildString') {
    const inputs = { receiver: builtin('StringBuilder'), parameterAt: () => undefined };
    return named(TRAILING, readLambda(node, inputs, label, place));
  }
  if (!mayBeType(label)) return lambdaArgument(node, TRAILING, label, place);
  const type = instance(receiver ? member(receiver, label, Space.Type) : name(label, place.type, Space.Type));
  return {
    keyword: TRAILING,
    read: (expectedType) => readLambda(node, inputsOf(interfaceOr(type, expectedType)), label, place),
  };
}

/** The arguments in the parentheses directly in `node`. */
export function readArguments(node: SyntaxNode | undefined, place: Place, label = ''): Argument[] {
  const nodes = node?.child('value_arguments')?.children ?? [];
  // A named argument before a positional one stands in its own position.
  const lastPositional = nodes.findLastIndex((argument) => !argument.has('='));
  return nodes.map((argument, position) => {
    const [first] = argument.children;
    const keyword = first && position > lastPositional ? nameOf(first) : undefined;
    // `null` has no node.
    const value = argument.has('=') ? argument.after('=') : argument.children.at(-1);
    if (value?.type === 'lambda_literal') return lambdaArgument(value, keyword, label, place);
    const given = value ? read(value, place) : NULL;
    return keyword === undefined ? given : named(keyword, given);
  });
}

function bareCallee(text: string, place: Place): Expr {
  const { scope, owner, receivers } = place;
  const localClass = scope.lookup(typeKey(text));
  if (localClass) return localClass;
  const declared = implicit(name(text, owner, Space.Call), receivers);
  const local = scope.lookup(text);
  return local ? localOrFunction(local, declared) : declared;
}

function memberCallee(receiver: Expr, text: string, { owner, receivers, scope }: Place): Expr {
  // The lambdas' receivers ride along as further operands, since their member extensions may apply.
  const callee = makeExpr('member', [receiver, ...receivers], text, owner, Space.Call);
  const local = scope.lookup(text);
  return local?.op === 'parameter' ? localExtensionOr(local, callee) : callee;
}

function readTarget(node: SyntaxNode, place: Place): Target {
  if (node.type === 'simple_identifier') {
    const text = nameOf(node);
    return { callee: bareCallee(text, place), name: text, line: node.line };
  }
  const nameNode = node.type === 'navigation_expression' ? node.children[1]?.child('simple_identifier') : undefined;
  if (!nameNode) return { callee: read(node, place), name: '', line: node.endLine };
  const [receiver, text] = [read(node.children[0], place), nameOf(nameNode)];
  return { callee: memberCallee(receiver, text, place), name: text, line: nameNode.line, receiver };
}

function readScopeFunction(
  kind: ScopeFunction,
  target: Target,
  args: readonly Argument[],
  lambda: SyntaxNode,
  place: Place,
): Expr {
  const [first] = args;
  const object = first && 'op' in first ? first : (target.receiver ?? place.scope.lookup('this') ?? UNKNOWN);
  const hasReceiver = kind.passes === 'this' && (first ?? target.receiver) !== undefined;
  const inputs = {
    receiver: hasReceiver ? certainReceiver(object) : undefined,
    parameterAt: () => (kind.passes === 'it' ? object : undefined),
  };
  const block = readLambda(lambda, inputs, target.name, place);
  // The project may have a function of its own by that name.
  recordCall(target.callee, [...args, named(TRAILING, block)], target.line, place, lambda.endLine);
  return kind.gives === 'object' ? object : block.operands[0]!;
}

/** What `object.let(::parse)` gives: a scope function that is passed a function's value in place of a lambda. */
function scopeResultOfReference({ name: text, receiver }: Target, args: readonly Argument[]): Expr {
  const [block] = args;
  const kind = scopeFunctionNamed(text, args.length - 1);
  if (!kind || !receiver || !block || !('op' in block) || args.length > 1) return UNKNOWN;
  return kind.gives === 'object' ? receiver : resultOf(block);
}

/** The grammar takes `a ?: f<T>()` for a call of `a ?: f`. This is the operand that is really called. */
function calledOperand(node: SyntaxNode, place: Place): SyntaxNode {
  const last = node.children.at(-1);
  if (!last || !/^(elvis|infix|additive|prefix|equality|conjunction|disjunction)_expression$/.test(node.type))
    return node;
  read(node.children[0] === last ? undefined : node.children[0], place);
  return calledOperand(last, place);
}

export function readCall(node: SyntaxNode, place: Place): Expr {
  const [first, suffix] = node.children;
  if (!first) return UNKNOWN;
  const lambda = suffix?.child('annotated_lambda')?.child('lambda_literal');
  // The grammar takes `f(a) { … }` for two calls.
  const isSplit =
    lambda &&
    !suffix?.child('value_arguments') &&
    first.type === 'call_expression' &&
    !first.children[1]?.child('annotated_lambda');
  const [calleeNode = first, parentheses] = isSplit ? first.children : node.children;
  const target = readTarget(calledOperand(calleeNode, place), place);
  const args = readArguments(parentheses, place, target.name);
  const scopeFunction = lambda && scopeFunctionNamed(target.name, args.length);
  if (scopeFunction) return readScopeFunction(scopeFunction, target, args, lambda, place);
  if (lambda) args.push(trailingLambda(lambda, target, place));
  const callee = specialised(target.callee, readTypeArguments(parentheses, place));
  const site = recordCall(callee, args, target.line, place, node.endLine);
  return orElse(site, scopeResultOfReference(target, args));
}

/** Records the call that an operator stands for, unless its operand is a literal's type. Returns the result, if known. */
export function recordOperator(
  method: string,
  receiver: Expr,
  args: readonly Expr[],
  line: number,
  place: Place,
): Expr {
  const isLiteral = receiver.op === 'builtin' && receiver.operands.length === 0;
  if (isLiteral || receiver === UNKNOWN) return UNKNOWN;
  return recordCall(operator(memberCallee(receiver, method, place)), args, line, place);
}

export function readInfixCall(node: SyntaxNode, place: Place): Expr {
  const [left, nameNode, right] = node.children;
  const [receiver, argument] = [read(left, place), read(right, place)];
  if (!nameNode) return UNKNOWN;
  const callee = memberCallee(receiver, nameOf(nameNode), place);
  const site = recordCall(callee, [argument], nameNode.line, place, node.endLine);
  return nameNode.text === 'to' ? builtin('Pair', [receiver, argument]) : site;
}

/** `::f`, `object::f` or `Type::class`. `suffix` holds what follows the colons. */
export function readReference(qualifier: Expr | undefined, suffix: SyntaxNode, place: Place): Expr {
  const { facts, owner } = place;
  const nameNode = suffix.child('simple_identifier');
  if (!nameNode) return written(builtin('KClass', [instance(qualifier ?? UNKNOWN)]), qualifier ?? UNKNOWN);
  const text = nameOf(nameNode);
  const target = qualifier ? member(qualifier, text, Space.Call, owner) : name(text, owner, Space.Call);
  facts.dispatch(owner, nameNode.line, target, 'callback');
  return target;
}

export function readCallableReference(node: SyntaxNode, place: Place): Expr {
  const qualifier = node.child('type_identifier');
  return readReference(qualifier && readIdentifier(qualifier, place), node, place);
}
