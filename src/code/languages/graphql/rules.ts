import { Space } from '../../facts/expr.ts';
import type { Linker } from '../../linker/linker.ts';
import type { LinkRules, NameUse } from '../../linker/rules.ts';
import { EXTERNAL, symbols, type Value } from '../../linker/value.ts';
import { nearestTo } from '../frame/nearest.ts';

/** The files of a schema, and the documents that query it, see each other's names without imports. */
export const Published = { Types: '[types]', Fragments: '[fragments]' } as const;

function lookUp(linker: Linker, { name, space, scope: { unit } }: NameUse): Value {
  const namespace = space === Space.Call ? Published.Fragments : Published.Types;
  const entities = nearestTo(unit.path, linker.published(unit, namespace, name));
  return entities.length > 0 ? symbols(entities) : EXTERNAL;
}

export const rules: LinkRules = {
  builtins: {},
  name: lookUp,
  // `extend type` adds fields from any file.
  partsOf: (linker, type) => linker.published(type.unit, Published.Types, type.name),
};
