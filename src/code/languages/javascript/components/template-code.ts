/** Walks the pieces of code in a template. */
import type { Expression, Statement } from 'oxc-parser';
import { type Expr, member, UNKNOWN } from '../../../facts/expr.ts';
import { joined, literal } from '../../../facts/forms.ts';
import { withoutEntities } from '../../markup/elements.ts';
import { camelCase } from '../conventions.ts';
import { walkStatements } from '../extract/blocks.ts';
import { noteEventHandler } from '../extract/jsx.ts';
import { parseFragment } from '../extract/parse.ts';
import { bindPattern, patternOf } from '../extract/patterns.ts';
import { BOOLEAN, STRING } from '../extract/values.ts';
import { Scope, type Walk } from '../extract/walk.ts';
import type { Attribute, Fragment } from './markup.ts';

/** Parses a fragment inside the syntax that makes it a statement, and visits that with the right lines. */
function visitParsed<Result>(
  walk: Walk,
  { text, start }: Fragment,
  [before, after]: readonly [string, string],
  visit: (statements: readonly Statement[]) => Result,
): Result {
  walk.origin = start - before.length;
  const result = visit(parseFragment(`${before}${text}\n${after}`));
  walk.origin = 0;
  return result;
}

function expressionIn([statement]: readonly Statement[]): Expression | undefined {
  return statement?.type === 'ExpressionStatement' ? statement.expression : undefined;
}

export function expressionValue(walk: Walk, code: Fragment): Expr {
  return visitParsed(walk, code, ['(', ')'], (statements) => walk.value(expressionIn(statements)));
}

/** Statements that run later, as a function. */
export function deferredValue(walk: Walk, code: Fragment): Expr {
  return visitParsed(walk, code, ['($event) => {', '}'], (statements) => walk.value(expressionIn(statements)));
}

/** An attribute's text, with the values of the code that stands in it in braces. */
export function attributeValue(walk: Walk, attribute: Attribute, values: readonly Expr[] = []): Expr {
  const [{ value, expressions }, line] = [attribute, walk.lineOf(attribute)];
  if (!value) return values[0] ?? literal(BOOLEAN, 'true', line);
  const parts: Expr[] = [];
  let from = 0;
  const addText = (to?: number): void => {
    const text = value.text.slice(from, to);
    if (text !== '') parts.push(literal(STRING, withoutEntities(text), line));
  };
  expressions.forEach((code, i) => {
    addText(code.start - value.start - 1);
    parts.push(values[i] ?? UNKNOWN);
    from = code.start - value.start + code.text.length + 1;
  });
  addText();
  return parts.length > 1 ? joined(STRING, parts) : (parts[0] ?? literal(STRING, '', line));
}

export function declareConstant(walk: Walk, code: Fragment): void {
  visitParsed(walk, code, ['const ', ''], (statements) => walkStatements(walk, statements));
}

/** Binds a list of patterns, such as `{ id }, index`. Only the first one's value is known. */
export function bindPatterns(walk: Walk, code: Fragment, first: Expr = UNKNOWN): void {
  visitParsed(walk, code, ['(', ') => 0'], (statements) => {
    const arrow = expressionIn(statements);
    if (arrow?.type !== 'ArrowFunctionExpression') return;
    arrow.params.forEach((node, position) => bindPattern(walk, patternOf(node), position === 0 ? first : UNKNOWN));
  });
}

export function sliceOf({ text, start }: Fragment, from: number, to?: number): Fragment {
  return { text: text.slice(from, to), start: start + from };
}

export function enterBlock(walk: Walk): void {
  walk.scope = new Scope('block', walk.scope);
}

/** The value of a tag's name, such as `Menu.Item`. */
export function tagValue(walk: Walk, name: string): Expr {
  const [first = '', ...rest] = name.split('.');
  return rest.reduce((object, key) => member(object, key), walk.variableValue(first));
}

/** A template listens to an event of an element, or of the `component` that it renders there. */
export function noteListener(walk: Walk, start: number, component: Expr, event: string, handler: Expr): void {
  // A component from a library, or one that passes the event on, fires it unseen.
  noteEventHandler(walk, { start }, handler);
  if (component !== UNKNOWN)
    walk.facts.receive(walk.owner, walk.lineOf({ start }), component, camelCase(event), handler);
}
