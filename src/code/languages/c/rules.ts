import { Flag } from '../../facts/declaration.ts';
import type { BuiltinTable } from '../../linker/builtins.ts';
import type { Linker } from '../../linker/linker.ts';
import { found } from '../../linker/names.ts';
import type { LinkRules, NameUse } from '../../linker/rules.ts';
import type { Unit } from '../../linker/unit.ts';
import { external, symbols, type Value } from '../../linker/value.ts';
import { fileAt, outwards } from '../frame/rules.ts';
import { POSITION_MARK } from './conventions.ts';
import { includedPaths } from './includes.ts';
import { linkedDefinitions } from './linkage.ts';
import { fits, unseenName, visibleName } from './lookup.ts';

export const builtins: BuiltinTable = {
  'int|char|bool|double|void': [],
  'array<T>': ['[element]|[index]|[unwrap]|[deref]: T'],
};

function includedFile(linker: Linker, specifier: string, from: Unit): Value {
  const paths = includedPaths(linker, specifier, from);
  return fileAt(linker, paths.length === 1 ? paths[0] : undefined);
}

function lookUp(linker: Linker, use: NameUse): Value {
  const local = outwards(
    use.scope,
    (scope) => scope.parent && found(linker, linker.declaredIn(scope, use.name), use.space),
  );
  return local ?? visibleName(linker, '', use) ?? unseenName(linker, '', use) ?? external(use.name);
}

/** What an initialiser list fills at a position: a struct's field, or an array's item. */
export function memberAtPosition(linker: Linker, holder: Value, { name }: NameUse): Value | undefined {
  if (!name.startsWith(POSITION_MARK) || holder.kind !== 'instance') return undefined;
  if (holder.type.unit.isBuiltin) return holder.args.length === 1 ? holder.args[0] : undefined;
  const members = linker.childrenOf(holder.type);
  // A constructor takes the items instead.
  if (members.some((member) => member.has(Flag.Constructor))) return undefined;
  const fields = members.filter((member) => member.kind === 'field' && !member.has(Flag.Static | Flag.Hidden));
  const field = fields[Number(name.slice(POSITION_MARK.length))];
  return field && symbols([field], holder);
}

export const rules: LinkRules = {
  builtins,
  module: includedFile,
  name: lookUp,
  fits,
  missingMember: memberAtPosition,
  partsOf: (_, type) => [type],
  definitionsOf: linkedDefinitions,
  fieldCallReason: 'function pointer',
};
