import { preferring } from '../../../base/collections.ts';
import { Flag } from '../../facts/declaration.ts';
import { Space } from '../../facts/expr.ts';
import { argumentsOf, type Callee, type CallSite } from '../../linker/callees.ts';
import { declaredTypeOf, valueOf } from '../../linker/evaluate.ts';
import { withoutVariable } from '../../linker/generics.ts';
import type { Linker } from '../../linker/linker.ts';
import { findMember } from '../../linker/members.ts';
import { chooseOverloads, conversionCost } from '../../linker/overloads.ts';
import type { Entity } from '../../linker/unit.ts';
import { instanceValue, type Symbols, type Value } from '../../linker/value.ts';
import { EXPECTED_RESULT, NO_LABEL } from './conventions.ts';
import { Cost } from './conversions.ts';
import { acceptsLabels, labelOf, matchArguments } from './labels.ts';
import { isVisibleIn } from './modules.ts';

/** A library has overloads that can't be seen, so one that the project adds needs a label or argument types to show for it. */
function standsOut(linker: Linker, method: Entity, site: CallSite): boolean {
  const args = argumentsOf(site);
  if (args.some((argument) => labelOf(argument) !== NO_LABEL)) return true;
  const costs = matchArguments(method, args).map((position, i) => {
    const wanted = valueOf(linker, method.declaration.parameters[position]!.type, method.unit);
    return conversionCost(linker, valueOf(linker, args[i]!, site.unit), wanted, site.unit);
  });
  return costs.every((cost) => cost < Cost.Undecided);
}

/** Puts first those that give the expected type, since the first wins where the arguments don't decide. */
function byResult(linker: Linker, candidates: readonly Entity[], { expr, unit }: CallSite): readonly Entity[] {
  const expected = expr.operands[0]!.operands.find(({ text }) => text === EXPECTED_RESULT);
  if (!expected || candidates.length < 2) return candidates;
  const wanted = valueOf(linker, expected, unit);
  const fits = (method: Entity): boolean =>
    conversionCost(linker, declaredTypeOf(linker, method), wanted, unit) < Cost.Generic;
  return [...candidates.filter(fits), ...candidates.filter((method) => !fits(method))];
}

function choose(linker: Linker, via: Symbols, site: CallSite, isLibraryInitialiser = false): Entity | undefined {
  const functions = via.entities.filter((entity) => entity.isFunction);
  const builtins = functions.filter(({ unit }) => unit.isBuiltin);
  const hasRivals = isLibraryInitialiser || builtins.length > 0;
  const isSuper = site.expr.operands[0]!.operands[0]?.op === 'super';
  const applicable = functions.filter(
    (method) =>
      !method.unit.isBuiltin &&
      isVisibleIn(site.unit, method) &&
      acceptsLabels(method, argumentsOf(site)) &&
      !(isSuper && method.has(Flag.Abstract)) &&
      (!hasRivals || standsOut(linker, method, site)),
  );
  const alike = preferring(applicable, (method) => method.has(Flag.Static) === (via.receiver === undefined));
  // On a concrete type, a requirement is met by its default, if by nothing nearer.
  const receiver = via.receiver && withoutVariable(linker, via.receiver);
  const isConcrete =
    receiver?.kind === 'external' || (receiver?.kind === 'instance' && receiver.type.kind !== 'interface');
  const candidates = isConcrete ? preferring(alike, (method) => !method.has(Flag.Abstract)) : alike;
  return chooseOverloads(linker, candidates.length > 0 ? byResult(linker, candidates, site) : builtins, via, site)[0];
}

function initialiserOf(linker: Linker, type: Value, site: CallSite): Callee | undefined {
  const via = findMember(linker, type, { name: 'init', space: Space.Call, scope: site.unit.entity(0) });
  if (via?.kind !== 'symbols') return undefined;
  const isLibrary = type.kind !== 'instance' || type.type.unit.isBuiltin;
  const chosen = choose(linker, via, site, isLibrary);
  return chosen && { function: chosen, via };
}

function relabelled(linker: Linker, callee: Callee, site: CallSite): Callee[] {
  const { constructs, via } = callee;
  if (!via) return [callee];
  if (constructs?.isType) {
    const initialiser = initialiserOf(linker, instanceValue(constructs, via.typeArgs), site);
    const bindings = initialiser?.via?.bindings ?? via.bindings;
    return [{ constructs, function: initialiser?.function, via: { ...via, bindings } }];
  }
  const chosen = choose(linker, via, site);
  return chosen ? [{ function: chosen, via }] : [];
}

/** Labels are part of a function's name: one with other labels is not the one meant, even if no other is in sight. */
export function calleesByLabel(linker: Linker, found: readonly Callee[], site: CallSite): readonly Callee[] {
  if (found.length === 0 && site.expr.op === 'new') {
    const type = withoutVariable(linker, valueOf(linker, site.expr.operands[0]!, site.unit));
    const initialiser = type.kind === 'external' ? initialiserOf(linker, type, site) : undefined;
    return initialiser ? [initialiser] : [];
  }
  return found.flatMap((callee) => relabelled(linker, callee, site));
}
