/** Which traits a value has, and what follows from that. */
import { type Expr, Protocol, Space } from '../../facts/expr.ts';
import { basesListedBy, extensionsNamed, extensionsOf, lineageOf } from '../../linker/ancestry.ts';
import { declaredTypeOf, evaluate, instanceOf, settle, valueOf } from '../../linker/evaluate.ts';
import { bindingOfPart, substitute, withoutVariable } from '../../linker/generics.ts';
import type { Linker } from '../../linker/linker.ts';
import { findMember } from '../../linker/members.ts';
import type { Entity, Unit } from '../../linker/unit.ts';
import {
  builtinName,
  external,
  genericInstance,
  instanceValue,
  typesAmong,
  typeVariable,
  UNKNOWN_VALUE,
  type Value,
} from '../../linker/value.ts';

const MAX_DEREFS = 5;
/** The built-in traits' one type parameter is the associated type of one of these names. */
const BUILTIN_ASSOCIATED_TYPES = new Set(['Item', 'Output', 'Target']);

/** The concrete types and the traits that make up a value. */
function facetsOf(linker: Linker, value: Value, depth = 0): readonly Value[] {
  const known = withoutVariable(linker, value);
  if (known.kind !== 'intersection' && known.kind !== 'union') return [known];
  return depth > MAX_DEREFS ? [] : known.items.flatMap((item) => facetsOf(linker, item, depth + 1));
}

/** What `*value` gives, if it is a pointer or a guard. */
export function pointeeOf(linker: Linker, value: Value, unit: Unit): Value | undefined {
  const pointee = findMember(linker, value, { name: Protocol.Deref, space: Space.Any, scope: unit.entity(0) });
  return pointee && settle(linker, pointee);
}

/** The receivers that a method call tries in turn. */
export function derefChain(linker: Linker, value: Value, unit: Unit): Value[] {
  const chain: Value[] = [];
  for (let next: Value | undefined = value; next && chain.length < MAX_DEREFS; next = pointeeOf(linker, next, unit)) {
    chain.push((next = normalised(linker, next, unit)));
  }
  return chain;
}

/** Whether `value` may be of the type that an `impl` is written for. What isn't known of it doesn't count against it. */
export function mayMatch(pattern: Value, value: Value): boolean {
  if ([pattern.kind, value.kind].some((kind) => kind === 'unknown' || kind === 'variable')) return true;
  const allMatch = (parts: readonly Value[], items: readonly Value[]): boolean =>
    parts.every((part, i) => mayMatch(part, items[i] ?? UNKNOWN_VALUE));
  if (value.kind === 'union' || value.kind === 'intersection')
    return value.items.some((item) => mayMatch(pattern, item));
  if (pattern.kind === 'union') return pattern.items.some((option) => mayMatch(option, value));
  if (value.kind === 'external' && (value.name === '' || isProjection(value))) return true;
  if (pattern.kind === 'instance')
    return value.kind === 'instance' && pattern.type === value.type && allMatch(pattern.args, value.args);
  if (pattern.kind === 'external') return value.kind === 'external' && pattern.name === value.name;
  if (pattern.kind === 'tuple')
    return (
      value.kind === 'tuple' && pattern.items.length === value.items.length && allMatch(pattern.items, value.items)
    );
  return pattern.kind === value.kind;
}

function foreignNameOf(value: Value): string {
  if (value.kind === 'external') return value.name.slice(value.name.lastIndexOf(':') + 1);
  return value.kind === 'tuple' ? 'tuple' : builtinName(value);
}

/** The project's `impl` blocks for a type from outside it, such as `impl Schedule for Arc<Handle>`. */
export function foreignImplsOf(linker: Linker, value: Value, unit: Unit): readonly Entity[] {
  const name = foreignNameOf(value);
  if (name === '') return [];
  const impls = extensionsNamed(linker, linker.builtins(unit).unit, name);
  return impls.filter(
    (impl) => declaredTypeOf(linker, impl).kind === value.kind && mayMatch(declaredTypeOf(linker, impl), value),
  );
}

/** The `impl` blocks of a trait that may be for this type. */
export function implsOf(linker: Linker, trait: Value, type: Value, unit: Unit): Entity[] {
  const isOwn = type.kind === 'instance' && !type.type.unit.isBuiltin;
  return (isOwn ? extensionsOf(linker, type.type) : foreignImplsOf(linker, type, unit)).filter(
    (impl) =>
      mayMatch(declaredTypeOf(linker, impl), type) && basesListedBy(linker, impl).some((base) => mayMatch(base, trait)),
  );
}

/** The traits that an `impl` gives to a value, with their supertraits. */
export function traitsGivenBy(linker: Linker, impl: Entity, value: Value): Value[] {
  const bindings = [bindingOfPart(linker, impl, value, value)];
  return basesListedBy(linker, impl)
    .map((base) => substitute(base, bindings))
    .flatMap((trait) => (trait.kind === 'instance' ? lineageOf(linker, trait) : [trait]));
}

/** A value's own type and all its traits, but for those of blanket implementations. */
function traitsOf(linker: Linker, value: Value, unit: Unit): Value[] {
  return facetsOf(linker, value).flatMap((facet) => [
    ...(facet.kind === 'instance' ? lineageOf(linker, facet) : [facet]),
    ...foreignImplsOf(linker, facet, unit).flatMap((impl) => traitsGivenBy(linker, impl, facet)),
  ]);
}

/** Whether a value is known to have the traits that an `impl` asks of its type parameter. */
export function meetsBounds(linker: Linker, value: Value, impl: Entity): boolean {
  const traits = traitsOf(linker, value, impl.unit);
  return facetsOf(linker, declaredTypeOf(linker, impl)).every((bound) => {
    if (bound.kind === 'instance') return typesAmong(traits).includes(bound.type);
    return bound.kind !== 'external' || traits.some((trait) => foreignNameOf(trait) === foreignNameOf(bound));
  });
}

function positionOfAssociated(trait: Entity, name: string): number {
  if (trait.unit.isBuiltin) return BUILTIN_ASSOCIATED_TYPES.has(name) ? 0 : -1;
  return trait.declaration.parameters.findIndex((parameter) => parameter.name === name);
}

/** A trait with its type arguments, and its associated types by their names. */
export function boundTrait(linker: Linker, { operands: [path, ...args] }: Expr, unit: Unit): Value {
  const trait = instanceOf(linker, evaluate(linker, path!, unit), []);
  if (trait.kind !== 'instance') return trait;
  const all = [...genericInstance(trait.type).args];
  args.forEach((arg, i) => {
    const position = arg.op === 'named' ? positionOfAssociated(trait.type, arg.text) : i;
    if (all[position]) all[position] = valueOf(linker, arg, unit);
  });
  return instanceValue(trait.type, all);
}

/** `T::Item` waits in this form until a type is put in for `T`. */
const isProjection = (value: Value): boolean => value.kind === 'external' && value.name.startsWith('::');

/** The value of an associated type, or its declaration's type variable where none is given. */
function lookUpAssociated(linker: Linker, base: Value, name: string, unit: Unit): Value {
  const candidates = traitsOf(linker, base, unit).flatMap((trait) => {
    if (trait.kind !== 'instance') return [];
    const position = positionOfAssociated(trait.type, name);
    return position < 0 ? [] : (trait.args[position] ?? typeVariable(trait.type, position));
  });
  return candidates.find((type) => !isUnspecified(type)) ?? candidates[0] ?? UNKNOWN_VALUE;
}

function isUnspecified(type: Value): boolean {
  if (type.kind !== 'variable') return type.kind === 'unknown';
  return type.owner.kind === 'interface' || type.owner.unit.isBuiltin;
}

export function associatedType(linker: Linker, base: Value, name: string, unit: Unit): Value {
  const subject = base.kind === 'intersection' ? base.items[0]! : base;
  // Reading a type parameter's bounds here could lead back to this very type.
  if (subject.kind === 'variable' || isProjection(subject)) return external(`::${name}`, [subject]);
  return lookUpAssociated(linker, base, name, unit);
}

/** Resolves an associated type as far as its base is known by now. */
function normalised(linker: Linker, value: Value, unit: Unit, depth = 0): Value {
  if (value.kind !== 'external' || !isProjection(value)) return value;
  if (depth > MAX_DEREFS) return UNKNOWN_VALUE;
  const base = normalised(linker, value.args[0]!, unit, depth + 1);
  return normalised(linker, lookUpAssociated(linker, base, value.name.slice(2), unit), unit, depth + 1);
}

/** The trait's method that a method of an `impl` implements. */
export function implementedBy(linker: Linker, method: Entity): readonly Entity[] {
  const impl = method.parent!;
  if (impl.kind !== 'extension') return [];
  const traits = typesAmong(impl.declaration.bases.map((base) => valueOf(linker, base, impl.unit)));
  return traits.flatMap((trait) => linker.declaredIn(trait, method.name));
}
