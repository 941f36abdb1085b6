import { Flag } from '../../facts/declaration.ts';
import { type Expr, Space } from '../../facts/expr.ts';
import type { Callee, CallSite } from '../../linker/callees.ts';
import { valueOf } from '../../linker/evaluate.ts';
import type { Linker } from '../../linker/linker.ts';
import { findMember } from '../../linker/members.ts';
import { builtinNamed, found } from '../../linker/names.ts';
import type { LinkRules, NameUse } from '../../linker/rules.ts';
import type { Entity } from '../../linker/unit.ts';
import { entitiesOf, EXTERNAL, instanceValue, SELF, someOf, typeVariable, type Value } from '../../linker/value.ts';
import { outwards, specials, writtenCallee } from '../frame/rules.ts';
import { applicableOverload, type Overload, withOwnConstructor } from '../jvm/applicable.ts';
import { companionOf } from '../jvm/companions.ts';
import { JvmFlag, mayBeType } from '../jvm/conventions.ts';
import { rootPackage, topLevelNamed } from '../jvm/packages.ts';
import { hasLibraryMembers, JVM_RULES, JVM_SPECIALS, libraryMember } from '../jvm/rules.ts';
import { generatedCallees } from './generated-members.ts';

function inEnclosingClass(linker: Linker, type: Entity, use: NameUse): Value | undefined {
  // Asking the class itself first spares its supertypes, whose arguments may be the very names that are sought.
  const own = use.space === Space.Type ? found(linker, linker.declaredIn(type, use.name), use.space) : undefined;
  const value = own ?? findMember(linker, typeVariable(type, SELF), use);
  const isInherited = (entity: Entity): boolean => entity.parent === type || !entity.has(Flag.Private);
  return value && entitiesOf(value).some(isInherited) ? value : undefined;
}

function nameOf(linker: Linker, use: NameUse): Value {
  const member = outwards(use.scope, (scope) => (scope.isType ? inEnclosingClass(linker, scope, use) : undefined));
  if (member) return member;
  const meanings = topLevelNamed(linker, use);
  if (use.space === Space.Call) {
    // Static imports of one name from several classes are overloads of each other.
    const methods = meanings[0]?.kind === 'symbols' ? meanings.flatMap(entitiesOf) : [];
    return someOf(methods) ?? libraryMember(linker, EXTERNAL, use) ?? EXTERNAL;
  }
  const known = meanings[0] ?? rootPackage(linker, use);
  if (known) return known;
  return use.space === Space.Type || mayBeType(use.name) ? builtinNamed(linker, use.scope.unit, use.name) : EXTERNAL;
}

function missingMember(linker: Linker, receiver: Value, use: NameUse): Value | undefined {
  const singleton = entitiesOf(receiver).find((entity) => entity.has(JvmFlag.Singleton));
  if (singleton && use.name === 'INSTANCE') return instanceValue(singleton);
  const companion = companionOf(linker, receiver);
  return (companion && findMember(linker, companion, use)) ?? libraryMember(linker, receiver, use);
}

function receiverAt(linker: Linker, callee: Expr, { unit }: CallSite): Value {
  return callee.op === 'member'
    ? valueOf(linker, callee.operands[0]!, unit)
    : typeVariable(linker.at(unit, callee.at), SELF);
}

/** The best of the project's overloads is still wrong if it doesn't fit, and one that can't be seen may. */
function callees(linker: Linker, ranked: readonly Callee[], site: CallSite): readonly Callee[] {
  const choose = (callee: Callee): Overload | undefined => applicableOverload(linker, callee, site, JvmFlag.Renamed);
  const callee = writtenCallee(site);
  if (callee.position !== Space.Call) return ranked.map(withOwnConstructor).map((made) => choose(made)?.callee ?? made);
  const method = ranked.find((candidate) => candidate.function);
  const choice = method && choose(method);
  if (choice?.fitsTypes) return [choice.callee];
  const receiver = receiverAt(linker, callee, site);
  if (!choice) return generatedCallees(linker, receiver, callee.text, site);
  return hasLibraryMembers(linker, receiver) ? [] : [choice.callee];
}

export const rules: LinkRules = { ...JVM_RULES, name: nameOf, special: specials(JVM_SPECIALS), missingMember, callees };
