import { appended, firstDefined, NONE, preferring } from '../../base/collections.ts';
import { Flag } from '../facts/declaration.ts';
import { Protocol, Space } from '../facts/expr.ts';
import { ancestorsOf, basesListedBy, extensionsNamed, lineageOf, partsOf } from './ancestry.ts';
import { declaredTypeOf, instanceOf, partOf, settle } from './evaluate.ts';
import { bindingOfPart, substitute, withoutVariable } from './generics.ts';
import { cachedByName, type Linker } from './linker.ts';
import { fitsSpace, found } from './names.ts';
import type { NameUse } from './rules.ts';
import type { Entity, Unit } from './unit.ts';
import {
  type Binding,
  type Deferred,
  type External,
  external,
  EXTERNAL,
  genericInstance,
  instanceValue,
  optionsOf,
  SELF,
  symbols,
  type Symbols,
  typeVariable,
  unionOf,
  UNKNOWN_VALUE,
  type Value,
} from './value.ts';

/** How many wrappers, bounds and nested unions a lookup passes through. */
const MAX_INDIRECTIONS = 6;
/** A table's first values tell what the rest are like. */
const MAX_TABLE_VALUES = 16;

/** The members that a type declares itself, in any of its parts. */
export function ownMembers(linker: Linker, type: Entity, name: string): readonly Entity[] {
  const parts = partsOf(linker, type);
  // Most types have one part, and are asked for far more names than they have. To remember those would cost more.
  return parts.length === 1 && type.isType ? linker.declaredIn(parts[0]!, name) : membersOfParts(linker, type, name);
}

const membersOfParts = cachedByName(NONE, (linker, type: Entity, name): readonly Entity[] => {
  const members = partsOf(linker, type).flatMap((part) => linker.declaredIn(part, name));
  // What a constructor function declares inside itself is local to it.
  return type.isType ? members : members.filter((entity) => entity.kind === 'method' || entity.kind === 'field');
});

/** `object.name`, where `object` is settled. */
export function memberOf(linker: Linker, object: Value, use: NameUse): Value {
  return (
    findMember(linker, object, use) ??
    use.scope.unit.rules.missingMember?.(linker, object, use) ??
    linker.conventions.missingMember(linker, object, use) ??
    (mayBeExternal(linker, object) ? externalMember(object, use.name) : UNKNOWN_VALUE)
  );
}

/** Keeps the name, which may be a type's, as in `java.util.List`. */
function externalMember(object: Value, name: string): Value {
  return object.kind === 'external' ? external(name) : EXTERNAL;
}

/** Whether the members that can't be found in `value` come from outside the project. */
export function mayBeExternal(linker: Linker, value: Value): boolean {
  const isOutside = (type: Value): boolean =>
    type.kind === 'external' || (type.kind === 'instance' && type.type.unit.isBuiltin);
  const inheritsFromOutside = (type: Entity): boolean =>
    type.unit.isBuiltin || ancestorsOf(linker, type).some(isOutside);
  return optionsOf(withoutVariable(linker, value)).every((option) => {
    if (option.kind === 'instance') return inheritsFromOutside(option.type);
    if (option.kind === 'symbols')
      return option.entities.some((entity) => entity.isFunction || inheritsFromOutside(entity));
    return ['external', 'super', 'tuple', 'function'].includes(option.kind);
  });
}

/** A member that `object` declares or inherits. `receiver` is what `Self` stands for in it. */
export function findMember(
  linker: Linker,
  object: Value,
  use: NameUse,
  receiver: Value = object,
  indirections = 0,
): Value | undefined {
  if (indirections > MAX_INDIRECTIONS || object.kind === 'unknown') return undefined;
  if (object.kind !== 'instance' && object.kind !== 'external')
    return findIndirectMember(linker, object, use, receiver, indirections);
  const lineage = object.kind === 'instance' ? lineageOf(linker, object) : undefined;
  const member = lineage
    ? searchLineage(linker, lineage, use, receiver)
    : externalExtension(linker, object as External, use);
  if (member) return member;
  const deref = { name: Protocol.Deref, space: Space.Any, scope: use.scope };
  const pointee = lineage
    ? searchLineage(linker, lineage, deref, receiver)
    : externalExtension(linker, object as External, deref);
  const held = pointee && settle(linker, pointee);
  return held && findMember(linker, held, use, held, indirections + 1);
}

function findIndirectMember(
  linker: Linker,
  object: Value,
  use: NameUse,
  receiver: Value,
  indirections: number,
): Value | undefined {
  const lookIn = (inner: Value, self = inner): Value | undefined =>
    findMember(linker, inner, use, self, indirections + 1);

  switch (object.kind) {
    case 'variable':
      return lookIn(withoutVariable(linker, object), receiver);
    case 'super': {
      const self = typeVariable(object.owner, SELF);
      const type = withoutVariable(linker, self);
      return type.kind === 'instance' ? searchLineage(linker, ancestorsOf(linker, type.type), use, self) : undefined;
    }
    case 'symbols':
      return firstDefined(object.entities, (entity) => staticMember(linker, entity, object, use));
    case 'namespace':
      return use.scope.unit.rules.namespaceMember?.(linker, object.name, use);
    case 'record':
      return recordField(linker, object, use.name);
    case 'intersection':
      return firstDefined(object.items, (part) => lookIn(part, receiver));
    case 'union': {
      const members = object.items.flatMap((option) => lookIn(option) ?? []);
      return members.length > 0 ? unionOf(members) : undefined;
    }
    default:
      return undefined;
  }
}

function recordField(linker: Linker, record: Deferred, name: string): Value | undefined {
  const field = record.expr.operands.findLast((candidate) => candidate.text === name);
  return field && partOf(linker, record, field);
}

function staticMember(linker: Linker, owner: Entity, named: Symbols, use: NameUse): Value | undefined {
  if (owner.kind === 'file' || owner.kind === 'namespace') {
    const { rules } = owner.unit;
    if (rules.moduleMember) return rules.moduleMember(linker, owner, use);
    return found(linker, linker.declaredIn(owner, use.name), use.space);
  }
  const type = owner.has(Flag.Transparent) ? instanceOf(linker, named, []) : instanceValue(owner, named.typeArgs);
  if (type.kind !== 'instance') return findMember(linker, type, use);
  const self = type.args.length > 0 ? type : genericInstance(type.type);
  return searchLineage(linker, lineageOf(linker, self), use, self, true);
}

/** Extensions of a type from outside the project are matched by its name. */
function externalExtension(linker: Linker, object: External, use: NameUse): Value | undefined {
  if (object.name === '') return undefined;
  return firstDefined(extensionsNamed(linker, linker.builtins(use.scope.unit).unit, object.name), (extension) => {
    if (declaredTypeOf(linker, extension).kind !== 'external') return undefined;
    const bindings = [bindingOfPart(linker, extension, object, object)];
    const members = linker.declaredIn(extension, use.name).filter((entity) => fitsSpace(entity, use.space));
    if (members.length > 0) return symbols(members, object, bindings);
    return firstDefined(basesListedBy(linker, extension), (base) =>
      base.kind === 'instance' ? findMember(linker, substitute(base, bindings), use, object) : undefined,
    );
  });
}

/** The first type with a member of that name decides, though a language with overloads goes on collecting methods. */
function searchLineage(
  linker: Linker,
  lineage: readonly Value[],
  use: NameUse,
  self: Value,
  isStatic = false,
): Value | undefined {
  let entities: readonly Entity[] = NONE;
  let bindings: readonly Binding[] = NONE;
  for (const type of lineage) {
    const field = type.kind === 'record' ? recordField(linker, type, use.name) : undefined;
    if (field && entities.length === 0) return field;
    if (type.kind !== 'instance') continue;
    const named = ownMembers(linker, type.type, use.name);
    if (named.length === 0) continue;
    if (named[0]!.kind === 'alias' && entities.length === 0) return found(linker, named, use.space);

    const { overloads } = type.type.unit.rules;
    const fitting = fittingAmong(named, use.space, entities.length > 0, overloads ? undefined : isStatic);
    let lastPart: Entity | undefined;
    for (const { parent: part } of fitting) {
      if (part === lastPart || (bindings.length > 0 && isBound(bindings, part!))) continue;
      const binding = bindingOfPart(linker, (lastPart = part!), type, self);
      bindings = appended(bindings, binding);
    }
    entities = entities.length === 0 ? fitting : entities.concat(fitting);
    if (entities.length > 0 && !(overloads && entities[0]!.isFunction)) break;
  }
  return entities.length > 0 ? symbols(entities, isStatic ? undefined : self, bindings) : undefined;
}

const isBound = (bindings: readonly Binding[], part: Entity): boolean => bindings.some(({ owner }) => owner === part);

/** With `isStatic`, the members that are so, or are not, come before the others. */
function fittingAmong(
  named: readonly Entity[],
  space: Space,
  mustBeFunctions: boolean,
  isStatic?: boolean,
): readonly Entity[] {
  const fits = (entity: Entity): boolean => fitsSpace(entity, space) && (!mustBeFunctions || entity.isFunction);
  const fitting = named.every(fits) ? named : named.filter(fits);
  return isStatic === undefined ? fitting : preferring(fitting, (member) => member.has(Flag.Static) === isStatic);
}

/** What one of the language's operators gives for `value`, or undefined if the value doesn't support it. */
export function protocolOf(linker: Linker, value: Value, protocol: string, unit: Unit): Value | undefined {
  const use = { name: protocol, space: Space.Any, scope: unit.entity(0) };
  const yieldsItems = protocol === Protocol.Element || protocol === Protocol.Index;
  const results = optionsOf(value).flatMap((option): Value[] => {
    const member = option.kind === 'symbols' ? undefined : findMember(linker, option, use);
    if (member) return [settle(linker, member)];
    if (option.kind === 'tuple' && yieldsItems) return [...option.items];
    if (option.kind !== 'record' || protocol !== Protocol.Index) return [];
    return option.expr.operands
      .slice(0, MAX_TABLE_VALUES)
      .map((field) => settle(linker, partOf(linker, option, field)));
  });
  return results.length > 0 ? unionOf(results) : undefined;
}
