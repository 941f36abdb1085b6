/** Routers travel through the project's own variables, parameters and results, whatever their framework. */
import type { Parameter } from '../facts/declaration.ts';
import { type Expr, member } from '../facts/expr.ts';
import { overriddenBy } from '../linker/channels/overrides.ts';
import type { Linker } from '../linker/linker.ts';
import type { Entity } from '../linker/unit.ts';
import type { FileWiring } from './file-wiring.ts';
import { type Declared, simpleName } from './reading/names.ts';
import { placeBeyond } from './reading/place.ts';
import type { Site } from './reading/site.ts';
import { Term } from './reading/term.ts';
import { parameterId, resultId } from './routers.ts';
import type { MountHalf } from './routing/wiring.ts';
import type { Rulebook } from './rulebook.ts';

function plainMount(way: MountHalf['way'], parent: string, child: string): MountHalf {
  return { way, parent, child, paths: [''], name: '', origin: '', isRelayed: false };
}

/** Whether a parameter or a variable is declared as a router. */
function holdsRouter(rulebook: Rulebook, owner: Entity, name: string, type: Expr): boolean {
  return isRouter(rulebook, name, simpleName(type, owner.unit));
}

function isRouter(rulebook: Rulebook, name: string, typeName: string): boolean {
  return typeName === '' ? rulebook.namesRouter('names', name) : rulebook.namesRouter('types', typeName);
}

/** The same for a type that only stands for a router's: an alias, a subclass, `typeof app`, or a router's method. */
function standsForRouter(type: Term): boolean {
  const { rulebook } = type.place;
  const names = [
    ...(type.expr.op === 'signature' ? [type.part(type.expr.operands[0]).name] : []),
    ...type.types.flatMap(({ lineage }) => lineage.map(({ name }) => name)),
    ...type.calls.map(({ name }) => name),
  ];
  return names.some((name) => rulebook.namesRouter('types', name));
}

/** Every call asks this, so it is one of a declaration's `Traits`, and doesn't count as reading its parameters. */
export function takesRouter(
  rulebook: Rulebook,
  receiver: Expr,
  parameters: readonly Parameter[],
  home: Declared,
): boolean {
  if (receiver.op !== 'unknown' && isRouter(rulebook, '', simpleName(receiver, home))) return true;
  for (const { name, type } of parameters) if (isRouter(rulebook, name, simpleName(type, home))) return true;
  return false;
}

/** A function's parameter lies below the router that it is given, and its body below the group that it is called in. */
export function passRouters(site: Site, isInHandler: boolean, { routers, routing }: FileWiring): void {
  const { rulebook } = site.place;
  const author = site.author.entity;
  const group = isInHandler ? undefined : routers.groupAround(site);
  for (const { owner, args } of site.frames) {
    const pass = (parents: readonly string[], child: string): void => {
      for (const parent of parents) routing.mounts.push(plainMount('passed', parent, child));
    };
    const { receiver, parameters } = owner.declaration;
    parameters.forEach(({ name, type }, position) => {
      const argument = args[position] ?? (position === 0 && site.receiver.exists ? site.receiver : undefined);
      if (!argument) return;
      const isDeclared =
        holdsRouter(rulebook, owner, name, type) ||
        standsForRouter(new Term(type, placeBeyond(site.place, owner.unit)));
      const given = isDeclared
        ? routers.parents(argument, site, author)
        : args[position]
          ? routers.madeAmong(argument)
          : [];
      pass(given, parameterId(owner, position));
    });
    const isExtension = receiver.op !== 'unknown' && holdsRouter(rulebook, owner, '', receiver);
    if (isExtension) pass(routers.parents(site.receiver, site, author), owner.key);
    else if (group !== undefined) pass([group], owner.key);
  }
}

/** A call of a method may run any that overrides it, so routers pass between their parameters and their results. */
export function passToOverride(linker: Linker, rulebook: Rulebook, method: Entity, { routing }: FileWiring): void {
  const { parameters, type } = method.declaration;
  const positions = parameters.flatMap((given, i) =>
    holdsRouter(rulebook, method, given.name, given.type) ? [i] : [],
  );
  const returnsOne = rulebook.namesRouter('types', simpleName(type, method.unit));
  for (const base of positions.length > 0 || returnsOne ? overriddenBy(linker, method) : []) {
    for (const i of positions) routing.mounts.push(plainMount('passed', parameterId(base, i), parameterId(method, i)));
    if (returnsOne) routing.mounts.push(plainMount('held', resultId(base), resultId(method)));
  }
}

function keep(holder: string, value: Term, { routers, routing }: FileWiring): void {
  const held = routers.of(value).filter((id) => id !== holder);
  const isOne = held.length === 1 && value.items.length === 0;
  if (isOne) routing.aliases.push([holder, held[0]!]);
  else for (const child of held) routing.mounts.push(plainMount('held', holder, child));
}

/** A variable is the router that it is given, and a function's result is the one that it returns. */
export function keepResult(owner: Entity, value: Term, wiring: FileWiring): void {
  keep(owner.isFunction ? resultId(owner) : owner.key, value, wiring);
}

export function keepStored(slot: Term, value: Term, wiring: FileWiring): void {
  if (value.expr.op === 'record') {
    for (const [name, field] of value.fields) keepStored(slot.part(member(slot.expr, name)), field, wiring);
    return;
  }
  // Only a file that has routes is read, so what its own functions return may well be a router.
  const isReturned = value.ownCall?.functions.some(({ entity }) => entity.unit === slot.place.unit) ?? false;
  for (const { entity } of slot.variables) {
    const isDeclared = holdsRouter(slot.place.rulebook, entity, entity.name, entity.declaration.type);
    if (isDeclared || isReturned || wiring.routers.madeAmong(value).length > 0) keep(entity.key, value, wiring);
  }
}
