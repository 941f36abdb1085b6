/** Which folder an import path leads to. */
import { NONE } from '../../../base/collections.ts';
import { cached, cachedByName, type Linker } from '../../linker/linker.ts';
import { folderOf, foldersUpFrom, joinPath, joinWrittenPath } from '../../linker/project-paths.ts';

/** The packages whose paths start with `prefix` lie in and below `folder`. */
interface ModuleRoot {
  prefix: string;
  folder: string;
}

/** A comment, a quoted word, a mark, or a bare word. */
const TOKEN = /\/\/.*|"([^"]*)"|`([^`]*)`|([()]|=>|(?:(?!\/\/|=>)[^\s()])+)/g;

/** The words of each directive of a `go.mod` or a `go.work`. Any verb may open a block, whose lines then share it. */
const directivesIn = cached(NONE, (linker, path: string): readonly string[][] => {
  let verb: string[] = [];
  return (linker.paths.read(path) ?? '').split('\n').map((line) => {
    const tokens = [...line.matchAll(TOKEN)].flatMap(([, quoted, raw, bare]) => quoted ?? raw ?? bare ?? []);
    const words = [...verb, ...tokens];
    if (words.includes('(')) verb = words.slice(0, 1);
    if (words.includes(')')) verb = [];
    return words.filter((word) => word !== '(' && word !== ')');
  });
});

function moduleIn(linker: Linker, folder: string): ModuleRoot[] {
  const directives = directivesIn(linker, joinPath(folder, 'go.mod'));
  return directives.flatMap(([verb, prefix]) => (verb === 'module' && prefix ? { prefix, folder } : []));
}

/** The modules that a workspace uses, and then those that a file replaces by a folder. */
const rootsDeclaredBy = cached(NONE, (linker, path: string): readonly ModuleRoot[] => {
  const [used, replaced]: [ModuleRoot[], ModuleRoot[]] = [[], []];
  for (const [verb, first, ...rest] of directivesIn(linker, path)) {
    if (verb === 'use' && first) used.push(...moduleIn(linker, joinWrittenPath(folderOf(path), first)));
    const target = verb === 'replace' && rest.at(-2) === '=>' && rest.at(-1)!;
    if (target) replaced.push({ prefix: first!, folder: joinWrittenPath(folderOf(path), target) });
  }
  return [...used, ...replaced];
});

/** A module that nothing points to may still be the one meant, since `go.work` is often left out of a repository. */
const projectModules = cached(NONE, (linker, fileName: string): readonly ModuleRoot[] =>
  linker.paths.named(fileName).flatMap((path) => moduleIn(linker, folderOf(path))),
);

/** The longest prefix comes first, and of equal ones that which the nearest file declares. */
const rootsSeenFrom = cached(NONE, (linker, from: string): readonly ModuleRoot[] => {
  const folders = foldersUpFrom(from);
  const declaredBy = (folder: string, file: string): readonly ModuleRoot[] =>
    rootsDeclaredBy(linker, joinPath(folder, file));
  const workspaces = folders.flatMap((folder) => declaredBy(folder, 'go.work'));
  const modules = folders.flatMap((folder) => [...declaredBy(folder, 'go.mod'), ...moduleIn(linker, folder)]);
  const roots = [...workspaces, ...modules, ...projectModules(linker, 'go.mod')];
  return roots.toSorted((a, b) => b.prefix.length - a.prefix.length);
});

function candidateFolders(linker: Linker, from: string, path: string): string[] {
  if (path.startsWith('.')) return [joinPath(from, path)];
  const roots = rootsSeenFrom(linker, from);
  const inModules = roots
    .filter(({ prefix }) => path === prefix || path.startsWith(`${prefix}/`))
    .map(({ prefix, folder }) => joinPath(folder, path.slice(prefix.length)));
  // Without modules, a `src` folder holds packages by their whole paths, as `vendor` does.
  const stores = roots.length === 0 ? ['vendor', 'src'] : ['vendor'];
  const inStores = foldersUpFrom(from).flatMap((folder) => stores.map((store) => joinPath(folder, store, path)));
  return [...inModules, ...inStores];
}

/** The folder of the package that a file in the folder `from` imports, if it lies in the project. */
export const folderOfImport = cachedByName(undefined, (linker, from: string, path): string | undefined =>
  candidateFolders(linker, from, path).find((folder) => linker.paths.hasFolder(folder)),
);
