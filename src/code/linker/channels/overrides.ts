import { preferring } from '../../../base/collections.ts';
import { Flag } from '../../facts/declaration.ts';
import { Space } from '../../facts/expr.ts';
import { basesListedBy, basesOf, extendedType } from '../ancestry.ts';
import { valueOf } from '../evaluate.ts';
import { substitute } from '../generics.ts';
import type { Linker } from '../linker.ts';
import { areTooMany, parameterTypesOf, takingExactly } from '../many-overloads.ts';
import { findMember } from '../members.ts';
import type { Entity } from '../unit.ts';
import { isSameValue, type Symbols, type Value } from '../value.ts';

/** Whether two parameter types may be the same one. A type variable may stand for any. */
function mayBeSame(a: Value, b: Value): boolean {
  const isOpen = ({ kind }: Value): boolean => kind === 'unknown' || kind === 'variable' || kind === 'function';
  return (
    isOpen(a) || isOpen(b) || isSameValue(a, b, 0) || (a.kind === 'instance' && b.kind === a.kind && a.type === b.type)
  );
}

/** Whether `method` takes the same parameters as `other`, which was found as `via`. */
export function hasSameParameters(linker: Linker, method: Entity, other: Entity, via?: Symbols): boolean {
  const [ours, theirs] = [method.declaration.parameters, other.declaration.parameters];
  return (
    ours.length === theirs.length &&
    ours.every(({ type }, i) => {
      const inherited = substitute(valueOf(linker, theirs[i]!.type, other.unit), via?.bindings ?? []);
      return mayBeSame(valueOf(linker, type, method.unit), inherited);
    })
  );
}

/** The nearest namesake of `method` in each of these supertypes. */
export function namesakesIn(linker: Linker, bases: readonly Value[], method: Entity): Entity[] {
  const use = { name: method.name, space: method.isFunction ? Space.Call : Space.Value, scope: method };
  return bases.flatMap((base) => {
    const all = findMember(linker, base, use);
    if (all?.kind !== 'symbols') return [];
    const inherited = areTooMany(all.entities)
      ? takingExactly(linker, all, parameterTypesOf(method), method.unit)
      : all;
    const candidates = inherited.entities.filter((other) => other !== method && !other.has(Flag.Private | Flag.Static));
    if (!method.unit.rules.overloads) return preferring(candidates, (other) => !other.has(Flag.Hidden)).slice(0, 1);
    return candidates.find((other) => hasSameParameters(linker, method, other, inherited)) ?? [];
  });
}

/** The members that a call may name and yet run `method`. */
export function overriddenBy(linker: Linker, method: Entity): readonly Entity[] {
  const part = method.parent;
  if (!part || method.has(Flag.Constructor | Flag.Private)) return [];
  const { rules } = method.unit;
  if (rules.overridden) return rules.overridden(linker, method);
  if (method.has(Flag.Static) || !(part.isType || part.kind === 'extension')) return [];
  const type = extendedType(linker, part);
  return namesakesIn(linker, type ? basesOf(linker, type) : basesListedBy(linker, part), method);
}
