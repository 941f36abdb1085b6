/** Rendering components and listening to elements, which templates do as JSX does. */
import type * as ast from 'oxc-parser';
import { call, type Expr, member, named, record, special, UNKNOWN } from '../../../facts/expr.ts';
import { keyed, listed, literal, written } from '../../../facts/forms.ts';
import { Special } from '../conventions.ts';
import { takesContext } from './nodes.ts';
import { noteElement } from './notations.ts';
import { BOOLEAN, mayHoldFunction, OPAQUE } from './values.ts';
import type { Walk } from './walk.ts';

const EVENT_ATTRIBUTE = /^on[A-Z]/;
const INTRINSIC_TAG = /^[a-z]|-/;
const STYLING_ATTRIBUTES = new Set(['class', 'className', 'style', 'sx']);

/** The platform calls what an element's event attribute is given. */
export function noteEventHandler(walk: Walk, node: { start: number }, handler: Expr): void {
  if (handler.op === 'lambda' || !mayHoldFunction(handler)) return;
  const holder = handler.op === 'member' ? handler.operands[0]! : undefined;
  if (holder?.op === 'parameter' || holder?.text === 'props') walk.call(node, call(handler));
  else walk.dispatch(node, handler, 'event handler');
}

/** Rendering a component calls it with its props. */
export function noteRendering(walk: Walk, tag: ast.Span, component: Expr, fields: readonly Expr[]): Expr {
  const props = record(fields.filter((field) => mayHoldFunction(field)));
  const entries = fields
    .filter(({ text }) => !STYLING_ATTRIBUTES.has(text))
    .map(({ text, operands }) => [text, operands[0]!] as const);
  const given = fields.length === props.operands.length ? props : keyed(props, entries);
  const site = walk.call(tag, call(component, [given]), tag);
  walk.store(tag, special(Special.Props, [component]), props);
  return site;
}

function attributeValue(walk: Walk, { value }: ast.JSXAttribute, props: Expr, name: string): Expr {
  if (value?.type !== 'JSXExpressionContainer') return value ? walk.value(value) : literal(BOOLEAN, 'true');
  const wanted = props !== UNKNOWN && takesContext(value.expression) ? member(props, name) : UNKNOWN;
  return walk.value(value.expression, wanted);
}

/** Returns the children that are components. */
function walkChildren(walk: Walk, children: readonly ast.JSXChild[], props: Expr): Expr[] {
  const elements = children.map((child) => {
    if (!('expression' in child)) return walk.value(child);
    const isRenderProp = props !== UNKNOWN && child.expression.type === 'ArrowFunctionExpression';
    walk.value(child.expression, isRenderProp ? member(props, 'children') : UNKNOWN);
    return UNKNOWN;
  });
  return elements.filter(({ form }) => form);
}

/** An element that renders a component has that call as its form. */
export function jsxValue(walk: Walk, node: ast.JSXElement | ast.JSXFragment): Expr {
  walk.jsxCount++;
  if (node.type === 'JSXFragment') {
    walkChildren(walk, node.children, UNKNOWN);
    return OPAQUE;
  }
  const { name: tag, attributes } = node.openingElement;
  const component = tag.type === 'JSXIdentifier' && INTRINSIC_TAG.test(tag.name) ? UNKNOWN : walk.pathValue(tag);
  const props = component === UNKNOWN ? UNKNOWN : special(Special.Props, [component]);
  const fields: Expr[] = [];
  for (const attribute of attributes) {
    if (attribute.type === 'JSXSpreadAttribute') {
      const spread = walk.value(attribute.argument);
      if (spread.op === 'record') fields.push(...(spread.form?.op === 'record' ? spread.form : spread).operands);
      continue;
    }
    const name = attribute.name.type === 'JSXIdentifier' ? attribute.name.name : attribute.name.name.name;
    const value = attributeValue(walk, attribute, props, name);
    if (component === UNKNOWN && EVENT_ATTRIBUTE.test(name)) noteEventHandler(walk, attribute, value);
    else fields.push(named(name, value));
  }
  const tagName = tag.type === 'JSXMemberExpression' ? tag.property.name : tag.type === 'JSXIdentifier' ? tag.name : '';
  noteElement(walk, node.openingElement, tagName, fields);
  const children = walkChildren(walk, node.children, props);
  if (component === UNKNOWN) return OPAQUE;
  if (children.length > 0) fields.push(named('children', listed(OPAQUE, children)));
  return written(OPAQUE, noteRendering(walk, { start: tag.start, end: node.end }, component, fields));
}
