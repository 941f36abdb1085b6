/** Each target of a `Package.swift` is a module. What lies outside every target is one module with no name. */
import { cached, type Linker } from '../../linker/linker.ts';
import { folderOf, foldersUpFrom, joinPath } from '../../linker/project-paths.ts';
import type { Entity, Unit } from '../../linker/unit.ts';
import { nearestTo } from '../frame/nearest.ts';
import { IMPORT, Published, SwiftFlag } from './conventions.ts';

const TARGET = /\.(?:target|testTarget|executableTarget|macro|plugin)\(\s*name:\s*"([^"]+)"/g;
const USUAL_FOLDERS = ['Sources', 'Source', 'src', 'Tests', 'Plugins'];

/** The text of a call's remaining arguments, without that of the calls among them. */
function ownArguments(manifest: string, start: number): string {
  let text = '';
  for (let at = start, depth = 0; at < manifest.length && depth >= 0; at++) {
    if (manifest[at] === '(') depth++;
    else if (manifest[at] === ')') depth--;
    else if (depth === 0) text += manifest[at];
  }
  return text;
}

/** The module of each folder that is the root of one of a package's targets. */
const targetsOf = cached<string, ReadonlyMap<string, string>>(new Map(), (linker, root) => {
  const manifest = linker.paths.read(joinPath(root, 'Package.swift')) ?? '';
  const targets = new Map<string, string>();
  for (const match of manifest.matchAll(TARGET)) {
    const name = match[1]!;
    const path = /\bpath:\s*"([^"]*)"/.exec(ownArguments(manifest, match.index + match[0].length))?.[1];
    const folders = path === undefined ? USUAL_FOLDERS.map((folder) => `${folder}/${name}`) : [path];
    for (const folder of folders) targets.set(joinPath(root, folder), name.replaceAll(/\W/g, '_'));
  }
  return targets;
});

const moduleOfFolder = cached('', (linker, folder: string): string => {
  const folders = foldersUpFrom(folder);
  const packages = folders.map((root) => targetsOf(linker, root));
  return folders.flatMap((candidate) => packages.flatMap((targets) => targets.get(candidate) ?? []))[0] ?? '';
});

function moduleOf(linker: Linker, { path }: Unit): string {
  return moduleOfFolder(linker, folderOf(path));
}

/** The modules that a file imports, and those that they or its own module export in turn. */
export const importsOf = cached<Unit, ReadonlySet<string>>(new Set(), (linker, unit) => {
  const moduleNamedBy = ({ declaration }: Entity): string => declaration.type.text;
  const modules = new Set([moduleOf(linker, unit), ...linker.declaredIn(unit.entity(0), IMPORT).map(moduleNamedBy)]);
  const reexports = linker.published(unit, Published.Reexports, IMPORT);
  for (const module of modules) {
    for (const reexport of reexports)
      if (moduleOf(linker, reexport.unit) === module) modules.add(moduleNamedBy(reexport));
  }
  return modules;
});

export function isVisibleIn(unit: Unit, entity: Entity): boolean {
  return entity.unit === unit || !entity.has(SwiftFlag.FileOnly);
}

/** What a name means at the top level. A module's own types hide imported ones, but functions overload across modules. */
export function topLevel(linker: Linker, from: Unit, name: string, module?: string): readonly Entity[] {
  const visible = linker.published(from, Published.TopLevel, name).filter((entity) => isVisibleIn(from, entity));
  const home = module ?? moduleOf(linker, from);
  const own = visible.filter(({ unit }) => moduleOf(linker, unit) === home);
  const imported = module ? [] : visible.filter(({ unit }) => importsOf(linker, from).has(moduleOf(linker, unit)));
  const nearest = nearestTo(from.path, own.length > 0 ? own : imported);
  return nearest[0]?.isFunction ? [...new Set([...nearest, ...own, ...imported])] : nearest.slice(0, 1);
}
