/** What a script's package and its exports say of it. */
import { cached } from '../../../../linker/linker.ts';
import { folderOf, foldersUpFrom, joinPath } from '../../../../linker/project-paths.ts';
import { ScriptFlag, WHOLE_EXPORT } from '../../../../languages/javascript/conventions.ts';
import { configAt, objectIn } from '../../../../languages/javascript/link/config-files.ts';
import type { Definition } from '../../../reading/definition.ts';

export const SCRIPT_EXTENSIONS: readonly string[] = ['tsx', 'ts', 'jsx', 'js', 'mjs'];

/** The folders above this one that have a manifest, the nearest first. */
const packagesAround = cached<string, readonly string[]>([], (linker, folder) =>
  foldersUpFrom(folder).filter((above) => linker.paths.has(joinPath(above, 'package.json'))),
);

const dependenciesOf = cached<string, readonly string[]>([], (linker, folder) => {
  const manifest = configAt(linker, joinPath(folder, 'package.json'));
  return ['dependencies', 'devDependencies'].flatMap((list) => Object.keys(objectIn(manifest?.[list]) ?? {}));
});

/** The folder of the file's package, or the project's root. */
export function packageOf({ path, place }: Definition): string {
  return packagesAround(place.linker, folderOf(path))[0] ?? '';
}

/** A package that lists nothing has what its workspace lists. */
export function dependsOn({ path, place: { linker } }: Definition, packages: RegExp): boolean {
  const lists = packagesAround(linker, folderOf(path)).map((folder) => dependenciesOf(linker, folder));
  return lists.find((names) => names.length > 0)?.some((name) => packages.test(name)) ?? false;
}

/**
 * The file's path within its application: its package, or in a workspace with one manifest a folder of `apps`.
 * Without any manifest, an application begins at its `src`.
 */
export function placeInApplication(file: Definition): { root: string; path: string } {
  const folder = packageOf(file);
  const below = folder === '' ? file.path : file.path.slice(folder.length + 1);
  const hasManifest = file.paths.has(joinPath(folder, 'package.json'));
  const [application = ''] = (hasManifest ? /^apps\/[^/]+\// : /^apps\/[^/]+\/|^.*?\/(?=src\/)/).exec(below) ?? [];
  return { root: joinPath(folder, application), path: below.slice(application.length) };
}

/** The script at a path that lacks its extension. */
export function scriptAt(from: Definition, stem: string): Definition | undefined {
  const extension = SCRIPT_EXTENSIONS.find((candidate) => from.paths.has(`${stem}.${candidate}`));
  return extension === undefined ? undefined : from.fileAt(`${stem}.${extension}`);
}

export const isExport = ({ entity }: Definition): boolean =>
  entity.declaration.parent === 0 && entity.has(ScriptFlag.Public);

export function exportOf(file: Definition | undefined, name: string): Definition | undefined {
  const own = file?.ownMembers(name).findLast(isExport);
  return own ?? (name === 'default' ? exportOf(file, WHOLE_EXPORT) : undefined);
}
