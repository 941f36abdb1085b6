import {
  builtin,
  call,
  construct,
  type Expr,
  index,
  instance,
  member,
  named,
  Protocol,
  signature,
  Space,
  special,
  specialised,
  TRAILING,
  UNKNOWN,
} from '../../facts/expr.ts';
import { type Argument, shapeOfLambda } from '../frame/lambdas.ts';
import type { Place } from '../frame/place.ts';
import { Scope } from '../frame/scope.ts';
import type { Table } from '../frame/tables.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { EXPECTED_RESULT, Special } from './conventions.ts';
import { closureParameters, isImplicitMember, postfixOperand, readAccess, readAlike } from './expressions.ts';
import { isText } from './literals.ts';
import { identifier, labelBefore, type Swift, userType } from './types.ts';

type WrittenArgument = readonly [label: string | undefined, value: SyntaxNode | undefined];

const TYPE_NAME = /^_*[A-Z]/;

function argumentsIn(suffix: SyntaxNode | undefined): WrittenArgument[] {
  return (suffix?.children ?? []).flatMap((part): WrittenArgument[] => {
    if (part.type === 'lambda_literal') return [[labelBefore(part) ?? TRAILING, part]];
    return part.childrenOfType('value_argument').map((argument) => {
      const label = argument.child('value_argument_label');
      return [label && identifier(label), argument.field('value')];
    });
  });
}

/** What a chain of members and calls starts with. */
function rootOf(node: SyntaxNode | undefined): SyntaxNode | undefined {
  const isChain = node?.type === 'call_expression' || node?.type === 'navigation_expression';
  return isChain ? rootOf(node.children[0]) : node;
}

/** All that is known of an argument that takes its type from the call. Any other has no shape. */
function shapeOf(node: SyntaxNode | undefined): Expr | undefined {
  if (node?.type === 'lambda_literal') return shapeOfLambda(closureParameters(node));
  const root = rootOf(node);
  if (root?.type === 'key_path_expression') return signature([UNKNOWN], UNKNOWN);
  if (root?.type === 'array_literal') return shapeOf(root.children[0]) && UNKNOWN;
  if (!root || !isImplicitMember(root)) return undefined;
  return special(Special.ImplicitMember, [named(identifier(root.children[0]), UNKNOWN)]);
}

function readArguments(written: readonly WrittenArgument[], place: Place<Swift>): Argument[] {
  return written.map(([keyword, value]) => {
    const shape = shapeOf(value);
    if (!shape) return keyword === undefined ? place.read(value) : named(keyword, place.read(value));
    // A key path is read as the function that follows it.
    const isKeyPath = rootOf(value)?.type === 'key_path_expression';
    const read = (type: Expr): Expr =>
      isKeyPath ? signature([UNKNOWN], place.read(value, type)) : place.read(value, type);
    return { keyword, shape, read };
  });
}

/** `Box<Int>(…)`. */
function readConstruction(node: SyntaxNode, place: Place<Swift>): Expr {
  const [type, suffix] = node.children;
  const user = type?.type === 'user_type' ? userType(type, place) : undefined;
  const callee = user ? specialised(user.target, user.args) : special(Special.TypeOf, [place.readType(type)]);
  const site = place.call(node, callee, readArguments(argumentsIn(suffix), place), construct);
  return user ? site : callee.operands[0]!;
}

/** The grammar may read `Outer.Box<Int>(…)` as two comparisons, which Swift never chains. */
function readComparison(node: SyntaxNode, place: Place<Swift>): Expr {
  const [type, rest] = node.children;
  const [argument, list] = rest?.type === 'comparison_expression' && rest.has('>') ? rest.children : [];
  if (!type || !node.has('<') || list?.type !== 'tuple_expression') {
    readAlike(node.children, place, UNKNOWN);
    return builtin('Bool');
  }
  const callee = specialised(place.read(type), [instance(place.read(argument))]);
  const written = list.fields('value').map((value) => [labelBefore(value), value] as const);
  return place.call({ line: type.endLine, endLine: node.endLine }, callee, readArguments(written, place), construct);
}

const isSubscript = (suffix: SyntaxNode | undefined): boolean => suffix?.child('value_arguments')?.has('[') ?? false;

/** The grammar sometimes reads `f(a) { … }` as a call of the result of `f(a)`. */
function partsOfCall(node: SyntaxNode): [target: SyntaxNode | undefined, written: WrittenArgument[]] {
  const [target, suffix] = node.children;
  const [inner, earlier] = target?.type === 'call_expression' ? target.children : [];
  const isWhole =
    !earlier || suffix?.child('value_arguments') || earlier.child('lambda_literal') || isSubscript(earlier);
  return isWhole ? [target, argumentsIn(suffix)] : [inner, [...argumentsIn(earlier), ...argumentsIn(suffix)]];
}

/** A subscript, `defer { … }` and `[Item]()`, all of which the grammar takes for calls. */
function readFalseCall(
  target: SyntaxNode,
  place: Place<Swift>,
  written: readonly WrittenArgument[],
  hasBrackets: boolean,
): Expr {
  const [container, keys] = [place.read(target), written.map(([, value]) => place.read(value))];
  const itemTypes = container.operands.map((type) => instance(type));
  if (!hasBrackets) return builtin(container.text, itemTypes);
  if (keys.length === 1 && keys[0]!.form && isText(keys[0]!)) {
    place.notation({ line: target.endLine }, member(container, Protocol.Index), keys);
  }
  return written[0]?.[1]?.type.includes('range') ? container : index(container);
}

function withExpectedResult(callee: Expr, expectedType: Expr): Expr {
  if (expectedType === UNKNOWN || (callee.op !== 'name' && callee.op !== 'member')) return callee;
  return { ...callee, operands: [...callee.operands, named(EXPECTED_RESULT, expectedType)] };
}

function readCall(node: SyntaxNode, place: Place<Swift>, expectedType: Expr): Expr | void {
  const [whole, written] = partsOfCall(node);
  const target = postfixOperand(whole, place);
  if (!target) return;
  const [isName, isClosure] = [target.type === 'simple_identifier', target.type === 'lambda_literal'];
  const hasBrackets = isSubscript(node.children[1]) || (isName && target.text === 'defer');
  if (hasBrackets || target.type === 'array_literal' || target.type === 'dictionary_literal') {
    return readFalseCall(target, place, written, hasBrackets);
  }
  // A closure takes no labels, so a call that has some passes over a local of the same name.
  const skipsLocals = isName && written.some(([label]) => label && label !== TRAILING);
  const callee = isClosure
    ? place.read(target, signature([], expectedType))
    : readAccess(target, skipsLocals ? place.with({ scope: new Scope() }) : place, expectedType, Space.Call);
  const lines = { line: isClosure ? target.line : target.endLine, endLine: node.endLine };
  const [args, [receiver = UNKNOWN]] = [readArguments(written, place), callee.operands];
  if (callee.op === 'member' && callee.text === 'init' && receiver.op !== 'super' && !target.child('self_expression')) {
    return place.call(lines, special(Special.TypeOf, [instance(receiver)]), args, construct);
  }
  if (callee.op === 'typeParameter') return place.call(lines, member(callee, 'init', Space.Call), args);
  const isNew = callee === place.self || (['name', 'member'].includes(callee.op) && TYPE_NAME.test(callee.text));
  // In a chain, the expected type is that of the last call.
  const result = node.parent?.type === 'navigation_expression' ? UNKNOWN : expectedType;
  return place.call(lines, withExpectedResult(callee, result), args, isNew ? construct : call);
}

export const CALLS: Table<Swift> = {
  call_expression: readCall,
  constructor_expression: readConstruction,
  'equality_expression|comparison_expression': readComparison,
};
