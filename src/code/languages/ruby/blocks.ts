import { type Expr, index, named, parameterOf, TRAILING, union, UNKNOWN } from '../../facts/expr.ts';
import { written } from '../../facts/forms.ts';
import { oneOf } from '../frame/branches.ts';
import { type Argument, lambdaWith } from '../frame/lambdas.ts';
import type { Place } from '../frame/place.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { bindNames, callMethod, methodOf, NO_BLOCK, type Ruby } from './objects.ts';

function bindParameters(list: SyntaxNode | undefined, place: Place<Ruby>, expectedType: Expr, first: Expr): void {
  const passed = (position: number): Expr =>
    expectedType === UNKNOWN ? UNKNOWN : written(parameterOf(expectedType, position), position === 0 ? first : UNKNOWN);
  if (!list) place.scope.bind('_1', passed(0));
  if (!list && expectedType !== UNKNOWN && place.state.method) place.scope.bind('it', passed(0));
  list?.children.forEach((node, position) => {
    if (node.type === 'identifier') return place.bind(node, node.fills('locals') ? UNKNOWN : passed(position));
    if (node.type !== 'destructured_parameter') return place.bind(node.field('name'), place.read(node.field('value')));
    bindNames(node, place);
    node.children.forEach((item, at) => item.type === 'identifier' && place.bind(item, index(passed(position), at)));
  });
}

/** Reads a block or a `->` lambda. What it assigns to the locals around it, they may hold afterwards. */
export function readBlock(node: SyntaxNode, outer: Place<Ruby>, expectedType = UNKNOWN, items: Expr[] = []): Expr {
  const heading = outer.inBlock();
  bindParameters(node.field('parameters'), heading, expectedType, union(items));
  const { side, method } = outer.state;
  const place = heading.inBlock().withState({ side: side === 'class' && !method ? 'either' : side, isInBlock: true });
  const body = node.type === 'lambda' ? node.field('body')?.field('body') : node.field('body');
  const block = lambdaWith(place.facts, [], () => place.read(body));
  for (const name of place.scope.ownNames()) {
    const old = heading.scope.own(name) ? undefined : outer.scope.lookup(name);
    if (old) outer.scope.bind(name, oneOf([old, place.scope.own(name)!]));
  }
  return block;
}

/**
 * The block of a call: written out, as `&:name`, or as `&value`. `given` is its parameter's type, where that is evident,
 * and `items` are the literals that it is run on.
 */
export function blockArgument(
  node: SyntaxNode | undefined,
  place: Place<Ruby>,
  given?: Expr,
  items?: Expr[],
): Argument {
  if (!node) return NO_BLOCK;
  if (node.type !== 'block_argument')
    return { keyword: TRAILING, read: (expectedType) => readBlock(node, place, given ?? expectedType, items) };
  const [value] = node.children;
  if (value?.type !== 'simple_symbol') return named(TRAILING, place.read(value));
  const callOn = (item: Expr): Expr => callMethod(value, place, methodOf(item, value.text.slice(1)));
  return {
    keyword: TRAILING,
    read: (type) => lambdaWith(place.facts, [], () => callOn(parameterOf(given ?? type, 0))),
  };
}
