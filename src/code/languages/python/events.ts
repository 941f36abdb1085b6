import { call, element, type Expr } from '../../facts/expr.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { store } from './assignments.ts';
import { argumentOf } from './calls.ts';
import { dottedPath } from './expressions.ts';
import type { Frame } from './frame.ts';
import { stringValue } from './strings.ts';

const LISTENS = new Set(['on', 'once', 'add_listener', 'subscribe']);
const EMITS = new Set(['emit', 'publish']);
const SENDS_SIGNAL = new Set(['send', 'send_robust', 'asend', 'emit']);

/**
 * Emitters name their events with strings. A signal is an event by itself: it is treated
 * as a list of the functions that were connected to it, so nothing follows unless one was.
 */
export function noteEvent(frame: Frame, node: SyntaxNode, site: Expr): void {
  const { facts, author } = frame;
  const [method, first, second] = site.operands;
  const emitter = method!.operands[0]!;
  const { text } = method!;
  const { endLine: line } = node.children[0]!;
  const topic = LISTENS.has(text) || EMITS.has(text) ? stringValue(argumentOf(node, 'event', 0)) : undefined;
  if (topic !== undefined && EMITS.has(text)) facts.send(author, line, emitter, topic);
  else if (topic !== undefined && second) facts.receive(author, line, emitter, topic, second);
  if (text === 'connect' && first) store(frame, line, emitter, first);
  if (SENDS_SIGNAL.has(text) && emitter.op !== 'self') facts.call(author, line, call(element(emitter)));
}

/** `@emitter.on('event')` and `@signal.connect`. */
export function noteListener(frame: Frame, decorator: SyntaxNode, handler: Expr): void {
  const { line } = decorator;
  const callee = decorator.type === 'call' ? decorator.children[0]! : decorator;
  const method = callee.type === 'attribute' ? (callee.children[1]?.text ?? '') : '';
  const topic = stringValue(argumentOf(decorator, 'event', 0));
  if (LISTENS.has(method) && topic !== undefined) {
    frame.facts.receive(frame.author, line, dottedPath(frame, callee.children[0]), topic, handler);
  } else if (method === 'connect') {
    store(frame, line, dottedPath(frame, callee.children[0]), handler);
  }
}
