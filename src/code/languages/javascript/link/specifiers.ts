/** The ways in which an import finds a file of the project. */
import { isBuiltin } from 'node:module';
import { firstDefined } from '../../../../base/collections.ts';
import { IMPORTS } from '../../../facts/declaration.ts';
import { CUSTOMARY_ALIASES } from '../../../frameworks/layouts/javascript.ts';
import { cachedByName, type Linker } from '../../../linker/linker.ts';
import { folderOf, foldersUpFrom, joinPath } from '../../../linker/project-paths.ts';
import type { Entity, Unit } from '../../../linker/unit.ts';
import { tablesIn } from './bundlers.ts';
import { mappedTargets, objectIn, stringsIn } from './config-files.ts';
import { dependencyFolder, manifestIn, packageAround, splitSpecifier } from './manifests.ts';
import { packageEntry, pathWithin, type FileSearch, sourceAt, sourceOfEntry, sourceOfOutput } from './source-files.ts';
import { configuredPath, pathsOf, type Tsconfig, tsconfigsIn } from './tsconfig.ts';

const RELATIVE = /^\.\.?(\/|$)/;
const NAMES_A_FOLDER = /(^|\/)\.{0,2}$/;

/** Where an import stands. The built-ins stand for the family of languages, whose published names it sees. */
interface Importer extends FileSearch {
  builtins: Unit;
  folder: string;
  /** The configurations of this folder and of those above it, the nearest first. */
  configs: readonly Tsconfig[];
  /** The folders that a relative path sees as one. */
  rootDirs: readonly string[];
}

const originAt = cachedByName<Unit, Importer | undefined>(undefined, (linker, builtins, folder) => {
  const configs = foldersUpFrom(folder).flatMap((above) => tsconfigsIn(linker, above));
  const nearest = configs.filter((config) => config.folder === configs[0]!.folder);
  // The compiler would miss a plain file if its suffix is not listed, but a bundler finds it.
  const suffixes = new Set([...nearest.flatMap(({ options }) => stringsIn(options.moduleSuffixes?.value)), '']);
  const rootDirs = nearest.flatMap((config) => pathsOf(config, 'rootDirs'));
  return { linker, builtins, folder, configs, rootDirs, suffixes: [...suffixes] };
});

function moduleAt(origin: Importer, path: string, isFolder = false): string | undefined {
  return sourceAt(origin, path, isFolder) ?? packageEntry(origin, path) ?? sourceOfOutput(origin, path);
}

function relativeSource(origin: Importer, specifier: string): string | undefined {
  const path = joinPath(origin.folder, specifier);
  const [rest] = origin.rootDirs
    .flatMap((root) => pathWithin(root, path) ?? [])
    .toSorted((a, b) => a.length - b.length);
  const merged = rest === undefined ? [] : origin.rootDirs.map((root) => joinPath(root, rest));
  return firstDefined([path, ...merged], (candidate) => moduleAt(origin, candidate, NAMES_A_FOLDER.test(specifier)));
}

function configuredSource(origin: Importer, specifier: string): string | undefined {
  return firstDefined(origin.configs, (config) => {
    const [[baseUrl], { paths }] = [pathsOf(config, 'baseUrl'), config.options];
    const targets = mappedTargets(objectIn(paths?.value) ?? {}, specifier);
    return (
      firstDefined(targets, (target) => moduleAt(origin, configuredPath(config, baseUrl ?? paths!.folder, target))) ??
      (baseUrl === undefined ? undefined : sourceAt(origin, joinPath(baseUrl, specifier)))
    );
  });
}

function workspaceSource(origin: Importer, specifier: string): string | undefined {
  const [name, subpath] = splitSpecifier(specifier);
  const folder = dependencyFolder(origin.linker, name, origin.folder);
  return folder === undefined ? undefined : packageEntry(origin, folder, subpath);
}

/** A `#name` from the `imports` of the importer's package. */
function privateSource(origin: Importer, specifier: string): string | undefined {
  const folder = specifier.startsWith('#') ? packageAround(origin.linker, origin.folder) : undefined;
  if (folder === undefined) return undefined;
  return firstDefined(mappedTargets(objectIn(manifestIn(origin.linker, folder)?.imports) ?? {}, specifier), (target) =>
    target.startsWith('.') ? sourceOfEntry(origin, folder, target) : workspaceSource(origin, target),
  );
}

/** A target is a path from the configuration's folder or from that in which the tool runs, or else a package. */
function bundledSource(origin: Importer, specifier: string): string | undefined {
  return firstDefined(tablesIn(origin.linker, origin.builtins, origin.folder), ({ paths, folder, scope }) =>
    firstDefined(mappedTargets(paths, specifier), (target) => {
      const source = firstDefined([...new Set([folder, scope])], (start) => moduleAt(origin, joinPath(start, target)));
      return source ?? workspaceSource(origin, target);
    }),
  );
}

function customarySource(origin: Importer, specifier: string): string | undefined {
  const [alias = '', ...rest] = specifier.split('/');
  return firstDefined(CUSTOMARY_ALIASES.get(alias) ?? [], (folder) =>
    sourceAt(origin, joinPath(packageAround(origin.linker, origin.folder) ?? '', folder, ...rest)),
  );
}

const WAYS_BY_NAME = [configuredSource, privateSource, bundledSource, customarySource, workspaceSource];

const fileFrom = cachedByName<Importer, Entity | undefined>(undefined, (linker, origin, specifier) => {
  const isNodes = isBuiltin(specifier);
  const ways = RELATIVE.test(specifier) ? [relativeSource] : isNodes ? [configuredSource] : WAYS_BY_NAME;
  // A name without a slash is a package's, even beside a `React.ts`.
  const searches = specifier.includes('/') && !isNodes ? [origin, { ...origin, isLenient: true }] : [origin];
  const path = firstDefined(searches, (search) => firstDefined(ways, (way) => way(search, specifier)));
  const file = path === undefined ? undefined : linker.file(path);
  if (!file || !isNodes) return file;
  // A `crypto.ts` that itself imports `crypto` shows that the name means Node's module here.
  const imports = linker.declaredIn(file, IMPORTS)[0]?.declaration.type.operands;
  return imports?.some(({ text }) => text === specifier) ? undefined : file;
});

/** The project file that an import leads to. */
export function importedFile(linker: Linker, specifier: string, importer: Unit): Entity | undefined {
  return fileFrom(linker, originAt(linker, linker.builtins(importer).unit, folderOf(importer.path))!, specifier);
}
