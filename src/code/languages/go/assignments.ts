import { type Expr, UNKNOWN } from '../../facts/expr.ts';
import { listed, written } from '../../facts/forms.ts';
import { mayHoldFunction } from '../frame/function-values.ts';
import { reassign } from '../frame/text-forms.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import type { Context } from './context.ts';
import { isChannelType, localNamed, resultOf } from './conventions.ts';
import { readExpression } from './expressions.ts';
import { added, isString } from './literals.ts';
import { readType } from './types.ts';

/** A composite literal with functions among its items, an entry of a table, a generic function, or a wrapped one. */
const OTHER_FUNCTION_SOURCES = new Set(['intersection', 'index', 'element', 'specialised', 'call']);

export function isWorthStoring(value: Expr): boolean {
  const { op, form } = value;
  if (form?.op === 'joined') return false;
  return OTHER_FUNCTION_SOURCES.has(op) || mayHoldFunction(value) || form?.op === 'call' || form?.op === 'special';
}

function isAppend({ op, operands: [callee] }: Expr): boolean {
  return op === 'call' && callee!.op === 'name' && callee!.text === 'append';
}

/** Records what is put into a field or a package's variable. */
export function store(context: Context, line: number, slot: Expr, value: Expr): void {
  for (const item of isAppend(value) ? value.operands.slice(2) : [value]) {
    if (isWorthStoring(item)) context.facts.store(context.owner, line, slot, item);
  }
}

/** What each of `count` variables takes from the right-hand side. */
export function readValues(context: Context, right: SyntaxNode | undefined, count: number): Expr[] {
  const nodes = right?.type === 'expression_list' ? right.children : right ? [right] : [];
  const values = nodes.map((node) => readExpression(context, node));
  // Otherwise a second variable is the `ok` of a lookup, an assertion or a receive.
  const isSpread = count > 1 && values.length === 1 && values[0]!.op === 'call';
  if (!isSpread) return Array.from({ length: count }, (_, i) => values[i] ?? UNKNOWN);
  const site = values[0]!;
  return Array.from({ length: count }, (_, i) => (i === 0 ? written(resultOf(site, 0), site) : resultOf(site, i)));
}

export function specsOf(declaration: SyntaxNode): readonly SyntaxNode[] {
  return (declaration.child('var_spec_list') ?? declaration).children;
}

/** A new channel is known by the local that it is made for. */
function heldBy({ owner }: Context, name: string, value: Expr): Expr {
  return isChannelType(value) && !value.form ? written(value, localNamed(name, owner)) : value;
}

/** A local `var` or `const`. */
export function readLocalDeclaration(context: Context, node: SyntaxNode): void {
  for (const spec of specsOf(node)) {
    const names = spec.fields('name').filter(({ isNamed }) => isNamed);
    const typeNode = spec.field('type');
    const type = typeNode && readType(context, typeNode);
    const values = readValues(context, spec.field('value'), names.length);
    names.forEach(({ text }, position) => {
      const value = heldBy(context, text, values[position]!);
      context.scope.bind(text, type ? written(type, value) : value);
    });
  }
}

function assignLocal(context: Context, node: SyntaxNode, name: string, value: Expr): void {
  const { scope } = context;
  const old = scope.lookup(name)!;
  if (node.field('operator')?.type === '+=') {
    // A query or an address that grows in branches is best known with all its parts.
    scope.assign(name, added(old, old, value, isString(node.field('right')?.children[0])) ?? old);
  } else if (isAppend(value)) {
    const items = old.form?.op === 'tuple' ? old.form.operands : [];
    scope.assign(name, listed(old, [...items, ...value.operands.slice(2)]));
  } else if (name !== 'err') reassign(scope, name, heldBy(context, name, value));
}

/** `left = right` or `left := right`. A variable keeps the type that it was declared with. */
export function readAssignment(context: Context, node: SyntaxNode): void {
  const { scope } = context;
  const targets = node.field('left')?.children ?? [];
  const values = readValues(context, node.field('right'), targets.length);
  const declares = node.has(':=');
  targets.forEach((target, position) => {
    const value = values[position]!;
    const name = target.type === 'identifier' ? target.text : undefined;
    if (name === '_') return;
    if (name !== undefined && declares && !scope.own(name)) scope.bind(name, heldBy(context, name, value));
    else if (name !== undefined && scope.lookup(name)) assignLocal(context, node, name, value);
    else store(context, target.line, readExpression(context, target), value);
  });
}
