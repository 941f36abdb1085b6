/** Relays: the part of a function's body that its callers may read, to see through a wrapper. */
import { append } from '../../base/collections.ts';
import type { Expr } from './expr.ts';
import type { Reference } from './reference.ts';

const MAX_NESTING = 5;

function addParameterOwners(owners: number[], expr: Expr, nesting: number): void {
  const { op, at, form, operands } = expr;
  if (op === 'parameter' && !owners.includes(at)) owners.push(at);
  if (nesting === MAX_NESTING || op === 'lambda' || op === 'parameterOf') return;
  if (form) addParameterOwners(owners, form, nesting);
  else for (const operand of operands) addParameterOwners(owners, operand, nesting + 1);
}

/** The functions whose parameters a call passes on: its author, and those that its author is declared in. */
export function relayedFor({ kind, expr: { operands } }: Reference): number[] {
  const owners: number[] = [];
  if (kind === 'call' || kind === 'notation')
    for (let i = 1; i < operands.length; i++) addParameterOwners(owners, operands[i]!, 0);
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
