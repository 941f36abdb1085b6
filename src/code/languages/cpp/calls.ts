/** Which overload a call or an operator runs. */
import { Flag } from '../../facts/declaration.ts';
import { type Expr, signature, Space } from '../../facts/expr.ts';
import { lineageOf } from '../../linker/ancestry.ts';
import { argumentsOf, type Callee, calleesOfValue, type CallSite } from '../../linker/callees.ts';
import { evaluate, valueOf } from '../../linker/evaluate.ts';
import { substitute, withoutVariable } from '../../linker/generics.ts';
import type { Linker } from '../../linker/linker.ts';
import { findMember, mayBeExternal, ownMembers } from '../../linker/members.ts';
import { acceptsCount, conversionCost } from '../../linker/overloads.ts';
import type { NameUse } from '../../linker/rules.ts';
import type { Entity, Unit } from '../../linker/unit.ts';
import { builtinName, type Instance, optionsOf, type Symbols, UNKNOWN_VALUE, type Value } from '../../linker/value.ts';
import { MEMBER_OPERATORS } from '../c/conventions.ts';
import { besideType, outsideClasses } from './scopes.ts';

/** On the linker's scale, where 0 is exact and 20 is what merely might fit. */
const Cost = {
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

function derivationSteps(linker: Linker, derived: Instance, base: Instance): number {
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

/** What C++20 uses for a comparison that has no overload of its own. */
const REWRITTEN: Readonly<Record<string, string>> = { '!=': '==', '<': '<=>', '>': '<=>', '<=': '<=>', '>=': '<=>' };

const isOwn = (value: Value): value is Instance => value.kind === 'instance' && !value.type.unit.isBuiltin;
const isObject = (value: Value): boolean => isOwn(value) && value.type.kind === 'class';

/** Each function among what was found, on its own. */
function overloadsIn(found: Value | undefined): Symbols[] {
  return (found ? optionsOf(found) : []).flatMap((via) =>
    via.kind === 'symbols' ? via.entities.map((entity) => ({ ...via, entities: [entity] })) : [],
  );
}

function costOf(linker: Linker, overload: Symbols, operands: readonly Value[]): number {
  const { declaration, unit, name, parent } = overload.entities[0]!;
  const given = overload.receiver ? operands.slice(1) : operands;
  if (declaration.parameters.length !== given.length) return Infinity;
  const wanted = declaration.parameters.map(({ type }) => substitute(valueOf(linker, type, unit), overload.bindings));
  const takesItsType = (operand: Value, at: number): boolean =>
    isOwn(operand) && isOwn(wanted[at]!) && derivationSteps(linker, operand, wanted[at]) < Infinity;
  // With operands of unknown type, any free overload might fit, so one must be made for an operand's type.
  if (!overload.receiver && !given.some(takesItsType)) return Infinity;
  // Enums and numbers have built-in operators, and aren't converted to a class instead.
  if (!operands.some(isObject) && wanted.some(isObject)) return Infinity;
  if (name === 'operator=') {
    // The assignment that the compiler supplies hides those of the bases, and takes the copies.
    const [target, source] = operands.map((operand) => (isOwn(operand) ? operand.type : undefined));
    if (parent !== target || (source === target && !given.some(takesItsType))) return Infinity;
  }
  const costs = given.map((operand, at) => conversionCost(linker, operand, wanted[at]!, unit));
  // A library's base class, such as a stream, more likely has the operator than a conversion that can't be seen.
  if (costs.includes(Cost.ByOperator) && mayBeExternal(linker, operands[0]!)) return Infinity;
  return costs.reduce((sum, cost) => sum + cost, 0);
}

function chosenOverload(linker: Linker, mark: string, operands: readonly Value[], scope: Entity): Value | undefined {
  const use: NameUse = { name: `operator${mark}`, space: Space.Call, scope };
  const members = isOwn(operands[0]!) ? overloadsIn(findMember(linker, operands[0], use)) : [];
  const free = MEMBER_OPERATORS.has(mark)
    ? []
    : [outsideClasses(linker, use), ...operands.filter(isOwn).map(({ type }) => besideType(linker, type, use))];
  const overloads = [...members, ...free.flatMap(overloadsIn)];
  const costs = overloads.map((overload) => costOf(linker, overload, operands));
  const lowest = Math.min(...costs);
  if (lowest < Infinity) return overloads[costs.indexOf(lowest)];
  return mark in REWRITTEN ? chosenOverload(linker, REWRITTEN[mark]!, operands, scope) : undefined;
}

/** The function that an operator runs. A built-in one gives a value like its first operand. */
export function operatorFunction(linker: Linker, { text, operands, at }: Expr, unit: Unit): Value {
  const values = operands.map((operand) => withoutVariable(linker, valueOf(linker, operand, unit)));
  const overload = values.some(isOwn) ? chosenOverload(linker, text, values, linker.at(unit, at)) : undefined;
  return overload ?? { kind: 'function', expr: signature([], operands[0]!), unit, bindings: [] };
}
