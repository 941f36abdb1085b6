import { firstDefined } from '../../../base/collections.ts';
import { Space } from '../../facts/expr.ts';
import { evaluate } from '../../linker/evaluate.ts';
import { cachedByName, type Linker } from '../../linker/linker.ts';
import { found } from '../../linker/names.ts';
import { fileNameOf, folderOf, joinPath } from '../../linker/project-paths.ts';
import type { Entity } from '../../linker/unit.ts';
import { entitiesOf, type Value } from '../../linker/value.ts';
import { EXPORT_LIST, PythonFlag, STAR } from './conventions.ts';
import { moduleAtPath } from './modules.ts';

/** `from . import name` in a package's own `__init__` can only mean the submodule. */
function importsItself(linker: Linker, module: Entity, { kind, name, declaration: { type } }: Entity): boolean {
  if (kind !== 'alias' || type.op !== 'member' || type.text !== name) return false;
  return entitiesOf(evaluate(linker, type.operands[0]!, module.unit)).includes(module);
}

function isStarExported(linker: Linker, module: Entity, name: string): boolean {
  const lists = linker.declaredIn(module, EXPORT_LIST);
  const has = (text: string): boolean =>
    lists.some(({ declaration }) => declaration.type.operands.some((item) => item.text === text));
  return has(name) || (!name.startsWith('_') && (lists.length === 0 || has(STAR)));
}

/** What a name is bound to in a module: by the module itself, or else by the last `import *` that brings it. */
export const globalOf = cachedByName(undefined, (linker, module: Entity, name): Value | undefined => {
  const declarations = linker.declaredIn(module, name).filter((entity) => !entity.has(PythonFlag.Replaced));
  if (declarations.some((entity) => importsItself(linker, module, entity))) return submoduleOf(linker, module, name);
  const own = found(linker, declarations, Space.Any);
  if (own) return own;
  return firstDefined(linker.declaredIn(module, STAR).toReversed(), (star) => {
    const [source] = entitiesOf(evaluate(linker, star.declaration.type, module.unit));
    return source && isStarExported(linker, source, name) ? globalOf(linker, source, name) : undefined;
  });
});

export function submoduleOf(linker: Linker, { unit: { path } }: Entity, name: string): Value | undefined {
  return fileNameOf(path).startsWith('__init__.') ? moduleAtPath(linker, joinPath(folderOf(path), name)) : undefined;
}
