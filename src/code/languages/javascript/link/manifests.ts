/** The project's own packages, as their `package.json` files name them. */
import { append, firstDefined } from '../../../../base/collections.ts';
import { cached, type Linker } from '../../../linker/linker.ts';
import { folderOf, foldersUpFrom, joinPath } from '../../../linker/project-paths.ts';
import { configAt, type JsonObject, objectIn, stringsIn } from './config-files.ts';

const MANIFEST = 'package.json';
const PACKAGE_SPECIFIER = /^((?:@[^/]+\/)?[^/]+)(.*)$/;
const DEPENDENCY_LISTS = ['dependencies', 'devDependencies', 'optionalDependencies', 'peerDependencies'];
const LINKED_FOLDER = /^(?:(?:file|link|portal):|(?:workspace:)?(?=\.))(.*)$/;
/** It captures the real name, and the major version that is asked for. */
const RENAMED_PACKAGE = /^(?:npm:|workspace:(?=.+@))(@?[^@]+)(?:@[\^~]?(\d+)|@|$)/;
/** A package in such a folder only imitates the one whose name it bears. */
const IMITATION = /(^|\/)(__fixtures__|fixtures?|__mocks__|__tests__|tests?|examples?|templates?)\//;

export function manifestIn(linker: Linker, folder: string): JsonObject | undefined {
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

/** The folder of the package that `folder` lies in. */
export function packageAround(linker: Linker, folder: string): string | undefined {
  return foldersUpFrom(folder).find((candidate) => linker.paths.has(joinPath(candidate, MANIFEST)));
}

/** The folder of the project's own package with this name: the one nearest to the importer. */
export function packageNamed(linker: Linker, name: string, from: string): string | undefined {
  const folders = foldersByPackageName(linker, MANIFEST).get(name);
  if (!folders) return undefined;
  return firstDefined(foldersUpFrom(from), (above) =>
    folders.find((folder) => {
      const isBelow = above === '' || folder === above || folder.startsWith(`${above}/`);
      return isBelow && !IMITATION.test(`${folder.slice(above.length)}/`);
    }),
  );
}

/** A specifier's package name, and the rest of it. */
export function splitSpecifier(specifier: string): [name: string, subpath: string] {
  const [, name = '', subpath = ''] = PACKAGE_SPECIFIER.exec(specifier) ?? [];
  return [name, subpath];
}

/** The folder of the package that a dependency stands for. The nearest manifest that lists it may say another name. */
export function dependencyFolder(linker: Linker, name: string, from: string): string | undefined {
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
