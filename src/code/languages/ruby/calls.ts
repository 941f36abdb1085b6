import {
  call,
  type Expr,
  index,
  member,
  name,
  Space,
  parameter,
  Protocol,
  signature,
  special,
  superOf,
  UNKNOWN,
} from '../../facts/expr.ts';
import { type Argument, callWith } from '../frame/lambdas.ts';
import { printed } from '../frame/printf.ts';
import { Scope } from '../frame/scope.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { blockArgument, readBlock } from './blocks.ts';
import { type Context, methodOf, NO_BLOCK, objectOf, ownMethod, sideOf, STRING } from './context.ts';
import { readExpression } from './expressions.ts';
import { literalName, readEntries } from './literals.ts';
import { noteRequire, noteTopInclude, readMacro } from './macros.ts';
import { Special } from './markers.ts';
import { isText } from './strings.ts';
import { anonymousContext, constantAt, isConstant, makerOf, readMaker } from './types.ts';

const RETURNS_RECEIVER = new Set(['dup', 'clone', 'freeze', 'tap', 'itself']);
/** These leave a text as it is, as far as a key or a query goes. */
const KEEPS_TEXT = new Set(['to_s', 'to_sym', 'strip', 'chomp', 'squish', 'strip_heredoc']);
const YIELDS_RECEIVER = new Set(['tap', 'then', 'yield_self']);
const SENDS = new Set(['send', '__send__', 'public_send', 'try']);
const MAX_MACROS = 300;
const EXAMPLE_VALUES = new Set(['let', 'let!', 'subject']);

/** Keyword arguments make one hash, as they do for a method without keywords. */
function readArguments(context: Context, nodes: readonly SyntaxNode[]): Expr[] {
  const isEntry = ({ type }: SyntaxNode): boolean => type === 'pair' || type === 'hash_splat_argument';
  const args = nodes.flatMap((node) =>
    isEntry(node) || node.type === 'block_argument' || node.type === 'heredoc_body'
      ? []
      : readExpression(context, node),
  );
  return nodes.some(isEntry) ? [...args, readEntries(context, nodes.filter(isEntry))] : args;
}

export function recordCall(
  context: Context,
  line: number,
  callee: Expr,
  args: readonly Argument[],
  endLine = line,
): Expr {
  const site = callWith(callee, args);
  context.facts.call(context.author, line, site, endLine);
  return site;
}

export function superMethod({ method, type }: Context): Expr {
  if (!method || type === 0) return UNKNOWN;
  return methodOf(method.isSingleton ? special(Special.Above, [sideOf(type, true)]) : superOf(type), method.name);
}

export function readYield(context: Context, node: SyntaxNode): Expr {
  const args = readArguments(context, node.children[0]?.children ?? []);
  if (!context.method) return UNKNOWN;
  context.method.yields.push(args);
  recordCall(context, node.line, parameter(context.method.index, 0), []);
  return UNKNOWN;
}

/** `object[key]` calls a method where the object is the project's, and is a lookup otherwise. */
export function readElement(context: Context, node: SyntaxNode): Expr {
  const object = readExpression(context, node.children[0]);
  const keys = readArguments(context, node.children.slice(1));
  const [key] = keys;
  if (key?.form?.op === 'literal' && (key.text === STRING.text || isConstant(node.children[0]))) {
    context.facts.notation(context.author, node.line, call(member(object, Protocol.Index), [key]));
  }
  if (object === UNKNOWN) return UNKNOWN;
  return object.op === 'builtin' || object.op === 'parameter'
    ? index(object)
    : recordCall(context, node.line, methodOf(object, '[]'), [...keys, NO_BLOCK]);
}

/** `value.call` may run a proc, whose callers are followed through the variable that holds it. */
function noteProcCall(context: Context, line: number, receiver: Expr, args: Expr[]): void {
  const [callee] = receiver.operands;
  const isLookup = receiver.op === 'call' && callee!.op === 'member' && ['[]', 'fetch'].includes(callee!.text);
  const table = isLookup ? callee!.operands[0]! : undefined;
  // A constant is followed by its name.
  const unwrapped = (value: Expr): Expr =>
    value.op === 'special' && value.text === Special.Object ? value.operands[0]! : value;
  const isHeld = ['parameter', 'parameterOf', 'member', 'index'].includes(receiver.op);
  if (table || isHeld) recordCall(context, line, table ? index(unwrapped(table)) : receiver, []);
  if (receiver.op === 'parameter' && receiver.position === 0 && receiver.at === context.method?.index) {
    context.method.yields.push(args);
  }
}

/** RSpec's `describe Type` and `let(:name)` define what the examples below them use. */
function exampleContext(context: Context, method: string, subject: SyntaxNode | undefined): Context {
  if (method !== 'describe' || context.type !== 0 || !isConstant(subject)) return context;
  const scope = new Scope(context.scope);
  scope.bind('described_class', objectOf(constantAt(context, subject)));
  return { ...context, scope };
}

/** The calls that are values of the language rather than calls of the project. Undefined for any other. */
function readSpecialForm(
  context: Context,
  node: SyntaxNode,
  method: string,
  args: readonly SyntaxNode[],
): Expr | undefined {
  const [receiver, block] = [node.field('receiver'), node.field('block')];
  if (receiver && makerOf(node)) return readMaker(context, anonymousContext(context, node), node);
  const makesProc = receiver ? method === 'new' && receiver.text === 'Proc' : method === 'lambda' || method === 'proc';
  if (makesProc && block) return readBlock(context, block, UNKNOWN);
  if (receiver) return undefined;
  noteRequire(context, method, args);
  if (method === 'include' && context.author === 0 && !context.isInBlock) {
    noteTopInclude(context, args);
    return UNKNOWN;
  }
  if (context.type === 0 && block && EXAMPLE_VALUES.has(method)) {
    context.scope.bind(literalName(args[0]) ?? method, readBlock(context, block, UNKNOWN).operands[0]!);
    return UNKNOWN;
  }
  const isInBody = context.type !== 0 && !context.method;
  return isInBody && readMacro(context, method, node, args) ? UNKNOWN : undefined;
}

/**
 * A call in a class's body does what an annotation does elsewhere, so other files can see it. Of those in a block, which
 * may be a test's, that holds only if they name something by a symbol or stand in a module.
 */
function noteMacro(context: Context, method: string, first: SyntaxNode | undefined, args: readonly Expr[]): void {
  if (context.type === 0 || context.method) return;
  const type = context.facts.at(context.type);
  if (context.isInBlock && type.kind === 'class' && first?.type !== 'simple_symbol') return;
  if (type.annotations.length < MAX_MACROS)
    type.annotations = [...type.annotations, call(name(method, 0, Space.Call), args)];
}

export function readCall(context: Context, node: SyntaxNode): Expr {
  const [receiverNode, methodNode] = [node.field('receiver'), node.field('method')];
  const written = methodNode?.text ?? 'call';
  const allArguments = node.field('arguments')?.children ?? [];
  const form = readSpecialForm(context, node, written, allArguments);
  if (form) return form;

  const receiver = receiverNode && readExpression(context, receiverNode);
  if (receiver && written === 'class') return special(Special.ClassOf, [receiver]);
  const named = SENDS.has(written) || written === 'method' ? literalName(allArguments[0]) : undefined;
  const method = named ?? written;
  const ordinary = receiver ? methodOf(receiver, method) : ownMethod(context, method);
  const callee = methodNode?.type === 'super' ? superMethod(context) : ordinary;
  const { line } = methodNode ?? node;
  if (written === 'method' && named !== undefined) {
    context.facts.use(context.author, line, callee);
    return callee;
  }

  const args = readArguments(context, named === undefined ? allArguments : allArguments.slice(1));
  const blockNode = node.field('block') ?? allArguments.find(({ type }) => type === 'block_argument');
  const yielded = receiver && YIELDS_RECEIVER.has(method) ? signature([receiver], UNKNOWN) : undefined;
  const items = method === 'each' && receiver?.form?.op === 'tuple' ? receiver.form.operands.filter(isText) : undefined;
  const block = blockArgument(exampleContext(context, method, allArguments[0]), blockNode, yielded, items);
  const site = recordCall(context, line, callee, [...args, block], node.endLine);
  if (!receiver) noteMacro(context, method, allArguments[0], args);
  if (receiver && method === 'call') noteProcCall(context, line, receiver, args);
  if (!receiver)
    return (method === 'format' || method === 'sprintf' ? printed(STRING, args[0], args.slice(1)) : undefined) ?? site;
  return RETURNS_RECEIVER.has(method) || (KEEPS_TEXT.has(method) && isText(receiver)) ? receiver : site;
}
