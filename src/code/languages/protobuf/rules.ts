import type { Linker } from '../../linker/linker.ts';
import { fileNameOf } from '../../linker/project-paths.ts';
import type { LinkRules, NameUse } from '../../linker/rules.ts';
import type { Entity, Unit } from '../../linker/unit.ts';
import { EXTERNAL, symbols, type Value } from '../../linker/value.ts';
import { nearestTo } from '../frame/nearest.ts';

/** The hidden declaration whose signature is the file's package. */
export const PACKAGE = '[package]';

/** Each file with a service publishes this name in this namespace, which tells whether a project has any. */
export const SERVICES = '[services]';

function nestedIn(linker: Linker, outer: readonly Entity[], path: readonly string[]): readonly Entity[] {
  return path.reduce(
    (types, part) => types.flatMap((type) => linker.declaredIn(type, part)).filter(({ isType }) => isType),
    outer,
  );
}

/** Any part of a full name may be the first that is no longer the package's. */
function withFullName(linker: Linker, from: Unit, path: readonly string[]): readonly Entity[] {
  for (let split = path.length - 1; split >= 0; split--) {
    const outermost = linker.published(from, path.slice(0, split).join('.'), path[split]!);
    const types = nestedIn(linker, nearestTo(from.path, outermost), path.slice(split + 1));
    if (types.length > 0) return types;
  }
  return [];
}

/** A name is looked up in the enclosing messages, then in the package and each package around it. */
function lookUp(linker: Linker, { name, scope }: NameUse): Value {
  const isFull = name.startsWith('.');
  const path = name.slice(Number(isFull)).split('.');
  for (let outer = isFull ? undefined : scope; outer; outer = outer.parent) {
    const types = nestedIn(linker, [outer], path);
    if (types.length > 0) return symbols(types);
  }
  const own = linker.declaredIn(scope.unit.entity(0), PACKAGE)[0]?.declaration.signature;
  const packages = own && !isFull ? own.split('.') : [];
  for (let length = packages.length; length >= 0; length--) {
    const types = withFullName(linker, scope.unit, [...packages.slice(0, length), ...path]);
    if (types.length > 0) return symbols(types);
  }
  return EXTERNAL;
}

/** The compiler's search path is not known, so an import is any file whose path ends like it. */
function findFile(linker: Linker, specifier: string, from: Unit): Value {
  const paths = linker.paths.named(fileNameOf(specifier)).filter((path) => `/${path}`.endsWith(`/${specifier}`));
  const files = nearestTo(
    from.path,
    paths.flatMap((path) => linker.file(path) ?? []),
  );
  return files.length > 0 ? symbols(files) : EXTERNAL;
}

export const rules: LinkRules = { builtins: {}, name: lookUp, module: findFile };
