import { listOfLength } from '../../../base/collections.ts';
import {
  builtin,
  call,
  computation,
  declared,
  type Expr,
  member,
  named,
  parameterOf,
  special,
  superOf,
  tuple,
  union,
  UNKNOWN,
} from '../../facts/expr.ts';
import { joined, written } from '../../facts/forms.ts';
import { mayHoldFunction } from '../frame/function-values.ts';
import { type Argument, callWith, lambdaWith } from '../frame/lambdas.ts';
import { readAnnotation } from './annotations.ts';
import { receiverOf, Special } from './conventions.ts';
import type { Frame } from './frame.ts';
import { noteEvent, noteIndirectCall, noteListener, readComputedName } from './indirect-calls.ts';
import { bindTargets } from './literals.ts';
import { readExportList } from './members.ts';
import { dottedPath, standardNameOf, valueOfName } from './names.ts';
import { textOf, withFormattedText } from './strings.ts';
import { lastNameOf, type Node } from './syntax/node.ts';

/** These decorators only add to a property. */
export const ACCESSORS: ReadonlySet<string> = new Set(['setter', 'getter', 'deleter']);

/** The built-ins know no keywords, so their `key` is passed by position. */
const TAKES_KEY = new Set(['sorted', 'min', 'max', 'sort']);

export function readLambda(frame: Frame, { children: [body, ...parameters] }: Node, expectedType = UNKNOWN): Expr {
  const scope = frame.innerScope();
  const types = parameters.map(({ children: [name, fallback] }, position) => {
    const passed = expectedType === UNKNOWN ? UNKNOWN : parameterOf(expectedType, position);
    bindTargets(scope, name!, fallback ? frame.read(fallback) : passed);
    return UNKNOWN;
  });
  frame.lambdaDepth++;
  const value = lambdaWith(frame.facts, types, () => frame.within(scope, () => frame.read(body)));
  frame.lambdaDepth--;
  return value;
}

const isLambda = ({ type, children }: Node): boolean => (type === 'keyword' ? children[1]!.type : type) === 'lambda';

function readPlainArgument(frame: Frame, node: Node): Expr {
  if (node.type === 'keyword') return named(node.children[0]!.text, frame.read(node.children[1]));
  const value = frame.read(node);
  return frame.formula?.passed(node, value) ?? value;
}

function readArgument(frame: Frame, node: Node, calleeName: string): Argument {
  if (!isLambda(node)) return readPlainArgument(frame, node);
  const keyword = node.type === 'keyword' ? node.children[0]!.text : undefined;
  const value = keyword === undefined ? node : node.children[1]!;
  return {
    keyword: keyword === 'key' && TAKES_KEY.has(calleeName) ? undefined : keyword,
    read: (expectedType) => readLambda(frame, value, expectedType),
  };
}

function readSiteWithLambdas(frame: Frame, callee: Expr, args: readonly Node[], name: string): Expr {
  return callWith(
    callee,
    args.map((argument) => readArgument(frame, argument, name)),
  );
}

/** Few calls are given a lambda, and the rest need no closure. */
function readSite(frame: Frame, callee: Expr, args: readonly Node[], name: string): Expr {
  if (args.some(isLambda)) return readSiteWithLambdas(frame, callee, args, name);
  const values = listOfLength<Expr>(args.length);
  for (let i = 0; i < args.length; i++) values[i] = readPlainArgument(frame, args[i]!);
  return frame.formula && args.length > 0 ? computation(callee, values) : call(callee, values);
}

function readSuper(frame: Frame, [first]: readonly Node[]): Expr {
  const start = first && valueOfName(frame, first.text);
  const owner = start?.op === 'name' ? frame.module.members.get(start.text)?.at(-1) : undefined;
  const type = frame.file.classes.get(owner ?? -1) ?? frame.enclosingClass;
  return type ? superOf(type.owner) : UNKNOWN;
}

function readCast(frame: Frame, [type, operand]: readonly Node[]): Expr {
  const value = frame.read(operand);
  return written(readAnnotation(frame, type), value);
}

function readGetattr(frame: Frame, args: readonly Node[], line: number): Expr {
  const { facts, author } = frame;
  const [object = UNKNOWN, key = UNKNOWN, fallback = UNKNOWN] = frame.readAll(args);
  if (object.op === 'unknown') return UNKNOWN;
  const attribute = textOf(key);
  if (attribute !== undefined) {
    facts.use(author, line, member(object, attribute));
    return union([member(object, attribute), fallback]);
  }
  const chosen = readComputedName(frame, object, key, line);
  if (mayHoldFunction(fallback)) facts.dispatch(author, line, special(Special.Functions, [fallback]), 'handler table');
  return chosen;
}

/** The calls that are part of the language rather than of a library. */
const SPECIAL_FORMS = new Map<string, (frame: Frame, args: readonly Node[], line: number) => Expr | undefined>([
  ['super', readSuper],
  ['cast', readCast],
  ['getattr', readGetattr],
  ['type', (frame, args) => (args.length === 1 ? special(Special.ClassOf, frame.readAll(args)) : undefined)],
]);

/** `items.append(item)` adds to a local list, and tells what one that began empty holds. */
function noteAddition(frame: Frame, local: string, { operands: [method, item] }: Expr): void {
  const collection = method!.operands[0]!;
  if (!item || frame.kind !== 'function' || collection.op !== 'builtin') return;
  const added = method!.text === 'extend' ? item : tuple([item]);
  if (collection.operands[0]?.op === 'unknown' && added !== item) {
    frame.bind(local, joined(builtin(collection.text, [item]), [collection, added]));
  } else if (collection.form) frame.scope.bind(local, joined(collection, [collection, added]));
}

function noteMethodCall(frame: Frame, node: Node, method: string, site: Expr): void {
  const { type, text } = node.children[0]!.children[0]!;
  if (type === 'name' && (method === 'append' || method === 'add' || method === 'extend'))
    noteAddition(frame, text, site);
  if (text === '__all__' && method !== 'remove')
    for (const names of node.children.slice(1)) readExportList(frame, names);
  noteEvent(frame, node, site);
}

/** An expression, without recording a use of the name that it ends in. */
export function readCallee(frame: Frame, node: Node): Expr {
  if (node.type !== 'attribute') return node.type === 'name' ? valueOfName(frame, node.text) : frame.read(node);
  const [object, attribute] = [frame.read(node.children[0]), node.children[1]!.text];
  return attribute === '__class__' ? special(Special.ClassOf, [object]) : member(object, attribute);
}

export function readCall(frame: Frame, node: Node): Expr {
  const [calleeNode, args] = [node.children[0]!, node.children.slice(1)];
  const isMethod = calleeNode.type === 'attribute';
  const name = isMethod || calleeNode.type === 'name' ? lastNameOf(calleeNode) : '';
  const readForm = SPECIAL_FORMS.get(name);
  const form = readForm && standardNameOf(frame, calleeNode) === name && readForm(frame, args, calleeNode.line);
  if (form) return form;

  const callee = readCallee(frame, calleeNode);
  const site = withFormattedText(readSite(frame, callee, args, name));
  noteIndirectCall(frame, callee, calleeNode.endLine);
  frame.facts.call(frame.author, calleeNode.endLine, site, node.endLine);
  if (isMethod && callee.op === 'member') noteMethodCall(frame, node, name, site);
  // `cls(…)` makes an instance of whichever subclass the method was called on.
  const isOwnClass = callee.op === 'special' && receiverOf(callee) !== undefined;
  // `User(admin=True)` mentions the field `admin`.
  for (const { type, line, children } of args) {
    if (type === 'keyword' && (isOwnClass || /^_*[A-Z]/.test(name)))
      frame.facts.use(frame.author, line, special(Special.Field, [named(children[0]!.text, callee)]));
  }
  return isOwnClass ? written(callee.operands[0]!, site) : site;
}

/**
 * A decorator is called with the definition, which is how a registry comes to hold it. The name keeps standing for the
 * definition, since that is what runs in the end.
 */
export function readDecorators(frame: Frame, { decorators }: Node): void {
  const { facts, author } = frame;
  for (const decorator of decorators) {
    if (ACCESSORS.has(lastNameOf(decorator))) continue;
    const isStandard = standardNameOf(frame, decorator) !== '';
    const callee = isStandard ? dottedPath(frame, decorator) : readCallee(frame, decorator);
    const site = decorator.type === 'call' && callee.op === 'call' ? callee : call(callee);
    facts.annotate(author, decorator.line, site, decorator);
    if (isStandard) continue;
    facts.call(author, decorator.line, call(callee, [declared(author)]));
    noteListener(frame, decorator, declared(author));
  }
}
