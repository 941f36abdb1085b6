import type { Linker } from '../../linker/linker.ts';
import { fileNameOf, folderOf, foldersUpFrom, joinPath } from '../../linker/project-paths.ts';
import type { Unit } from '../../linker/unit.ts';
import type { Value } from '../../linker/value.ts';
import { fileAt } from '../frame/rules.ts';

/** The folders that gems and test runners put on the load path. */
const LOAD_FOLDERS = ['lib', 'test', 'spec', ''];

function onLoadPath(linker: Linker, path: string, from: Unit): string | undefined {
  const roots = foldersUpFrom(folderOf(from.path)).flatMap((folder) =>
    LOAD_FOLDERS.flatMap((name) => (name === '' && folder !== '' ? [] : joinPath(folder, name))),
  );
  const near = roots.map((root) => joinPath(root, path)).find((file) => file !== from.path && linker.paths.has(file));
  if (near !== undefined) return near;
  const inOtherGems = linker.paths.named(fileNameOf(path)).filter((file) => file.endsWith(`/lib/${path}`));
  return inOtherGems.length === 1 ? inOtherGems[0] : undefined;
}

/** The file that a `require` loads. That of `require_relative` starts with `./`. */
export function requiredFile(linker: Linker, specifier: string, from: Unit): Value {
  const path = specifier.endsWith('.rb') ? specifier : `${specifier}.rb`;
  return fileAt(linker, path.startsWith('.') ? joinPath(folderOf(from.path), path) : onLoadPath(linker, path, from));
}
