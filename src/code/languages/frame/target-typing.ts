/** For languages in which a value takes its type from where it goes: a lambda, `new()` or `.init()`. */
import { type call, type Expr, named, UNKNOWN } from '../../facts/expr.ts';
import { withoutVariable } from '../../linker/generics.ts';
import type { Linker } from '../../linker/linker.ts';
import { optionsOf, symbols, UNKNOWN_VALUE, type Value } from '../../linker/value.ts';
import { type Argument, callWith } from './lambdas.ts';

/** The type of a value, as something that can be constructed. */
export function typeOfValue(linker: Linker, value: Value): Value {
  const type = optionsOf(withoutVariable(linker, value))[0]!;
  if (type.kind === 'instance') return { ...symbols([type.type]), typeArgs: type.args };
  return type.kind === 'external' ? type : UNKNOWN_VALUE;
}

/** `callWith`, where a lambda that is yet to be read already takes part in the choice of an overload, by its shape. */
export function callWithShapes(
  callee: Expr,
  args: readonly Argument[],
  shapes: readonly (Expr | undefined)[],
  makeSite: typeof call,
): Expr {
  const shaped = (value: Expr, position: number): Expr => {
    if (value.op === 'named') return named(value.text, shaped(value.operands[0]!, position));
    return value === UNKNOWN ? (shapes[position] ?? UNKNOWN) : value;
  };
  return callWith(callee, args, (target, values = []) => makeSite(target, values.map(shaped)));
}
