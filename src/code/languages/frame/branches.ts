import { append } from '../../../base/collections.ts';
import { type Expr, union } from '../../facts/expr.ts';
import type { Scope } from './scope.ts';

/** A local that is assigned in many branches would otherwise grow with each. */
const MAX_OPTIONS = 12;

/** Any one of these values, as one flat union. */
export function oneOf(values: readonly Expr[]): Expr {
  if (values.length === 1) return values[0]!;
  const options = new Set(values.flatMap((value) => (value.op === 'union' ? value.operands : [value])));
  return union([...options].slice(0, MAX_OPTIONS));
}

/**
 * For languages whose locals take the type of whatever was last assigned. Each branch bound its names in a scope of its
 * own; afterwards a name has any of those values, or its old one if some way through leaves it alone.
 */
export function joinBranches(outer: Scope, branches: readonly Scope[], isExhaustive: boolean): void {
  const valuesByName = new Map<string, Expr[]>();
  for (const branch of branches) for (const name of branch.ownNames()) append(valuesByName, name, branch.own(name)!);
  for (const [name, values] of valuesByName) {
    const old = isExhaustive && values.length === branches.length ? undefined : outer.lookup(name);
    outer.bind(name, oneOf(old ? [old, ...values] : values));
  }
}
