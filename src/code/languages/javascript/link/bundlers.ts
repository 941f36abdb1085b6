/** What the configuration of bundlers and frameworks says about specifiers. */
import { append, NONE } from '../../../../base/collections.ts';
import { CONFIG_DATA, CONFIG_FOLDER } from '../../../frameworks/layouts/javascript.ts';
import { cached, cachedByName, type Linker } from '../../../linker/linker.ts';
import { fileNameOf, folderOf, joinPath } from '../../../linker/project-paths.ts';
import type { Unit } from '../../../linker/unit.ts';
import { type Alias, aliasesInData } from '../aliases/options.ts';
import { CONFIGURED_ALIASES } from '../conventions.ts';
import { configAt, type JsonObject } from './config-files.ts';
import { packageAround } from './manifests.ts';

interface AliasTable {
  paths: JsonObject;
  /** The folder of the file that it comes from. */
  folder: string;
  /** The folder in which it applies. */
  scope: string;
}

function tableOf(aliases: readonly Alias[], folder: string, scope: string): AliasTable {
  const targets = new Map<string, string[]>();
  for (const [pattern, target] of aliases) append(targets, pattern, target);
  return { paths: Object.fromEntries(targets), folder, scope };
}

/** Every table of the project, by the folder in which it applies. Those of scripts come first. */
const tablesByScope = cached<Unit, ReadonlyMap<string, AliasTable[]>>(new Map(), (linker, builtins) => {
  const tables = new Map<string, AliasTable[]>();
  for (const { unit, declaration } of linker.published(builtins, CONFIGURED_ALIASES, CONFIGURED_ALIASES)) {
    const folder = folderOf(unit.path);
    let scope = folder;
    while (CONFIG_FOLDER.test(fileNameOf(scope)) && packageAround(linker, scope) !== scope) scope = folderOf(scope);
    const aliases = declaration.type.operands.map(({ text, operands }): Alias => [text, operands[0]!.text]);
    append(tables, scope, tableOf(aliases, folder, scope));
  }
  return tables;
});

function dataTablesIn(linker: Linker, folder: string): AliasTable[] {
  return Object.entries(CONFIG_DATA).flatMap(([name, keys]) => {
    const path = joinPath(folder, name);
    const config = linker.paths.named(name).includes(path) ? configAt(linker, path) : undefined;
    const aliases = keys.flatMap((key) => aliasesInData(key === '' ? config : config?.[key], key));
    return aliases.length > 0 ? tableOf(aliases, folder, folder) : [];
  });
}

/** The tables that apply in a folder, the nearest first. */
export const tablesIn = cachedByName(NONE, (linker, builtins: Unit, folder): readonly AliasTable[] => [
  ...(tablesByScope(linker, builtins).get(folder) ?? NONE),
  ...dataTablesIn(linker, folder),
  ...(folder === '' ? NONE : tablesIn(linker, builtins, folderOf(folder))),
]);
