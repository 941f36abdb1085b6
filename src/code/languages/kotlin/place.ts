import type { Expr } from '../../facts/expr.ts';
import type { FactsBuilder } from '../../facts/facts-builder.ts';
import { Scope } from '../frame/scope.ts';

/** Where in a file a node is being read. */
export interface Place {
  readonly facts: FactsBuilder;
  readonly file: { packageName: string };
  /** The declaration that references count for, and from which names are looked up. */
  readonly owner: number;
  /** The nearest class or object, or the file. */
  readonly type: number;
  /** Besides the locals, it binds `this` and each `this@label`. */
  readonly scope: Scope;
  /** The implicit receivers that the enclosing declarations don't give: those of lambdas and casts, innermost first. */
  readonly receivers: readonly Expr[];
  /** Collects what the function returns. */
  readonly returned?: Expr[] | undefined;
}

export function inBlock(place: Place): Place {
  return { ...place, scope: new Scope(place.scope) };
}

export function inDeclaration(place: Place, owner: number): Place {
  return { ...place, owner, scope: new Scope(place.scope), returned: undefined };
}

/** Makes `receiver` the `this` of a declaration's body. */
export function withThis(place: Place, receiver: Expr, label: string): Place {
  place.scope.bind('this', receiver);
  place.scope.bind(`this@${label}`, receiver);
  // It must come before the receivers of the lambdas around it.
  return place.receivers.length > 0 ? { ...place, receivers: [receiver, ...place.receivers] } : place;
}
