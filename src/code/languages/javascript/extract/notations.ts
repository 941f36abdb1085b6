/** What is no call, but is shown to the models of frameworks as one. */
import type { Span } from 'oxc-parser';
import { call, type Expr, member, name, named, Protocol } from '../../../facts/expr.ts';
import { literal } from '../../../facts/forms.ts';
import { STRING } from './values.ts';
import type { Walk } from './walk.ts';

const ADDRESS_ATTRIBUTE = /^(?:href|action|formaction|to|src|(?:data-)?hx-.*|data-.*(?:url|href|action|path|src))$/i;

/** The environment and an element's `data-*` attributes are subscripted with a dot. */
export const isStringMap = ({ text }: Expr): boolean => text === 'env' || text === 'dataset';

export function noteNotation(walk: Walk, node: Span, site: Expr): void {
  walk.facts.notation(walk.owner, walk.lineOf(node), site, walk.endLineOf(node));
}

/** `object['key']` */
export function noteSubscript(walk: Walk, node: Span, object: Expr, key: string): Expr {
  const site = call(member(object, Protocol.Index), [literal(STRING, key, walk.lineOf(node))]);
  walk.facts.notation(walk.owner, walk.lineOf(node), site);
  return site;
}

/** An element with its `named` attributes, if one of them holds an address. */
export function noteElement(walk: Walk, node: Span, tag: string, attributes: readonly Expr[]): void {
  // A form without an address is sent to its own page.
  const hasAddress = /^form$/i.test(tag) || attributes.some(({ text }) => ADDRESS_ATTRIBUTE.test(text));
  if (hasAddress) noteNotation(walk, node, call(name(`<${tag}>`, 0), attributes));
}

/** Assigning to `location.href` follows a link. */
export function noteNavigation(walk: Walk, node: Span, slot: Expr, value: Expr): void {
  const place = slot.text === 'href' ? slot.operands[0]! : slot;
  const isLocation = place.op === 'name' || /^(?:window|document)$/.test(place.operands[0]?.text ?? '');
  if (place.text === 'location' && isLocation) noteElement(walk, node, 'a', [named('href', value)]);
}

/** A directive of a file or a function. Like an import, it tells which models concern the file. */
export function noteDirective(walk: Walk, node: Span, directive: string): void {
  if (directive === 'use strict' || !directive.startsWith('use ')) return;
  walk.facts.requires(directive);
  walk.facts.notation(walk.owner, walk.lineOf(node), call(name(`<${directive}>`, 0)));
}
