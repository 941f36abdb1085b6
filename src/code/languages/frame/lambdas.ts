import { call, type Expr, expected, lambda, named, signature, UNKNOWN } from '../../facts/expr.ts';
import type { FactsBuilder } from '../../facts/facts-builder.ts';

/** An argument that takes its type from the call, as a lambda does, and so is read after the others. */
export interface LateArgument {
  /** Its keyword or label, if it has one. */
  keyword?: string | undefined;
  /** What stands for it until it is read, and so takes part in the choice of an overload. */
  shape?: Expr | undefined;
  /** A lambda binds each parameter that has no declared type to `parameterOf(expectedType, position)`. */
  read(expectedType: Expr): Expr;
}

export type Argument = Expr | LateArgument;

function withKeyword({ keyword }: LateArgument, value: Expr): Expr {
  return keyword === undefined ? value : named(keyword, value);
}

/** Builds a call, or with `construct` a construction. Each late argument sees the call with those before it filled in. */
export function callWith(callee: Expr, args: readonly Argument[], makeSite: typeof call = call): Expr {
  const values = args.map((argument) =>
    'read' in argument ? withKeyword(argument, argument.shape ?? UNKNOWN) : argument,
  );
  args.forEach((argument, position) => {
    if (!('read' in argument)) return;
    values[position] = withKeyword(argument, argument.read(expected(makeSite(callee, values), position)));
  });
  return makeSite(callee, values);
}

/** An anonymous function. `readBody` writes the body's references and returns what the function returns. */
export function lambdaWith(facts: FactsBuilder, parameters: readonly Expr[], readBody: () => Expr): Expr {
  const firstReference = facts.references.length;
  const returns = readBody();
  return lambda(parameters, returns, firstReference, facts.references.length);
}

/** What is known of a lambda with these parameters before it is read. */
export function shapeOfLambda(parameters: readonly unknown[]): Expr {
  const types = parameters.map(() => UNKNOWN);
  return signature(types, UNKNOWN);
}
