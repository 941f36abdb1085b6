/** Finds the implicit receivers at some place, and the extension functions and properties that a receiver has there. */
import { groupBy, NONE } from '../../../base/collections.ts';
import { Space } from '../../facts/expr.ts';
import { withoutVariable } from '../../linker/generics.ts';
import { cached, cachedByName, type Linker } from '../../linker/linker.ts';
import { acceptsCount } from '../../linker/overloads.ts';
import type { NameUse } from '../../linker/rules.ts';
import type { Entity } from '../../linker/unit.ts';
import {
  entitiesOf,
  EXTERNAL,
  isOpaque,
  isSameValue,
  SELF,
  someOf,
  symbols,
  typesAmong,
  typeVariable,
  UNKNOWN_VALUE,
  type Value,
} from '../../linker/value.ts';
import { extendedBy, isDistinctive } from '../frame/rules.ts';
import { companionOf } from '../jvm/companions.ts';
import { conversionCost, Fit, libraryNameOf } from '../jvm/conversions.ts';
import { isImportedByName, topLevelMeanings } from '../jvm/packages.ts';
import { isExtension, typesOf } from '../jvm/rules.ts';

/** Where a bare name may come from: a declaration with local functions in it, or an implicit receiver. */
type NameSource = Entity | Value;

/** The levels that one declaration adds to those around it. */
const ownLevels = cached(NONE, (linker: Linker, scope: Entity): readonly NameSource[] => {
  if (!scope.isType) return isExtension(scope) ? [scope, extendedBy(linker, scope)] : [scope];
  const self = typeVariable(scope, SELF);
  const companions = typesAmong(typesOf(linker, self)).flatMap((type) => companionOf(linker, symbols([type])) ?? []);
  return [self, ...companions];
});

/** The levels around a declaration, innermost first, without the file's. */
export const enclosingLevels = cached(NONE, (linker: Linker, scope: Entity): readonly NameSource[] =>
  scope.parent ? [...ownLevels(linker, scope), ...enclosingLevels(linker, scope.parent)] : NONE,
);

function declaredAt(linker: Linker, level: NameSource, name: string): Entity[] {
  const holders = 'declaration' in level ? [level] : typesAmong(typesOf(linker, level));
  return holders.flatMap((holder) => linker.declaredIn(holder, name)).filter(isExtension);
}

/** The extensions of a name that are in scope in a declaration, nearest first, whatever they extend. */
const extensionsAround = cachedByName(NONE, (linker, scope: Entity, name): readonly Entity[] => {
  if (!scope.parent) return topLevelMeanings(linker, scope.unit, name).flatMap(entitiesOf).filter(isExtension);
  const own = ownLevels(linker, scope).flatMap((level) => declaredAt(linker, level, name));
  const outer = extensionsAround(linker, scope.parent, name);
  return own.length > 0 ? [...own, ...outer] : outer;
});

function extensionsInScope(linker: Linker, use: NameUse, lambdaReceivers: readonly Value[]): Entity[] {
  const { name, space, scope } = use;
  const ofLambdas = lambdaReceivers.flatMap((receiver) => declaredAt(linker, receiver, name));
  return [...ofLambdas, ...extensionsAround(linker, scope, name)].filter(
    (entity) => entity.isFunction === (space === Space.Call),
  );
}

/** How well one type argument fits. These only break ties between extensions of one type, and so stay far below a step. */
const ArgumentFit = { Related: 0.01, Open: 0.02, Unknown: 0.03 } as const;

function typeArgumentCost(linker: Linker, given: Value, wanted: Value): number {
  const bound = withoutVariable(linker, wanted);
  if (isOpaque(bound)) return ArgumentFit.Open;
  const cost = conversionCost(linker, given, bound) ?? Fit.Unknown;
  // Variance isn't recorded, so a supertype may fit too.
  if (cost === Fit.Never) return conversionCost(linker, bound, given) === Fit.Never ? Fit.Never : ArgumentFit.Unknown;
  if (wanted.kind === 'variable' || libraryNameOf(bound) === 'Object') return ArgumentFit.Open;
  if (cost >= Fit.Unknown) return ArgumentFit.Unknown;
  return (cost === Fit.Exact ? 0 : ArgumentFit.Related) + typeArgumentsCost(linker, given, wanted);
}

/** Tells an extension of `List<Cat>` from one of `List<Dog>`, and puts it before one of `List<T>`. */
function typeArgumentsCost(linker: Linker, receiver: Value, wanted: Value): number {
  if ((wanted.kind !== 'instance' && wanted.kind !== 'external') || wanted.args.length === 0) return 0;
  const seen = typesOf(linker, receiver).find(
    (type) => 'args' in type && isSameValue({ ...type, args: wanted.args }, wanted, 0),
  );
  const given = seen && 'args' in seen ? seen.args : NONE;
  return wanted.args.reduce((sum, arg, i) => sum + typeArgumentCost(linker, given[i] ?? UNKNOWN_VALUE, arg), 0);
}

function receiverCost(linker: Linker, receiver: Value, extension: Entity): number {
  const wanted = extendedBy(linker, extension);
  const bound = withoutVariable(linker, wanted);
  if (libraryNameOf(bound) === 'Object' || (wanted.kind === 'variable' && bound.kind === 'unknown')) return Fit.Object;
  return (conversionCost(linker, receiver, wanted) ?? Fit.Unknown) + typeArgumentsCost(linker, receiver, wanted);
}

/** Whether only the receiver's type could tell two extensions apart. */
function areRivals(linker: Linker, a: Entity, b: Entity): boolean {
  const takesShortestCallOf = (one: Entity, { declaration: { parameters } }: Entity): boolean =>
    acceptsCount(one.declaration.parameters, parameters.filter(({ arity }) => arity === 'required').length);
  const takeSameCount = takesShortestCallOf(a, b) || takesShortestCallOf(b, a);
  return a !== b && takeSameCount && !isSameValue(extendedBy(linker, a), extendedBy(linker, b), 0);
}

export interface Extensions {
  /** Each level holds those whose receivers fit equally well. */
  fitting: Value[];
  /** Those that the receiver's type, being unknown or from outside, neither confirms nor rules out. */
  plausible: Value[];
  /** Whether there are more of those, which can't be told apart. */
  isAmbiguous: boolean;
}

export function extensionsFor(
  linker: Linker,
  receiver: Value,
  use: NameUse,
  lambdaReceivers: readonly Value[],
): Extensions {
  const candidates = extensionsInScope(linker, use, lambdaReceivers);
  if (candidates.length === 0) return { fitting: [], plausible: [], isAmbiguous: false };
  const byCost = [...groupBy(candidates, (extension) => receiverCost(linker, receiver, extension))].toSorted(
    ([a], [b]) => a - b,
  );
  const fitting = byCost.filter(([cost]) => cost < Fit.Unknown).map(([, entities]) => symbols(entities, receiver));
  const unsure = byCost.flatMap(([cost, entities]) => (cost >= Fit.Unknown && cost !== Fit.Never ? entities : []));
  // Being in scope is evidence, but not enough for a name that the receiver's own type may well have.
  const isMeant = unsure.length > 0 && (isDistinctive(use.name) || isImportedByName(linker, use.scope.unit, use.name));
  const unrivalled = isMeant ? unsure.filter((one) => !unsure.some((other) => areRivals(linker, one, other))) : [];
  return {
    fitting,
    plausible: unrivalled.length > 0 ? [symbols(unrivalled, receiver)] : [],
    isAmbiguous: isMeant && unrivalled.length < unsure.length,
  };
}

/**
 * The one extension of a library's type that a bare name in a lambda may call. A library's builder gives its lambda a
 * receiver that can't be seen, and without one the call would not compile.
 */
export function extensionOfUnseenReceiver(linker: Linker, use: NameUse): Value | undefined {
  const candidates = extensionsInScope(linker, use, []);
  const isAlone = candidates.every(
    (one) => extendedBy(linker, one).kind === 'external' && !areRivals(linker, one, candidates[0]!),
  );
  return isAlone ? someOf(candidates, EXTERNAL) : undefined;
}
