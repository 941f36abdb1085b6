import { firstDefined } from '../../../base/collections.ts';
import { Flag } from '../../facts/declaration.ts';
import { Space } from '../../facts/expr.ts';
import { lineageOf } from '../../linker/ancestry.ts';
import { declaredTypeOf, instanceOf } from '../../linker/evaluate.ts';
import { withoutVariable } from '../../linker/generics.ts';
import type { Linker } from '../../linker/linker.ts';
import { findMember } from '../../linker/members.ts';
import { builtinNamed, fitsSpace, found } from '../../linker/names.ts';
import type { NameUse } from '../../linker/rules.ts';
import type { Entity } from '../../linker/unit.ts';
import { builtinName, namespaceValue, SELF, symbols, typeVariable, type Value } from '../../linker/value.ts';
import { extendedBy, isDistinctive } from '../frame/rules.ts';
import { Published } from './conventions.ts';
import { importsOf, isVisibleIn, topLevel } from './modules.ts';

/** What the project's extensions add to the library types that `object` derives from. */
function inheritedExtension(linker: Linker, object: Value, use: NameUse): Value | undefined {
  const lineage = object.kind === 'instance' ? lineageOf(linker, object) : [];
  return firstDefined(lineage, (type) =>
    type.kind === 'external' ? findMember(linker, type, use, object) : undefined,
  );
}

/**
 * A library's value often has a type that can't be seen, as `DispatchQueue.main` has. If the project adds a member with
 * this telling name to just one library type, it is that one.
 */
function onlyLibraryExtension(linker: Linker, object: Value, { name, space, scope }: NameUse): Value | undefined {
  if (!isDistinctive(name)) return undefined;
  const members = linker.published(scope.unit, Published.ExtensionMembers, name).filter((member) => {
    const extended = declaredTypeOf(linker, member.parent!);
    const isLibrary = extended.kind === 'external' || builtinName(extended) !== '';
    return isLibrary && fitsSpace(member, space) && isVisibleIn(scope.unit, member);
  });
  const extendedNames = new Set(members.map(({ parent }) => parent!.name));
  return extendedNames.size === 1 ? symbols(members, object) : undefined;
}

/** An optional is read as the value that it wraps, so any value may have its members. */
function optionalMember(linker: Linker, receiver: Value, use: NameUse): Value | undefined {
  const optional = instanceOf(linker, builtinNamed(linker, use.scope.unit, 'Optional'), [receiver]);
  return findMember(linker, optional, use);
}

function hasLibraryBase(linker: Linker, object: Value): boolean {
  return object.kind === 'instance' && lineageOf(linker, object).some(({ kind }) => kind === 'external');
}

export function missingMember(linker: Linker, receiver: Value, use: NameUse): Value | undefined {
  const object = withoutVariable(linker, instanceOf(linker, receiver, []));
  if (object.kind === 'unknown' || use.space === Space.Type) return undefined;
  const inherited = inheritedExtension(linker, object, use);
  if (inherited) return inherited;
  const isOpen = object.kind === 'external' || hasLibraryBase(linker, object);
  const extension = isOpen ? onlyLibraryExtension(linker, object, use) : undefined;
  return extension ?? (object.kind === 'instance' ? optionalMember(linker, receiver, use) : undefined);
}

/** A member that is named without `self.`. */
function implicitMember(linker: Linker, type: Entity, use: NameUse, isStatic: boolean): Value | undefined {
  // The constraints of an extension are in its `receiver`, and name types themselves.
  const isConstrained = type.kind === 'extension' && use.space !== Space.Type;
  const self = isConstrained ? extendedBy(linker, type) : typeVariable(type, SELF);
  const member = findMember(linker, self, use) ?? inheritedExtension(linker, withoutVariable(linker, self), use);
  return isStatic && member?.kind === 'symbols' ? { ...member, receiver: undefined } : member;
}

export function lookUpName(linker: Linker, use: NameUse): Value {
  const { name, space, scope: innermost } = use;
  let isStatic = false;
  for (let scope = innermost; scope.parent; scope = scope.parent) {
    const isContainer = scope.kind === 'extension' || (scope.isType && scope.kind !== 'type');
    const value = isContainer
      ? implicitMember(linker, scope, use, isStatic)
      : found(linker, linker.declaredIn(scope, name), space);
    if (value) return value;
    isStatic ||= scope.has(Flag.Static);
  }
  const { unit } = innermost;
  const declared = found(linker, topLevel(linker, unit, name), space);
  return declared ?? (importsOf(linker, unit).has(name) ? namespaceValue(name) : builtinNamed(linker, unit, name));
}

export function memberOfModule(linker: Linker, module: string, { name, space, scope }: NameUse): Value {
  return found(linker, topLevel(linker, scope.unit, name, module), space) ?? builtinNamed(linker, scope.unit, name);
}
