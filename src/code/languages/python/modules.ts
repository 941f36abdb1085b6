/** How an import finds a file, without knowing `sys.path`. */
import { append, firstDefined, NONE } from '../../../base/collections.ts';
import { cached, cachedByName, type Linker } from '../../linker/linker.ts';
import { fileNameOf, folderOf, foldersUpFrom, joinPath } from '../../linker/project-paths.ts';
import type { Unit } from '../../linker/unit.ts';
import { EXTERNAL, namespaceValue, symbols, UNKNOWN_VALUE, type Value } from '../../linker/value.ts';
import { MANIFESTS, packageFoldersIn } from './package-folders.ts';
import { DESCRIBED_MODULES, STANDARD_MODULES } from './standard-library.ts';

/** The namespace of the modules that the table of built-ins describes. Any other namespace is a folder. */
export const DESCRIBED = '[described]';

const MODULE_SUFFIXES = ['/__init__.py', '.py', '/__init__.pyi', '.pyi'];
const SOURCE_FOLDERS = ['', 'src', 'lib'];
/** A package below one of these is a stand-in or a sample, which only its neighbours import. */
const SIDE_FOLDER = /(?:^|\/)(?:tests?|testing|testdata|fixtures?|stubs?|mocks?|examples?|docs?)(?:\/|$)/;

function moduleFileAt(linker: Linker, path: string): Value | undefined {
  for (const suffix of MODULE_SUFFIXES) {
    const candidate = joinPath(path + suffix);
    const file = linker.paths.has(candidate) ? linker.file(candidate) : undefined;
    if (file) return symbols([file]);
  }
  return undefined;
}

/** The module, package or namespace package at a path without an extension. */
export function moduleAtPath(linker: Linker, path: string): Value | undefined {
  return moduleFileAt(linker, path) ?? (linker.paths.hasFolder(path) ? namespaceValue(path) : undefined);
}

function isPackage(linker: Linker, folder: string): boolean {
  return linker.paths.has(joinPath(folder, '__init__.py'));
}

function sourceRootsIn(linker: Linker, folder: string): string[] {
  const roots = SOURCE_FOLDERS.map((name) => joinPath(folder, name));
  return roots.filter((root) => root === '' || (linker.paths.hasFolder(root) && !isPackage(linker, root)));
}

/** The folders that a file's code may have been started from, nearest first. */
const rootsAround = cached(NONE, (linker, folder: string): readonly string[] =>
  foldersUpFrom(folder).flatMap((above) =>
    above !== '' && isPackage(linker, above) ? [] : sourceRootsIn(linker, above),
  ),
);

/** The folders of the project's distributions, which may be installed into one another. */
const distributions = cached(NONE, (linker): readonly string[] => {
  const manifests = Object.keys(MANIFESTS).flatMap((manifest) => linker.paths.named(manifest));
  return [...new Set(manifests.map(folderOf))].filter((folder) => !SIDE_FOLDER.test(folder));
});

/** Where the manifests in a folder would put a module. */
function declaredPlaces(linker: Linker, folder: string, path: string): string[] {
  return packageFoldersIn(linker, folder).flatMap(([name, place]) =>
    name === '' || `${path}/`.startsWith(`${name}/`) ? joinPath(place, path.slice(name.length)) : [],
  );
}

/** The folders that hold a top-level package, by its name. */
const packageRoots = cached(new Map<string, string[]>(), (linker) => {
  const folders = new Set(linker.paths.named('__init__.py').map(folderOf));
  const roots = new Map<string, string[]>();
  for (const folder of folders) {
    const isNested = foldersUpFrom(folderOf(folder)).some((above) => folders.has(above));
    if (!isNested && !SIDE_FOLDER.test(folderOf(folder))) append(roots, fileNameOf(folder), folderOf(folder));
  }
  return roots;
});

/** The one module among these places. There is no telling between several. */
function onlyModuleAt(linker: Linker, places: readonly string[]): Value | undefined {
  const [only, another] = [...new Set(places)].flatMap((place) => moduleFileAt(linker, place) ?? []);
  return another ? UNKNOWN_VALUE : only;
}

/** A module that is not beside its importer: in the importer's own distribution, in another, or in any package. */
function findInstalled(linker: Linker, importer: string, path: string, roots: readonly string[]): Value {
  const within = (folders: readonly string[]): string[] => folders.map((root) => joinPath(root, path));
  const own = foldersUpFrom(folderOf(importer)).flatMap((folder) => declaredPlaces(linker, folder, path));
  const declared = firstDefined(own, (place) => moduleFileAt(linker, place));
  if (declared) return declared;
  const installed = distributions(linker, undefined).flatMap((folder) => [
    ...declaredPlaces(linker, folder, path),
    ...within(sourceRootsIn(linker, folder)),
  ]);
  const file =
    onlyModuleAt(linker, installed) ??
    onlyModuleAt(linker, within(packageRoots(linker, undefined).get(path.split('/')[0]!) ?? NONE));
  if (file) return file;
  const folder = [...within(roots), ...own, ...installed].find((place) => linker.paths.hasFolder(place));
  return folder === undefined ? EXTERNAL : namespaceValue(folder);
}

/** `importer` is the path of the importing file if it bears the module's name, and otherwise just its folder and a `/`. */
const findAbsolute = cachedByName(UNKNOWN_VALUE, (linker, importer: string, specifier): Value => {
  const [top = ''] = specifier.split('.');
  const path = specifier.replaceAll('.', '/');
  const isStandard = STANDARD_MODULES.has(top) || DESCRIBED_MODULES.has(top);
  const around = rootsAround(linker, folderOf(importer));
  // Only a script in the project's root is sure to have its neighbours before the standard library.
  const roots = isStandard ? around.slice(0, 1).filter((root) => root === '') : around;
  for (const root of roots) {
    const file = `${joinPath(root, path)}.py` === importer ? undefined : moduleFileAt(linker, joinPath(root, path));
    if (file) return file;
  }
  if (isStandard) return DESCRIBED_MODULES.has(specifier) ? namespaceValue(DESCRIBED) : EXTERNAL;
  return findInstalled(linker, importer, path, roots);
});

export function findModule(linker: Linker, specifier: string, from: Unit): Value {
  const folder = folderOf(from.path);
  const dots = /^\.*/.exec(specifier)![0].length;
  if (dots === 0)
    return findAbsolute(linker, fileNameOf(from.path) === `${specifier}.py` ? from.path : `${folder}/`, specifier);
  const base = joinPath(folder, '../'.repeat(dots - 1));
  const rest = specifier.slice(dots).replaceAll('.', '/');
  if (rest !== '') return moduleAtPath(linker, joinPath(base, rest)) ?? UNKNOWN_VALUE;
  return moduleFileAt(linker, joinPath(base, '__init__')) ?? namespaceValue(base);
}
