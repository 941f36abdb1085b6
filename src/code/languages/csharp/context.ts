import type { Expr } from '../../facts/expr.ts';
import type { FactsBuilder } from '../../facts/facts-builder.ts';
import { Scope } from '../frame/scope.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import type { Assigned } from '../frame/typed-forms.ts';

/** Where in a file the extractor is. */
export interface Context {
  readonly facts: FactsBuilder;
  /** The declaration being read. */
  readonly owner: number;
  /** The enclosing type, or 0. */
  readonly type: number;
  readonly self: Expr;
  readonly locals: Scope;
  readonly typeParameters: Scope;
  readonly returnType: Expr;
  /** Collects what a function or a lambda returns. */
  readonly returned?: Expr[] | undefined;
  /** Collects what the constructors of the enclosing type assign. */
  readonly assigned?: Assigned;
  readonly isInLambda?: boolean;
  /** Reads the arguments of a `TEMPLATE_CALL`. */
  readonly readTemplateCall?: (context: Context, args: readonly SyntaxNode[]) => void;
}

export function inBlock(context: Context): Context {
  return { ...context, locals: new Scope(context.locals) };
}

export function inDeclaration(context: Context, owner: number): Context {
  return {
    ...inBlock(context),
    owner,
    typeParameters: new Scope(context.typeParameters),
    returned: undefined,
    isInLambda: false,
  };
}
