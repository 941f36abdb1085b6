/** The class whose members a test sees, when a macro defines it: `CHECKED_TEST(Fixture, name) {…}`. */
import type { Expr } from '../../facts/expr.ts';
import { evaluate } from '../../linker/evaluate.ts';
import type { Linker } from '../../linker/linker.ts';
import type { Unit } from '../../linker/unit.ts';
import { entitiesOf } from '../../linker/value.ts';

const MAX_MACRO_DEPTH = 8;

/** Which argument is the fixture, for macros that a library defines: Boost.Test's, then the names that others use. */
const LIBRARY_MACROS: readonly (readonly [RegExp, number])[] = [
  [/^BOOST_FIXTURE_TEST_CASE_TEMPLATE$/, 3],
  [/^BOOST_FIXTURE_TEST_/, 1],
  [/_[FP]$|^TYPED_|_FIXTURE$|(?:CASE|SCENARIO)_METHOD/, 0],
];

/** The one of a macro's arguments that it derives a class from, itself or through other macros. */
export function fixtureAmong(
  linker: Linker,
  [macro, ...args]: readonly Expr[],
  unit: Unit,
  depth = 0,
): Expr | undefined {
  const definition = entitiesOf(evaluate(linker, macro!, unit)).find(({ kind }) => kind === 'macro');
  if (definition && depth < MAX_MACRO_DEPTH) {
    const { receiver, type } = definition.declaration;
    const base = type.op === 'call' ? fixtureAmong(linker, type.operands, definition.unit, depth + 1) : receiver;
    if (base?.op === 'parameter') return args[base.position];
  }
  const [, position] = LIBRARY_MACROS.find(([pattern]) => pattern.test(macro!.text)) ?? [];
  return position === undefined ? undefined : args[position];
}
