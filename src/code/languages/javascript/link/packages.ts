/** What `package.json` files say about specifiers. */
import { append } from '../../../../base/collections.ts';
import { cached, type Linker } from '../../../linker/linker.ts';
import { folderOf, foldersUpFrom, joinPath } from '../../../linker/project-paths.ts';
import { configAt, type JsonObject, mappedTargets, objectIn, stringsIn } from './config-files.ts';
import { sourceAt, sourceOfEntry } from './source-files.ts';

const MANIFEST = 'package.json';
const PACKAGE_SPECIFIER = /^((?:@[^/]+\/)?[^/]+)(.*)$/;
const DEPENDENCY_LISTS = ['dependencies', 'devDependencies', 'optionalDependencies', 'peerDependencies'];
const LINKED_FOLDER = /^(?:(?:file|link|portal):|(?:workspace:)?(?=\.))(.*)$/;
/** It captures the real name, and the major version that is asked for. */
const RENAMED_PACKAGE = /^(?:npm:|workspace:(?=.+@))(@?[^@]+)(?:@[\^~]?(\d+)|@|$)/;
/** A package in such a folder only imitates the one whose name it bears. */
const IMITATION = /(^|\/)(__fixtures__|fixtures?|__mocks__|__tests__|tests?|examples?|templates?)\//;

function manifestIn(linker: Linker, folder: string): JsonObject | undefined {
  return configAt(linker, joinPath(folder, MANIFEST));
}

const foldersByPackageName = cached<string, ReadonlyMap<string, string[]>>(new Map(), (linker, fileName) => {
  const folders = new Map<string, string[]>();
  for (const path of linker.paths.named(fileName)) {
    const name = configAt(linker, path)?.name;
    if (typeof name === 'string') append(folders, name, folderOf(path));
  }
  return folders;
});

export function firstFound<Item>(items: readonly Item[], find: (item: Item) => string | undefined): string | undefined {
  for (const item of items) {
    const path = find(item);
    if (path !== undefined) return path;
  }
  return undefined;
}

/** The folder of the package that `folder` lies in. */
export function packageAround(linker: Linker, folder: string): string | undefined {
  return foldersUpFrom(folder).find((candidate) => linker.paths.has(joinPath(candidate, MANIFEST)));
}

/** The folder of the project's own package with this name: the one nearest to the importer. */
export function packageNamed(linker: Linker, name: string, from: string): string | undefined {
  const folders = foldersByPackageName(linker, MANIFEST).get(name);
  if (!folders) return undefined;
  return firstFound(foldersUpFrom(from), (above) =>
    folders.find((folder) => {
      const isBelow = above === '' || folder === above || folder.startsWith(`${above}/`);
      return isBelow && !IMITATION.test(`${folder.slice(above.length)}/`);
    }),
  );
}

/** `subpath` is empty, or starts with a slash. */
export function packageEntry(linker: Linker, folder: string, subpath: string): string | undefined {
  const manifest = manifestIn(linker, folder);
  if (!manifest) return undefined;
  const table = objectIn(manifest.exports);
  const hasSubpaths = table && Object.keys(table).some((key) => key.startsWith('.'));
  const entries = mappedTargets(hasSubpaths ? table : { '.': manifest.exports }, `.${subpath}`);
  if (subpath === '') entries.push(...stringsIn([manifest.source, manifest.module, manifest.main, manifest.types]));
  return (
    firstFound(entries, (entry) => sourceOfEntry(linker, folder, entry)) ??
    (subpath === '' ? undefined : sourceOfEntry(linker, folder, `.${subpath}`)) ??
    sourceAt(linker, joinPath(folder, 'src', subpath), subpath === '') ??
    sourceAt(linker, joinPath(folder, subpath), true)
  );
}

/** A specifier's package name, and the rest of it. */
export function splitSpecifier(specifier: string): [name: string, subpath: string] {
  const [, name = '', subpath = ''] = PACKAGE_SPECIFIER.exec(specifier) ?? [];
  return [name, subpath];
}

/** The folder of the package that a dependency stands for. The nearest manifest that lists it may say another name. */
function dependencyFolder(linker: Linker, name: string, from: string): string | undefined {
  for (const above of foldersUpFrom(from)) {
    const manifest = linker.paths.has(joinPath(above, MANIFEST)) ? manifestIn(linker, above) : undefined;
    const [range] = stringsIn(DEPENDENCY_LISTS.map((list) => objectIn(manifest?.[list])?.[name]));
    if (range === undefined) continue;
    const linked = LINKED_FOLDER.exec(range)?.[1];
    if (linked !== undefined && manifestIn(linker, joinPath(above, linked))) return joinPath(above, linked);
    const [, realName, major] = RENAMED_PACKAGE.exec(range) ?? [];
    if (realName === undefined) break;
    const folder = packageNamed(linker, realName, from);
    // A package depends on its own earlier release to be compared with it.
    const [version] = folder === undefined ? [] : stringsIn(manifestIn(linker, folder)?.version);
    return major === undefined || !version || version.startsWith(`${major}.`) ? folder : undefined;
  }
  return packageNamed(linker, name, from);
}

export function workspaceEntry(linker: Linker, specifier: string, from: string): string | undefined {
  const [name, subpath] = splitSpecifier(specifier);
  const folder = dependencyFolder(linker, name, from);
  return folder === undefined ? undefined : packageEntry(linker, folder, subpath);
}

/** A `#name` from the `imports` of the importer's package. */
export function privateImport(linker: Linker, specifier: string, from: string): string | undefined {
  const folder = packageAround(linker, from);
  const table = folder === undefined ? undefined : objectIn(manifestIn(linker, folder)?.imports);
  if (folder === undefined || !table) return undefined;
  return firstFound(mappedTargets(table, specifier), (target) =>
    target.startsWith('.') ? sourceOfEntry(linker, folder, target) : workspaceEntry(linker, target, from),
  );
}
