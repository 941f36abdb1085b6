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
import type { Argument } from '../frame/lambdas.ts';
import { Scope } from '../frame/scope.ts';
import { callWithShapes } from '../frame/target-typing.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import type { Context } from './context.ts';
import { postfixOperand, read, readAccess, tupleLabel } from './expressions.ts';
import { closureParameters } from './functions.ts';
import { isText } from './literals.ts';
import { identifier, readType, userType } from './types.ts';
import { EXPECTED_RESULT, Special } from './vocabulary.ts';

interface WrittenArgument {
  label: string | undefined;
  value: SyntaxNode | undefined;
}

type Lines = Pick<SyntaxNode, 'line' | 'endLine'>;

const TYPE_NAME = /^_*[A-Z]/;

function argumentsIn(suffix: SyntaxNode | undefined): WrittenArgument[] {
  return (suffix?.children ?? []).flatMap((part, i): WrittenArgument[] => {
    if (part.type === 'lambda_literal') {
      return [{ label: part.tokenBefore === ':' ? identifier(suffix!.children[i - 1]) : TRAILING, value: part }];
    }
    return part.childrenOfType('value_argument').map((argument) => {
      const label = argument.child('value_argument_label');
      return { label: label && identifier(label), value: argument.field('value') };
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
  const root = rootOf(node);
  switch (root?.type) {
    case 'lambda_literal':
      return root === node
        ? signature(
            closureParameters(root).map(() => UNKNOWN),
            UNKNOWN,
          )
        : undefined;
    case 'key_path_expression':
      return signature([UNKNOWN], UNKNOWN);
    case 'prefix_expression':
      return root.has('.')
        ? special(Special.ImplicitMember, [named(identifier(root.children[0]), UNKNOWN)])
        : undefined;
    case 'array_literal':
      return shapeOf(root.children[0]) && UNKNOWN;
    default:
      return undefined;
  }
}

/** A key path is read as the function that follows it. */
function readLate(context: Context, node: SyntaxNode | undefined, expectedType: Expr): Expr {
  const value = read(context, node, expectedType);
  return rootOf(node)?.type === 'key_path_expression' ? signature([UNKNOWN], value) : value;
}

function recordCall(
  context: Context,
  callee: Expr,
  written: readonly WrittenArgument[],
  { line, endLine }: Lines,
  isNew: boolean,
): Expr {
  const shapes = written.map(({ value }) => shapeOf(value));
  const args = written.map(({ label, value }, i): Argument => {
    if (shapes[i]) return { keyword: label, read: (type) => readLate(context, value, type) };
    return label === undefined ? read(context, value) : named(label, read(context, value));
  });
  const site = callWithShapes(callee, args, shapes, isNew ? construct : call);
  context.facts.call(context.owner, line, site, endLine);
  return site;
}

/** `Box<Int>(…)`. */
export function readConstruction(context: Context, node: SyntaxNode): Expr {
  const [type, suffix] = node.children;
  const written = type?.type === 'user_type' ? userType(context, type) : undefined;
  const callee = written
    ? specialised(written.target, written.args)
    : special(Special.TypeOf, [readType(context, type)]);
  const site = recordCall(context, callee, argumentsIn(suffix), node, true);
  return written ? site : callee.operands[0]!;
}

/** The grammar may read `Outer.Box<Int>(…)` as two comparisons, which Swift never chains. Undefined for a real one. */
export function readMisparsedConstruction(context: Context, node: SyntaxNode): Expr | undefined {
  const [type, rest] = node.children;
  const [argument, list] = rest?.type === 'comparison_expression' && rest.has('>') ? rest.children : [];
  if (!type || !node.has('<') || list?.type !== 'tuple_expression') return undefined;
  const callee = specialised(read(context, type), [instance(read(context, argument))]);
  const written = list.fields('value').map((value) => ({ label: tupleLabel(list, value), value }));
  return recordCall(context, callee, written, { line: type.endLine, endLine: node.endLine }, true);
}

/** `[Item]()` and `[Key: Value]()`, which the grammar takes for calls of literals. */
function emptyCollection(context: Context, literal: SyntaxNode): Expr {
  const value = read(context, literal);
  return builtin(
    value.text,
    value.operands.map((type) => instance(type)),
  );
}

/** The grammar sometimes reads `f(a) { … }` as a call of the result of `f(a)`. */
function partsOfCall(node: SyntaxNode): { target: SyntaxNode | undefined; written: WrittenArgument[] } {
  const [target, suffix] = node.children;
  const earlier = target?.type === 'call_expression' ? target.children[1] : undefined;
  if (!earlier || suffix?.child('value_arguments') || earlier.child('lambda_literal') || isSubscript(earlier)) {
    return { target, written: argumentsIn(suffix) };
  }
  return { target: target!.children[0], written: [...argumentsIn(earlier), ...argumentsIn(suffix)] };
}

function isSubscript(suffix: SyntaxNode | undefined): boolean {
  return suffix?.child('value_arguments')?.has('[') ?? false;
}

function withExpectedResult(callee: Expr, expectedType: Expr): Expr {
  if (expectedType === UNKNOWN || (callee.op !== 'name' && callee.op !== 'member')) return callee;
  return { ...callee, operands: [...callee.operands, named(EXPECTED_RESULT, expectedType)] };
}

function readCallee(
  context: Context,
  target: SyntaxNode,
  written: readonly WrittenArgument[],
  expectedType: Expr,
): Expr {
  if (target.type === 'lambda_literal') return read(context, target, signature([], expectedType));
  // A closure takes no labels, so a call that has some passes over a local of the same name.
  const skipsLocals = target.type === 'simple_identifier' && written.some(({ label }) => label && label !== TRAILING);
  return readAccess(skipsLocals ? { ...context, locals: new Scope() } : context, target, Space.Call, expectedType);
}

export function readCall(context: Context, node: SyntaxNode, expectedType: Expr): Expr {
  const { target: whole, written } = partsOfCall(node);
  const target = postfixOperand(context, whole);
  if (!target) return UNKNOWN;
  if (isSubscript(node.children[1]) || (target.type === 'simple_identifier' && target.text === 'defer')) {
    const container = read(context, target);
    const keys = written.map(({ value }) => read(context, value));
    if (keys.length === 1 && keys[0]!.form && isText(keys[0]!)) {
      context.facts.notation(context.owner, target.endLine, call(member(container, Protocol.Index), keys));
    }
    return written[0]?.value?.type.includes('range') ? container : index(container);
  }
  if (target.type === 'array_literal' || target.type === 'dictionary_literal') {
    for (const { value } of written) read(context, value);
    return emptyCollection(context, target);
  }
  const callee = readCallee(context, target, written, expectedType);
  const from = (line: number): Lines => ({ line, endLine: node.endLine });
  const [receiver = UNKNOWN] = callee.operands;
  if (callee.op === 'member' && callee.text === 'init' && receiver.op !== 'super' && !target.child('self_expression')) {
    return recordCall(context, special(Special.TypeOf, [instance(receiver)]), written, from(target.endLine), true);
  }
  if (callee.op === 'typeParameter')
    return recordCall(context, member(callee, 'init', Space.Call), written, from(target.line), false);
  const isNew = callee === context.self || (['name', 'member'].includes(callee.op) && TYPE_NAME.test(callee.text));
  const line = target.type === 'lambda_literal' ? target.line : target.endLine;
  // In a chain, the expected type is that of the last call.
  const result = node.parent?.type === 'navigation_expression' ? UNKNOWN : expectedType;
  return recordCall(context, withExpectedResult(callee, result), written, from(line), isNew);
}
