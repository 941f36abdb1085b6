import { Flag, qualify } from '../../facts/declaration.ts';
import { Protocol, Space } from '../../facts/expr.ts';
import { lineageOf } from '../../linker/ancestry.ts';
import { instanceOf } from '../../linker/evaluate.ts';
import { withoutVariable } from '../../linker/generics.ts';
import type { Linker } from '../../linker/linker.ts';
import { findMember } from '../../linker/members.ts';
import { builtinNamed, separateSpaces } from '../../linker/names.ts';
import type { LinkRules, NameUse } from '../../linker/rules.ts';
import type { Entity } from '../../linker/unit.ts';
import { external, EXTERNAL, type Value } from '../../linker/value.ts';
import { ofValues } from '../frame/rules.ts';
import { BUILTINS } from './builtins.ts';
import { arithmeticResult, commonTypeOf, conversionCost, libraryNameOf } from './conversions.ts';
import { imported, packageMember } from './packages.ts';

export const isExtension = ({ declaration }: Entity): boolean => declaration.receiver.op !== 'unknown';

/** A member that only a library can have declared: one that every object has, or any of a type from outside. */
export function libraryMember(linker: Linker, receiver: Value, use: NameUse): Value | undefined {
  const { unit } = use.scope;
  const common = findMember(linker, instanceOf(linker, builtinNamed(linker, unit, 'Object'), []), use);
  if (common || !typesOf(linker, receiver).some((type) => type.kind === 'external' || libraryNameOf(type)))
    return common;
  if (use.space !== Space.Type) return EXTERNAL;
  // `Map.Entry` is a built-in, but `Cache.Entry` of some other library is not.
  return receiver.kind === 'symbols' ? builtinNamed(linker, unit, use.name) : external(use.name);
}

/** The types in which a value's members are looked up, nearest first. */
export function typesOf(linker: Linker, value: Value): readonly Value[] {
  const type = value.kind === 'symbols' ? instanceOf(linker, value, []) : withoutVariable(linker, value);
  if (type.kind === 'intersection') return type.items.flatMap((item) => typesOf(linker, item));
  return type.kind === 'instance' ? lineageOf(linker, type) : [type];
}

/** Whether a value may have members that the project doesn't declare. */
export function hasLibraryMembers(linker: Linker, value: Value): boolean {
  return value.kind === 'super' || typesOf(linker, value).some((type) => libraryNameOf(type) !== '');
}

export const JVM_SPECIALS = {
  common: ofValues(commonTypeOf),
  arithmetic: ofValues((_, values) => arithmeticResult(values)),
};

/** Whether a method is the one that a lambda implements. */
function invokesReceiver(linker: Linker, method: Entity): boolean {
  const type = method.parent!;
  if (type.unit.isBuiltin) return linker.declaredIn(type, Protocol.Call).length > 0;
  if (type.kind !== 'interface' || !method.has(Flag.Abstract)) return false;
  return linker.childrenOf(type).every((other) => other === method || !other.has(Flag.Abstract));
}

function usualImplementations(linker: Linker, { unit, name, declaration: { namespace } }: Entity): readonly Entity[] {
  if (namespace === undefined) return [];
  const packages = [namespace, qualify(namespace, 'impl')];
  return packages.flatMap((home) =>
    [`${name}Impl`, `Default${name}`].flatMap((type) => linker.published(unit, home, type)),
  );
}

/** The built-ins take their rules from whichever language asks first, so all that bears on a type must be here. */
export const JVM_RULES = {
  builtins: BUILTINS,
  overloads: true,
  module: imported,
  namespaceMember: packageMember,
  conversionCost,
  invokesReceiver,
  usualImplementations,
  constructorNames: (type: Entity): readonly string[] => [type.name],
  fits(entity: Entity, space: Space): boolean {
    if (entity.has(Flag.Constructor) || isExtension(entity)) return false;
    return separateSpaces(entity, space);
  },
} satisfies LinkRules;
