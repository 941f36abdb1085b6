/** From a prototype or an `extern` variable to its definition. */
import { best, NONE, preferring } from '../../../base/collections.ts';
import { Flag } from '../../facts/declaration.ts';
import { hasSameParameters } from '../../linker/channels/overrides.ts';
import { cached, type Linker } from '../../linker/linker.ts';
import { fileNameOf } from '../../linker/project-paths.ts';
import type { Entity, Unit } from '../../linker/unit.ts';
import { CFlag, isHeader } from './conventions.ts';
import { sees } from './includes.ts';
import { declaredInFile, isInOneFile, MAX_CANDIDATE_FILES, pathOfNamespace } from './lookup.ts';
import { nearness } from './nearness.ts';
import { builtWith } from './platforms.ts';

const MAX_VARIANTS = 3;

const stemOf = ({ path }: Unit): string => fileNameOf(path).replace(/\.[^.]*$/, '');

/** Those of the candidates that are definitions of `forward`, and not of its overloads. */
export function defining(linker: Linker, forward: Entity, candidates: readonly Entity[]): readonly Entity[] {
  const definitions = candidates.filter(
    (other) => !other.has(Flag.Forward | CFlag.Macro) && (forward.isData ? other.isData : other.isFunction),
  );
  if (forward.isData || !forward.unit.rules.overloads) {
    const { length } = forward.declaration.parameters;
    return preferring(
      definitions,
      ({ unit, declaration }) => !unit.rules.overloads || declaration.parameters.length === length,
    );
  }
  const matching = definitions.filter(
    (other) => !other.unit.rules.overloads || hasSameParameters(linker, other, forward),
  );
  return preferring(matching, (other) => other.declaration.signature === forward.declaration.signature);
}

/** The definitions in files that include the declaration, if any do. */
export function seeingDeclaration(linker: Linker, forward: Entity, definitions: readonly Entity[]): readonly Entity[] {
  if (isInOneFile(definitions)) return definitions;
  return preferring(definitions, ({ unit }) => unit === forward.unit || sees(linker, unit, forward.unit.path));
}

/**
 * Definitions in several files belong to different programs or platforms. If none is nearer to the user, a few count as
 * the variants of one function, and more are namesakes of which none counts.
 */
export function nearestDefinitions(forward: Entity, definitions: readonly Entity[], from: Unit): readonly Entity[] {
  if (isInOneFile(definitions)) return builtWith(from, definitions);
  const own = preferring(definitions, ({ unit }) => unit === from);
  const near = best(own, ({ unit }) => nearness(unit.path, from.path));
  const chosen = preferring(near, ({ unit }) => stemOf(unit) === stemOf(forward.unit));
  return isInOneFile(chosen) || chosen.length <= MAX_VARIANTS ? chosen : NONE;
}

const externalDefinitions = cached(NONE, (linker, forward: Entity): readonly Entity[] => {
  const { unit, name } = forward;
  const namespace = pathOfNamespace(forward.parent!) ?? '';
  const paths = linker.publishers(unit, namespace, name);
  if (paths.length > MAX_CANDIDATE_FILES) return NONE;
  // Headers rarely define what has external linkage, so they are loaded only if no source file does.
  for (const isWanted of [(path: string): boolean => !isHeader(path), isHeader]) {
    const candidates = linker.published(unit, namespace, name, isWanted).filter((other) => other.has(Flag.Exported));
    const definitions = defining(linker, forward, candidates);
    if (definitions.length > 0) return seeingDeclaration(linker, forward, definitions);
  }
  return NONE;
});

export function linkedDefinitions(linker: Linker, forward: Entity, from: Unit): readonly Entity[] {
  const namespace = pathOfNamespace(forward.parent!) ?? '';
  const definedIn = (unit: Unit): readonly Entity[] =>
    defining(linker, forward, declaredInFile(linker, unit, namespace, forward.name));
  const own = isHeader(from.path) ? NONE : definedIn(from);
  if (own.length > 0) return own;
  const isStatic = forward.isFunction && !forward.has(Flag.Exported);
  const external = isStatic ? NONE : nearestDefinitions(forward, externalDefinitions(linker, forward), from);
  // Beside a prototype there may be an inline stand-in, for when the real one is configured out.
  return external.length > 0 ? external : definedIn(forward.unit);
}
