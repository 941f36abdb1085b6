import { type Expr, index, named, parameterOf, TRAILING, union, UNKNOWN } from '../../facts/expr.ts';
import { written } from '../../facts/forms.ts';
import { oneOf } from '../frame/branches.ts';
import { type Argument, lambdaWith } from '../frame/lambdas.ts';
import { Scope } from '../frame/scope.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { bindNames } from './assignments.ts';
import { type Context, methodOf, NO_BLOCK, plainCall } from './context.ts';
import { readExpression } from './expressions.ts';

function bindParameters(context: Context, list: SyntaxNode | undefined, expectedType: Expr, first: Expr): void {
  const { scope } = context;
  const passed = (position: number): Expr =>
    expectedType === UNKNOWN ? UNKNOWN : written(parameterOf(expectedType, position), position === 0 ? first : UNKNOWN);
  if (!list) {
    scope.bind('_1', passed(0));
    if (expectedType !== UNKNOWN && context.method) scope.bind('it', passed(0));
  }
  list?.children.forEach((node, position) => {
    if (node.type === 'identifier') {
      scope.bind(node.text, node.fieldName === 'locals' ? UNKNOWN : passed(position));
    } else if (node.type === 'destructured_parameter') {
      bindNames(scope, node);
      node.children.forEach(
        (item, at) => item.type === 'identifier' && scope.bind(item.text, index(passed(position), at)),
      );
    } else {
      scope.bind(node.field('name')?.text ?? '', readExpression(context, node.field('value')));
    }
  });
}

/** Reads a block or a `->` lambda. What it assigns to the locals around it, they may hold afterwards. */
export function readBlock(context: Context, node: SyntaxNode, expectedType: Expr, items: readonly Expr[] = []): Expr {
  const parameters = new Scope(context.scope);
  bindParameters({ ...context, scope: parameters }, node.field('parameters'), expectedType, union(items));
  const scope = new Scope(parameters);
  const self = context.self === 'class' && !context.method ? 'either' : context.self;
  const body = node.type === 'lambda' ? node.field('body')?.field('body') : node.field('body');
  const block = lambdaWith(context.facts, [], () => readExpression({ ...context, self, isInBlock: true, scope }, body));
  for (const name of scope.ownNames()) {
    const old = parameters.own(name) ? undefined : context.scope.lookup(name);
    if (old) context.scope.bind(name, oneOf([old, scope.own(name)!]));
  }
  return block;
}

/**
 * The block of a call: written out, as `&:name`, or as `&value`. `given` is its parameter's type, where that is evident,
 * and `items` are the literals that it is run on.
 */
export function blockArgument(
  context: Context,
  node: SyntaxNode | undefined,
  given?: Expr,
  items?: readonly Expr[],
): Argument {
  if (!node) return NO_BLOCK;
  if (node.type !== 'block_argument')
    return { keyword: TRAILING, read: (expectedType) => readBlock(context, node, given ?? expectedType, items) };
  const [value] = node.children;
  if (value?.type !== 'simple_symbol') return named(TRAILING, readExpression(context, value));
  const read = (expectedType: Expr): Expr =>
    lambdaWith(context.facts, [], () => {
      const site = plainCall(methodOf(parameterOf(given ?? expectedType, 0), value.text.slice(1)));
      context.facts.call(context.author, value.line, site);
      return site;
    });
  return { keyword: TRAILING, read };
}
