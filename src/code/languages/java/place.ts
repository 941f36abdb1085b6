import { type Expr, UNKNOWN } from '../../facts/expr.ts';
import type { FactsBuilder } from '../../facts/facts-builder.ts';
import { Scope } from '../frame/scope.ts';
import type { Assigned } from '../frame/typed-forms.ts';

/** Where in a file a node is being read. */
export interface Place {
  readonly facts: FactsBuilder;
  readonly file: { packageName: string; usesLombok: boolean };
  /** The declaration that references count for. */
  readonly owner: number;
  /** The nearest class, or the file. */
  readonly type: number;
  readonly scope: Scope;
  /** The type that a `return` must give, from which a lambda there takes its own. */
  readonly returns: Expr;
  /** Collects what the lambda or the `switch` around it gives. */
  readonly results: Expr[] | undefined;
  /** Collects what the constructors of the nearest class assign. */
  readonly assigned?: Assigned;
  /** Collects what the method returns. A lambda has none. */
  readonly returned?: Expr[] | undefined;
}

export function inBlock(place: Place): Place {
  return { ...place, scope: new Scope(place.scope) };
}

export function inDeclaration(place: Place, owner: number): Place {
  return { ...place, owner, scope: new Scope(place.scope), returns: UNKNOWN, results: undefined, returned: undefined };
}
