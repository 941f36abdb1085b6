import { NONE } from '../../base/collections.ts';
import { Flag, isSymbol } from '../facts/declaration.ts';
import { type Expr, Protocol, Space } from '../facts/expr.ts';
import { ancestorsOf, extendedType, lineageOf, partsOf } from './ancestry.ts';
import { evaluate, instanceOf } from './evaluate.ts';
import { substitute, withoutVariable } from './generics.ts';
import { cached, type Linker } from './linker.ts';
import { areTooMany, takingExactly } from './many-overloads.ts';
import { findMember, ownMembers } from './members.ts';
import { chooseOverloads } from './overloads.ts';
import { onlyCandidate } from './only-candidate.ts';
import type { Entity, Unit } from './unit.ts';
import {
  type Deferred,
  type Instance,
  optionsOf,
  SELF,
  type Symbols,
  symbols,
  typeNamedBy,
  typesAmong,
  UNKNOWN_VALUE,
  type Value,
} from './value.ts';

/** A `call` or `new` expression in its file. */
export interface CallSite {
  readonly expr: Expr;
  readonly unit: Unit;
}

/** One thing that a call may run. */
export interface Callee {
  /** The declaration whose parameters and result apply. */
  readonly function?: Entity;
  /** In its place, a lambda or a function type. */
  readonly anonymous?: Deferred;
  /** The type that the call makes an instance of. `function` is then its constructor, if it has one. */
  readonly constructs?: Entity;
  /** How the function or type was reached, which gives the receiver and the type arguments. */
  readonly via?: Symbols;
  /** The variable at which the call ends, in place of what it holds. */
  readonly variable?: Entity;
  /** Nothing is known of the receiver, and this is the only method of its name. */
  readonly isGuessed?: boolean;
}

/** How many variables a call is followed through. */
const MAX_ALIASES = 6;

export function argumentsOf({ expr }: CallSite): readonly Expr[] {
  return expr.operands.slice(1);
}

/** What the calls of a file run, by what they call, as far as their arguments make no difference. */
export type KnownCallees = Map<Expr, readonly Callee[]>;

/** What a call runs. A union or an ambiguous overload gives several. */
export function calleesOf(linker: Linker, site: CallSite, known?: KnownCallees): readonly Callee[] {
  const { expr, unit } = site;
  const callee = expr.operands[0]!;
  const value = evaluate(linker, callee, unit);
  const guess = value.kind === 'unknown' ? onlyCandidate(linker, site) : undefined;
  const isKept = known !== undefined && expr.op === 'call' && value.kind !== 'unknown' && value.kind !== 'external';
  let found = isKept ? known.get(callee) : undefined;
  if (!found) {
    const choices = linker.overloadChoices;
    found = calleesOfValue(linker, guess ?? value, unit, site);
    if (isKept && linker.overloadChoices === choices) known.set(callee, found);
  }
  const callees = unit.rules.callees?.(linker, found, site) ?? found;
  return guess ? callees.map(asGuess) : callees;
}

const asGuess = (callee: Callee): Callee => Object.assign({ isGuessed: true }, callee);

/** What calling `value` runs. Without a site, overloads are not told apart. */
export function calleesOfValue(
  linker: Linker,
  value: Value,
  unit: Unit,
  site?: CallSite,
  steps = 0,
): readonly Callee[] {
  if (steps > MAX_ALIASES || value.kind === 'unknown' || value.kind === 'external') return NONE;
  const only = value.kind === 'symbols' && value.entities.length === 1 ? value.entities[0]! : undefined;
  if (only?.isFunction && site?.expr.op !== 'new') return [{ function: only, via: value as Symbols }];
  return followedCallees(linker, value, unit, site, steps);
}

function followedCallees(
  linker: Linker,
  value: Value,
  unit: Unit,
  site: CallSite | undefined,
  steps: number,
): readonly Callee[] {
  const follow = (next: Value): readonly Callee[] => calleesOfValue(linker, next, unit, site, steps + 1);
  switch (value.kind) {
    case 'symbols':
      if (!site || !areTooMany(value.entities)) return declaredCallees(linker, value, site, follow);
      linker.overloadChoices++;
      return declaredCallees(linker, takingExactly(linker, value, argumentsOf(site), site.unit), site, follow);
    case 'function':
      return [{ anonymous: value }];
    case 'union':
    case 'intersection':
      return value.items.flatMap(follow);
    case 'variable':
      return site?.expr.op === 'new' && value.position === SELF
        ? follow(typeNamedBy(withoutVariable(linker, value)))
        : follow(withoutVariable(linker, value));
    case 'super':
      return baseConstructors(linker, value.owner, site);
    case 'instance':
    case 'record': {
      const method = findMember(linker, value, { name: Protocol.Call, space: Space.Any, scope: unit.entity(0) });
      if (method) return follow(method);
      return site || value.kind !== 'instance' ? NONE : follow(functionalMethod(linker, value));
    }
    default:
      return NONE;
  }
}

function declaredCallees(
  linker: Linker,
  via: Symbols,
  site: CallSite | undefined,
  follow: (value: Value) => readonly Callee[],
): readonly Callee[] {
  const functions = via.entities.filter((entity) => entity.isFunction);
  const chosen = site ? chooseOverloads(linker, functions, via, site) : functions.slice(0, 1);
  const callees = chosen.map((entity): Callee =>
    site?.expr.op === 'new' && !entity.has(Flag.Constructor) ? { constructs: entity, via } : { function: entity, via },
  );
  for (const entity of via.entities) {
    if (entity.isData) callees.push(...heldCallees(linker, entity, via, follow));
    else if (entity.kind === 'class' || entity.kind === 'enum')
      callees.push(...constructions(linker, entity, via, site));
  }
  if (callees.length > 0 || via.entities.some((entity) => entity.isData)) return callees;

  const type = via.entities.find((entity) => entity.isType);
  if (!type?.has(Flag.Transparent)) return type ? [{ constructs: type, via }] : NONE;
  return optionsOf(instanceOf(linker, via, [])).flatMap((aliased) => follow(typeNamedBy(aliased)));
}

function heldCallees(
  linker: Linker,
  holder: Entity,
  via: Symbols,
  follow: (value: Value) => readonly Callee[],
): readonly Callee[] {
  const held = substitute(evaluate(linker, holder.declaration.type, holder.unit), via.bindings);
  const callees = follow(
    held.kind === 'symbols' && via.typeArgs.length > 0 ? { ...held, typeArgs: via.typeArgs } : held,
  );
  if (!holder.has(Flag.Callable)) return callees;
  return callees.length > 0 ? callees.map((callee) => ({ ...callee, variable: holder })) : [{ variable: holder }];
}

/** A type's constructors: its own, or else those of the nearest supertype that has some under the same names. */
const constructorsOf = cached<Entity, readonly Entity[]>(NONE, (linker, type) => {
  const names = type.unit.rules.constructorNames?.(type) ?? NONE;
  const types = [type, ...typesAmong(ancestorsOf(linker, type))];
  return names.flatMap((name) => {
    const owner = types.find((candidate) => ownMembers(linker, candidate, name).some((member) => member.isFunction));
    return owner ? ownMembers(linker, owner, name).filter((member) => member.isFunction) : [];
  });
});

function constructions(linker: Linker, type: Entity, via: Symbols, site: CallSite | undefined): Callee[] {
  const all = constructorsOf(linker, type);
  const chosen = site ? chooseOverloads(linker, all, via, site) : all.slice(0, 1);
  if (chosen.length === 0) return [{ constructs: type, via }];
  return chosen.map((entity) => ({ constructs: type, function: entity, via }));
}

function baseConstructors(linker: Linker, owner: Entity, site: CallSite | undefined): readonly Callee[] {
  const type = extendedType(linker, owner);
  const bases = type ? ancestorsOf(linker, type) : NONE;
  const base = bases.find((ancestor) => ancestor.kind !== 'instance' || ancestor.type.kind !== 'interface');
  if (base?.kind !== 'instance') return NONE;
  const via = symbols([base.type], undefined, [{ owner: base.type, args: base.args, self: undefined }]);
  return constructions(linker, base.type, via, site).map((callee) =>
    callee.function ? { function: callee.function, via } : callee,
  );
}

/** The one abstract method of a functional interface, which a lambda stands in for. */
function functionalMethod(linker: Linker, value: Instance): Value {
  for (const type of lineageOf(linker, value)) {
    if (type.kind !== 'instance' || type.type.kind !== 'interface') continue;
    const members = partsOf(linker, type.type).flatMap((part) => linker.childrenOf(part));
    const [method, another] = members.filter((member) => member.isFunction && member.has(Flag.Abstract));
    if (another) break;
    if (method) return symbols([method], value, [{ owner: type.type, args: type.args, self: value }]);
  }
  return UNKNOWN_VALUE;
}

/** The symbols that a chosen function stands for: itself, or the definition of a signature or prototype. */
export function definitionsOf(linker: Linker, entity: Entity, from: Unit): readonly Entity[] {
  if (!entity.has(Flag.Forward)) return [entity];
  const definitions =
    entity.unit.rules.definitionsOf?.(linker, entity, from) ??
    linker.declaredIn(entity.parent!, entity.name).filter((other) => other.isFunction && !other.has(Flag.Forward));
  return definitions.length > 0 ? definitions : [entity];
}

/** Whether an edge can end at it. */
export function isProjectSymbol(entity: Entity): boolean {
  return !entity.unit.isBuiltin && isSymbol(entity.declaration);
}
