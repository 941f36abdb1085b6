import { declared, element, type Expr, named, special, UNKNOWN } from '../../facts/expr.ts';
import { pascalCase } from '../javascript/components/component-file.ts';
import {
  type Attribute,
  attributeNamed,
  type Fragment,
  type Markup,
  type OpeningTag,
} from '../javascript/components/markup.ts';
import {
  attributeValue,
  bindPatterns,
  deferredValue,
  enterBlock,
  expressionValue,
  noteListener,
  sliceOf,
  tagValue,
} from '../javascript/components/template-code.ts';
import { camelCase, Special } from '../javascript/conventions.ts';
import { noteRendering } from '../javascript/extract/jsx.ts';
import { noteElement } from '../javascript/extract/notations.ts';
import type { Scope, Walk } from '../javascript/extract/walk.ts';

const COMPONENT_TAG = /^[A-Z]|[-.]/;
const LISTENER = /^(?:@|v-on:)([^.]+)/;
const PROP = /^(?::|v-bind:)([^.]+)/;
const SLOT = /^(#|v-slot|slot-scope$)/;
const DIRECTIVE = /^([:@#]|v-|slot-scope$)/;
const LOOP = /^(\s*\(?)([^]*?)\)?\s+(?:in|of)\s/;
/** A listener is a function's name, a function, or else statements. */
const IS_FUNCTION = /^\s*([\w$.]+\s*$|(async\s*)?(function\b|(\([^)]*\)|[\w$]+)\s*=>))/;

function componentOf(walk: Walk, { name }: OpeningTag, registered: ReadonlyMap<string, Expr>): Expr {
  if (!COMPONENT_TAG.test(name)) return UNKNOWN;
  if (name.includes('.')) return tagValue(walk, name);
  const pascal = pascalCase(name);
  const local = [pascal, camelCase(name)].find((candidate) => !walk.isGlobal(candidate));
  if (local !== undefined) return tagValue(walk, local);
  if (pascal === walk.facts.at(walk.component).name && !registered.has(pascal)) return declared(walk.component);
  return registered.get(pascal) ?? special(Special.Registered, [named(pascal, UNKNOWN)]);
}

function bindLoop(walk: Walk, code: Fragment): void {
  const [head, opening = '', patterns = ''] = LOOP.exec(code.text) ?? [];
  if (head === undefined) return;
  const items = expressionValue(walk, sliceOf(code, head.length));
  bindPatterns(walk, sliceOf(code, opening.length, opening.length + patterns.length), element(items));
}

/** Returns the prop that the attribute sets, if it sets one. */
function walkAttribute(walk: Walk, attribute: Attribute, component: Expr): Expr | undefined {
  const { name, start, value } = attribute;
  if (!DIRECTIVE.test(name)) return named(camelCase(name), attributeValue(walk, attribute));
  const [event, prop] = [LISTENER.exec(name)?.[1], PROP.exec(name)?.[1]];
  if (prop !== undefined) {
    const key = camelCase(prop);
    return named(key, value ? expressionValue(walk, value) : tagValue(walk, key));
  }
  if (!value) return undefined;
  if (event !== undefined) {
    const handler = IS_FUNCTION.test(value.text) ? expressionValue(walk, value) : deferredValue(walk, value);
    noteListener(walk, start, component, event, handler);
  } else if (name.startsWith('v-') && name !== 'v-for' && !SLOT.test(name)) expressionValue(walk, value);
  return undefined;
}

function walkTag(walk: Walk, tag: OpeningTag, registered: ReadonlyMap<string, Expr>): void {
  const loop = attributeNamed(tag, 'v-for')?.value;
  if (loop) bindLoop(walk, loop);
  const component = componentOf(walk, tag, registered);
  const props = tag.attributes.flatMap((attribute) => walkAttribute(walk, attribute, component) ?? []);
  const span = { start: tag.start, end: tag.start };
  noteElement(walk, span, component === UNKNOWN ? tag.name : pascalCase(tag.name), props);
  if (component !== UNKNOWN) noteRendering(walk, span, component, props);
  for (const { name, value } of tag.attributes) if (value && SLOT.test(name)) bindPatterns(walk, value);
}

/** `registered` holds the components that the script's options name. */
export function walkTemplate(walk: Walk, markup: readonly Markup[], registered: ReadonlyMap<string, Expr>): void {
  const open: { name: string; outerScope: Scope }[] = [];
  for (const item of markup) {
    if (item.type === 'close') {
      const depth = open.findLastIndex(({ name }) => name === item.name);
      if (depth >= 0) walk.scope = open.splice(depth)[0]!.outerScope;
    } else if (item.type === 'expression') {
      if (open[0]?.name === 'template') expressionValue(walk, item);
    } else {
      const outerScope = walk.scope;
      enterBlock(walk);
      if (open[0]?.name === 'template') walkTag(walk, item, registered);
      if (item.isComplete) walk.scope = outerScope;
      else open.push({ name: item.name, outerScope });
    }
  }
}
