import { firstDefined, NONE, preferring } from '../../../base/collections.ts';
import { pascalCase } from '../../../base/inflections.ts';
import { Flag } from '../../facts/declaration.ts';
import { Space } from '../../facts/expr.ts';
import { ancestorsOf } from '../../linker/ancestry.ts';
import { valueOf } from '../../linker/evaluate.ts';
import { cachedByName, type Linker } from '../../linker/linker.ts';
import { fileNameOf } from '../../linker/project-paths.ts';
import type { NameUse } from '../../linker/rules.ts';
import type { Entity, Unit } from '../../linker/unit.ts';
import { external, symbols, typesAmong, type Value } from '../../linker/value.ts';
import { outwards } from '../frame/rules.ts';
import { isTestFile } from '../frame/test-doubles.ts';
import { Mixin, TOP_METHODS } from './conventions.ts';

/** Such as `::Admin::User`. A class without a name has none. */
export function pathOf({ name, declaration: { namespace } }: Entity): string | undefined {
  return namespace === '' || namespace?.startsWith('::') ? `${namespace}::${name}` : undefined;
}

/** The opening that a class is known by: the one that declares something, in the file that bears its name. */
function rankOf(opening: Entity): number {
  const isNamedAfter = fileNameOf(opening.unit.path).replaceAll('_', '') === `${opening.name.toLowerCase()}.rb`;
  return (opening.has(Flag.Hidden) ? 4 : 0) + (opening.kind === 'namespace' ? 2 : 0) + (isNamedAfter ? 0 : 1);
}

const openingsIn = cachedByName(NONE, (linker, builtins: Unit, path): readonly Entity[] => {
  const split = path.lastIndexOf('::');
  const openings = linker.published(builtins, path.slice(0, split), path.slice(split + 2));
  return openings.toSorted((a, b) => rankOf(a) - rankOf(b));
});

/** Every declaration of the constant at a path, the main one first. */
function openingsOf(linker: Linker, from: Unit, path: string): readonly Entity[] {
  return openingsIn(linker, linker.builtins(from).unit, path);
}

/** The openings that hold a class's or a module's members. */
export function bodiesOf(linker: Linker, type: Entity): readonly Entity[] {
  const path = pathOf(type);
  return path === undefined ? [type] : openingsOf(linker, type.unit, path).filter((opening) => opening.isType);
}

export function typeAt(linker: Linker, from: Unit, path: string): Entity | undefined {
  return openingsOf(linker, from, path).find((opening) => !opening.isData);
}

/** The class or module that an autoloader expects at `admin/api_keys`, whichever of its words are in capitals. */
export function typeOfFile(linker: Linker, from: Unit, stem: string): Entity | undefined {
  const path = `::${stem.split('/').map(pascalCase).join('::')}`;
  const exact = typeAt(linker, from, path);
  if (exact) return exact;
  const files = linker.paths.named(`${fileNameOf(stem)}.rb`).filter((file) => file.endsWith(`/${stem}.rb`));
  const typesIn = (holder: Entity): Entity[] =>
    linker
      .childrenOf(holder)
      .flatMap((child) => (child.isType || child.kind === 'namespace' ? [child, ...typesIn(child)] : []));
  return files
    .flatMap((file) => linker.file(file) ?? [])
    .flatMap(typesIn)
    .find((type) => pathOf(type)?.toLowerCase() === path.toLowerCase());
}

/** The modules that are included outside any class, and so into `Object`. Only tests are sure to share a process. */
export function topModules(linker: Linker, from: Unit): Entity[] {
  const shared = (path: string): boolean => path === from.path || (isTestFile(path) && isTestFile(from.path));
  const includes = linker.published(from, TOP_METHODS, Mixin.Include, shared);
  return typesAmong(includes.map(({ declaration, unit }) => valueOf(linker, declaration.type, unit)));
}

/** The project's own among a type's ancestors. */
export function ancestorTypesOf(linker: Linker, type: Entity): Entity[] {
  return typesAmong(ancestorsOf(linker, type));
}

function constantAtPath(linker: Linker, from: Unit, path: string): Value | undefined {
  const openings = openingsOf(linker, from, path);
  const [main] = openings;
  if (!main) return undefined;
  if (!main.isData) return symbols([main]);
  // Scripts that are never loaded together may each have a constant of one name.
  const values = openings.filter(({ isData }) => isData);
  return symbols(preferring(values, ({ unit }) => unit === from));
}

function constantIn(linker: Linker, from: Unit, holders: readonly Entity[], name: string): Value | undefined {
  return firstDefined(holders.map(pathOf), (path) =>
    path ? constantAtPath(linker, from, `${path}::${name}`) : undefined,
  );
}

function inheritedConstant(linker: Linker, from: Unit, type: Entity | undefined, name: string): Value | undefined {
  return type?.isType ? constantIn(linker, from, ancestorTypesOf(linker, type), name) : undefined;
}

/** `Path::Name` */
export function nestedConstant(linker: Linker, from: Unit, path: string, name: string): Value {
  return (
    constantAtPath(linker, from, `${path}::${name}`) ??
    inheritedConstant(linker, from, typeAt(linker, from, path), name) ??
    external(`${path.slice(2)}::${name}`)
  );
}

/** Looks in the modules that are open around the code, then in the innermost one's ancestors, then at the top. */
export function lexicalConstant(linker: Linker, { name, scope, space }: NameUse): Value {
  const { unit } = scope;
  // Those modules are themselves named at the top, and must not wait on one another.
  const isMixin = space === Space.Type && scope.index === 0;
  return (
    outwards(scope, (open) => (open.has(Flag.Hidden) ? undefined : constantIn(linker, unit, [open], name))) ??
    (space === Space.Type ? undefined : inheritedConstant(linker, unit, scope, name)) ??
    constantAtPath(linker, unit, `::${name}`) ??
    constantIn(linker, unit, isMixin ? NONE : topModules(linker, unit), name) ??
    external(name)
  );
}
