/** Finds the extension functions and properties that a receiver has at some place. */
import { groupBy } from '../../../base/collections.ts';
import { Space } from '../../facts/expr.ts';
import { valueOf } from '../../linker/evaluate.ts';
import { withoutVariable } from '../../linker/generics.ts';
import { cachedByName, type Linker } from '../../linker/linker.ts';
import { acceptsCount } from '../../linker/overloads.ts';
import type { NameUse } from '../../linker/rules.ts';
import type { Entity } from '../../linker/unit.ts';
import { entitiesOf, EXTERNAL, isSameValue, symbols, type Value } from '../../linker/value.ts';
import { conversionCost, Fit, libraryNameOf } from '../jvm/conversions.ts';
import { isImportedByName, topLevelMeanings } from '../jvm/packages.ts';
import { isExtension, typesOf } from '../jvm/rules.ts';
import { isDistinctive, type Level, ownLevels } from './levels.ts';

const NONE: readonly Entity[] = [];

function declaredAt(linker: Linker, level: Level, name: string): Entity[] {
  const holders =
    'declaration' in level
      ? [level]
      : typesOf(linker, level).flatMap((type) => (type.kind === 'instance' ? type.type : []));
  return holders.flatMap((holder) => linker.declaredIn(holder, name)).filter(isExtension);
}

/** The extensions of a name that are in scope in a declaration, nearest first, whatever they extend. */
const extensionsAround = cachedByName(NONE, (linker, scope: Entity, name): readonly Entity[] => {
  if (!scope.parent) return topLevelMeanings(linker, scope.unit, name).flatMap(entitiesOf).filter(isExtension);
  const own = ownLevels(linker, scope).flatMap((level) => declaredAt(linker, level, name));
  const outer = extensionsAround(linker, scope.parent, name);
  return own.length > 0 ? [...own, ...outer] : outer;
});

function extensionsInScope(
  linker: Linker,
  { name, space, scope }: NameUse,
  lambdaReceivers: readonly Value[],
): Entity[] {
  const ofLambdas = lambdaReceivers.flatMap((receiver) => declaredAt(linker, receiver, name));
  return [...ofLambdas, ...extensionsAround(linker, scope, name)].filter(
    (entity) => entity.isFunction === (space === Space.Call),
  );
}

function receiverCost(linker: Linker, receiver: Value, extension: Entity): number {
  const wanted = valueOf(linker, extension.declaration.receiver, extension.unit);
  const bound = withoutVariable(linker, wanted);
  if (libraryNameOf(bound) === 'Object' || (wanted.kind === 'variable' && bound.kind === 'unknown')) return Fit.Object;
  return conversionCost(linker, receiver, wanted) ?? Fit.Unknown;
}

/** Whether only the receiver's type could tell two extensions apart. */
function areRivals(linker: Linker, a: Entity, b: Entity): boolean {
  const receiverOf = ({ declaration, unit }: Entity): Value => valueOf(linker, declaration.receiver, unit);
  const takesShortestCallOf = (one: Entity, other: Entity): boolean =>
    acceptsCount(
      one.declaration.parameters,
      other.declaration.parameters.filter(({ arity }) => arity === 'required').length,
    );
  const takeSameCount = takesShortestCallOf(a, b) || takesShortestCallOf(b, a);
  return a !== b && takeSameCount && !isSameValue(receiverOf(a), receiverOf(b), 0);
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
  const isOfLibrary = ({ declaration, unit }: Entity): boolean =>
    valueOf(linker, declaration.receiver, unit).kind === 'external';
  const isAlone = candidates.every((one) => isOfLibrary(one) && !areRivals(linker, one, candidates[0]!));
  return candidates.length > 0 && isAlone ? symbols(candidates, EXTERNAL) : undefined;
}
