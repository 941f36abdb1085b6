/** A module is a file or a `namespace` declaration. */
import { firstDefined, preferring } from '../../../base/collections.ts';
import { cached, type Linker } from '../../linker/linker.ts';
import { fileNameOf, folderOf, joinPath } from '../../linker/project-paths.ts';
import type { Entity } from '../../linker/unit.ts';
import { FOLDER_OWNERS, Published, RustFlag, stemOf } from './conventions.ts';

const CRATE_ROOTS = new Set(['lib.rs', 'main.rs', 'build.rs']);

export const isModule = ({ kind }: Entity): boolean => kind === 'file' || kind === 'namespace';
export const moduleAround = (entity: Entity): Entity => (isModule(entity) ? entity : moduleAround(entity.parent!));

function firstFile(linker: Linker, paths: readonly string[]): Entity | undefined {
  const path =
    paths.find((candidate) => linker.paths.has(candidate)) ??
    firstDefined(paths, (candidate) => linker.paths.spelledLike(candidate));
  return path === undefined ? undefined : linker.file(path);
}

/** The file that a `mod name;` loads. Its specifier lists the candidates. */
export function moduleFile(linker: Linker, specifier: string): Entity | undefined {
  return firstFile(linker, specifier.split('\n'));
}

/** The `mod name;` that loads a file. Of several, the library's counts. */
const declarationOf = cached(undefined, (linker, file: Entity): Entity | undefined => {
  const declarations = linker
    .published(file.unit, Published.ModuleFiles, `[${stemOf(file.unit.path)}]`)
    .filter(({ declaration, unit }) => unit !== file.unit && moduleFile(linker, declaration.type.text) === file);
  return preferring(declarations, ({ unit }) => fileNameOf(unit.path) === 'lib.rs')[0];
});

/** A file that no `mod` is seen to load, as when a macro writes it, belongs where its path suggests. */
function conventionalParent(linker: Linker, path: string): Entity | undefined {
  if (CRATE_ROOTS.has(fileNameOf(path))) return undefined;
  const folder = folderOf(stemOf(path));
  return firstFile(linker, [`${folder}.rs`, ...FOLDER_OWNERS.map((file) => joinPath(folder, file))]);
}

function parentOf(linker: Linker, module: Entity): Entity | undefined {
  const declaration = module.kind === 'file' ? declarationOf(linker, module) : module;
  return declaration ? moduleAround(declaration.parent!) : conventionalParent(linker, module.unit.path);
}

/** A module, its parent, and so on up to the root of its crate. */
export const modulesUpFrom = cached([], (linker, module: Entity): readonly Entity[] => {
  const modules: Entity[] = [];
  for (let next: Entity | undefined = module; next && !modules.includes(next); next = parentOf(linker, next)) {
    modules.push(next);
  }
  return modules;
});

export function crateRootOf(linker: Linker, entity: Entity): Entity {
  const module = moduleAround(entity);
  // At the end of a very long chain of calls, the search is cut and finds none.
  return modulesUpFrom(linker, module).at(-1) ?? module;
}

export function isWithin(linker: Linker, entity: Entity, module: Entity): boolean {
  return modulesUpFrom(linker, moduleAround(entity)).includes(module);
}

/** The outermost module in which a macro's bare name is in scope. */
export function reachOfMacro(linker: Linker, macro: Entity): Entity {
  const modules = modulesUpFrom(linker, moduleAround(macro));
  const keepsMacros = (module: Entity): boolean =>
    !(module.kind === 'file' ? declarationOf(linker, module) : module)?.has(RustFlag.MacroUse);
  return modules.find(keepsMacros) ?? modules.at(-1)!;
}
