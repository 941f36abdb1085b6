/** What a name may mean, nearest first. A property takes the first meaning; a call, the first that takes its arguments. */
import { Space } from '../../facts/expr.ts';
import { resultOfCallable } from '../../linker/calls.ts';
import { instanceOf, settle } from '../../linker/evaluate.ts';
import type { Linker } from '../../linker/linker.ts';
import { findMember } from '../../linker/members.ts';
import { builtinNamed, found } from '../../linker/names.ts';
import type { NameUse } from '../../linker/rules.ts';
import type { Entity } from '../../linker/unit.ts';
import { entitiesOf, EXTERNAL, instanceValue, symbols, UNKNOWN_VALUE, type Value } from '../../linker/value.ts';
import { isDistinctive, outwards } from '../frame/rules.ts';
import { asObject, companionOf } from '../jvm/companions.ts';
import { rootPackage, standardNamed, topLevelNamed } from '../jvm/packages.ts';
import { libraryMember } from '../jvm/rules.ts';
import { enclosingLevels, extensionOfUnseenReceiver, extensionsFor } from './extensions.ts';

const PRIMITIVE = /^(Boolean|Char|Byte|Short|Int|Long|Float|Double)(Array)?$/;

const isBuiltin = (value: Value): boolean => entitiesOf(value)[0]?.unit.isBuiltin ?? false;

/** Java's `getName()` and `isEmpty()` are read as `name` and `isEmpty`, and a collection's `size()` as `size`. */
function syntheticProperty(linker: Linker, receiver: Value, use: NameUse): Value | undefined {
  const { name, scope } = use;
  for (const getter of [`get${name.charAt(0).toUpperCase()}${name.slice(1)}`, name]) {
    const methods = findMember(linker, receiver, { name: getter, space: Space.Call, scope });
    if (methods?.kind !== 'symbols' || (getter === name && !isBuiltin(methods) && !/^is\p{Lu}/u.test(name))) continue;
    const entities = methods.entities.filter(
      (entity) => entity.isFunction && entity.declaration.parameters.length === 0,
    );
    if (entities.length > 0) return resultOfCallable(linker, { ...methods, entities }, scope.unit);
  }
  return undefined;
}

/** The `invoke` operators through which an object, or a class's companion, can be called. */
export function* invokeOperators(linker: Linker, value: Value, scope: Entity): Generator<Value> {
  const object = asObject(linker, value);
  if (object.kind !== 'instance') return;
  const use = { name: 'invoke', space: Space.Call, scope };
  const member = findMember(linker, object, use);
  if (member) yield member;
  yield* extensionsFor(linker, object, use, []).fitting;
}

/** A property that holds a function, or something with an `invoke` operator. */
function* invocable(linker: Linker, value: Value | undefined, use: NameUse): Generator<Value> {
  if (!value) return;
  const held = settle(linker, value);
  if (held.kind === 'function') yield value;
  yield* invokeOperators(linker, held, use.scope);
}

function* membersOf(linker: Linker, receiver: Value, use: NameUse): Generator<Value> {
  const member = findMember(linker, receiver, use);
  if (member) yield member;
  if (use.space === Space.Call)
    yield* invocable(linker, findMember(linker, receiver, { ...use, space: Space.Value }), use);
  const property = !member && use.space === Space.Value ? syntheticProperty(linker, receiver, use) : undefined;
  if (property) yield property;
}

/** The meanings of `receiver.name`. */
export function* memberMeanings(
  linker: Linker,
  receiver: Value,
  use: NameUse,
  lambdaReceivers: readonly Value[],
): Generator<Value> {
  const companion = companionOf(linker, receiver);
  if (companion) yield* membersOf(linker, companion, use);
  const members = [...membersOf(linker, receiver, use)];
  yield* members.filter((member) => !isBuiltin(member));
  // Most of what the built-ins list are the library's own extensions, which the project's come before.
  const { fitting, plausible, isAmbiguous } = extensionsFor(linker, receiver, use, lambdaReceivers);
  yield* fitting;
  yield* members.filter(isBuiltin);
  yield* plausible;
  // What is unknown is listed among a name's possible calls.
  if (isAmbiguous) yield UNKNOWN_VALUE;
  const outside = libraryMember(linker, receiver, use);
  if (outside) yield outside;
}

/** The types that an interface nests are not in scope in the classes that implement it. */
function isInherited(member: Value, scope: Entity): boolean {
  const [entity] = entitiesOf(member);
  if (!entity?.isType || entity.parent?.kind !== 'interface') return true;
  return outwards(scope, (around) => (around === entity.parent ? member : undefined)) !== undefined;
}

function* declaredAround(linker: Linker, use: NameUse, lambdaReceivers: readonly Value[]): Generator<Value, Value[]> {
  const lastResorts: Value[] = [];
  for (const level of [...lambdaReceivers, ...enclosingLevels(linker, use.scope)]) {
    if ('declaration' in level) {
      const local = use.space === Space.Call ? found(linker, linker.declaredIn(level, use.name), use.space) : undefined;
      if (local) yield local;
      continue;
    }
    for (const member of membersOf(linker, level, use)) if (isInherited(member, use.scope)) yield member;
    const { fitting, plausible } = extensionsFor(linker, level, use, lambdaReceivers);
    yield* fitting;
    lastResorts.push(...plausible);
    // In `socket.apply { close() }`, the enclosing class's `close` is hardly meant.
    const mayHaveIt = use.space === Space.Call && lambdaReceivers.includes(level) && level.kind === 'external';
    if (mayHaveIt && /^[a-z]/.test(use.name) && !isDistinctive(use.name)) yield EXTERNAL;
  }
  return lastResorts;
}

/** What Kotlin imports into every file. Types go by their Java names, so that both languages agree on them. */
function libraryName(linker: Linker, { name, scope: { unit } }: NameUse): Value {
  const [, primitive, isArray] = PRIMITIVE.exec(name) ?? [];
  if (primitive) {
    const item = builtinNamed(linker, unit, primitive.toLowerCase());
    const array = builtinNamed(linker, unit, 'Array');
    return isArray && array.kind === 'symbols' ? { ...array, typeArgs: [instanceOf(linker, item, [])] } : item;
  }
  const readOnlyName = name.replace(/^Mutable(?=List|Set|Map|Collection|Iter|StateFlow|SharedFlow)/, '');
  return standardNamed(linker, unit, name === 'Any' ? 'Object' : name === 'Unit' ? 'void' : readOnlyName);
}

/** The meanings of a bare name. */
export function* nameMeanings(
  linker: Linker,
  use: NameUse,
  lambdaReceivers: readonly Value[],
  mayHaveOtherReceiver = false,
): Generator<Value> {
  const lastResorts = yield* declaredAround(linker, use, lambdaReceivers);
  const topLevel = topLevelNamed(linker, use);
  yield* topLevel;
  if (use.space === Space.Call) {
    const [variable] = topLevelNamed(linker, { ...use, space: Space.Value });
    yield* invocable(linker, variable, use);
  }
  yield* lastResorts;
  if (topLevel.length > 0) return;
  const extension = mayHaveOtherReceiver && extensionOfUnseenReceiver(linker, use);
  if (extension) yield extension;
  yield rootPackage(linker, use) ?? libraryName(linker, use);
}

function nestedType(linker: Linker, type: Entity, use: NameUse): Value | undefined {
  const own = found(linker, linker.declaredIn(type, use.name), use.space);
  if (own) return own;
  const companion = companionOf(linker, symbols([type]));
  const nested = (companion && findMember(linker, companion, use)) ?? findMember(linker, instanceValue(type), use);
  return nested && isInherited(nested, use.scope) ? nested : undefined;
}

export function typeMeaning(linker: Linker, use: NameUse): Value {
  const nested = outwards(use.scope, (scope) => (scope.isType ? nestedType(linker, scope, use) : undefined));
  return nested ?? topLevelNamed(linker, use)[0] ?? rootPackage(linker, use) ?? libraryName(linker, use);
}
