/** Relays: the part of a function's body that its callers may read, to see through a wrapper. */
import { append } from '../../base/collections.ts';
import type { Expr } from './expr.ts';
import type { Reference } from './reference.ts';

const MAX_NESTING = 5;

function mentionsParameter(expr: Expr, owner: number, nesting: number): boolean {
  const { op, at, form, operands } = expr;
  if (op === 'parameter') return at === owner;
  if (nesting === MAX_NESTING || op === 'lambda' || op === 'parameterOf') return false;
  if (form) return mentionsParameter(form, owner, nesting);
  return operands.some((operand) => mentionsParameter(operand, owner, nesting + 1));
}

export function isRelay({ kind, from, expr }: Reference): boolean {
  if (kind !== 'call' && kind !== 'notation') return kind === 'result';
  return expr.operands.some((operand, i) => i > 0 && mentionsParameter(operand, from, 0));
}

/** For each function, what it returns and the calls in which it passes a parameter on. */
export function relaysByOwner(references: readonly Reference[]): Map<number, Reference[]> {
  const relays = new Map<number, Reference[]>();
  for (const reference of references) if (isRelay(reference)) append(relays, reference.from, reference);
  return relays;
}
