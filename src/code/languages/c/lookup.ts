/** Finding a name at the level of a namespace. C has only the global one, whose path is empty. */
import { best, preferring } from '../../../base/collections.ts';
import { Flag } from '../../facts/declaration.ts';
import { Space } from '../../facts/expr.ts';
import { definitionsOf } from '../../linker/callees.ts';
import type { Linker } from '../../linker/linker.ts';
import { found } from '../../linker/names.ts';
import type { NameUse } from '../../linker/rules.ts';
import type { Entity, Unit } from '../../linker/unit.ts';
import { symbols, unionOf, type Value } from '../../linker/value.ts';
import { CFlag, isHeader, joinNamespace, Published } from './conventions.ts';
import { includedSources, sees, viewOf } from './includes.ts';
import { nearness, sharedDepth } from './nearness.ts';
import { builtWith, lackPlatform } from './platforms.ts';
import { isStandardName } from './standard-library.ts';

/** A name that more files than this define is no evidence of anything. */
export const MAX_CANDIDATE_FILES = 32;

export function fits(entity: Entity, space: Space): boolean {
  if (entity.unit.isBuiltin) return true;
  if (entity.has(CFlag.Nameless | Flag.Constructor)) return false;
  if (space === Space.Type) return entity.isType || (entity.has(CFlag.Macro) && entity.declaration.type.op === 'name');
  // Without brackets after it, a function-like macro's name is an ordinary word.
  if (entity.kind === 'macro') return space === Space.Call;
  return !entity.has(CFlag.Tag);
}

/** The path of the namespace that `scope` is, or undefined if it is none. */
export function pathOfNamespace(scope: Entity): string | undefined {
  if (scope.index === 0) return '';
  if (scope.kind !== 'namespace') return undefined;
  return joinNamespace(pathOfNamespace(scope.parent!) ?? '', scope.name);
}

/** What a file declares as `name` in a namespace, in whichever of its blocks. */
export function declaredInFile(linker: Linker, unit: Unit, namespace: string, name: string): readonly Entity[] {
  const atTopLevel = linker.declaredIn(unit.entity(0), name);
  return namespace === ''
    ? atTopLevel
    : unit.named(name).filter((entity) => pathOfNamespace(entity.parent!) === namespace);
}

function answering(entities: readonly Entity[], space: Space): readonly Entity[] {
  return entities.filter(
    (entity) =>
      entity.kind === 'alias' || (entity.kind !== 'extension' && entity.kind !== 'namespace' && fits(entity, space)),
  );
}

/** An `extern` variable gives way to its definition, so that every file means the same slot. */
function valueOfAll(linker: Linker, entities: readonly Entity[], { space, scope }: NameUse): Value | undefined {
  const preferred = preferring(builtWith(scope.unit, entities), (entity) => entity.isType === (space === Space.Type));
  if (preferred.length > 1 && preferred.every((entity) => entity.has(Flag.Transparent))) {
    // Each branch of an `#if` may make it another type.
    return unionOf(preferred.map((alias) => symbols([alias])));
  }
  const resolved = preferred.flatMap((entity) => (entity.isData ? definitionsOf(linker, entity, scope.unit) : entity));
  return found(linker, resolved.length > 1 ? [...new Set(resolved)] : resolved, space);
}

/** What the file itself or its includes declare. */
export function visibleName(linker: Linker, namespace: string, use: NameUse): Value | undefined {
  const { name, space } = use;
  const { unit } = use.scope;
  const own = answering(declaredInFile(linker, unit, namespace, name), space);
  const mayHaveOverloads = unit.rules.overloads && own[0]?.isFunction;
  if (own.length > 0 && !mayHaveOverloads && !lackPlatform(own)) return valueOfAll(linker, own, use);

  const isSeenHeader = (path: string): boolean => isHeader(path) && path !== unit.path && sees(linker, unit, path);
  const inHeaders = linker.published(unit, namespace, name, isSeenHeader);
  const inSources = includedSources(linker, unit).flatMap((source) => declaredInFile(linker, source, namespace, name));
  const all = [...own, ...answering([...inHeaders, ...inSources], space)];
  if (own.length === 0 || mayHaveOverloads) return valueOfAll(linker, all, use);
  // The file's own stand in for the included ones on one platform. As overloads, only one of them would be chosen.
  const built = builtWith(unit, all);
  const variants = [built.filter((entity) => own.includes(entity)), built.filter((entity) => !own.includes(entity))];
  return unionOf(variants.flatMap((variant) => valueOfAll(linker, variant, use) ?? []));
}

export const isInOneFile = (entities: readonly Entity[]): boolean =>
  entities.every(({ unit }) => unit === entities[0]!.unit);
const inOneFile = (entities: readonly Entity[]): readonly Entity[] => (isInOneFile(entities) ? entities : []);

function publishedIn(linker: Linker, namespace: string, use: NameUse, paths: readonly string[]): readonly Entity[] {
  if (paths.length === 0 || paths.length > MAX_CANDIDATE_FILES) return [];
  const published = linker.published(use.scope.unit, namespace, use.name, (path) => paths.includes(path));
  return answering(published, use.space);
}

/** A pointer needs no more than `struct name;`, and the definition may be in a source file that includes the header. */
function unseenType(linker: Linker, namespace: string, use: NameUse, headers: readonly string[]): readonly Entity[] {
  const { unit } = use.scope;
  const inHeaders = publishedIn(linker, namespace, use, headers);
  if (inHeaders.length > 0) return inOneFile(best(inHeaders, (type) => sharedDepth(type.unit.path, unit.path)));
  if (!isHeader(unit.path)) return [];
  const opaque = Published.OpaqueTypes + namespace;
  const inSources = publishedIn(linker, opaque, use, linker.publishers(unit, opaque, use.name));
  return inOneFile(inSources.filter((type) => sees(linker, type.unit, unit.path)));
}

/**
 * A name that no known include declares. A header may rely on what its includer brought in, an include may be
 * ambiguous, and a function may be called undeclared; in each case the project must leave one candidate.
 */
export function unseenName(linker: Linker, namespace: string, use: NameUse): Value | undefined {
  const { name, space } = use;
  const { unit } = use.scope;
  if (isStandardName(name)) return undefined;
  const paths = linker.publishers(unit, namespace, name);
  const headers = paths.filter(isHeader);
  if (space === Space.Type) return valueOfAll(linker, unseenType(linker, namespace, use, headers), use);
  if (space !== Space.Call || paths.length === 0) return undefined;

  const seesMore = isHeader(unit.path) || viewOf(linker, unit).isPartial;
  if (seesMore && headers.length === 1) return valueOfAll(linker, publishedIn(linker, namespace, use, headers), use);
  // C++ calls nothing undeclared.
  if (!seesMore && unit.rules.overloads) return undefined;
  const allSources = paths.filter((path) => !isHeader(path));
  const sources = best(allSources, (path) => nearness(path, unit.path));
  const isUndisputed = sources.length === 1 && (headers.length <= 1 || nearness(sources[0]!, unit.path) > 0);
  return isUndisputed ? valueOfAll(linker, publishedIn(linker, namespace, use, sources), use) : undefined;
}
