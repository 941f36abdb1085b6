import { preferring, uniqueBy } from '../../../base/collections.ts';
import { Flag } from '../../facts/declaration.ts';
import { Space, UNKNOWN } from '../../facts/expr.ts';
import { argumentsOf, type Callee, type CallSite } from '../../linker/callees.ts';
import { valueOf } from '../../linker/evaluate.ts';
import { infer, substitute, withoutVariable } from '../../linker/generics.ts';
import { cachedByName, type Linker } from '../../linker/linker.ts';
import { ownMembers } from '../../linker/members.ts';
import { acceptsCount, bestOverload, conversionCost, parameterPositions } from '../../linker/overloads.ts';
import type { NameUse } from '../../linker/rules.ts';
import type { Entity } from '../../linker/unit.ts';
import { entitiesOf, isSameValue, symbols, type Symbols, type Value } from '../../linker/value.ts';
import { extendedBy, isDistinctive, outwards, writtenCallee } from '../frame/rules.ts';
import { CSharpFlag, Published } from './conventions.ts';
import { asFixed, Cost } from './conversions.ts';
import { staticImports } from './names.ts';
import { blockOf, levelsOf, namespaceOf } from './namespaces.ts';

const isExtension = ({ declaration }: Entity): boolean => declaration.namespace === Published.ExtensionMethods;

/** A library's hierarchy can't be seen, so one of its types may be any other: there the method's name must be telling. */
function receiverCost(linker: Linker, method: Entity, receiver: Value): number {
  const wanted = extendedBy(linker, method);
  const cost = conversionCost(linker, receiver, wanted, method.unit);
  if (cost <= Cost.Object) return cost;
  const required = withoutVariable(linker, wanted);
  if (required.kind === 'instance' && !required.type.unit.isBuiltin) {
    return receiver.kind === 'external' ? Infinity : conversionCost(linker, receiver, required, method.unit);
  }
  return isDistinctive(method.name) ? cost : Infinity;
}

const extensionsInScope = cachedByName([], (linker, block: Entity, name): Entity[] => {
  const methods = linker.published(block.unit, Published.ExtensionMethods, name);
  return (methods.length === 0 ? [] : levelsOf(linker, block)).flatMap((level) => {
    const namespaces = [level.namespace, ...level.imported];
    const types = staticImports(linker, level).flatMap(entitiesOf);
    return methods.filter(
      (method) => namespaces.includes(namespaceOf(linker, method)) || types.includes(method.parent!),
    );
  });
});

/** The extension methods in scope that take this receiver, the closest fit first. */
export function extensionMethods(linker: Linker, receiver: Value, { name, scope }: NameUse): Symbols | undefined {
  if (receiver.kind === 'unknown' || receiver.kind === 'symbols' || receiver.kind === 'namespace') return undefined;
  const fitting = extensionsInScope(linker, blockOf(scope), name)
    .map((method) => ({ method, cost: receiverCost(linker, method, receiver) }))
    .filter(({ cost }) => cost < Cost.Unlikely)
    .toSorted((a, b) => a.cost - b.cost);
  if (fitting.length === 0) return undefined;
  return symbols([...new Set(fitting.map(({ method }) => method))], receiver);
}

function isApplicable(method: Entity, via: Symbols, site: CallSite): boolean {
  if (!method.isFunction) return false;
  if (method.unit.isBuiltin) return true;
  const { parameters, typeParameters } = method.declaration;
  if (method.has(Flag.Private) && method.unit !== site.unit && !method.parent!.has(CSharpFlag.Partial)) return false;
  const spelled = method.has(Flag.Constructor) ? 0 : via.typeArgs.length;
  if (spelled > 0 && spelled !== typeParameters.length) return false;
  const passesReceiver = isExtension(method) && !via.receiver;
  return acceptsCount(parameters, argumentsOf(site).length - Number(passesReceiver));
}

/** The value that an extension method is called on. Called through its class, it takes that as its first argument. */
function receiverAt(linker: Linker, via: Symbols, site: CallSite): Value {
  return via.receiver ?? valueOf(linker, argumentsOf(site)[0] ?? UNKNOWN, site.unit);
}

/** Adds what a call settles of the methods' type parameters before its arguments: by spelling them, or by its receiver. */
function withTypeArguments(linker: Linker, methods: readonly Entity[], via: Symbols, site: CallSite): Symbols {
  const settled = methods.map((method) => {
    const [owner, args] = [method.has(Flag.Constructor) ? method.parent! : method, [...via.typeArgs]];
    if (isExtension(method)) infer(linker, extendedBy(linker, method), receiverAt(linker, via, site), owner, args);
    return { owner, args, self: undefined };
  });
  const caller = linker.at(site.unit, writtenCallee(site).at);
  const fixed = (arg: Value | undefined): Value | undefined =>
    arg?.kind === 'variable' && outwards(caller, (scope) => (scope === arg.owner ? arg : undefined))
      ? asFixed(arg)
      : arg;
  const bindings = uniqueBy([...via.bindings, ...settled], ({ owner }) => owner);
  return { ...via, bindings: bindings.map((binding) => ({ ...binding, args: binding.args.map(fixed) })) };
}

function overrides(linker: Linker, method: Entity, base: Entity, { bindings }: Symbols): boolean {
  if (method.parent === base.parent || isExtension(method)) return false;
  const typesOf = ({ declaration, unit }: Entity): Value[] =>
    declaration.parameters.map(({ type }) => substitute(valueOf(linker, type, unit), bindings));
  const isSame = (a: Value, b: Value): boolean => ('args' in a ? isSameValue(a, b) : a.kind === b.kind);
  const [ours, theirs] = [typesOf(method), typesOf(base)];
  return ours.length === theirs.length && ours.every((type, i) => isSame(type, theirs[i]!));
}

function choose(linker: Linker, candidates: readonly Entity[], via: Symbols, site: CallSite): Entity | undefined {
  const applicable = candidates.filter((method) => isApplicable(method, via, site));
  if (applicable.length < 2) return applicable[0];
  const takesReceiver = (method: Entity): boolean =>
    !isExtension(method) || receiverCost(linker, method, receiverAt(linker, via, site)) < Cost.Unlikely;
  const rivals = via.receiver ? applicable : preferring(applicable, takesReceiver);
  const best = bestOverload(linker, rivals, withTypeArguments(linker, rivals, via, site), site);
  // An override stands for its base, even where a `?` makes that seem to fit better.
  return rivals.find((method) => method === best || overrides(linker, method, best, via));
}

/** Whether an argument's type speaks against the callee. */
function isDoubtful(linker: Linker, { function: method, via }: Callee, site: CallSite): boolean {
  if (!method || !via || method.unit.isBuiltin) return false;
  if (linker.publishers(site.unit, Published.ExtensionMethods, method.name).length === 0) return false;
  const positions = parameterPositions(method, via, site);
  const { bindings } = withTypeArguments(linker, [method], via, site);
  return argumentsOf(site).some((argument, i) => {
    const parameter = method.declaration.parameters[positions[i]!];
    if (!parameter) return false;
    const wanted = substitute(valueOf(linker, parameter.type, method.unit), bindings);
    const given = valueOf(linker, argument, site.unit);
    if (given.kind === 'function' && wanted.kind === 'external') return true;
    return conversionCost(linker, given, wanted, site.unit) >= Cost.Unlikely;
  });
}

function extensionCall(linker: Linker, site: CallSite): Callee[] {
  const [written, callee] = [site.expr.operands[0]!, writtenCallee(site)];
  if (callee.op !== 'member') return [];
  const use = { name: callee.text, space: Space.Call, scope: linker.at(site.unit, callee.at) };
  const methods = extensionMethods(linker, valueOf(linker, callee.operands[0]!, site.unit), use);
  if (!methods) return [];
  const typeArgs = written === callee ? [] : written.operands.slice(1).map((type) => valueOf(linker, type, site.unit));
  const via = { ...methods, typeArgs };
  const chosen = choose(linker, via.entities, via, site);
  return chosen ? [{ function: chosen, via }] : [];
}

/**
 * A method that can't take the call's arguments is not the one meant, even if it is the only one to be seen: that is an
 * extension method, or a library's.
 */
export function applicableCallees(linker: Linker, found: readonly Callee[], site: CallSite): readonly Callee[] {
  const callees = found.flatMap((callee): Callee[] => {
    const { function: method, constructs, via } = callee;
    if (!method || !via || method.unit.isBuiltin) return [callee];
    const candidates = method.has(Flag.Constructor) ? ownMembers(linker, method.parent!, method.name) : via.entities;
    const chosen = choose(linker, candidates, via, site);
    if (chosen) return [{ ...callee, function: chosen }];
    return constructs ? [{ constructs, via }] : [];
  });
  const isSettled = (callee: Callee): boolean =>
    (callee.function && isExtension(callee.function)) || !isDoubtful(linker, callee, site);
  if (site.expr.op === 'new' || callees.some(isSettled)) return callees;
  const extensions = extensionCall(linker, site);
  return callees.length === 0 || extensions.some((callee) => !isDoubtful(linker, callee, site)) ? extensions : callees;
}
