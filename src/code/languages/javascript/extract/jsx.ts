import type { JSXAttribute, JSXChild, JSXElement, JSXFragment, JSXOpeningElement, Span } from 'oxc-parser';
import { Flag } from '../../../facts/declaration.ts';
import { call, declared, type Expr, member, named, record, special, UNKNOWN } from '../../../facts/expr.ts';
import { keyed, listed, literal, written } from '../../../facts/forms.ts';
import { ScriptFlag, Special } from '../conventions.ts';
import { pathValue, valueOf } from './expressions.ts';
import { takesContext } from './literals.ts';
import { noteElement } from './notations.ts';
import { BOOLEAN, OPAQUE, STRING } from './primitives.ts';
import { mayHoldFunction, type Walk } from './walk.ts';

const EVENT_ATTRIBUTE = /^on[A-Z]/;
const INTRINSIC_TAG = /^[a-z]|-/;
const STYLING_ATTRIBUTES = new Set(['class', 'className', 'style', 'sx']);

/** Without a type for its props, a class component takes those that it reads from `this.props`. */
export function noteProp(walk: Walk, props: Expr, name: string): void {
  const { openClass, facts } = walk;
  if (!openClass?.hasUntypedProps || props.operands[0]!.op !== 'self') return;
  const hidden = { kind: 'field', parent: openClass.index, startLine: 1, endLine: 1 } as const;
  if (!openClass.members.has('props')) {
    openClass.members.set('props', facts.declare({ ...hidden, name: 'props', flags: Flag.Hidden, type: record([]) }));
  }
  const holder = facts.at(openClass.members.get('props')!);
  const fields = holder.type.operands;
  if ((holder.flags & Flag.Hidden) === 0 || fields.some(({ text }) => text === name)) return;
  const field = facts.declare({ ...hidden, name, flags: Flag.Hidden | ScriptFlag.Local });
  holder.type = record([...fields, named(name, declared(field))]);
}

/** The platform calls what an element's event attribute is given. */
export function noteEventHandler(walk: Walk, node: Span, handler: Expr): void {
  if (handler.op === 'lambda' || !mayHoldFunction(handler)) return;
  const holder = handler.op === 'member' ? handler.operands[0]! : undefined;
  const isProp = holder?.op === 'parameter' || holder?.text === 'props';
  if (isProp) walk.facts.call(walk.owner, walk.lineOf(node), call(handler));
  else walk.facts.dispatch(walk.owner, walk.lineOf(node), handler, 'event handler');
}

/** Rendering a component calls it with its props. */
export function noteRendering(walk: Walk, tag: Span, component: Expr, fields: readonly Expr[]): Expr {
  const props = record(fields.filter((field) => mayHoldFunction(field)));
  const entries = fields.flatMap(({ text, operands: [value] }) =>
    STYLING_ATTRIBUTES.has(text) ? [] : [[text, value!] as const],
  );
  const site = call(component, [fields.length === props.operands.length ? props : keyed(props, entries)]);
  walk.facts.call(walk.owner, walk.lineOf(tag), site, walk.endLineOf(tag));
  walk.store(tag, special(Special.Props, [component]), props);
  return site;
}

function attributeValue(walk: Walk, { value }: JSXAttribute, props: Expr, name: string): Expr {
  if (!value) return literal(BOOLEAN, 'true');
  if (value.type === 'Literal') return literal(STRING, value.value, walk.lineOf(value));
  if (value.type !== 'JSXExpressionContainer') return jsxValue(walk, value);
  if (value.expression.type === 'JSXEmptyExpression') return UNKNOWN;
  const { expression } = value;
  return valueOf(walk, expression, props !== UNKNOWN && takesContext(expression) ? member(props, name) : UNKNOWN);
}

function componentOf(walk: Walk, { name }: JSXOpeningElement): Expr {
  return name.type === 'JSXIdentifier' && INTRINSIC_TAG.test(name.name) ? UNKNOWN : pathValue(walk, name);
}

/** Returns the children that are components. */
function walkChildren(walk: Walk, children: readonly JSXChild[], props: Expr): Expr[] {
  const elements: Expr[] = [];
  for (const child of children) {
    if (child.type === 'JSXElement' || child.type === 'JSXFragment') elements.push(jsxValue(walk, child));
    else if (child.type !== 'JSXText' && child.expression.type !== 'JSXEmptyExpression') {
      const isRenderProp = props !== UNKNOWN && child.expression.type === 'ArrowFunctionExpression';
      valueOf(walk, child.expression, isRenderProp ? member(props, 'children') : UNKNOWN);
    }
  }
  return elements.filter(({ form }) => form);
}

/** An element that renders a component has that call as its form. */
export function jsxValue(walk: Walk, node: JSXElement | JSXFragment): Expr {
  walk.jsxCount++;
  if (node.type === 'JSXFragment') {
    walkChildren(walk, node.children, UNKNOWN);
    return OPAQUE;
  }
  const { openingElement } = node;
  const component = componentOf(walk, openingElement);
  const props = component === UNKNOWN ? UNKNOWN : special(Special.Props, [component]);
  const fields: Expr[] = [];
  for (const attribute of openingElement.attributes) {
    if (attribute.type === 'JSXSpreadAttribute') {
      const spread = valueOf(walk, attribute.argument);
      if (spread.op === 'record') fields.push(...(spread.form?.op === 'record' ? spread.form : spread).operands);
      continue;
    }
    const name = attribute.name.type === 'JSXIdentifier' ? attribute.name.name : attribute.name.name.name;
    const value = attributeValue(walk, attribute, props, name);
    if (component === UNKNOWN && EVENT_ATTRIBUTE.test(name)) noteEventHandler(walk, attribute, value);
    else fields.push(named(name, value));
  }
  const { name: tag } = openingElement;
  const tagName = tag.type === 'JSXMemberExpression' ? tag.property.name : tag.type === 'JSXIdentifier' ? tag.name : '';
  noteElement(walk, openingElement, tagName, fields);
  const children = walkChildren(walk, node.children, props);
  if (component === UNKNOWN) return OPAQUE;
  if (children.length > 0) fields.push(named('children', listed(OPAQUE, children)));
  return written(OPAQUE, noteRendering(walk, { start: tag.start, end: node.end }, component, fields));
}
