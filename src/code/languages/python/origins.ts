/** Where a function that went through wrappers and accessors came from. */
import { type Expr, Space } from '../../facts/expr.ts';
import { argumentsOf, calleesOf, isProjectSymbol } from '../../linker/callees.ts';
import { NAMES_A_CALLBACK } from '../../linker/channels/slots.ts';
import { evaluate, valueOf } from '../../linker/evaluate.ts';
import type { Linker } from '../../linker/linker.ts';
import { findMember } from '../../linker/members.ts';
import type { Entity, Unit } from '../../linker/unit.ts';
import { entitiesOf } from '../../linker/value.ts';
import { Special } from './markers.ts';

const MAX_STEPS = 120;

class OriginSearch {
  readonly found: Set<Entity> = new Set();
  readonly #linker: Linker;
  #steps = 0;

  constructor(linker: Linker) {
    this.#linker = linker;
  }

  /** With a `position`, only that item of the value is meant. */
  follow(expr: Expr, unit: Unit, position = -1): void {
    if (++this.#steps > MAX_STEPS) return;
    const first = expr.operands[0]!;
    switch (expr.op) {
      case 'declared':
      case 'name':
      case 'member':
        if (position < 0) for (const entity of entitiesOf(evaluate(this.#linker, expr, unit))) this.found.add(entity);
        return;
      case 'call':
        return this.#followCall(expr, unit, position);
      case 'index':
        return this.#followItem(first, unit, expr.position > 0 ? expr.position - 1 : position);
      case 'tuple':
        for (const item of position < 0 ? expr.operands : expr.operands.slice(position, position + 1)) {
          this.follow(item, unit);
        }
        return;
      case 'special':
        return expr.text === Special.FirstKnown ? this.follow(first, unit, position) : undefined;
      case 'named':
      case 'unwrap':
      case 'union':
      case 'builtin':
        for (const part of expr.operands) this.follow(part, unit, position);
        return;
      default:
    }
  }

  #followCall(expr: Expr, unit: Unit, position: number): void {
    const site = { expr, unit };
    for (const { function: target, constructs } of calleesOf(this.#linker, site)) {
      if (target && !constructs && !target.unit.isBuiltin) this.follow(target.declaration.type, target.unit, position);
    }
    if (position < 0) for (const argument of argumentsOf(site)) this.follow(argument, unit);
  }

  #followItem(container: Expr, unit: Unit, position: number): void {
    if (position < 0) return;
    const use = { name: '__getitem__', space: Space.Value, scope: unit.entity(0) };
    const accessor = findMember(this.#linker, valueOf(this.#linker, container, unit), use);
    const own = accessor ? entitiesOf(accessor).filter(isProjectSymbol) : [];
    for (const method of own) this.follow(method.declaration.type, method.unit, position);
    if (own.length === 0) this.follow(container, unit, position);
  }
}

/**
 * The functions that a value may be or wrap, and the fields for callbacks that it may have been taken from. What a call
 * gives is taken to wrap the functions among its arguments.
 */
export function originsOf(linker: Linker, expr: Expr, unit: Unit): Entity[] {
  const search = new OriginSearch(linker);
  search.follow(expr, unit);
  return [...search.found].filter(
    (entity) => isProjectSymbol(entity) && (entity.isFunction || (entity.isData && NAMES_A_CALLBACK.test(entity.name))),
  );
}
