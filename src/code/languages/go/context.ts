import type { Expr } from '../../facts/expr.ts';
import type { FactsBuilder } from '../../facts/facts-builder.ts';
import { Scope } from '../frame/scope.ts';

export interface GoFile {
  readonly namespace: string;
  /** The path of each import, by the name that it goes by. */
  readonly imports: Map<string, string>;
  /** The declaration that holds this file's methods of each type. */
  readonly extensions: Map<string, number>;
}

export interface FunctionBody {
  /** The name of its first result, which a bare `return` gives. */
  readonly resultName: string;
  /** What a function literal has returned so far. A declared function's results go among the facts. */
  readonly returned: Expr[] | undefined;
}

/** Where in a file the extractor stands. */
export interface Context {
  readonly facts: FactsBuilder;
  readonly file: GoFile;
  /** The declaration that references count for. */
  readonly owner: number;
  readonly scope: Scope;
  /** The function or function literal around it. */
  readonly body: FunctionBody | undefined;
}

export function inBlock({ facts, file, owner, scope, body }: Context, newOwner: number = owner): Context {
  return { facts, file, owner: newOwner, scope: new Scope(scope), body };
}
