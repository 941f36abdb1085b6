import { listOfLength, NONE, uniqueBy } from '../../base/collections.ts';
import { Namespace } from '../facts/declaration.ts';
import { declaredTypeOf, valueOf } from './evaluate.ts';
import { bindingOfPart, substitute } from './generics.ts';
import { cached, cachedByName, type Linker } from './linker.ts';
import type { Entity, Unit } from './unit.ts';
import { genericInstance, type Instance, type Value } from './value.ts';

/** The extensions, seen from a file, of the types with this simple name. */
export const extensionsNamed = cachedByName(NONE, (linker, builtins: Unit, name): readonly Entity[] =>
  linker.published(builtins, Namespace.Extensions, name),
);

/** The type that an extension adds to, if it is a declared one. Any other declaration is its own type. */
export function extendedType(linker: Linker, part: Entity): Entity | undefined {
  if (part.kind !== 'extension') return part;
  const extended = declaredTypeOf(linker, part);
  return extended.kind === 'instance' ? extended.type : undefined;
}

export function extensionsOf(linker: Linker, type: Entity): readonly Entity[] {
  const candidates = extensionsNamed(linker, linker.builtins(type.unit).unit, type.name);
  return candidates.filter((extension) => extendedType(linker, extension) === type);
}

/** The declarations that hold a type's members. */
export const partsOf = cached(
  NONE,
  (linker, type: Entity): readonly Entity[] =>
    type.unit.rules.partsOf?.(linker, type) ?? [type, ...extensionsOf(linker, type)],
);

function alternativesOf(value: Value): readonly Value[] {
  return value.kind === 'union' || value.kind === 'intersection' ? value.items.flatMap(alternativesOf) : [value];
}

/** The supertypes that one part of a type lists. */
export function basesListedBy(linker: Linker, part: Entity): Value[] {
  return part.declaration.bases.flatMap((base) => alternativesOf(valueOf(linker, base, part.unit)));
}

/** A type's direct supertypes, in terms of its own type parameters. */
export function basesOf(linker: Linker, type: Entity): Value[] {
  return partsOf(linker, type).flatMap((part) => {
    const bases = basesListedBy(linker, part);
    if (part === type || bases.length === 0) return bases;
    const binding = bindingOfPart(linker, part, genericInstance(type), undefined);
    return bases.map((base) => substitute(base, [binding]));
  });
}

/** The instance, then its supertypes in lookup order, each with its type arguments. */
export function lineageOf(linker: Linker, instance: Instance): readonly Value[] {
  const ancestors = ancestorsOf(linker, instance.type);
  if (ancestors.length === 0) return [instance];
  const lineage = listOfLength<Value>(ancestors.length + 1);
  const { type: owner, args } = instance;
  const bindings = args.length > 0 ? [{ owner, args, self: undefined }] : undefined;
  lineage[0] = instance;
  for (let i = 0; i < ancestors.length; i++)
    lineage[i + 1] = bindings ? substitute(ancestors[i]!, bindings) : ancestors[i]!;
  return lineage;
}

function isSameAncestor(a: Value, b: Value): boolean {
  return a.kind === 'instance' && b.kind === 'instance' && a.type === b.type;
}

/** Python's order: no type comes before one that derives from it. An impossible order falls back on the first head. */
function mergeC3(lineages: readonly (readonly Value[])[]): Value[] {
  const merged: Value[] = [];
  for (let rest = lineages; rest.length > 0;) {
    const lists = rest;
    const isBlocked = (head: Value): boolean =>
      lists.some((list) => list.some((other, i) => i > 0 && isSameAncestor(head, other)));
    const next = (lists.find((list) => !isBlocked(list[0]!)) ?? lists[0]!)[0]!;
    merged.push(next);
    rest = lists
      .map((list) => list.filter((other) => other !== next && !isSameAncestor(other, next)))
      .filter((list) => list.length > 0);
  }
  return merged;
}

function byLevel(linker: Linker, bases: readonly Value[], all: readonly Value[]): Value[] {
  const ordered = [...bases];
  for (const value of ordered) {
    if (value.kind !== 'instance') continue;
    for (const base of basesOf(linker, value.type)) {
      const bound = all.find((ancestor) => isSameAncestor(ancestor, base));
      if (bound && !ordered.some((other) => isSameAncestor(other, bound))) ordered.push(bound);
    }
  }
  return [...ordered, ...all.filter((ancestor) => ancestor.kind !== 'instance' && !bases.includes(ancestor))];
}

/** All of a type's supertypes in lookup order. What can't be resolved stays in the list as `external` or `unknown`. */
export const ancestorsOf = cached(NONE, (linker, type: Entity): readonly Value[] => {
  const bases = basesOf(linker, type).filter((base) => base.kind !== 'instance' || base.type !== type);
  const lineages = bases.map((base) => (base.kind === 'instance' ? lineageOf(linker, base) : [base]));
  const { linearisation } = type.unit.rules;
  const only = lineages.length === 1 && linearisation !== 'breadth-first' ? lineages[0]! : undefined;
  // Only in a cycle does a base recur among its own ancestors.
  if (only) return only.filter((value, i) => i === 0 || !isSameAncestor(value, only[0]!));
  if (linearisation === 'c3') return mergeC3(lineages);
  const depthFirst = uniqueBy(
    lineages.flatMap((lineage) => lineage),
    (value) => (value.kind === 'instance' ? value.type : {}),
  );
  return linearisation === 'breadth-first' ? byLevel(linker, bases, depthFirst) : depthFirst;
});

/** `instance` seen as its supertype `type`. */
export function asAncestor(linker: Linker, instance: Instance, type: Entity): Instance | undefined {
  if (instance.type === type) return instance;
  return lineageOf(linker, instance).find(
    (ancestor): ancestor is Instance => ancestor.kind === 'instance' && ancestor.type === type,
  );
}
