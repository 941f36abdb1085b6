import type { Decorator, Expression } from 'oxc-parser';
import { call, type Expr } from '../../../facts/expr.ts';
import { pathValue, valueOf } from './expressions.ts';
import type { Walk } from './walk.ts';

/** A decorator is called, whether or not it is written as a call. */
function decoratorCall(walk: Walk, expression: Expression): Expr {
  if (expression.type === 'CallExpression') return valueOf(walk, expression);
  const site = call(pathValue(walk, expression));
  walk.facts.call(walk.owner, walk.lineOf(expression), site);
  return site;
}

/** The decorators of the declaration that is being walked, or of its `parameter`. */
export function walkDecorators(walk: Walk, decorators: readonly Decorator[] | undefined, parameter = ''): void {
  if (!decorators) return;
  for (const { expression } of decorators) {
    const site = decoratorCall(walk, expression);
    if (site.op !== 'call') continue;
    walk.facts.annotate(walk.owner, walk.lineOf(expression), site, { endLine: walk.endLineOf(expression), parameter });
  }
}
