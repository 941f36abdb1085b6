/** Where a function that went through wrappers and accessors came from. */
import { type Expr, Space } from '../../facts/expr.ts';
import { argumentsOf, calleesOf, type CallSite, isProjectSymbol } from '../../linker/callees.ts';
import { NAMES_A_CALLBACK } from '../../linker/channels/slots.ts';
import { evaluate, valueOf } from '../../linker/evaluate.ts';
import type { Linker } from '../../linker/linker.ts';
import { findMember } from '../../linker/members.ts';
import type { Entity, Unit } from '../../linker/unit.ts';
import { entitiesOf } from '../../linker/value.ts';
import { Special } from './conventions.ts';

const MAX_STEPS = 120;
const NAMES = new Set(['declared', 'name', 'member']);
const HOLDERS = new Set(['named', 'unwrap', 'union', 'builtin']);

/**
 * The functions that a value may be or wrap, and the fields for callbacks that it may have been taken from. What a call
 * gives is taken to wrap the functions among its arguments.
 */
export function originsOf(linker: Linker, value: Expr, from: Unit): Entity[] {
  const found = new Set<Entity>();
  let steps = 0;

  /** With a `position`, only that item of the value is meant. */
  function follow(expr: Expr, unit: Unit, position = -1): void {
    if (++steps > MAX_STEPS) return;
    const { op, operands } = expr;
    if (NAMES.has(op) && position < 0) for (const entity of entitiesOf(evaluate(linker, expr, unit))) found.add(entity);
    if (HOLDERS.has(op)) for (const part of operands) follow(part, unit, position);
    if (op === 'tuple')
      for (const item of position < 0 ? operands : operands.slice(position, position + 1)) follow(item, unit);
    if (op === 'special' && expr.text === Special.FirstKnown) follow(operands[0]!, unit, position);
    if (op === 'index') followItem(operands[0]!, unit, expr.position > 0 ? expr.position - 1 : position);
    if (op === 'call') followCall({ expr, unit }, position);
  }

  function followCall(site: CallSite, position: number): void {
    for (const { function: target, constructs } of calleesOf(linker, site)) {
      if (target && !constructs && !target.unit.isBuiltin) follow(target.declaration.type, target.unit, position);
    }
    if (position < 0) for (const argument of argumentsOf(site)) follow(argument, site.unit);
  }

  function followItem(container: Expr, unit: Unit, position: number): void {
    if (position < 0) return;
    const use = { name: '__getitem__', space: Space.Value, scope: unit.entity(0) };
    const accessor = findMember(linker, valueOf(linker, container, unit), use);
    const own = accessor ? entitiesOf(accessor).filter(isProjectSymbol) : [];
    for (const method of own) follow(method.declaration.type, method.unit, position);
    if (own.length === 0) follow(container, unit, position);
  }

  follow(value, from);
  return [...found].filter(
    (entity) => isProjectSymbol(entity) && (entity.isFunction || (entity.isData && NAMES_A_CALLBACK.test(entity.name))),
  );
}
