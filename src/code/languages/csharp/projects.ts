/** What a file takes from where it lies. A `.csproj` file makes the folder that it is in one assembly. */
import { qualify } from '../../facts/declaration.ts';
import { cached, type Linker } from '../../linker/linker.ts';
import { fileNameOf, folderOf, foldersUpFrom, joinPath } from '../../linker/project-paths.ts';
import type { Entity } from '../../linker/unit.ts';
import { FOLDER_IMPORTS } from './conventions.ts';

const USING_ITEM = /<Using\s+Include="([\w.]+)"\s*\/>/g;
/** They matter because projects put polyfills and extension methods there. */
const IMPLICIT_USINGS = ['System', 'System.Collections.Generic', 'System.IO', 'System.Linq', 'System.Threading.Tasks'];

const projectOfFolder: (linker: Linker, folder: string) => string = cached('', (linker, folder: string): string => {
  const file = linker.paths.filesIn(folder).find((path) => path.endsWith('.csproj'));
  return file ?? (folder === '' ? '' : projectOfFolder(linker, folderOf(folder)));
});

/** The path of a source file's project, or empty if it has none. */
export function projectOf(linker: Linker, path: string): string {
  return projectOfFolder(linker, folderOf(path));
}

/** The namespaces that the build imports into every file of a project. */
export const projectUsings = cached([], (linker, project: string): string[] => {
  const shared = foldersUpFrom(folderOf(project)).map((folder) => joinPath(folder, 'Directory.Build.props'));
  const text = [project, ...shared].map((path) => linker.paths.read(path) ?? '').join('');
  const listed = [...text.matchAll(USING_ITEM)].map((match) => match[1]!);
  return text.includes('<ImplicitUsings>enable') ? [...listed, ...IMPLICIT_USINGS] : listed;
});

const asName = (path: string): string => path.replaceAll('/', '.').replaceAll(/[^\p{L}\d.]/gu, '_');

/** The Razor files whose directives apply to this one, nearest first. */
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

/** The nearest namespace that is stated above a Razor file, and then the folders below that. */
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
