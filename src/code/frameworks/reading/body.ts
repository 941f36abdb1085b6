import { append, groupBy } from '../../../base/collections.ts';
import type { Expr } from '../../facts/expr.ts';
import type { Reference } from '../../facts/reference.ts';
import { relayedFor } from '../../facts/relays.ts';
import type { Unit } from '../../linker/unit.ts';
import { receiverOf } from './names.ts';

interface Structure {
  indexOf: Map<Expr, number>;
  /** For each reference in a lambda, the call that is given the innermost such lambda. */
  enclosing: Map<number, number>;
  followers: Map<Expr, number[]>;
  consumers: Map<Expr, number>;
}

const MAX_NESTING = 3;
const MAX_DEPTH = 32;

/** The lambdas and the calls that an argument is or holds. */
function visitHeld(expr: Expr, visit: (held: Expr) => void, nesting = 0): void {
  const { op, form, operands } = expr;
  if (op === 'lambda' || op === 'call' || op === 'new') visit(expr);
  else if (form) visitHeld(form, visit, nesting);
  else if (nesting < MAX_NESTING && ['named', 'unwrap', 'union', 'tuple', 'record'].includes(op)) {
    for (const operand of operands) visitHeld(operand, visit, op === 'named' ? nesting : nesting + 1);
  }
}

function structureOf(references: readonly Reference[]): Structure {
  const structure: Structure = { indexOf: new Map(), enclosing: new Map(), followers: new Map(), consumers: new Map() };
  const { indexOf, enclosing, followers, consumers } = structure;
  const widths = new Map<number, number>();
  references.forEach(({ kind, expr }, index) => {
    if (kind !== 'call' && kind !== 'notation' && kind !== 'annotation') return;
    if (!indexOf.has(expr)) indexOf.set(expr, index);
    if (kind === 'annotation') return;
    const receiver = receiverOf(expr);
    if (receiver) visitHeld(receiver, (held) => append(followers, held, index));
    for (const argument of expr.operands.slice(1)) {
      visitHeld(argument, (held) => {
        if (held.op !== 'lambda') return void (consumers.has(held) || consumers.set(held, index));
        const width = held.position - held.at;
        for (let inner = held.at; inner < held.position; inner++) {
          if (inner === index || width >= (widths.get(inner) ?? Infinity)) continue;
          widths.set(inner, width);
          enclosing.set(inner, index);
        }
      });
    }
  });
  return structure;
}

/** A file's references, with how its calls stand to each other. */
export class Body {
  readonly unit: Unit;
  readonly references: readonly Reference[];
  #built: Structure | undefined;
  #calls: Map<number, number[]> | undefined;
  #closureCalls: Map<number, number[]> | undefined;

  constructor(unit: Unit, references: readonly Reference[]) {
    this.unit = unit;
    this.references = references;
  }

  /** Names a call throughout the project, until its file is edited. */
  idOf(index: number): string {
    return `${this.unit.path}@${index}`;
  }

  indexOf(call: Expr): number | undefined {
    return this.#structure.indexOf.get(call);
  }

  enclosing(index: number): number | undefined {
    return this.#structure.enclosing.get(index);
  }

  /** The calls that are made on this one's result. */
  followers(call: Expr): readonly number[] {
    return this.#structure.followers.get(call) ?? [];
  }

  /** The first call that is given this one's result. */
  consumer(call: Expr): number | undefined {
    return this.#structure.consumers.get(call);
  }

  /** Every index, with a call before those in its lambdas, and otherwise in order. */
  outerFirst(): number[] {
    const order = [...this.references.keys()];
    const { enclosing } = this.#structure;
    if (enclosing.size === 0) return order;
    const depths = order.map((index) => {
      let depth = 0;
      for (let outer = enclosing.get(index); outer !== undefined && depth < MAX_DEPTH; outer = enclosing.get(outer))
        depth++;
      return depth;
    });
    return order.toSorted((a, b) => depths[a]! - depths[b]!);
  }

  /** The indexes of a declaration's calls and notations, or of its annotations. */
  callsOf(owner: number, kind: 'call' | 'annotation' = 'call'): readonly number[] {
    const { references } = this;
    this.#calls ??= groupBy(references.keys(), (index) => references[index]!.from);
    const kinds = kind === 'call' ? ['call', 'notation'] : [kind];
    return this.#calls.get(owner)?.filter((index) => kinds.includes(references[index]!.kind)) ?? [];
  }

  /** The calls with which the functions inside `owner` pass its parameters on. */
  closureCallsOf(owner: number): readonly number[] {
    if (!this.#closureCalls) {
      const calls = (this.#closureCalls = new Map<number, number[]>());
      this.references.forEach((reference, index) => {
        for (const outer of relayedFor(reference)) if (outer !== reference.from) append(calls, outer, index);
      });
    }
    return this.#closureCalls.get(owner) ?? [];
  }

  get #structure(): Structure {
    return (this.#built ??= structureOf(this.references));
  }
}
