import { Space } from '../facts/expr.ts';
import { evaluate } from './evaluate.ts';
import type { Linker } from './linker.ts';
import type { NameUse } from './rules.ts';
import type { Entity, Unit } from './unit.ts';
import { external, someOf, symbols, unionOf, type Value } from './value.ts';

export function fitsSpace(entity: Entity, space: Space): boolean {
  return space === Space.Any || (entity.unit.rules.fits?.(entity, space) ?? true);
}

/** A `fits` rule for languages that keep types, variables, functions and macros apart. */
export function separateSpaces(entity: Entity, space: Space): boolean {
  if (entity.kind === 'macro' || space === Space.Macro) return entity.kind === 'macro' && space === Space.Macro;
  if (space === Space.Call) return entity.isFunction || entity.isType;
  if (space === Space.Type) return entity.isType || entity.kind === 'namespace' || entity.kind === 'file';
  return !entity.isFunction;
}

/** Adds to `options` as much of `value` as fits. */
export function addFitting(options: Value[], value: Value, space: Space): void {
  if (value.kind === 'union') return value.items.forEach((option) => addFitting(options, option, space));
  if (value.kind !== 'symbols') return void options.push(value);
  const entities = value.entities.filter((entity) => fitsSpace(entity, space));
  if (entities.length > 0) options.push(entities.length === value.entities.length ? value : { ...value, entities });
}

/** What a lookup gives: aliases are followed, and what doesn't fit the use is dropped. Undefined means "look further". */
export function found(linker: Linker, entities: readonly Entity[], space: Space): Value | undefined {
  if (entities.length === 0) return undefined;
  const first = entities[0]!;
  if (entities.length === 1 && first.kind !== 'alias')
    return first.kind !== 'extension' && fitsSpace(first, space) ? symbols(entities) : undefined;
  const direct: Entity[] = [];
  const options: Value[] = [];
  for (const entity of entities) {
    if (entity.kind === 'alias') addFitting(options, evaluate(linker, entity.declaration.type, entity.unit), space);
    else if (entity.kind !== 'extension' && fitsSpace(entity, space)) direct.push(entity);
  }
  if (direct.length > 0) options.unshift(symbols(direct));
  return options.length > 0 ? unionOf(options) : undefined;
}

/** A built-in type or function; one that the language's table lacks is `external`. */
export function builtinNamed(linker: Linker, from: Unit, name: string): Value {
  return someOf(linker.declaredIn(linker.builtins(from), name)) ?? external(name);
}

/** Looks in the enclosing functions, namespaces and file, but not in types, whose members need a receiver. */
export function lexicalName(linker: Linker, { name, space, scope }: NameUse): Value {
  for (let current: Entity | undefined = scope; current; current = current.parent) {
    if (current.isType || current.kind === 'extension') continue;
    const value = found(linker, linker.declaredIn(current, name), space);
    if (value) return value;
  }
  return builtinNamed(linker, scope.unit, name);
}
