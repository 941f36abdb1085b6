import { asAncestor, lineageOf } from '../../linker/ancestry.ts';
import { resultOfCallable } from '../../linker/calls.ts';
import { boundOf, withoutVariable } from '../../linker/generics.ts';
import type { Linker } from '../../linker/linker.ts';
import { builtinName, type Deferred, isNullable, isOpaque, isSameValue, type Value } from '../../linker/value.ts';

/** On the linker's scale, where an exact match is 0 and an argument of unknown type is 20. */
export const Cost = { Slight: 0.05, Inferred: 0.3, Widening: 2, Variance: 8, Object: 19, Unlikely: 60 } as const;

/** Each converts implicitly to those after it. */
const NUMBERS = ['char', 'byte', 'short', 'int', 'uint', 'long', 'ulong', 'float', 'double', 'decimal'];

const nullableCost = (a: Value, b: Value): number => (isNullable(a) === isNullable(b) ? 0 : Cost.Slight);

/** Variance isn't read, so a type argument fits if it is related to the one wanted, or to its bound, in either direction. */
function typeArgumentCost(linker: Linker, given: Value | undefined, wanted: Value): number {
  if (!given) return Cost.Widening;
  if (isSameValue(given, wanted, 1)) {
    const isStruct = given.kind === 'variable' || NUMBERS.includes(builtinName(given));
    return isStruct && nullableCost(given, wanted) ? Cost.Unlikely : nullableCost(given, wanted);
  }
  const bound = withoutVariable(linker, wanted);
  if (given.kind !== 'instance' || bound.kind !== 'instance') {
    return wanted.kind === 'variable' ? Cost.Slight + nullableCost(given, wanted) : Cost.Widening;
  }
  if (asAncestor(linker, given, bound.type)) return Cost.Slight + (derivationCost(linker, given, wanted) ?? 0);
  // Only the project's own hierarchy is known in full.
  const isKnown = bound.type.unit.isBuiltin
    ? lineageOf(linker, given).every((type) => type.kind === 'instance' && !builtinName(type))
    : lineageOf(linker, given).every(({ kind }) => kind !== 'unknown');
  const isWider =
    asAncestor(linker, bound, given.type) || [given, bound].some((type) => builtinName(type) === 'object');
  return isKnown && !isWider ? Cost.Unlikely : Cost.Variance;
}

/** A lambda fits a delegate with as many parameters, and best one with its result, where that is known. */
function functionCost(linker: Linker, argument: Deferred, parameter: Deferred): number {
  if (argument.expr.operands.length !== parameter.expr.operands.length) return Cost.Unlikely;
  const [given, wanted] = [argument, parameter].map((value) => resultOfCallable(linker, value, value.unit));
  if (builtinName(given!) === 'void') return wanted!.kind === 'unknown' ? 0 : Cost.Variance;
  return isOpaque(given!) ? 0 : Math.min(typeArgumentCost(linker, given, wanted!), Cost.Variance);
}

/** The steps from a type up to the one wanted, and how its type arguments fit there. Undefined if there is no way. */
function derivationCost(linker: Linker, given: Value, wanted: Value): number | undefined {
  if (wanted.kind !== 'instance' && wanted.kind !== 'external') return undefined;
  const lineage = given.kind === 'instance' ? lineageOf(linker, given) : [given];
  const steps = lineage.findIndex(
    (type) => 'args' in type && isSameValue({ ...type, args: [] }, { ...wanted, args: [] }),
  );
  const seen = lineage[steps];
  if (!seen || !('args' in seen)) return undefined;
  const cost = wanted.args.reduce((sum, arg, i) => sum + typeArgumentCost(linker, seen.args[i], arg), steps);
  return cost >= Cost.Unlikely ? Cost.Unlikely : Math.min(cost + nullableCost(given, wanted), Cost.Object - 1);
}

/** A type parameter of the calling code, which unlike one of the callee's can't become the argument's type. */
export const asFixed = (variable: Value): Value => Object.assign({ ...variable }, { isFixed: true });

/** What C# adds to the linker's own judgement of an argument. */
export function conversionCost(linker: Linker, argument: Value, parameter: Value): number | undefined {
  const [given, wanted] = [builtinName(argument), builtinName(parameter)];
  if (parameter.kind === 'union' || argument.kind === 'union') return undefined;
  if (given === 'null') {
    const mayBeStruct = NUMBERS.includes(wanted) || wanted === 'bool' || parameter.kind === 'variable';
    if (mayBeStruct && !isNullable(parameter)) return Cost.Unlikely;
    return wanted === 'object' ? Cost.Object : Cost.Widening;
  }
  const isKnown = !isOpaque(argument);
  if (given === 'collection') {
    const isCollection = parameter.kind === 'instance' && parameter.args.length > 0;
    return isCollection ? 0 : parameter.kind === 'variable' || wanted ? Cost.Unlikely : Cost.Object;
  }
  if (wanted === 'object') return given === wanted ? 0 : isKnown ? Cost.Object : Cost.Object + 1.5;
  if (parameter.kind === 'variable') {
    if (isSameValue(argument, parameter)) return nullableCost(argument, parameter);
    if ('isFixed' in parameter && argument.kind === 'instance') return Cost.Unlikely;
    const bound = boundOf(linker, parameter);
    if (isKnown && bound.kind === 'unknown') return Cost.Inferred + nullableCost(argument, parameter);
    return isKnown && bound.kind === 'instance' && !bound.type.unit.isBuiltin ? undefined : Cost.Object + 1;
  }
  if (!isKnown) return Cost.Object + 1;
  if (argument.kind === 'variable' && boundOf(linker, argument).kind === 'unknown') return Cost.Unlikely;
  if (argument.kind === 'function' && parameter.kind === 'function') return functionCost(linker, argument, parameter);
  // Unlike Java, C# takes no function for an interface.
  if (parameter.kind === 'instance' && (argument.kind === 'function' || argument.kind === 'symbols')) return Infinity;
  if (parameter.kind === 'intersection') {
    // `Action`, which is the library's unless the project has one.
    return parameter.items[0]!.kind === 'external' ? conversionCost(linker, argument, parameter.items[1]!) : undefined;
  }
  if (NUMBERS.includes(given) && NUMBERS.includes(wanted) && given !== wanted) {
    const steps = NUMBERS.indexOf(wanted) - NUMBERS.indexOf(given);
    return steps > 0 ? Cost.Widening + steps : Cost.Object - 1;
  }
  const derivation = derivationCost(linker, argument, parameter);
  if (derivation !== undefined) return derivation;
  if (argument.kind === 'external') return NUMBERS.includes(wanted) || wanted === 'string' ? Cost.Unlikely : undefined;
  if (argument.kind !== 'instance') return undefined;
  if (parameter.kind === 'external' && parameter.name !== '') {
    return lineageOf(linker, argument).every(({ kind }) => kind === 'instance') ? Cost.Unlikely : undefined;
  }
  return parameter.kind === 'record' ? Cost.Unlikely : undefined;
}
