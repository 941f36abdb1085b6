import { AUTO_IMPORTING_CONFIGS } from '../../../frameworks/layouts/javascript.ts';
import { AUTO_IMPORTED_PACKAGES } from '../../../frameworks/layouts/javascript-types.ts';
import { cached, type Linker } from '../../../linker/linker.ts';
import { builtinNamed, found } from '../../../linker/names.ts';
import { folderOf, joinPath } from '../../../linker/project-paths.ts';
import type { NameUse } from '../../../linker/rules.ts';
import type { Value } from '../../../linker/value.ts';
import { AUTO_IMPORTS } from '../conventions.ts';

/** The folder of the Nuxt application that a folder lies in. */
const applicationAround = cached<string, string | undefined>(undefined, (linker, folder): string | undefined => {
  if (AUTO_IMPORTING_CONFIGS.some((name) => linker.paths.has(joinPath(folder, name)))) return folder;
  return folder === '' ? undefined : applicationAround(linker, folderOf(folder));
});

/** In a Nuxt application, Vue's functions and the application's composables need no import. Its server has its own. */
export function autoImport(linker: Linker, { name, space, scope: { unit } }: NameUse): Value | undefined {
  const root = applicationAround(linker, folderOf(unit.path));
  if (root === undefined) return undefined;
  const isServer = (path: string): boolean => path.startsWith(`${joinPath(root, 'server')}/`);
  const isVisible = (path: string): boolean =>
    applicationAround(linker, folderOf(path)) === root &&
    (isServer(path) === isServer(unit.path) || path.startsWith(`${joinPath(root, 'shared')}/`));
  const own = found(linker, linker.published(unit, AUTO_IMPORTS, name, isVisible), space);
  if (own) return own;
  const described = AUTO_IMPORTED_PACKAGES.map((prefix) => builtinNamed(linker, unit, `${prefix}.${name}`));
  return described.find(({ kind }) => kind === 'symbols');
}
