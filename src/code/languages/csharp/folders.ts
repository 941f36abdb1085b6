/** What a Razor file takes from the folder that it is in. */
import { qualify } from '../../facts/declaration.ts';
import { cached, type Linker } from '../../linker/linker.ts';
import { fileNameOf, folderOf, foldersUpFrom, joinPath } from '../../linker/project-paths.ts';
import type { Entity } from '../../linker/unit.ts';
import { projectOf } from './projects.ts';
import { FOLDER_IMPORTS } from './vocabulary.ts';

const asName = (path: string): string => path.replaceAll('/', '.').replaceAll(/[^\p{L}\d.]/gu, '_');

/** The files whose directives apply to this one, nearest first. */
export function folderImports(linker: Linker, path: string): Entity[] {
  const extension = path.slice(path.lastIndexOf('.'));
  const fileName = FOLDER_IMPORTS.find((name) => name.endsWith(extension));
  if (fileName === undefined) return [];
  const root = folderOf(projectOf(linker, path));
  return foldersUpFrom(folderOf(path)).flatMap((folder) => {
    const shared = joinPath(folder, fileName);
    return (folder.length >= root.length && shared !== path && linker.file(shared)) || [];
  });
}

function rootNamespace(linker: Linker, project: string): string {
  const stated = /<RootNamespace>([\w.]+)</.exec(linker.paths.read(project) ?? '')?.[1];
  return stated ?? asName(fileNameOf(project).replace(/\.csproj$/, ''));
}

/** The nearest namespace that is stated above a file, and then the folders below that. */
export const folderNamespace = cached('', (linker, path: string): string => {
  const below = (namespace: string, origin: string): string =>
    qualify(namespace, asName(folderOf(path).slice(folderOf(origin).length).replace(/^\//, '')));
  for (const file of folderImports(linker, path)) {
    const stated = linker.declaredIn(file, '')[0]?.declaration.type.text;
    if (stated) return below(stated, file.unit.path);
  }
  const project = projectOf(linker, path);
  return below(rootNamespace(linker, project), project);
});
