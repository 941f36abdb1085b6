/** Functions that are reached without being called by name: through a wrapper, an event, a computed name or a path. */
import { Flag } from '../../facts/declaration.ts';
import {
  call,
  declared,
  element,
  type Expr,
  index,
  member,
  moduleAt,
  named,
  special,
  UNKNOWN,
} from '../../facts/expr.ts';
import { mayHoldFunction } from '../frame/function-values.ts';
import { COMPUTED_NAMES, PythonFlag, receiverOf, Special } from './conventions.ts';
import type { Frame } from './frame.ts';
import { dottedPath } from './names.ts';
import { stringValue } from './strings.ts';
import { argumentOf, type Node } from './syntax/node.ts';

const MAX_NESTING = 6;
/** `site.com` and `user.name` are too common to count, so two parts need a colon or a name that looks like code. */
const DOTTED_PATH = /^[a-z_]\w*(?:(?:\.[a-z_]\w*){2,}|(?:\.\w+)*:[a-z_][\w.]*|\.[a-z]*_\w+)$/i;
const CLASS_PATH = /^[a-z_]\w*\.[A-Z]\w+$/;
const LISTENS = new Set(['on', 'once', 'add_listener', 'subscribe']);
const EMITS = new Set(['emit', 'publish']);
const SENDS_SIGNAL = new Set(['send', 'send_robust', 'asend', 'emit']);

/** Whether a value comes from a call that was given something with a name, which may be a function. */
function mayWrapFunction(value: Expr, isArgument = false, nesting = 0): boolean {
  const { op, operands } = value;
  if (op === 'name' || op === 'declared' || op === 'member') return isArgument;
  if (nesting > MAX_NESTING) return false;
  if (op === 'call') return operands.some((given, at) => at > 0 && mayWrapFunction(given, true, nesting + 1));
  const isHolder = op === 'union' || op === 'named' || op === 'builtin' || op === 'tuple' || op === 'unwrap';
  return isHolder && operands.some((part) => mayWrapFunction(part, isArgument, nesting + 1));
}

export function store({ facts, author }: Frame, line: number, slot: Expr, value: Expr): void {
  if (mayHoldFunction(value)) facts.store(author, line, slot, value);
  // A call of a made variable ends at it, and the variable leads on by itself.
  const isMade = slot.op === 'declared' && (facts.at(slot.at).flags & PythonFlag.Made) !== 0;
  if (!isMade && mayWrapFunction(value)) facts.store(author, line, slot, special(Special.Functions, [value]));
}

function comesFromCall({ op, operands }: Expr): boolean {
  return op === 'call' || ((op === 'union' || op === 'index' || op === 'unwrap') && operands.some(comesFromCall));
}

/** A table that is written in the function itself has no variable through which its entries could be followed. */
function localTableOf({ op, operands }: Expr): Expr | undefined {
  if (operands.length === 0) return undefined;
  const first = operands[0];
  const isLookup = op === 'call' && first!.op === 'member' && first!.text === 'get';
  const table = isLookup ? first!.operands[0] : op === 'index' || op === 'element' ? first : undefined;
  return table?.op === 'builtin' || table?.op === 'tuple' ? table : undefined;
}

/** Calling what a call gave reaches the functions that it wraps, and those that were kept where it came from. */
export function noteIndirectCall({ facts, author }: Frame, callee: Expr, line: number): void {
  const table = localTableOf(callee);
  if (table) return facts.dispatch(author, line, table, 'handler table');
  if (!comesFromCall(callee)) return;
  facts.dispatch(author, line, special(Special.Wrapped, [callee]), 'callback');
  facts.call(author, line, call(special(Special.Sources, [callee])));
}

/**
 * Emitters name their events with strings. A signal is an event by itself: it is treated
 * as a list of the functions that were connected to it, so nothing follows unless one was.
 */
export function noteEvent(frame: Frame, node: Node, { operands: [method, first, second] }: Expr): void {
  const { facts, author } = frame;
  const [text, emitter, line] = [method!.text, method!.operands[0]!, node.children[0]!.endLine];
  const topic = LISTENS.has(text) || EMITS.has(text) ? stringValue(argumentOf(node, 'event', 0)) : undefined;
  if (topic !== undefined && EMITS.has(text)) facts.send(author, line, emitter, topic);
  else if (topic !== undefined && second) facts.receive(author, line, emitter, topic, second);
  if (text === 'connect' && first) store(frame, line, emitter, first);
  if (SENDS_SIGNAL.has(text) && emitter.op !== 'self') facts.call(author, line, call(element(emitter)));
}

/** `@emitter.on('event')` and `@signal.connect`. */
export function noteListener(frame: Frame, decorator: Node, handler: Expr): void {
  const callee = decorator.type === 'call' ? decorator.children[0]! : decorator;
  if (callee.type !== 'attribute') return;
  const [emitter, method] = [dottedPath(frame, callee.children[0]!), callee.children[1]!.text];
  const topic = LISTENS.has(method) ? stringValue(argumentOf(decorator, 'event', 0)) : undefined;
  if (topic !== undefined) frame.facts.receive(frame.author, decorator.line, emitter, topic, handler);
  else if (method === 'connect') store(frame, decorator.line, emitter, handler);
}

/** `visit_*` for `'visit_' + kind`, however it is put together. */
function patternOf({ form }: Expr): string | undefined {
  if (form?.op !== 'joined') return undefined;
  const [start, end] = [form.operands[0]!, form.operands.at(-1)!].map(({ op, text }) => (op === 'literal' ? text : ''));
  const pattern = `${start}*${end}`;
  return /^\w*\*\w*$/.test(pattern) && /[a-z]{2}/i.test(pattern) ? pattern : undefined;
}

/** The attributes of `object` that a computed name may choose. On `self`, a subclass may bring more of them. */
export function readComputedName(frame: Frame, object: Expr, name: Expr, line: number): Expr {
  const { facts, author } = frame;
  const pattern = patternOf(name);
  if (pattern === undefined) return UNKNOWN;
  const chosen = special(Special.Computed, [named(pattern, object)]);
  facts.dispatch(author, line, chosen, 'handler table');
  const parent = receiverOf(object);
  if (parent !== undefined) {
    const slot = { name: COMPUTED_NAMES, kind: 'field', signature: pattern, flags: Flag.Hidden } as const;
    const table = facts.declare({ ...slot, parent, startLine: line, endLine: line });
    facts.call(author, line, call(index(declared(table))));
  }
  return chosen;
}

/** Offers a method to the bases of its class, which may look for it by a computed name. */
export function offerToBases(frame: Frame, method: number): void {
  const { name, line } = frame.facts.at(method);
  if (frame.facts.at(frame.owner).bases.length === 0 || name.startsWith('__')) return;
  const tables = special(Special.ComputedByBases, [named(name, UNKNOWN)], frame.owner);
  frame.facts.store(method, line, tables, declared(method));
}

/** A string such as `shop.billing.charge` or `shop.main:app` mentions what it names. */
export function noteDottedPath(frame: Frame, text: string | undefined, line: number): void {
  if (text === undefined || !(DOTTED_PATH.test(text) || CLASS_PATH.test(text))) return;
  const [top, ...rest] = text.split(/[.:]/);
  const target = rest.reduce((object, attribute) => member(object, attribute), moduleAt(top!));
  frame.facts.use(frame.author, line, target);
}
