/** The source file that a path or a package's folder stands for. */
import { firstDefined } from '../../../../base/collections.ts';
import type { Linker } from '../../../linker/linker.ts';
import { folderOf, foldersUpFrom, joinPath } from '../../../linker/project-paths.ts';
import { mappedTargets, objectIn, stringsIn } from './config-files.ts';
import { manifestIn } from './manifests.ts';
import { buildConfigsIn, pathsOf } from './tsconfig.ts';

export interface FileSearch {
  linker: Linker;
  /** What may stand before a file's extension, such as `.ios`, in order. */
  suffixes: readonly string[];
  /** Whether a path may be spelt in another case or Unicode form. */
  isLenient?: boolean;
}

/** An implementation says more than its declaration file. */
const EXTENSIONS = ['.ts', '.tsx', '.js', '.jsx', '.mjs', '.cjs', '.mts', '.cts', '.vue', '.d.ts'];
const SCRIPT_EXTENSION = /(\.d)?\.[cm]?[jt]sx?$/;
const EXPLICIT_EXTENSION = /\.([cm]?[jt]sx?|vue|svelte|astro|html|json|css|scss|svg|png)$/;
const SOURCES_OF_OUTPUT: Readonly<Record<string, readonly string[]>> = {
  '.js': ['.ts', '.tsx'],
  '.jsx': ['.tsx'],
  '.mjs': ['.mts'],
  '.cjs': ['.cts'],
};
const OUTPUT_FOLDER = /^(dist|build|lib|out|esm?|cjs|umd|types|dev|prod)$/;
/** What follows the folder in an entry of `include` or `files`. */
const FILE_PATTERN = /[^/]*(?:[*?].*|\.[cm]?[jt]sx?)$/;

function withExtension(
  { linker, suffixes, isLenient }: FileSearch,
  stem: string,
  extensions: readonly string[],
): string | undefined {
  const paths = extensions.flatMap((extension) => suffixes.map((suffix) => stem + suffix + extension));
  if (isLenient) return firstDefined(paths, (path) => linker.paths.spelledLike(path));
  return paths.find((path) => linker.paths.has(path));
}

/** The file that a path means, which may lack its extension, bear that of its compiled form, or name a folder. */
export function sourceAt(search: FileSearch, path: string, isFolder = false): string | undefined {
  if (!isFolder) {
    const extension = EXPLICIT_EXTENSION.exec(path)?.[0];
    const stem = extension ? path.slice(0, -extension.length) : path;
    const exact = extension && withExtension(search, stem, [...(SOURCES_OF_OUTPUT[extension] ?? []), extension]);
    const file = exact || withExtension(search, path, EXTENSIONS);
    if (file) return file;
    if (extension === '.js') return withExtension(search, stem, ['.jsx', '.d.ts']);
  }
  return withExtension(search, joinPath(path, 'index'), EXTENSIONS);
}

/** The rest of a path that lies in `folder`, or is that folder. */
export function pathWithin(folder: string, path: string): string | undefined {
  return folder === '' || `${path}/`.startsWith(`${folder}/`) ? path.slice(folder.length) : undefined;
}

/** The source of what the compiler writes to `path`. Without a `rootDir`, the root is what all its inputs share. */
export function sourceOfOutput(search: FileSearch, path: string): string | undefined {
  const stem = path.replace(SCRIPT_EXTENSION, '');
  if (stem === path && EXPLICIT_EXTENSION.test(path)) return undefined;
  const configs = foldersUpFrom(folderOf(path)).flatMap((folder) => buildConfigsIn(search.linker, folder));
  return firstDefined(configs, (config) => {
    const rest = firstDefined(pathsOf(config, 'declarationDir', 'outDir'), (folder) => pathWithin(folder, stem));
    if (rest === undefined) return undefined;
    const inputs = pathsOf(config, 'include', 'files').map((input) => input.replace(FILE_PATTERN, ''));
    const roots = [...pathsOf(config, 'rootDir'), ...inputs, joinPath(config.folder, 'src'), config.folder];
    return firstDefined(roots, (root) => sourceAt(search, joinPath(root, rest), rest === ''));
  });
}

/** The source of a package's entry point, which usually names a file that its build writes. */
export function sourceOfEntry(search: FileSearch, folder: string, entry: string): string | undefined {
  const segments = joinPath(entry.replace(SCRIPT_EXTENSION, '')).split('/');
  const firstPlain = segments.findIndex((segment) => !OUTPUT_FOLDER.test(segment));
  // A bundler's folders are only known by their customary names.
  const outputFolders = segments.slice(0, firstPlain);
  const inSource = outputFolders.map((_, i) => joinPath('src', ...segments.slice(i + 1)));
  const candidates = [...inSource, entry, joinPath(...segments.slice(Math.max(0, firstPlain)))];
  return (
    sourceOfOutput(search, joinPath(folder, entry)) ??
    firstDefined(candidates, (path) => sourceAt(search, joinPath(folder, path)))
  );
}

/** `subpath` is empty, or starts with a slash. */
export function packageEntry(search: FileSearch, folder: string, subpath = ''): string | undefined {
  const manifest = manifestIn(search.linker, folder);
  if (!manifest) return undefined;
  const table = objectIn(manifest.exports);
  const hasSubpaths = table && Object.keys(table).some((key) => key.startsWith('.'));
  const entries = mappedTargets(hasSubpaths ? table : { '.': manifest.exports }, `.${subpath}`);
  const unlisted = subpath === '' ? [manifest.source, manifest.module, manifest.main, manifest.types] : `.${subpath}`;
  return (
    firstDefined([...entries, ...stringsIn(unlisted)], (entry) => sourceOfEntry(search, folder, entry)) ??
    sourceAt(search, joinPath(folder, 'src', subpath), subpath === '') ??
    sourceAt(search, joinPath(folder, subpath), true)
  );
}
