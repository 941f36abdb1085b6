/** Whether a function can take a call's arguments. The linker only ranks overloads, and so always finds a best one. */
import { Flag, type Parameter } from '../../facts/declaration.ts';
import { type Expr, TRAILING } from '../../facts/expr.ts';
import { argumentsOf, type Callee, type CallSite } from '../../linker/callees.ts';
import { partOf, valueOf } from '../../linker/evaluate.ts';
import { substitute } from '../../linker/generics.ts';
import type { Linker } from '../../linker/linker.ts';
import { chooseOverloads, conversionCost as overloadCost, parameterPositions } from '../../linker/overloads.ts';
import type { Entity } from '../../linker/unit.ts';
import type { Deferred } from '../../linker/value.ts';
import { conversionCost, Fit, libraryNameOf } from './conversions.ts';

/** Whether every argument has a parameter of its own, and every required parameter an argument. */
function takesCount({ function: target, constructs, via }: Callee, site: CallSite): boolean {
  if (!target) return constructs?.kind !== 'class' || constructs.unit.isBuiltin || argumentsOf(site).length === 0;
  if (target.unit.isBuiltin) return true;
  const positions = parameterPositions(target, via, site);
  const isFilledRightly = ({ arity }: Parameter, position: number): boolean => {
    const count = positions.filter((filled) => filled === position).length;
    return arity === 'rest' || count === 1 || (count === 0 && arity === 'optional');
  };
  return !positions.includes(-1) && target.declaration.parameters.every(isFilledRightly);
}

/** A function type takes no keywords. Its receiver, which is listed last, may be passed first. */
function fitsFunctionType(linker: Linker, type: Deferred, site: CallSite): boolean {
  const [args, listed] = [argumentsOf(site), type.expr.operands.slice(1)];
  const parameters = listed.filter(({ op }) => op !== 'named');
  if (args.length > parameters.length) parameters.unshift(...listed.slice(parameters.length));
  const fits = (argument: Expr, i: number): boolean => {
    if (argument.op === 'named' && argument.text !== TRAILING) return false;
    const [given, wanted] = [valueOf(linker, argument, site.unit), partOf(linker, type, parameters[i])];
    return overloadCost(linker, given, wanted, site.unit) !== Fit.Never;
  };
  return args.length <= parameters.length && args.every(fits);
}

/** Whether no argument is known to be of the wrong type. */
export function takesTypes(linker: Linker, { function: target, via, anonymous }: Callee, site: CallSite): boolean {
  if (anonymous?.expr.op === 'signature') return fitsFunctionType(linker, anonymous, site);
  if (!target || target.unit.isBuiltin) return true;
  const args = argumentsOf(site);
  return parameterPositions(target, via, site).every((position, i) => {
    const parameter = target.declaration.parameters[position];
    if (!parameter) return false;
    const given = valueOf(linker, args[i]!, site.unit);
    if (parameter.arity === 'rest' && libraryNameOf(given) === 'Array') return true;
    const wanted = substitute(valueOf(linker, parameter.type, target.unit), via?.bindings ?? []);
    return conversionCost(linker, given, wanted) !== Fit.Never;
  });
}

/** Constructors are not inherited, not even from a base of the same name. */
export function withOwnConstructor(callee: Callee): Callee {
  const { constructs, function: target, via } = callee;
  return constructs && via && target && target.parent !== constructs ? { constructs, via } : callee;
}

function overloadsOf(linker: Linker, target: Entity, { via }: Callee): readonly Entity[] {
  if (!target.has(Flag.Constructor)) return via?.entities.filter((entity) => entity.isFunction) ?? [];
  return linker.declaredIn(target.parent!, target.name).filter((entity) => entity.has(Flag.Constructor));
}

export interface Overload {
  callee: Callee;
  /** False if it takes only the number of arguments. It may still be right, if an argument's type was misjudged. */
  fitsTypes: boolean;
}

/** `ranked` if the call can go to it, or else the best of its overloads. Those with a flag of `unseen` don't count. */
export function applicableOverload(
  linker: Linker,
  ranked: Callee,
  site: CallSite,
  unseen: number,
): Overload | undefined {
  const isPossible = (callee: Callee): boolean =>
    !callee.function?.has(callee.function.unit === site.unit ? unseen : unseen | Flag.Private) &&
    takesCount(callee, site);
  if (isPossible(ranked) && takesTypes(linker, ranked, site)) return { callee: ranked, fitsTypes: true };
  const { function: target, via } = ranked;
  if (!target || !via) return undefined;
  const possible = overloadsOf(linker, target, ranked).filter((entity) => isPossible({ function: entity, via }));
  const fitting = possible.filter((entity) => takesTypes(linker, { function: entity, via }, site));
  const [best] = chooseOverloads(linker, fitting.length > 0 ? fitting : possible, via, site);
  return best && { callee: { ...ranked, function: best }, fitsTypes: fitting.length > 0 };
}
