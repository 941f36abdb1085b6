/** The calls that lead somewhere at run time: events, state setters, lazy components and local tables. */
import type { CallExpression, Node, Span } from 'oxc-parser';
import { call, declared, type Expr, member, special, unwrap } from '../../../facts/expr.ts';
import { Special } from '../conventions.ts';
import { dottedName, stringOf } from './nodes.ts';
import { mayHoldFunction, type Walk } from './walk.ts';

const SENDERS = new Set(['emit', '$emit', 'emitAsync', 'trigger', 'fire', 'publish', 'dispatchEvent']);
const RECEIVERS = new Set(['on', '$on', 'once', 'addListener', 'prependListener', 'addEventListener', 'subscribe']);
const LAZY_LOADERS = new Set(['lazy', 'dynamic', 'defineAsyncComponent']);
const CONSTANT_NAME = /^[A-Z]/;

/** A template listens to `item-picked` where a script fires `itemPicked`. */
export function camelCase(text: string): string {
  return text.replaceAll(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
}

/** An event's name. A constant's own name serves as well as its value, since both sides use the constant. */
function topicOf(node: Node | undefined): string | undefined {
  if (node?.type === 'NewExpression') return topicOf(node.arguments[0]);
  const constant = node && dottedName(node);
  return constant && CONSTANT_NAME.test(constant) ? constant : stringOf(node);
}

/** `this.$emit(…)` in a component, or the `emit` that its `setup` is handed. */
function isOwnEmit({ component }: Walk, { callee: node }: CallExpression, { text, operands }: Expr): boolean {
  if (component === 0) return false;
  if (text === 'emit') return operands[0]!.op === 'parameter';
  return text === '$emit' && node.type === 'MemberExpression' && node.object.type === 'ThisExpression';
}

function noteMethodHops(walk: Walk, node: CallExpression, line: number, callee: Expr, args: readonly Expr[]): void {
  const { facts, owner } = walk;
  const { text: method } = callee;
  const object = callee.operands[0]!;
  if (method === 'setState' || method === 'forceUpdate') {
    facts.dispatch(owner, line, special(Special.Render, [object]), 're-render');
  } else if (SENDERS.has(method) || RECEIVERS.has(method)) {
    const topic = topicOf(node.arguments[0]);
    if (topic === undefined) return;
    if (isOwnEmit(walk, node, callee)) facts.send(owner, line, declared(walk.component), camelCase(topic));
    else if (SENDERS.has(method)) facts.send(owner, line, object, topic);
    else if (args[1]) facts.receive(owner, line, object, topic, args[1]);
  }
}

/** `this['on' + kind]` may be any method of the class that begins so. */
export function noteComputedName(walk: Walk, node: Span, object: Expr, { form }: Expr): void {
  const start = form?.op === 'joined' ? form.operands[0]! : undefined;
  if (object.op !== 'self' || start?.op !== 'literal' || start.text.length < 2) return;
  for (const [name, index] of walk.openClass?.members ?? []) {
    const isCandidate = name.startsWith(start.text) && name !== start.text && walk.facts.at(index).kind === 'method';
    if (isCandidate && index !== walk.owner)
      walk.facts.dispatch(walk.owner, walk.lineOf(node), declared(index), 'handler table');
  }
}

export function noteHops(walk: Walk, node: CallExpression, line: number, callee: Expr, args: readonly Expr[]): void {
  const { facts, owner } = walk;
  const source = callee.operands[0]!;
  if (LAZY_LOADERS.has(callee.text) && args[0]?.op === 'lambda') {
    facts.dispatch(owner, line, member(unwrap(call(args[0])), 'default'), 'lazy import');
  } else if (callee.op === 'member') {
    noteMethodHops(walk, node, line, callee, args);
  } else if (callee.op === 'special' && callee.text === Special.Setter) {
    facts.dispatch(owner, line, source, 're-render');
  } else if (callee.op === 'special' && callee.text === Special.Emit) {
    const topic = topicOf(node.arguments[0]);
    if (topic !== undefined) facts.send(owner, line, source, camelCase(topic));
  } else if (callee.op === 'index' || callee.op === 'element') {
    const isLocalTable = source.op === 'record' || source.op === 'tuple';
    if (isLocalTable && mayHoldFunction(source)) facts.dispatch(owner, line, source, 'handler table');
  }
}
