import { preferring } from '../../../base/collections.ts';
import { Flag } from '../../facts/declaration.ts';
import { Space } from '../../facts/expr.ts';
import type { Callee, CallSite } from '../../linker/callees.ts';
import type { Linker } from '../../linker/linker.ts';
import { findMember } from '../../linker/members.ts';
import { builtinNamed, found } from '../../linker/names.ts';
import type { LinkRules, NameUse } from '../../linker/rules.ts';
import { SELF, symbols, typeVariable, type Value } from '../../linker/value.ts';
import { fileAt } from '../frame/rules.ts';
import { BUILTINS } from './builtins.ts';
import { exportedBy, importedBy, libraryOf, pathOf, reached } from './libraries.ts';

const BUILDERS = ['builder', 'data'];

/** What a class declares comes before its library and the imports, and what it inherits comes after them. */
function nameOf(linker: Linker, use: NameUse): Value {
  const { name, scope, space } = use;
  const file = linker.at(scope.unit, 0);
  const own = linker.declaredIn(scope, name).filter((member) => scope !== file && !member.has(Flag.Constructor));
  const self = scope === file ? undefined : typeVariable(scope, SELF);
  if (own.length > 0) return symbols(own, self);
  const inLibrary = libraryOf(linker, file).flatMap((part) => linker.declaredIn(part, name));
  return (
    found(linker, inLibrary, space) ??
    found(linker, reached(linker, file, importedBy(linker, file), name), space) ??
    (self && /^_?[a-z$]/.test(name) ? findMember(linker, self, use) : undefined) ??
    builtinNamed(linker, scope.unit, name)
  );
}

/** A record's field is `$1`, `$2` and so on. A package's type may be named through its import's prefix. */
function missingMember(linker: Linker, receiver: Value, { name, scope }: NameUse): Value | undefined {
  if (receiver.kind === 'tuple') return receiver.items[Number(name.slice(1)) - 1];
  return receiver.kind === 'external' && /^[A-Z]/.test(name) ? builtinNamed(linker, scope.unit, name) : undefined;
}

/** A named constructor makes its class too. Of extensions that have one name, the file means one that it sees. */
function callees(linker: Linker, candidates: readonly Callee[], { unit }: CallSite): readonly Callee[] {
  const file = linker.at(unit, 0);
  const isSeen = ({ function: target }: Callee): boolean =>
    target?.parent?.kind !== 'extension' ||
    libraryOf(linker, file).some((part) => part.unit === target.unit) ||
    importedBy(linker, file).has(target.unit.path);
  return preferring(candidates, isSeen).map((callee) => {
    const { function: target, via } = callee;
    const isNamed = target && target.has(Flag.Constructor) && via?.entities[0] === target && !via.receiver;
    return isNamed ? { ...callee, constructs: target.parent } : callee;
  });
}

export const RULES: LinkRules = {
  builtins: BUILTINS,
  module: (linker, uri, from) => fileAt(linker, pathOf(linker, uri, from.path)),
  name: nameOf,
  moduleMember: (linker, file, { name }) =>
    found(linker, reached(linker, file, exportedBy(linker, file), name), Space.Any),
  missingMember,
  constructorNames: ({ name }) => [name],
  // The table of built-ins has no keywords, and lists only the parameter that takes a builder.
  matchArguments: ({ unit }, args) =>
    unit.isBuiltin && args.some(({ op }) => op === 'named')
      ? args.map(({ op, text }, at) => (op !== 'named' ? at : BUILDERS.includes(text) ? 0 : -1))
      : undefined,
  callees,
};
