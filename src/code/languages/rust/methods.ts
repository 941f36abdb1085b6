/** Method lookup beyond a type's own `impl` blocks, and the choice among methods of one name. */
import { firstDefined, preferring } from '../../../base/collections.ts';
import { Flag } from '../../facts/declaration.ts';
import { basesListedBy } from '../../linker/ancestry.ts';
import { argumentsOf, type Callee, calleesOfValue, type CallSite } from '../../linker/callees.ts';
import { declaredTypeOf, evaluate, nameUse, valueOf } from '../../linker/evaluate.ts';
import { bindingOfPart } from '../../linker/generics.ts';
import type { Linker } from '../../linker/linker.ts';
import { findMember } from '../../linker/members.ts';
import { builtinNamed } from '../../linker/names.ts';
import type { NameUse } from '../../linker/rules.ts';
import type { Entity } from '../../linker/unit.ts';
import {
  entitiesOf,
  EXTERNAL,
  instanceValue,
  isOpaque,
  isSameValue,
  optionsOf,
  symbols,
  typesAmong,
  unionOf,
  UNKNOWN_VALUE,
  type Value,
} from '../../linker/value.ts';
import { writtenCallee } from '../frame/rules.ts';
import { Pseudo, Published, RustFlag, RustSpace, Special } from './conventions.ts';
import { resolveName } from './names.ts';
import { derefChain, foreignImplsOf, implsOf, mayMatch, meetsBounds, traitsGivenBy } from './traits.ts';

const SHAPE = RustFlag.ForReference | RustFlag.ForArray;

/** A method that an `impl` gives to `receiver`: its own, or its trait's default. */
function methodOfImpl(linker: Linker, impl: Entity, receiver: Value, use: NameUse): Value | undefined {
  const methods = linker.declaredIn(impl, use.name);
  if (methods.length > 0) return symbols(methods, receiver, [bindingOfPart(linker, impl, receiver, receiver)]);
  return firstDefined(traitsGivenBy(linker, impl, receiver).slice(0, 1), (trait) =>
    findMember(linker, trait, use, receiver),
  );
}

function isInScope(linker: Linker, trait: Entity, scope: Entity): boolean {
  const isImportedAs = (name: string): boolean =>
    entitiesOf(resolveName(linker, { name, space: RustSpace.Type, scope })).includes(trait);
  return isImportedAs(trait.name) || isImportedAs(Pseudo.UnnamedImport);
}

/** The blanket implementations, of traits that are in scope, that have a method of this name. */
function blanketImpls(linker: Linker, { name, scope }: NameUse): Entity[] {
  return linker.published(scope.unit, Published.TraitMethods, name).flatMap(({ parent: trait }) => {
    const isOfTrait = (impl: Entity): boolean => typesAmong(basesListedBy(linker, impl)).includes(trait!);
    const markers = linker.published(scope.unit, Published.BlanketImpls, `[${trait!.name}]`);
    const impls = markers.map(({ parent }) => parent!).filter(isOfTrait);
    return impls.length > 0 && isInScope(linker, trait!, scope) ? impls : [];
  });
}

function methodOfAny(linker: Linker, receiver: Value, use: NameUse): Value | undefined {
  const any = entitiesOf(builtinNamed(linker, use.scope.unit, '$Any'))[0]!;
  return findMember(linker, instanceValue(any), use, receiver);
}

export function missingMember(linker: Linker, object: Value, use: NameUse): Value | undefined {
  if (isOpaque(object) || object.kind === 'namespace') return undefined;
  const { unit } = use.scope;
  const chain = derefChain(linker, object, unit);
  const inChain = firstDefined(chain, (receiver) => {
    if (use.space === RustSpace.Field && receiver.kind === 'tuple') return receiver.items[Number(use.name)];
    // The ordinary lookup stops at an associated type.
    return receiver === object ? undefined : findMember(linker, receiver, use);
  });
  if (inChain || use.space !== RustSpace.Value) return inChain;

  const blankets = blanketImpls(linker, use);
  const receivers = chain.flatMap(optionsOf).filter(({ kind }) => kind !== 'unknown');
  const extended = firstDefined(receivers, (receiver) => {
    const foreign = foreignImplsOf(linker, receiver, unit);
    const impls = [...foreign, ...blankets.filter((impl) => meetsBounds(linker, receiver, impl))];
    return firstDefined(impls, (impl) => methodOfImpl(linker, impl, receiver, use));
  });
  return extended ?? methodOfAny(linker, object, use) ?? (chain.at(-1)!.kind === 'unknown' ? UNKNOWN_VALUE : undefined);
}

/** Whether the receiver's type arguments and the call's arguments suit a method. */
function suits(linker: Linker, { function: method, via }: Callee, site: CallSite): boolean {
  const impl = method!.parent!;
  const receiver = via?.bindings.find(({ owner }) => owner === impl)?.self;
  const [ours, theirs] = [declaredTypeOf(linker, impl), receiver];
  if (ours.kind === 'instance' && theirs?.kind === 'instance' && ours.type === theirs.type && !mayMatch(ours, theirs))
    return false;

  const passesReceiver = via?.receiver === undefined && !method!.has(Flag.Static);
  const args = argumentsOf(site).slice(passesReceiver ? 1 : 0);
  const { parameters } = method!.declaration;
  const takes = (position: number): boolean =>
    mayMatch(valueOf(linker, parameters[position]!.type, impl.unit), valueOf(linker, args[position]!, site.unit));
  return args.length === parameters.length && (!isOfTrait(impl) || args.every((_, position) => takes(position)));
}

const isOfTrait = (impl: Entity): boolean => impl.declaration.bases.length > 0;

/** Of one type's methods, an inherent one wins. If several traits' still fit, the call has a result but no edge. */
function chooseMethod(linker: Linker, candidates: readonly Callee[], site: CallSite): readonly Callee[] {
  const implOf = (callee: Callee): Entity => callee.function!.parent!;
  let chosen = preferring(candidates, (callee) => suits(linker, callee, site));
  chosen = preferring(chosen, (callee) => !isOfTrait(implOf(callee)));
  chosen = preferring(
    chosen,
    (callee) => ![callee.function!, implOf(callee)].some((part) => part.has(RustFlag.Fallback | RustFlag.ForReference)),
  );
  const [first] = chosen;
  // Two `impl` blocks of one trait are variants for different builds.
  const traitOf = (callee: Callee): Value => basesListedBy(linker, implOf(callee))[0] ?? EXTERNAL;
  const isAmbiguous = chosen.some((other) => other.via === first!.via && !isSameValue(traitOf(other), traitOf(first!)));
  return isAmbiguous ? [{ ...first, variable: linker.builtins(site.unit) }] : chosen;
}

/** `<Type as Trait>::name` is the function of that trait's `impl` for the type, whatever else the type has. */
function qualifiedCallees(linker: Linker, found: readonly Callee[], site: CallSite): readonly Callee[] {
  const [callee, { unit }] = [writtenCallee(site), site];
  const [qualifier] = callee.operands;
  if (qualifier?.op !== 'special' || qualifier.text !== Special.Qualified) return found;
  const [type = UNKNOWN_VALUE, trait = UNKNOWN_VALUE] = qualifier.operands.map((part) => valueOf(linker, part, unit));
  const hasShape = ({ declaration }: Entity): boolean => (declaration.flags & SHAPE) === qualifier.position;
  const use = nameUse(linker, callee, unit);
  const methods = preferring(implsOf(linker, trait, type, unit), hasShape).flatMap(
    (impl) => methodOfImpl(linker, impl, type, use) ?? [],
  );
  const value =
    methods.length > 0 ? unionOf(methods) : trait.kind === 'instance' && findMember(linker, trait, use, type);
  return value ? calleesOfValue(linker, value, unit, site) : found;
}

/** A type from outside has functions that can't be seen, so one without `self` that the project adds must fit the call. */
function mayBeMeant(linker: Linker, { function: method }: Callee, site: CallSite): boolean {
  const impl = method?.parent;
  if (!method?.has(Flag.Static) || impl?.kind !== 'extension' || declaredTypeOf(linker, impl).kind !== 'external')
    return true;
  const args = argumentsOf(site);
  if (args.length !== method.declaration.parameters.length) return false;
  // A trait from outside, such as `From`, can be implemented for it only with one of the project's types.
  const isForeignTrait = basesListedBy(linker, impl)[0]?.kind === 'external';
  return !isForeignTrait || args.some((arg) => optionsOf(valueOf(linker, arg, site.unit))[0]!.kind === 'instance');
}

export function callees(linker: Linker, all: readonly Callee[], site: CallSite): readonly Callee[] {
  const found = qualifiedCallees(linker, all, site).filter((callee) => mayBeMeant(linker, callee, site));
  const areMethods = found.length > 1 && found.every((callee) => callee.function?.parent?.kind === 'extension');
  if (found.length > 0) return areMethods ? chooseMethod(linker, found, site) : found;
  const via = evaluate(linker, site.expr.operands[0]!, site.unit);
  if (via.kind !== 'symbols') return found;
  return via.entities.filter(({ parent }) => parent?.kind === 'enum').map((variant) => ({ function: variant, via }));
}
