/** Relays: the part of a function's body that its callers may read, to see through a wrapper. */
import { append, NONE } from '../../base/collections.ts';
import type { Expr } from './expr.ts';
import type { Reference } from './reference.ts';

export type Relay = Pick<Reference, 'kind' | 'expr'>;

const MAX_NESTING = 5;

function withParameterOwners(known: readonly number[], expr: Expr, nesting: number): readonly number[] {
  const { op, form, operands } = expr;
  let owners = op === 'parameter' && !known.includes(expr.at) ? [...known, expr.at] : known;
  if (nesting === MAX_NESTING || op === 'lambda' || op === 'parameterOf') return owners;
  if (form) return withParameterOwners(owners, form, nesting);
  for (let i = 0; i < operands.length; i++) owners = withParameterOwners(owners, operands[i]!, nesting + 1);
  return owners;
}

/** The functions whose parameters a call passes on: its author, and those that its author is declared in. */
export function relayedFor({ kind, expr: { operands } }: Relay): readonly number[] {
  let owners: readonly number[] = NONE;
  if (kind === 'call' || kind === 'notation')
    for (let i = 1; i < operands.length; i++) owners = withParameterOwners(owners, operands[i]!, 0);
  return owners;
}

export function isRelay(reference: Reference): boolean {
  return reference.kind === 'result' || relayedFor(reference).includes(reference.from);
}

/** For each function, what it returns and the calls in which it passes a parameter on. */
export function relaysByOwner(references: readonly Reference[]): Map<number, Reference[]> {
  const relays = new Map<number, Reference[]>();
  for (const reference of references) {
    for (const owner of reference.kind === 'result' ? [reference.from] : relayedFor(reference))
      append(relays, owner, reference);
  }
  return relays;
}
