/** Generated code can have thousands of overloads of one name. To rank them all for each call would take minutes. */
import { append } from '../../base/collections.ts';
import type { Expr } from '../facts/expr.ts';
import { valueOf } from './evaluate.ts';
import { withoutVariable } from './generics.ts';
import { cachedByName, type Linker } from './linker.ts';
import type { Entity, Unit } from './unit.ts';
import type { Symbols } from './value.ts';

const MAX_RANKED = 64;

/** The types of these values as a text, unless one of them is not known. */
function typesOf(linker: Linker, exprs: readonly Expr[], unit: Unit): string | undefined {
  const names = exprs.map((expr) => {
    const value = withoutVariable(linker, valueOf(linker, expr, unit));
    return value.kind === 'instance' ? value.type.key : value.kind === 'external' ? value.name : '';
  });
  return names.includes('') ? undefined : names.join('\n');
}

export const parameterTypesOf = ({ declaration }: Entity): Expr[] => declaration.parameters.map(({ type }) => type);

const overloadsByTypes = cachedByName(undefined, (linker, parent: Entity, name): Map<string, Entity[]> | undefined => {
  const byTypes = new Map<string, Entity[]>();
  for (const overload of linker.declaredIn(parent, name)) {
    const types = overload.isFunction ? typesOf(linker, parameterTypesOf(overload), overload.unit) : undefined;
    if (types !== undefined) append(byTypes, types, overload);
  }
  return byTypes;
});

export const areTooMany = (overloads: readonly Entity[]): boolean => overloads.length > MAX_RANKED;

/** Of the overloads, those beside the first that take exactly the types of these values, or else all of them. */
export function takingExactly(linker: Linker, overloads: Symbols, values: readonly Expr[], unit: Unit): Symbols {
  const { parent, name } = overloads.entities[0]!;
  const types = typesOf(linker, values, unit);
  const exact = types === undefined || !parent ? undefined : overloadsByTypes(linker, parent, name)?.get(types);
  const entities = exact?.filter((overload) => overloads.entities.includes(overload));
  return entities?.length ? { ...overloads, entities } : overloads;
}
