import { firstDefined } from '../../../base/collections.ts';
import { Flag, Namespace } from '../../facts/declaration.ts';
import { Space } from '../../facts/expr.ts';
import { ancestorsOf, basesOf } from '../../linker/ancestry.ts';
import { namesakesIn } from '../../linker/channels/overrides.ts';
import { instanceOf, valueOf } from '../../linker/evaluate.ts';
import { withoutVariable } from '../../linker/generics.ts';
import type { Linker } from '../../linker/linker.ts';
import { findMember } from '../../linker/members.ts';
import { builtinNamed, found } from '../../linker/names.ts';
import type { NameUse } from '../../linker/rules.ts';
import type { Entity } from '../../linker/unit.ts';
import { entitiesOf, external, instanceValue, someOf, symbols, unionOf, type Value } from '../../linker/value.ts';
import { ancestorTypesOf, bodiesOf, pathOf, topModules, typeAt } from './constants.ts';
import { CLASS_METHODS, Mixin, MODEL_BASE, RELATION, TOP_METHODS } from './conventions.ts';

/** A name that more files than this define says nothing of which one is meant. */
const MAX_FILES = 24;

/** What the hidden aliases with this name stand for, the latest first. */
export function mixinsOf(linker: Linker, holders: readonly Entity[], alias: string): Value[] {
  const aliases = holders.flatMap((holder) => linker.declaredIn(holder, alias));
  return aliases.map(({ declaration, unit }) => valueOf(linker, declaration.type, unit)).toReversed();
}

function ownSingletonMember(linker: Linker, type: Entity, name: string): Value | undefined {
  const members = bodiesOf(linker, type).flatMap((body) => linker.declaredIn(body, name));
  const singletons = members.filter((member) => member.has(Flag.Static));
  return found(linker, singletons, Space.Any);
}

/** The modules whose instance methods a class gets as its own by having `holder` as itself or as an ancestor. */
function extendersOf(linker: Linker, holder: Entity, isInherited: boolean): Value[] {
  const extended = isInherited ? mixinsOf(linker, bodiesOf(linker, holder), Mixin.Extend) : [];
  const path = holder.kind !== 'class' ? pathOf(holder) : undefined;
  const classMethods = path === undefined ? undefined : typeAt(linker, holder.unit, `${path}::${CLASS_METHODS}`);
  return classMethods ? [...extended, instanceValue(classMethods)] : extended;
}

/** A member of a class or a module itself. `super` skips the type's own. */
function singletonMember(linker: Linker, type: Entity, use: NameUse, skipsOwn: boolean): Value | undefined {
  return firstDefined([type, ...ancestorTypesOf(linker, type)], (holder) => {
    // Including a module doesn't bring its singleton methods.
    const isInherited = holder === type || holder.kind === 'class';
    const own = isInherited && !(skipsOwn && holder === type) && ownSingletonMember(linker, holder, use.name);
    return own || firstDefined(extendersOf(linker, holder, isInherited), (module) => findMember(linker, module, use));
  });
}

/** A model's class answers what a query of all its records does. */
function queryMethod(linker: Linker, type: Entity, use: NameUse): Value | undefined {
  if (!ancestorsOf(linker, type).some((base) => base.kind === 'external' && base.name === MODEL_BASE)) return undefined;
  return findMember(linker, instanceOf(linker, builtinNamed(linker, type.unit, RELATION), [instanceValue(type)]), use);
}

/** A class's own `new` nearly always ends in making an instance too. */
export function classMember(linker: Linker, type: Entity, use: NameUse, skipsOwn: boolean): Value | undefined {
  const member = singletonMember(linker, type, use, skipsOwn);
  if (use.name !== 'new' || type.kind !== 'class') return member ?? queryMethod(linker, type, use);
  return member ? unionOf([symbols([type]), member]) : symbols([type]);
}

/** A method from outside any class: in this file, in one that it requires, or the project's only one of a long name. */
export function topMethod(linker: Linker, use: NameUse): Value | undefined {
  const { name } = use;
  const { unit } = use.scope;
  const file = linker.at(unit, 0);
  const own = linker.declaredIn(file, name).filter(({ isFunction }) => isFunction);
  if (own.length > 0) return symbols(own);
  const included = firstDefined(topModules(linker, unit), (module) => findMember(linker, instanceValue(module), use));
  if (included) return included;
  const all = linker.published(unit, TOP_METHODS, name);
  if (all.length === 0) return undefined;
  const files = mixinsOf(linker, [file], Mixin.Require).flatMap(entitiesOf);
  const required = all.filter((method) => files.includes(method.parent!));
  if (required.length > 0) return symbols(required);
  const isDistinctive = /[a-z]_[a-z]/.test(name) && linker.builtins(unit).unit.named(name).length === 0;
  return all.length === 1 && isDistinctive ? symbols(all) : undefined;
}

/** A module may call what the classes that include it define. */
function includersMethod(linker: Linker, module: Entity, name: string): Value | undefined {
  if (linker.publishers(module.unit, Namespace.Methods, name).length > MAX_FILES) return undefined;
  const path = pathOf(module);
  const methods = linker.published(module.unit, Namespace.Methods, name).filter((method) => {
    const ancestors = method.has(Flag.Static) ? [] : ancestorTypesOf(linker, method.parent!);
    return path !== undefined && ancestors.some((ancestor) => pathOf(ancestor) === path);
  });
  return someOf(methods.filter((method) => !overridden(linker, method).some((base) => methods.includes(base))));
}

export function missingMember(linker: Linker, receiver: Value, use: NameUse): Value | undefined {
  if (use.space === Space.Type && receiver.kind === 'external' && receiver.name !== '') {
    return external(`${receiver.name}::${use.name}`);
  }
  if (use.space !== Space.Call) return undefined;
  if (receiver.kind === 'instance' && receiver.type.unit.isBuiltin) {
    if (use.name === '[]') return findMember(linker, receiver, { ...use, name: 'fetch' });
    const [model] = receiver.type.name === RELATION ? receiver.args : [];
    if (model?.kind === 'instance') return classMember(linker, model.type, use, false);
    const reopened = typeAt(linker, use.scope.unit, `::${receiver.type.name}`);
    return reopened && findMember(linker, instanceValue(reopened), use);
  }
  if (receiver.kind !== 'variable' && receiver.kind !== 'intersection' && receiver.kind !== 'namespace')
    return undefined;
  const self = withoutVariable(linker, receiver);
  const isModule = self.kind === 'instance' && self.type.kind === 'interface';
  return (isModule ? includersMethod(linker, self.type, use.name) : undefined) ?? topMethod(linker, use);
}

export function overridden(linker: Linker, method: Entity): readonly Entity[] {
  const type = method.parent!;
  if (!method.has(Flag.Static)) return namesakesIn(linker, basesOf(linker, type), method);
  const inherited = singletonMember(linker, type, { name: method.name, space: Space.Call, scope: method }, true);
  return inherited ? entitiesOf(inherited).slice(0, 1) : [];
}
