import { Space } from '../../../facts/expr.ts';
import { AUTO_IMPORTING_CONFIGS } from '../../../frameworks/layouts/javascript.ts';
import { AUTO_IMPORTED_PACKAGES } from '../../../frameworks/layouts/javascript-types.ts';
import { extensionsOf } from '../../../linker/ancestry.ts';
import { cached, type Linker } from '../../../linker/linker.ts';
import { builtinNamed, found } from '../../../linker/names.ts';
import { folderOf, joinPath } from '../../../linker/project-paths.ts';
import type { NameUse } from '../../../linker/rules.ts';
import type { Entity } from '../../../linker/unit.ts';
import { namespaceValue, type Value } from '../../../linker/value.ts';
import { AMBIENT_GLOBALS, AUTO_IMPORTS, SCRIPT_GLOBALS, ScriptFlag } from '../conventions.ts';

export function fitsMeaning({ kind, isType }: Entity, space: Space): boolean {
  if (space === Space.Type) return isType || kind === 'namespace' || kind === 'file';
  return kind !== 'interface' && kind !== 'type';
}

function visibleIn(linker: Linker, container: Entity, name: string): readonly Entity[] {
  return linker.declaredIn(container, name).filter((entity) => !entity.has(ScriptFlag.Local));
}

/** The folder of the Nuxt application that a folder lies in. */
const applicationAround = cached<string, string | undefined>(undefined, (linker, folder): string | undefined => {
  if (AUTO_IMPORTING_CONFIGS.some((name) => linker.paths.has(joinPath(folder, name)))) return folder;
  return folder === '' ? undefined : applicationAround(linker, folderOf(folder));
});

/** In a Nuxt application, Vue's functions and the application's composables need no import. Its server has its own. */
function autoImport(linker: Linker, { name, space, scope: { unit } }: NameUse): Value | undefined {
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

/** A classic script sees another's top level. Which scripts share a page is unknown, so the name must be unique. */
function scriptGlobal(linker: Linker, { name, space, scope }: NameUse): Value | undefined {
  if (!linker.at(scope.unit, 0).has(ScriptFlag.Classic)) return undefined;
  if (linker.publishers(scope.unit, SCRIPT_GLOBALS, name).length !== 1) return undefined;
  return found(linker, linker.published(scope.unit, SCRIPT_GLOBALS, name), space);
}

export function lookUpName(linker: Linker, use: NameUse): Value {
  const { name, space, scope } = use;
  for (let container: Entity | undefined = scope; container; container = container.parent) {
    const { parent } = container;
    // The blocks of one namespace see each other's members.
    const blocks = parent
      ? linker.declaredIn(parent, container.name).filter(({ kind }) => kind === 'namespace')
      : [container];
    const entities = blocks.flatMap((block) => visibleIn(linker, block, name));
    const value = found(linker, entities, space);
    if (value) return value;
  }
  if (name === 'React') return namespaceValue('react');
  const builtin = builtinNamed(linker, scope.unit, name);
  if (builtin.kind === 'symbols') return builtin;
  return (
    found(linker, linker.published(scope.unit, AMBIENT_GLOBALS, name), space) ??
    scriptGlobal(linker, use) ??
    autoImport(linker, use) ??
    builtin
  );
}

/** Interfaces merge with their namesakes, and prototypes are added to from anywhere. */
export function partsOf(linker: Linker, type: Entity): readonly Entity[] {
  let namesakes: readonly Entity[] = [];
  if (type.unit.isBuiltin || type.declaration.namespace === AMBIENT_GLOBALS) {
    namesakes = linker.published(type.unit, AMBIENT_GLOBALS, type.name);
  } else if (type.parent && !type.has(ScriptFlag.Local)) namesakes = visibleIn(linker, type.parent, type.name);
  const merged = namesakes.filter((other) => other !== type && (other.kind === 'interface' || other.kind === 'class'));
  return [type, ...merged, ...extensionsOf(linker, type)];
}
