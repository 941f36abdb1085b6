import { folderOf, foldersUpFrom } from '../../linker/project-paths.ts';
import type { Entity } from '../../linker/unit.ts';

/** Of namesakes that a repository's several programs declare, those that share the deepest folder with `path`. */
export function nearestTo(path: string, namesakes: readonly Entity[]): readonly Entity[] {
  if (namesakes.length < 2) return namesakes;
  for (const prefix of [path, ...foldersUpFrom(folderOf(path)).map((folder) => `${folder}/`)]) {
    const near = namesakes.filter(({ unit }) => unit.path.startsWith(prefix));
    if (near.length > 0) return near;
  }
  return namesakes;
}
