import { groupBy, preferring } from '../../base/collections.ts';
import { Flag, type Parameter } from '../facts/declaration.ts';
import { type Expr, TRAILING } from '../facts/expr.ts';
import { lineageOf } from './ancestry.ts';
import { argumentsOf, type CallSite, calleesOfValue } from './callees.ts';
import { valueOf } from './evaluate.ts';
import { substitute, withoutVariable } from './generics.ts';
import type { Linker } from './linker.ts';
import type { Entity, Unit } from './unit.ts';
import type { Symbols, Value } from './value.ts';

/** A step up the hierarchy costs 1, so anything that is known to fit beats what merely might. */
const Cost = { Exact: 0, Rest: 0.5, Omitted: 0.1, Undecided: 20, Anything: 25, Impossible: Infinity } as const;

/** For each argument, the position of the parameter that takes it, or -1. */
export function parameterPositions(callee: Entity, via: Symbols | undefined, site: CallSite): number[] {
  const matched = site.unit.rules.matchArguments?.(callee, argumentsOf(site));
  if (matched) return matched;
  const { declaration } = callee;
  const passesReceiver =
    site.unit.rules.explicitReceiver &&
    callee.kind === 'method' &&
    !callee.unit.isBuiltin &&
    !callee.has(Flag.Static) &&
    via?.receiver === undefined &&
    via?.entities.includes(callee);
  let next = passesReceiver ? -1 : 0;
  return argumentsOf(site).map((argument) => {
    if (argument.op === 'named' && argument.text === TRAILING) return declaration.parameters.length - 1;
    if (argument.op === 'named') return declaration.positionOf(argument.text);
    if (next < 0) return next++;
    const parameter = declaration.parameterAt(next);
    if (parameter?.arity === 'rest') return next;
    return parameter ? next++ : -1;
  });
}

/** Whether a function can take that many arguments. */
export function acceptsCount(parameters: readonly Parameter[], count: number): boolean {
  const required = parameters.filter(({ arity }) => arity === 'required').length;
  return count >= required && (count <= parameters.length || parameters.some(({ arity }) => arity === 'rest'));
}

export function conversionCost(linker: Linker, argument: Value, parameter: Value, unit: Unit): number {
  const custom = unit.rules.conversionCost?.(linker, argument, parameter);
  if (custom !== undefined) return custom;
  const costOf = (given: Value, wanted: Value): number => conversionCost(linker, given, wanted, unit);

  if (argument.kind === 'unknown' || parameter.kind === 'unknown') return Cost.Undecided;
  if (parameter.kind === 'union') return Math.min(...parameter.items.map((option) => costOf(argument, option)));
  if (argument.kind === 'union') return Math.min(...argument.items.map((option) => costOf(option, parameter)));
  if (parameter.kind === 'variable') {
    const bound = withoutVariable(linker, parameter);
    return bound.kind === 'instance' ? costOf(argument, bound) + 1 : Cost.Anything;
  }
  if (argument.kind === 'variable') return costOf(withoutVariable(linker, argument), parameter);
  if (argument.kind === 'function' || (argument.kind === 'symbols' && argument.entities[0]!.isFunction)) {
    if (parameter.kind === 'external') return Cost.Undecided;
    return calleesOfValue(linker, parameter, unit).length > 0 ? Cost.Exact : Cost.Impossible;
  }
  if (argument.kind === 'instance') return inheritanceCost(lineageOf(linker, argument), parameter);
  if (argument.kind !== 'external' || argument.name === '') return Cost.Undecided;
  if (parameter.kind === 'external') return argument.name === parameter.name ? Cost.Exact : Cost.Undecided;
  // A type from outside can't derive from one of the project's.
  return parameter.kind === 'instance' && !parameter.type.unit.isBuiltin ? Cost.Impossible : Cost.Anything;
}

function inheritanceCost(lineage: readonly Value[], parameter: Value): number {
  const steps = lineage.findIndex((type) =>
    type.kind === 'instance'
      ? parameter.kind === 'instance' && type.type === parameter.type
      : type.kind === 'external' && parameter.kind === 'external' && type.name === parameter.name,
  );
  if (steps >= 0) return Math.min(steps, Cost.Undecided - 1);
  if (parameter.kind === 'instance' || parameter.kind === 'function') {
    return lineage.some((type) => type.kind === 'unknown') ? Cost.Anything + 1 : Cost.Impossible;
  }
  return Cost.Anything;
}

function callCost(linker: Linker, callee: Entity, via: Symbols, site: CallSite, args: readonly Expr[]): number {
  const { parameters } = callee.declaration;
  let total = Math.max(0, parameters.length - args.length) * Cost.Omitted;
  parameterPositions(callee, via, site).forEach((position, i) => {
    const parameter = parameters[position];
    if (!parameter) {
      total += args[i]!.op === 'named' ? Cost.Impossible : 0;
      return;
    }
    const wanted = substitute(valueOf(linker, parameter.type, callee.unit), via.bindings);
    const cost = conversionCost(linker, valueOf(linker, args[i]!, site.unit), wanted, site.unit);
    total += cost + (parameter.arity === 'rest' ? Cost.Rest : 0);
  });
  return total;
}

/** Of the candidates that fit best, the first: it belongs to the most derived type. */
export function bestOverload(linker: Linker, candidates: readonly Entity[], via: Symbols, site: CallSite): Entity {
  linker.overloadChoices++;
  const args = argumentsOf(site);
  const possible = preferring(candidates, ({ declaration }) => acceptsCount(declaration.parameters, args.length));
  if (possible.length === 1) return possible[0]!;
  const costs = possible.map((candidate) => callCost(linker, candidate, via, site, args));
  return possible[costs.indexOf(Math.min(...costs))]!;
}

/**
 * The functions that a call picks. Without overloading, several definitions of a name are alternatives, such as one for
 * each platform, and all of them count; only signatures are chosen among.
 */
export function chooseOverloads(
  linker: Linker,
  candidates: readonly Entity[],
  via: Symbols,
  site: CallSite,
): readonly Entity[] {
  if (candidates.length < 2) return candidates;
  return [...groupBy(candidates, (candidate) => candidate.name).values()].flatMap((namesakes) => {
    const { unit } = namesakes[0]!;
    if (site.unit.rules.ranksOverloads && !namesakes.some((other) => other.unit.isBuiltin)) return [namesakes[0]!];
    if (unit.rules.overloads || unit.isBuiltin) return [bestOverload(linker, namesakes, via, site)];
    const signatures = namesakes.filter((candidate) => candidate.has(Flag.Forward));
    return signatures.length > 0 ? [bestOverload(linker, signatures, via, site)] : namesakes;
  });
}
