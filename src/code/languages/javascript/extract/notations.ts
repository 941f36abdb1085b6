/** What is no call, but is shown to the models of frameworks as one. */
import type { Span } from 'oxc-parser';
import { call, type Expr, member, name, Protocol } from '../../../facts/expr.ts';
import { literal } from '../../../facts/forms.ts';
import { STRING } from './primitives.ts';
import type { Walk } from './walk.ts';

const ADDRESS_ATTRIBUTE = /^(?:href|action|formaction|to|src|(?:data-)?hx-.*|data-.*(?:url|href|action|path|src))$/i;

/** `object['key']`, and `env.KEY`, which is how scripts subscript the environment. */
export function noteSubscript(walk: Walk, node: Span, object: Expr, key: string): void {
  const line = walk.lineOf(node);
  walk.facts.notation(walk.owner, line, call(member(object, Protocol.Index), [literal(STRING, key, line)]));
}

/** An element with its `named` attributes, if one of them holds an address. */
export function noteElement(walk: Walk, node: Span, tag: string, attributes: readonly Expr[]): void {
  if (!attributes.some(({ text }) => ADDRESS_ATTRIBUTE.test(text))) return;
  walk.facts.notation(walk.owner, walk.lineOf(node), call(name(`<${tag}>`, 0), attributes), walk.endLineOf(node));
}

/** A directive of a file or a function. Like an import, it tells which models concern the file. */
export function noteDirective(walk: Walk, node: Span, directive: string): void {
  if (directive === 'use strict' || !directive.startsWith('use ')) return;
  walk.facts.requires(directive);
  walk.facts.notation(walk.owner, walk.lineOf(node), call(name(`<${directive}>`, 0)));
}
