import { Space } from '../../facts/expr.ts';
import type { Linker } from '../../linker/linker.ts';
import type { LinkRules, NameUse } from '../../linker/rules.ts';
import type { Entity, Unit } from '../../linker/unit.ts';
import { external, EXTERNAL, someOf, type Value } from '../../linker/value.ts';
import { outwards } from '../frame/rules.ts';
import { IS_PROGRAM, Published } from './conventions.ts';
import { loadedBy, scriptsAt, sourcedEntry, sourcersOf } from './sourcing.ts';

/** A single word, such as `log`, is as likely to be a program. */
const SEVERAL_WORDS = /_|::|[a-z]-[a-z].*-/;

function definedIn(linker: Linker, path: string, { name, space, scope }: NameUse): readonly Entity[] {
  const namesakes = linker.published(scope.unit, Published.Names, name, (other) => other === path);
  return namesakes.filter((entity) => entity.isFunction === (space === Space.Call));
}

/** The file whose definition holds once `script` has been read. */
function lastDefiner(linker: Linker, script: Unit, definers: readonly string[], use: NameUse): string | undefined {
  return loadedBy(linker, script).paths.findLast(
    (path) => definers.includes(path) && definedIn(linker, path, use).length > 0,
  );
}

/** Where sourcing can't be followed, a distinctive function that one library alone defines must be the one meant. */
function onlyDefiner(linker: Linker, definers: readonly string[], { name, space, scope }: NameUse): string | undefined {
  if (definers.length !== 1 || space !== Space.Call || !SEVERAL_WORDS.test(name)) return undefined;
  const isProgram = (unit: Unit): boolean => sourcedEntry(linker, unit).has(IS_PROGRAM);
  const sourcers = sourcersOf(linker, scope.unit);
  const isLoadedUnseen = sourcers.length === 0 && !isProgram(scope.unit);
  const isOpen = [scope.unit, ...sourcers].some((script) => loadedBy(linker, script).isOpen);
  return isLoadedUnseen || isOpen ? definers[0] : undefined;
}

/** A library may also use what the scripts that source it define or source, if they all agree. */
function definerOf(linker: Linker, use: NameUse): string | undefined {
  const { unit } = use.scope;
  const definers = linker.publishers(unit, Published.Names, use.name);
  if (definers.length === 0) return undefined;
  const own = lastDefiner(linker, unit, definers, use);
  if (own !== undefined) return own;
  const inherited = new Set(
    sourcersOf(linker, unit).flatMap((script) => lastDefiner(linker, script, definers, use) ?? []),
  );
  if (inherited.size === 0) return onlyDefiner(linker, definers, use);
  return inherited.size === 1 ? [...inherited][0] : undefined;
}

function lookUp(linker: Linker, use: NameUse): Value {
  // Functions often define helpers under the same few names, each for its own use.
  const helpers = outwards(use.scope, (scope) => scope.parent && someOf(linker.declaredIn(scope, use.name)));
  if (helpers) return helpers;
  const definer = definerOf(linker, use);
  return someOf(definer === undefined ? [] : definedIn(linker, definer, use)) ?? external(use.name);
}

export const rules: LinkRules = {
  builtins: {},
  name: lookUp,
  module: (linker, specifier, from) => someOf(scriptsAt(linker, specifier, from)) ?? EXTERNAL,
};
