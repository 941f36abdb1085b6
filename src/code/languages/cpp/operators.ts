/** Which overload an operator runs: a member of its first operand, or a free function that takes one of its operands. */
import { type Expr, signature, Space } from '../../facts/expr.ts';
import { valueOf } from '../../linker/evaluate.ts';
import { substitute, withoutVariable } from '../../linker/generics.ts';
import type { Linker } from '../../linker/linker.ts';
import { findMember, mayBeExternal } from '../../linker/members.ts';
import { conversionCost } from '../../linker/overloads.ts';
import type { NameUse } from '../../linker/rules.ts';
import type { Entity, Unit } from '../../linker/unit.ts';
import { type Instance, optionsOf, type Symbols, type Value } from '../../linker/value.ts';
import { MEMBER_OPERATORS } from '../c/conventions.ts';
import { Cost, derivationSteps } from './calls.ts';
import { besideType, outsideClasses } from './scopes.ts';

/** What C++20 uses for a comparison that has no overload of its own. */
const REWRITTEN: Readonly<Record<string, string>> = { '!=': '==', '<': '<=>', '>': '<=>', '<=': '<=>', '>=': '<=>' };

const isOwn = (value: Value): value is Instance => value.kind === 'instance' && !value.type.unit.isBuiltin;
const isObject = (value: Value): boolean => isOwn(value) && value.type.kind === 'class';

/** Each function among what was found, on its own. */
function overloadsIn(found: Value | undefined): Symbols[] {
  return (found ? optionsOf(found) : []).flatMap((via) =>
    via.kind === 'symbols' ? via.entities.map((entity) => ({ ...via, entities: [entity] })) : [],
  );
}

function costOf(linker: Linker, overload: Symbols, operands: readonly Value[]): number {
  const { declaration, unit, name, parent } = overload.entities[0]!;
  const given = overload.receiver ? operands.slice(1) : operands;
  if (declaration.parameters.length !== given.length) return Infinity;
  const wanted = declaration.parameters.map(({ type }) => substitute(valueOf(linker, type, unit), overload.bindings));
  const takesItsType = (operand: Value, at: number): boolean =>
    isOwn(operand) && isOwn(wanted[at]!) && derivationSteps(linker, operand, wanted[at]) < Infinity;
  // With operands of unknown type, any free overload might fit, so one must be made for an operand's type.
  if (!overload.receiver && !given.some(takesItsType)) return Infinity;
  // Enums and numbers have built-in operators, and aren't converted to a class instead.
  if (!operands.some(isObject) && wanted.some(isObject)) return Infinity;
  if (name === 'operator=') {
    // The assignment that the compiler supplies hides those of the bases, and takes the copies.
    const [target, source] = operands.map((operand) => (isOwn(operand) ? operand.type : undefined));
    if (parent !== target || (source === target && !given.some(takesItsType))) return Infinity;
  }
  const costs = given.map((operand, at) => conversionCost(linker, operand, wanted[at]!, unit));
  // A library's base class, such as a stream, more likely has the operator than a conversion that can't be seen.
  if (costs.includes(Cost.ByOperator) && mayBeExternal(linker, operands[0]!)) return Infinity;
  return costs.reduce((sum, cost) => sum + cost, 0);
}

function chosenOverload(linker: Linker, mark: string, operands: readonly Value[], scope: Entity): Value | undefined {
  const use: NameUse = { name: `operator${mark}`, space: Space.Call, scope };
  const members = isOwn(operands[0]!) ? overloadsIn(findMember(linker, operands[0], use)) : [];
  const free = MEMBER_OPERATORS.has(mark)
    ? []
    : [outsideClasses(linker, use), ...operands.filter(isOwn).map(({ type }) => besideType(linker, type, use))];
  const overloads = [...members, ...free.flatMap(overloadsIn)];
  const costs = overloads.map((overload) => costOf(linker, overload, operands));
  const lowest = Math.min(...costs);
  if (lowest < Infinity) return overloads[costs.indexOf(lowest)];
  return mark in REWRITTEN ? chosenOverload(linker, REWRITTEN[mark]!, operands, scope) : undefined;
}

/** The function that an operator runs. A built-in one gives a value like its first operand. */
export function operatorFunction(linker: Linker, { text, operands, at }: Expr, unit: Unit): Value {
  const values = operands.map((operand) => withoutVariable(linker, valueOf(linker, operand, unit)));
  const overload = values.some(isOwn) ? chosenOverload(linker, text, values, linker.at(unit, at)) : undefined;
  return overload ?? { kind: 'function', expr: signature([], operands[0]!), unit, bindings: [] };
}
