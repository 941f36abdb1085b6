/** The options of `tsconfig.json` and `jsconfig.json` files that concern modules. */
import { NONE } from '../../../../base/collections.ts';
import { cached, type Linker } from '../../../linker/linker.ts';
import { fileNameOf, folderOf, joinPath } from '../../../linker/project-paths.ts';
import { configAt, type JsonObject, objectIn, stringsIn } from './config-files.ts';
import { packageNamed, splitSpecifier } from './manifests.ts';

/** A configuration with all that it inherits. Each option has the folder of the file that set it. */
export interface Tsconfig {
  folder: string;
  options: Readonly<Record<string, { value: unknown; folder: string }>>;
}

const CONFIG_DIR = '${configDir}';
const CONFIG_NAME = /^tsconfig\b.*\.json$/;

/** The configuration file that `extends` or a reference names. */
function configNamed(linker: Linker, target: string, from: string): string | undefined {
  let path = joinPath(from, target);
  if (!target.startsWith('.') && !linker.paths.has(path)) {
    const [name, subpath] = splitSpecifier(target);
    path = joinPath(packageNamed(linker, name, from) ?? joinPath(from, name), subpath);
  }
  return [path, `${path}.json`, joinPath(path, 'tsconfig.json')].find((candidate) => linker.paths.has(candidate));
}

const tsconfigAt = cached<string, Tsconfig>({ folder: '', options: {} }, (linker, path): Tsconfig => {
  const { extends: bases, compilerOptions, include, files }: JsonObject = configAt(linker, path) ?? {};
  const folder = folderOf(path);
  const inherited = stringsIn(bases)
    .flatMap((target) => configNamed(linker, target, folder) ?? [])
    .flatMap((base) => Object.entries(tsconfigAt(linker, base).options));
  const own = Object.entries({ ...objectIn(compilerOptions), include, files }).filter(
    ([, value]) => value !== undefined,
  );
  return {
    folder,
    options: Object.fromEntries([...inherited, ...own.map(([key, value]) => [key, { value, folder }])]),
  };
});

/** The configurations of a folder's own. A solution file leaves its options to the files beside it. */
export const tsconfigsIn = cached(NONE, (linker, folder: string): readonly Tsconfig[] => {
  const path = ['tsconfig.json', 'jsconfig.json']
    .map((name) => joinPath(folder, name))
    .find((file) => linker.paths.has(file));
  if (path === undefined) return NONE;
  const referenced = stringsIn(configAt(linker, path)?.references)
    .flatMap((target) => configNamed(linker, target, folder) ?? [])
    .filter((file) => folderOf(file) === folder);
  return [path, ...referenced].map((file) => tsconfigAt(linker, file));
});

/** A build often has a configuration of its own, which only a script names. */
export const buildConfigsIn = cached(NONE, (linker, folder: string): readonly Tsconfig[] => {
  const files = tsconfigsIn(linker, folder).length > 0 ? linker.paths.filesIn(folder) : [];
  return files.filter((file) => CONFIG_NAME.test(fileNameOf(file))).map((file) => tsconfigAt(linker, file));
});

/** A path starts from `base`, unless it asks for the folder of the configuration that inherits it. */
export function configuredPath({ folder }: Tsconfig, base: string, path: string): string {
  return path.startsWith(CONFIG_DIR) ? joinPath(folder, path.slice(CONFIG_DIR.length)) : joinPath(base, path);
}

/** The paths that these options hold. */
export function pathsOf(config: Tsconfig, ...names: string[]): string[] {
  const options = names.flatMap((name) => config.options[name] ?? []);
  return options.flatMap(({ value, folder }) => stringsIn(value).map((path) => configuredPath(config, folder, path)));
}
