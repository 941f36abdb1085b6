/** Finds top-level declarations: by their package, and through a file's imports. */
import { NONE } from '../../../base/collections.ts';
import { Flag } from '../../facts/declaration.ts';
import { Space } from '../../facts/expr.ts';
import { cached, cachedByName, type Linker } from '../../linker/linker.ts';
import { findMember } from '../../linker/members.ts';
import { builtinNamed, fitsSpace } from '../../linker/names.ts';
import type { NameUse } from '../../linker/rules.ts';
import type { Entity, Unit } from '../../linker/unit.ts';
import { external, EXTERNAL, namespaceValue, symbols, type Value } from '../../linker/value.ts';
import { companionOf } from './companions.ts';
import { JvmFlag, Marker, mayBeType, ROOT_PACKAGES } from './conventions.ts';

const STANDARD_PACKAGE = /^(java|kotlinx?)(\.|$)/;
const TEST_SOURCE_SET = /(^|\/)src\/\w*[tT]est\w*\//;

/** How many leading folders two paths share. A test's class is out of the product's sight, however near. */
function nearness(from: string, to: string): number {
  if (TEST_SOURCE_SET.test(to) && !TEST_SOURCE_SET.test(from)) return -1;
  const [ours, theirs] = [from.split('/'), to.split('/')];
  const shared = ours.findIndex((segment, i) => segment !== theirs[i]);
  return shared < 0 ? ours.length : shared;
}

/** Several modules or source sets may declare one name. The nearest type hides the rest; functions are only ordered. */
export function inPackage(linker: Linker, from: Unit, packageName: string, name: string): readonly Entity[] {
  const all = linker.published(from, packageName, name);
  if (all.length < 2) return all;
  const ordered = all.toSorted((a, b) => nearness(from.path, b.unit.path) - nearness(from.path, a.unit.path));
  const hides = (nearer: Entity, entity: Entity): boolean =>
    (nearer.isType && entity.isType && !entity.has(JvmFlag.Facade)) ||
    (nearer.isData && entity.isData && entity.declaration.receiver.op === 'unknown');
  return ordered.filter((entity, i) => !ordered.slice(0, i).some((nearer) => hides(nearer, entity)));
}

function outside(linker: Linker, from: Unit, packageName: string, name: string): Value {
  return STANDARD_PACKAGE.test(packageName) ? standardNamed(linker, from, name) : externalNamed(name);
}

/** An `external` bears the name of its type, which a constant's or a function's name is not. */
function externalNamed(name: string): Value {
  return mayBeType(name) ? external(name) : EXTERNAL;
}

export function standardNamed(linker: Linker, from: Unit, name: string): Value {
  const value = builtinNamed(linker, from, name);
  return value.kind === 'external' ? externalNamed(name) : value;
}

/** What a type offers to an import of one of its members. */
function importedMember(linker: Linker, owner: Value, name: string, from: Unit): Value | undefined {
  const use = { name, space: Space.Any, scope: from.entity(0) };
  const companion = companionOf(linker, owner);
  return findMember(linker, owner, use) ?? (companion && findMember(linker, companion, use));
}

/** The member `name` of a package or a type that is known by its full name, if the project declares it. */
function declaredAt(linker: Linker, from: Unit, container: string, name: string): Value | undefined {
  const entities = inPackage(linker, from, container, name);
  if (entities.length > 0) return symbols(entities);
  // Only a capital can start a type's name, which spares asking about every prefix of every import.
  if (!/(^|\.)\p{Lu}/u.test(container)) return undefined;
  const owner = atPath(linker, from, container);
  return owner && importedMember(linker, owner, name, from);
}

function splitPath(path: string): [container: string, name: string] {
  const dot = path.lastIndexOf('.');
  return [path.slice(0, Math.max(0, dot)), path.slice(dot + 1)];
}

const atPath = cachedByName(undefined, (linker, from: Unit, path): Value | undefined =>
  declaredAt(linker, from, ...splitPath(path)),
);

/** All that bears a fully qualified name. */
export function imported(linker: Linker, path: string, from: Unit): Value {
  return atPath(linker, from, path) ?? outside(linker, from, ...splitPath(path));
}

export function packageMember(linker: Linker, packageName: string, { name, space, scope }: NameUse): Value {
  const declared = narrowedTo(symbols(inPackage(linker, scope.unit, packageName, name)), space);
  if (declared) return declared;
  return mayBePackage(name, space)
    ? namespaceValue(`${packageName}.${name}`)
    : outside(linker, scope.unit, packageName, name);
}

/** The package that a fully qualified name starts with. Any other unknown name may be a field from a library's class. */
export function rootPackage(linker: Linker, { name, space, scope }: NameUse): Value | undefined {
  if (!mayBePackage(name, space)) return undefined;
  const isKnown = STANDARD_PACKAGE.test(name) || linker.publishers(scope.unit, ROOT_PACKAGES, name).length > 0;
  return isKnown ? namespaceValue(name) : undefined;
}

function mayBePackage(name: string, space: Space): boolean {
  return space !== Space.Call && /^[a-z][a-z\d_]*$/.test(name);
}

function pathsNamed(linker: Linker, unit: Unit, name: string): string[] {
  const aliases = linker.declaredIn(unit.entity(0), name).filter(({ kind }) => kind === 'alias');
  return aliases.map(({ declaration }) => declaration.type.text);
}

const packageOf = cached('', (linker, unit: Unit): string => pathsNamed(linker, unit, Marker.Package)[0] ?? '');

export function isImportedByName(linker: Linker, unit: Unit, name: string): boolean {
  return pathsNamed(linker, unit, name).length > 0;
}

/** What a name may mean at a file's top level, in order of precedence: imported by name, in its package, under a star. */
export const topLevelMeanings = cachedByName(NONE, (linker, unit: Unit, name): readonly Value[] => {
  const byName = pathsNamed(linker, unit, name).map((path) => imported(linker, path, unit));
  const unpublished = linker.declaredIn(unit.entity(0), name).filter((entity) => entity.has(Flag.Private));
  const beside = [...unpublished, ...inPackage(linker, unit, packageOf(linker, unit), name)];
  const starred = pathsNamed(linker, unit, Marker.StarImport).flatMap(
    (container) => declaredAt(linker, unit, container, name) ?? [],
  );
  return [...byName, ...(beside.length > 0 ? [symbols(beside)] : []), ...starred];
});

/** The part of a value that answers a name used in that way. */
function narrowedTo(value: Value, space: Space): Value | undefined {
  if (value.kind !== 'symbols') return value;
  const entities = value.entities.filter((entity) => fitsSpace(entity, space));
  return entities.length > 0 ? { ...value, entities } : undefined;
}

export function topLevelNamed(linker: Linker, { name, space, scope }: NameUse): Value[] {
  return topLevelMeanings(linker, scope.unit, name).flatMap((meaning) => narrowedTo(meaning, space) ?? []);
}
