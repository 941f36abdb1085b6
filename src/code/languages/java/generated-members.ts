/** Methods that Java can call though no source spells them: accessors, and what Kotlin's compiler writes. */
import { preferring } from '../../../base/collections.ts';
import { Space } from '../../facts/expr.ts';
import { argumentsOf, type Callee, type CallSite } from '../../linker/callees.ts';
import type { Linker } from '../../linker/linker.ts';
import { findMember } from '../../linker/members.ts';
import { acceptsCount } from '../../linker/overloads.ts';
import type { Entity } from '../../linker/unit.ts';
import { entitiesOf, symbols, typesAmong, type Value } from '../../linker/value.ts';
import { takesTypes } from '../jvm/applicable.ts';
import { companionOf } from '../jvm/companions.ts';
import { JvmFlag, jvmNameMarker } from '../jvm/conventions.ts';
import { isExtension, typesOf } from '../jvm/rules.ts';

/** The names of the properties that a method may be the accessor of. */
function propertyNames(method: string): string[] {
  const [, prefix, rest] = /^(get|set|is)(\p{Lu}.*)$/u.exec(method) ?? [];
  if (!rest) return [method];
  return [method, rest[0]!.toLowerCase() + rest.slice(1), prefix === 'set' ? `is${rest}` : rest];
}

/** Java passes an extension's receiver as the first argument. */
function siteFor(target: Entity, site: CallSite): CallSite {
  if (!isExtension(target)) return site;
  return { ...site, expr: { ...site.expr, operands: site.expr.operands.toSpliced(1, 1) } };
}

function renamedIn(linker: Linker, owner: Entity, name: string): Entity[] {
  return linker
    .declaredIn(owner, jvmNameMarker(name))
    .map(({ unit, declaration }) => linker.at(unit, declaration.type.at));
}

/** The values whose members Java reaches through `receiver`: itself and its companion, or the files behind a facade. */
function holdersOf(linker: Linker, receiver: Value): Value[] {
  const facades = entitiesOf(receiver).filter((entity) => entity.has(JvmFlag.Facade));
  if (facades.length > 0) return facades.map((facade) => symbols([facade.parent!]));
  const companion = companionOf(linker, receiver);
  return companion ? [companion, receiver] : [receiver];
}

function membersNamed(linker: Linker, holder: Value, name: string, site: CallSite): Callee[] {
  const lookUp = (text: string, isWanted: (entity: Entity) => boolean): Callee[] => {
    const via = findMember(linker, holder, { name: text, space: Space.Any, scope: site.unit.entity(0) });
    return via?.kind === 'symbols' ? via.entities.filter(isWanted).map((entity) => ({ function: entity, via })) : [];
  };
  const files = entitiesOf(holder).filter(({ kind }) => kind === 'file');
  const owners = files.length > 0 ? files : typesAmong(typesOf(linker, holder));
  const renamed = owners.flatMap((owner) => renamedIn(linker, owner, name));
  return [
    ...renamed.map((entity) => ({ function: entity, via: symbols([entity], holder) })),
    ...lookUp(name, (entity) => entity.isFunction && !entity.has(JvmFlag.Renamed)),
    ...propertyNames(name).flatMap((text) => lookUp(text, (entity) => entity.has(JvmFlag.Property))),
  ];
}

export function generatedCallees(linker: Linker, receiver: Value, name: string, site: CallSite): readonly Callee[] {
  const candidates = holdersOf(linker, receiver).flatMap((holder) => membersNamed(linker, holder, name, site));
  const possible = candidates.filter(({ function: target }) => {
    const count = argumentsOf(siteFor(target!, site)).length;
    if (target!.isData) return count === (name.startsWith('set') && name !== target!.name ? 1 : 0);
    return acceptsCount(target!.declaration.parameters, count);
  });
  return preferring(possible, (callee) => takesTypes(linker, callee, siteFor(callee.function!, site))).slice(0, 1);
}
