import { firstDefined } from '../../../base/collections.ts';
import type { Linker } from '../../linker/linker.ts';
import { fileNameOf, folderOf, foldersUpFrom, joinPath } from '../../linker/project-paths.ts';
import type { Entity, Unit } from '../../linker/unit.ts';
import type { Outline } from './outline.ts';

/** The file that an import names by its path, if the project has it. */
export function importedFile(linker: Linker, outline: Outline, module: string, from: Unit): Entity | undefined {
  const options = outline.files?.(module) ?? [];
  const isOther = (path: string): boolean => path !== from.path && linker.paths.has(path);
  const searched = options.filter((option) => !option.startsWith('.'));
  const nearest = foldersUpFrom(folderOf(from.path))
    .flatMap((folder, height) => (height === 0 ? options : searched).map((option) => joinPath(folder, option)))
    .find(isOther);
  if (nearest !== undefined) return linker.file(nearest);
  const endings = (outline.hasSearchPath ? searched : []).flatMap((option) =>
    linker.paths.named(fileNameOf(option)).filter((path) => path.endsWith(`/${option}`) && path !== from.path),
  );
  if (endings.length > 0) return new Set(endings).size === 1 ? linker.file(endings[0]!) : undefined;
  // A module's name is no path, and most languages tell `Json` from `json` whatever the file system does.
  const isPath = /^\.{1,2}\//.test(module);
  const beside = isPath
    ? firstDefined(options, (option) => linker.paths.spelledLike(joinPath(folderOf(from.path), option)))
    : undefined;
  return beside === undefined || beside === from.path ? undefined : linker.file(beside);
}
