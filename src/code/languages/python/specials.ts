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
  optionsOf,
  symbols,
  unionOf,
  UNKNOWN_VALUE,
  type Value,
} from '../../linker/value.ts';
import { findFixture } from './fixtures.ts';
import { COMPUTED_NAMES, Special } from './markers.ts';
import { originsOf } from './origins.ts';

function classOf(linker: Linker, value: Value): Value {
  const classes = optionsOf(withoutVariable(linker, value)).map((option) => {
    if (option.kind === 'instance') return { ...symbols([option.type]), typeArgs: option.args };
    return option.kind === 'external' ? option : UNKNOWN_VALUE;
  });
  return unionOf(classes);
}

/** What a library returned, or an empty collection, says less than a declaration does. */
function isVague(value: Value): boolean {
  if (value.kind === 'instance') return value.type.unit.isBuiltin && value.args.some(isVague);
  return value.kind === 'unknown' || (value.kind === 'external' && value.name === '');
}

function firstKnown(linker: Linker, [preferred, fallback]: readonly Expr[], unit: Unit): Value {
  const value = valueOf(linker, preferred!, unit);
  if (!isVague(value)) return evaluate(linker, preferred!, unit);
  const other = valueOf(linker, fallback!, unit);
  return other.kind === 'unknown' ? value : other;
}

/** What is already known to be of the tested class may be known better, by a subclass or by its type arguments. */
function narrowed(linker: Linker, value: Value, tested: Value): Value {
  const options = optionsOf(tested).flatMap((type) => {
    const fitting = optionsOf(value).filter((option) => {
      const known = withoutVariable(linker, option);
      return known.kind === 'instance' && type.kind === 'instance' && asAncestor(linker, known, type.type);
    });
    return fitting.length > 0 ? fitting : [type];
  });
  return unionOf(options);
}

function eachOf(entities: readonly Entity[]): Value {
  return entities.length > 0 ? symbols(entities) : UNKNOWN_VALUE;
}

function fitsPattern(name: string, pattern: string): boolean {
  const [start = '', end = ''] = pattern.split('*');
  return name.length >= pattern.length && name.startsWith(start) && name.endsWith(end);
}

const inheritedTables = cached<Entity, readonly Entity[]>([], (linker, type) =>
  ancestorsOf(linker, type).flatMap((base) =>
    base.kind === 'instance' ? linker.declaredIn(base.type, COMPUTED_NAMES) : [],
  ),
);

function methodsFitting(linker: Linker, object: Value, pattern: string): Value {
  const receiver = withoutVariable(linker, object);
  const lineage = receiver.kind === 'instance' ? lineageOf(linker, receiver) : [];
  const owners = [...entitiesOf(receiver), ...lineage.flatMap((type) => (type.kind === 'instance' ? type.type : []))];
  const methods = new Map<string, Entity>();
  for (const member of owners.flatMap((owner) => linker.childrenOf(owner))) {
    if (member.isFunction && fitsPattern(member.name, pattern) && !methods.has(member.name))
      methods.set(member.name, member);
  }
  return methods.size > 0 ? symbols([...methods.values()], object) : UNKNOWN_VALUE;
}

function fieldOf(linker: Linker, named: Value, name: string): Value {
  const fields = entitiesOf(named).flatMap((type) => {
    const member = type.isType && findMember(linker, instanceValue(type), { name, space: Space.Value, scope: type });
    return member ? entitiesOf(member).filter((entity) => entity.isData) : [];
  });
  return eachOf(fields);
}

export function evaluateSpecial(linker: Linker, expr: Expr, unit: Unit): Value {
  const [first, second] = expr.operands as [Expr, Expr];
  switch (expr.text) {
    case Special.ClassOf:
      return classOf(linker, valueOf(linker, first, unit));
    case Special.Field:
      return fieldOf(linker, valueOf(linker, first, unit), first.text);
    case Special.FirstKnown:
      return firstKnown(linker, expr.operands, unit);
    case Special.Fixture:
      return findFixture(linker, linker.at(unit, expr.at), first.text);
    case Special.Functions:
      return eachOf(originsOf(linker, first, unit).filter((entity) => entity.isFunction));
    case Special.Wrapped: {
      const known = entitiesOf(valueOf(linker, first, unit));
      return eachOf(originsOf(linker, first, unit).filter((entity) => entity.isFunction && !known.includes(entity)));
    }
    case Special.Sources:
      return eachOf(originsOf(linker, first, unit).filter((entity) => entity.isData));
    case Special.Inherited: {
      const owner = linker.at(unit, expr.at);
      return (
        findMember(linker, { kind: 'super', owner }, { name: first.text, space: Space.Value, scope: owner }) ??
        UNKNOWN_VALUE
      );
    }
    case Special.Item: {
      const isTuple = optionsOf(valueOf(linker, first.operands[0]!, unit)).some(({ kind }) => kind === 'tuple');
      return evaluate(linker, isTuple ? second : first, unit);
    }
    case Special.Narrowed:
      return narrowed(linker, valueOf(linker, first, unit), valueOf(linker, second, unit));
    case Special.Computed:
      return methodsFitting(linker, valueOf(linker, first, unit), first.text);
    case Special.ComputedByBases: {
      const tables = inheritedTables(linker, linker.at(unit, expr.at));
      return eachOf(tables.filter(({ declaration }) => fitsPattern(first.text, declaration.signature)));
    }
    default:
      return UNKNOWN_VALUE;
  }
}
