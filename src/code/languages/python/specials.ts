import { uniqueBy } from '../../../base/collections.ts';
import { type Expr, Space } from '../../facts/expr.ts';
import { ancestorsOf, asAncestor, lineageOf } from '../../linker/ancestry.ts';
import { evaluate, valueOf } from '../../linker/evaluate.ts';
import { withoutVariable } from '../../linker/generics.ts';
import { cached, type Linker } from '../../linker/linker.ts';
import { findMember } from '../../linker/members.ts';
import type { Entity, Unit } from '../../linker/unit.ts';
import {
  entitiesOf,
  instanceValue,
  isOpaque,
  optionsOf,
  someOf,
  typesAmong,
  unionOf,
  UNKNOWN_VALUE,
  type Value,
} from '../../linker/value.ts';
import { ofValues, specials, typeOfValue } from '../frame/rules.ts';
import { COMPUTED_NAMES, Special } from './conventions.ts';
import { findFixture } from './fixtures.ts';
import { originsOf } from './origins.ts';

/** What a library returned, or an empty collection, says less than a declaration does. */
function isVague(value: Value): boolean {
  return value.kind === 'instance' ? value.type.unit.isBuiltin && value.args.some(isVague) : isOpaque(value);
}

function firstKnown(linker: Linker, { operands: [preferred, fallback] }: Expr, unit: Unit): Value {
  const value = valueOf(linker, preferred!, unit);
  if (!isVague(value)) return evaluate(linker, preferred!, unit);
  const other = valueOf(linker, fallback!, unit);
  return other.kind === 'unknown' ? value : other;
}

/** What is already known to be of the tested class may be known better, by a subclass or by its type arguments. */
function narrowed(linker: Linker, { operands }: Expr, unit: Unit): Value {
  const [held, tested] = operands.map((operand) => optionsOf(valueOf(linker, operand, unit)));
  const options = tested!.flatMap((type) => {
    const fitting = held!.filter((option) => {
      const known = withoutVariable(linker, option);
      return known.kind === 'instance' && type.kind === 'instance' && asAncestor(linker, known, type.type);
    });
    return fitting.length > 0 ? fitting : [type];
  });
  return unionOf(options);
}

const eachOf = (entities: readonly Entity[]): Value => someOf(entities) ?? UNKNOWN_VALUE;

function fitsPattern(name: string, pattern: string): boolean {
  const [start = '', end = ''] = pattern.split('*');
  return name.length >= pattern.length && name.startsWith(start) && name.endsWith(end);
}

const inheritedTables = cached<Entity, readonly Entity[]>([], (linker, type) =>
  typesAmong(ancestorsOf(linker, type)).flatMap((base) => linker.declaredIn(base, COMPUTED_NAMES)),
);

function methodsFitting(linker: Linker, { operands: [pattern] }: Expr, unit: Unit): Value {
  const object = valueOf(linker, pattern!, unit);
  const receiver = withoutVariable(linker, object);
  const lineage = receiver.kind === 'instance' ? lineageOf(linker, receiver) : [];
  const members = [...entitiesOf(receiver), ...typesAmong(lineage)].flatMap((owner) => linker.childrenOf(owner));
  const fitting = members.filter(({ isFunction, name }) => isFunction && fitsPattern(name, pattern!.text));
  const nearest = uniqueBy(fitting, ({ name }) => name);
  return someOf(nearest, object) ?? UNKNOWN_VALUE;
}

function fieldOf(linker: Linker, named: Value, name: string): Value {
  const fields = entitiesOf(named).flatMap((type) => {
    const member = type.isType && findMember(linker, instanceValue(type), { name, space: Space.Value, scope: type });
    return member ? entitiesOf(member).filter((entity) => entity.isData) : [];
  });
  return eachOf(fields);
}

export const evaluateSpecial = specials({
  [Special.ClassOf]: ofValues((linker, [object]) =>
    unionOf(optionsOf(withoutVariable(linker, object)).map(typeOfValue)),
  ),
  [Special.Field]: (linker, { operands: [type] }, unit) => fieldOf(linker, valueOf(linker, type!, unit), type!.text),
  [Special.FirstKnown]: firstKnown,
  [Special.Narrowed]: narrowed,
  [Special.Computed]: methodsFitting,
  [Special.Fixture]: (linker, { at, operands }, unit) => findFixture(linker, linker.at(unit, at), operands[0]!.text),
  [Special.Functions]: (linker, { operands: [value] }, unit) =>
    eachOf(originsOf(linker, value!, unit).filter((entity) => entity.isFunction)),
  [Special.Sources]: (linker, { operands: [value] }, unit) =>
    eachOf(originsOf(linker, value!, unit).filter((entity) => entity.isData)),
  [Special.Wrapped](linker, { operands: [wrapper] }, unit) {
    const known = entitiesOf(valueOf(linker, wrapper!, unit));
    return eachOf(originsOf(linker, wrapper!, unit).filter((entity) => entity.isFunction && !known.includes(entity)));
  },
  [Special.Inherited](linker, { at, operands }, unit) {
    const owner = linker.at(unit, at);
    const use = { name: operands[0]!.text, space: Space.Value, scope: owner };
    return findMember(linker, { kind: 'super', owner }, use) ?? UNKNOWN_VALUE;
  },
  [Special.Item](linker, { operands: [anyItem, atPosition] }, unit) {
    const isTuple = optionsOf(valueOf(linker, anyItem!.operands[0]!, unit)).some(({ kind }) => kind === 'tuple');
    return evaluate(linker, isTuple ? atPosition! : anyItem!, unit);
  },
  [Special.ComputedByBases](linker, { at, operands }, unit) {
    const tables = inheritedTables(linker, linker.at(unit, at));
    return eachOf(tables.filter(({ declaration }) => fitsPattern(operands[0]!.text, declaration.signature)));
  },
});
