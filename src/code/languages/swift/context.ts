import type { Expr } from '../../facts/expr.ts';
import type { FactsBuilder } from '../../facts/facts-builder.ts';
import { Scope } from '../frame/scope.ts';

/** Where in a file the extractor is. */
export interface Context {
  readonly facts: FactsBuilder;
  /** The declaration being read. */
  readonly owner: number;
  /** The enclosing type or extension, or 0. */
  readonly type: number;
  readonly self: Expr;
  readonly locals: Scope;
  readonly typeParameters: Scope;
  readonly returnType: Expr;
  /** The type expected of the enclosing closure, which types `$0`, and what the closure returns. */
  readonly closure?: { readonly type: Expr; readonly returned: Expr[] } | undefined;
}

export function inBlock(context: Context): Context {
  return { ...context, locals: new Scope(context.locals) };
}

export function inDeclaration(context: Context, owner: number): Context {
  return { ...inBlock(context), owner, typeParameters: new Scope(context.typeParameters), closure: undefined };
}
