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

export function dependsOn(file: Definition, packages: RegExp): boolean {
  return dependenciesOf(file.place.linker, packageOf(file)).some((name) => packages.test(name));
}

/** The file's path within its application: its package, or in a workspace with one manifest a folder of `apps`. */
export function placeInApplication(file: Definition): { root: string; path: string } {
  const folder = packageOf(file);
  const below = folder === '' ? file.path : file.path.slice(folder.length + 1);
  const [application = ''] = /^apps\/[^/]+\//.exec(below) ?? [];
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
