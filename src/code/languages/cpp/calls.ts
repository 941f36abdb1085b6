import { Flag } from '../../facts/declaration.ts';
import { Space } from '../../facts/expr.ts';
import { lineageOf } from '../../linker/ancestry.ts';
import { argumentsOf, type Callee, calleesOfValue, type CallSite } from '../../linker/callees.ts';
import { evaluate, valueOf } from '../../linker/evaluate.ts';
import { withoutVariable } from '../../linker/generics.ts';
import type { Linker } from '../../linker/linker.ts';
import { ownMembers } from '../../linker/members.ts';
import { acceptsCount, conversionCost } from '../../linker/overloads.ts';
import type { Entity, Unit } from '../../linker/unit.ts';
import { builtinName, type Instance, UNKNOWN_VALUE, type Value } from '../../linker/value.ts';
import { besideType } from './scopes.ts';

/** On the linker's scale, where 0 is exact and 20 is what merely might fit. */
export const Cost = {
  Deduced: 0.9,
  Numeric: 2,
  ToVoidPointer: 10,
  ToBool: 12,
  ByConstructor: 15,
  DeducedBlindly: 19,
  ByOperator: 30,
} as const;
const NUMBERS = new Set(['int', 'char', 'bool', 'double']);

function pointeeOf(value: Value): Value | undefined {
  const name = builtinName(value);
  return value.kind === 'instance' && (name === 'pointer' || name === 'array') ? value.args[0] : undefined;
}

function isNumber(value: Value): boolean {
  return NUMBERS.has(builtinName(value)) || (value.kind === 'instance' && value.type.kind === 'enum');
}

const isText = (value: Value): boolean =>
  builtinName(value).startsWith('string') || builtinName(pointeeOf(value) ?? UNKNOWN_VALUE) === 'char';

/** Whether a class has a constructor that takes just this argument, as it is. */
function convertsFrom(linker: Linker, wanted: Instance, argument: Instance): boolean {
  const { type } = wanted;
  if (type.unit.isBuiltin) return type.name.startsWith('string') && isText(argument);
  return ownMembers(linker, type, type.name).some(({ declaration: { parameters }, unit }) => {
    if (parameters.length === 0 || !acceptsCount(parameters, 1)) return false;
    const taken = valueOf(linker, parameters[0]!.type, unit);
    if (taken.kind !== 'instance') return taken.kind === 'variable';
    return taken.type === argument.type || (pointeeOf(taken) !== undefined && pointeeOf(argument) !== undefined);
  });
}

function pointerCost(linker: Linker, given: Value, wanted: Value, unit: Unit): number {
  if (builtinName(wanted) === 'void') return Cost.ToVoidPointer;
  if (given.kind === 'unknown') return Cost.Deduced;
  const pointee = withoutVariable(linker, given);
  if (pointee.kind === 'instance' && wanted.kind === 'instance') return derivationSteps(linker, pointee, wanted);
  // `T*` is more specialised than `T`.
  return wanted.kind === 'variable' ? 0 : conversionCost(linker, pointee, wanted, unit);
}

export function standardConversionCost(linker: Linker, argument: Value, parameter: Value): number | undefined {
  if (parameter.kind === 'variable') return argument.kind === 'instance' ? Cost.Deduced : Cost.DeducedBlindly;
  if (argument.kind !== 'instance' || parameter.kind !== 'instance') return undefined;
  const [given, wanted] = [pointeeOf(argument), pointeeOf(parameter)];
  if (given && wanted) return pointerCost(linker, given, wanted, parameter.type.unit);
  const steps = derivationSteps(linker, argument, parameter);
  if (steps < Infinity) return steps;
  if (isNumber(argument) && NUMBERS.has(builtinName(parameter))) return Cost.Numeric;
  if (given && builtinName(parameter) === 'bool') return Cost.ToBool;
  if (convertsFrom(linker, parameter, argument)) return Cost.ByConstructor;
  return argument.type.unit.isBuiltin && parameter.type.unit.isBuiltin ? Infinity : Cost.ByOperator;
}

export function derivationSteps(linker: Linker, derived: Instance, base: Instance): number {
  // A built-in type is declared once for C and once for C++.
  if (derived.type.unit.isBuiltin) return builtinName(derived) === builtinName(base) ? 0 : Infinity;
  const steps = lineageOf(linker, derived).findIndex((type) => type.kind === 'instance' && type.type === base.type);
  return steps < 0 ? Infinity : steps;
}

/** An unqualified function is also looked for in the namespaces of its arguments' types. */
function argumentDependent(linker: Linker, site: CallSite): readonly Callee[] {
  const callee = site.expr.operands[0]!;
  if (callee.op !== 'name' || evaluate(linker, callee, site.unit).kind !== 'external') return [];
  const use = { name: callee.text, space: Space.Call, scope: site.unit.entity(0) };
  for (const argument of argumentsOf(site)) {
    const value = valueOf(linker, argument, site.unit);
    const type = withoutVariable(linker, pointeeOf(value) ?? value);
    if (type.kind !== 'instance' || type.type.unit.isBuiltin) continue;
    const functions = besideType(linker, type.type, use);
    if (functions) return calleesOfValue(linker, functions, site.unit, site);
  }
  return [];
}

/** Whether the call runs a constructor that the compiler supplies, or fills an aggregate, instead of this one. */
function isOtherConstructor(linker: Linker, constructor: Entity, site: CallSite): boolean {
  const args = argumentsOf(site);
  const { parameters } = constructor.declaration;
  if (!acceptsCount(parameters, args.length)) return true;
  const isOwnType = (value: Value): boolean => value.kind === 'instance' && value.type === constructor.parent;
  const isCopy = args.length === 1 && isOwnType(withoutVariable(linker, valueOf(linker, args[0]!, site.unit)));
  return isCopy && !isOwnType(valueOf(linker, parameters[0]!.type, constructor.unit));
}

export function chooseCallees(linker: Linker, callees: readonly Callee[], site: CallSite): readonly Callee[] {
  if (callees.length === 0) return argumentDependent(linker, site);
  return callees.flatMap((callee): Callee[] => {
    const { constructs, function: target, via } = callee;
    if (!constructs) return [callee];
    if (constructs.kind !== 'class') return [];
    return [target?.has(Flag.Constructor) && isOtherConstructor(linker, target, site) ? { constructs, via } : callee];
  });
}
