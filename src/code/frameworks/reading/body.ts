import { append, groupBy } from '../../../base/collections.ts';
import type { Expr, Op } from '../../facts/expr.ts';
import type { Reference } from '../../facts/reference.ts';
import { relayedFor } from '../../facts/relays.ts';
import type { Linker } from '../../linker/linker.ts';
import type { Entity, Unit } from '../../linker/unit.ts';
import { receiverOf } from './names.ts';

interface Structure {
  indexOf: Map<Expr, number>;
  followers: Map<Expr, number[]>;
  consumers: Map<Expr, number>;
}

const MAX_NESTING = 3;
const MAX_DEPTH = 32;
const NO_LAMBDAS: Int32Array = new Int32Array(0);

const holdsParts = (op: Op): boolean =>
  op === 'named' || op === 'unwrap' || op === 'union' || op === 'tuple' || op === 'record';

/** The lambdas and the calls that an argument is or holds. */
function visitHeld(expr: Expr, visit: (held: Expr) => void, nesting = 0): void {
  const { op, form, operands } = expr;
  if (op === 'lambda' || op === 'call' || op === 'new') visit(expr);
  else if (form) visitHeld(form, visit, nesting);
  else if (nesting < MAX_NESTING && holdsParts(op)) {
    for (const operand of operands) visitHeld(operand, visit, op === 'named' ? nesting : nesting + 1);
  }
}

export const isCall = ({ kind }: Pick<Reference, 'kind'>): boolean => kind === 'call' || kind === 'notation';
const isAnnotation = ({ kind }: Reference): boolean => kind === 'annotation';

function structureOf(references: readonly Reference[]): Structure {
  const structure: Structure = { indexOf: new Map(), followers: new Map(), consumers: new Map() };
  const { indexOf, followers, consumers } = structure;
  let index = 0;
  const follow = (held: Expr): void => append(followers, held, index);
  const consume = (held: Expr): void =>
    void (held.op === 'lambda' || consumers.has(held) || consumers.set(held, index));
  for (; index < references.length; index++) {
    const { kind, expr } = references[index]!;
    if (kind !== 'call' && kind !== 'notation' && kind !== 'annotation') continue;
    if (!indexOf.has(expr)) indexOf.set(expr, index);
    if (kind === 'annotation') continue;
    const receiver = receiverOf(expr);
    if (receiver) visitHeld(receiver, follow);
    for (let i = 1; i < expr.operands.length; i++) visitHeld(expr.operands[i]!, consume);
  }
  return structure;
}

/** For each reference in a lambda, the call that is given the innermost such lambda, else -1. Empty without lambdas. */
function enclosingCalls(references: readonly Reference[]): Int32Array {
  let [enclosing, widths, index] = [NO_LAMBDAS, NO_LAMBDAS, 0];
  const enclose = ({ op, at, position }: Expr): void => {
    if (op !== 'lambda' || position <= at) return;
    if (enclosing === NO_LAMBDAS) {
      enclosing = new Int32Array(references.length).fill(-1);
      widths = new Int32Array(references.length);
    }
    for (let inner = at; inner < Math.min(position, references.length); inner++) {
      if (inner === index || (enclosing[inner]! >= 0 && position - at >= widths[inner]!)) continue;
      widths[inner] = position - at;
      enclosing[inner] = index;
    }
  };
  for (; index < references.length; index++) {
    if (!isCall(references[index]!)) continue;
    const { operands } = references[index]!.expr;
    for (let i = 1; i < operands.length; i++) visitHeld(operands[i]!, enclose);
  }
  return enclosing;
}

const bodies = new WeakMap<readonly Reference[], Body>();

/** A file's references, with how its calls stand to each other. */
export class Body {
  readonly unit: Unit;
  readonly #references: readonly Reference[];
  /** For the body of another file than the one being linked, which depends on it only as far as it is read. */
  readonly #reader: Linker | undefined;
  #built: Structure | undefined;
  #builtEnclosing: Int32Array | undefined;
  #calls: Map<number, number[]> | undefined;
  #closureCalls: Map<number, number[]> | undefined;

  constructor(unit: Unit, references: readonly Reference[], reader?: Linker) {
    this.unit = unit;
    this.#references = references;
    this.#reader = reader;
  }

  /** The body of any file, for one who reads it from outside. Any edit of that file relinks the asker. */
  static of(linker: Linker, unit: Unit): Body {
    return Body.#shared(linker, unit, linker.referencesOf(unit));
  }

  /** The same for `callsInto(owner)`. Other edits of the file relink the asker only if it reads more. */
  static around(linker: Linker, owner: Entity): Body {
    return Body.#shared(linker, owner.unit, linker.referencesAround(owner));
  }

  static #shared(linker: Linker, unit: Unit, references: readonly Reference[]): Body {
    let body = bodies.get(references);
    if (!body) bodies.set(references, (body = new Body(unit, references, linker)));
    return body;
  }

  get references(): readonly Reference[] {
    this.#dependOnAll();
    return this.#references;
  }

  /** The reference at an index that this body has given. */
  at(index: number): Reference {
    return this.#references[index]!;
  }

  /** Names a call throughout the project, until its file is edited. */
  idOf(index: number): string {
    this.#dependOnAll();
    return `${this.unit.path}@${index}`;
  }

  indexOf(call: Expr): number | undefined {
    return this.#structure.indexOf.get(call);
  }

  enclosing(index: number): number | undefined {
    const outer = this.#enclosing[index] ?? -1;
    return outer < 0 ? undefined : outer;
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
    const enclosing = this.#enclosing;
    if (enclosing.length === 0) return this.references.map((_, index) => index);
    const byDepth: number[][] = [];
    for (let index = 0; index < enclosing.length; index++) {
      let depth = 0;
      for (let outer = enclosing[index]!; outer >= 0 && depth < MAX_DEPTH; outer = enclosing[outer]!) depth++;
      (byDepth[depth] ??= []).push(index);
    }
    return byDepth.flatMap((indexes) => indexes);
  }

  /** The indexes of a declaration's calls and notations, or of its annotations. */
  callsOf(owner: number, kind: 'call' | 'annotation' = 'call'): readonly number[] {
    this.#dependOnAll();
    return this.#madeBy(owner, kind === 'call' ? isCall : isAnnotation);
  }

  /** Where a function's parameters may go: its calls, then those with which the functions inside it pass them on. */
  callsInto(owner: number): readonly number[] {
    if (!this.#closureCalls) {
      const calls = (this.#closureCalls = new Map<number, number[]>());
      this.#references.forEach((reference, index) => {
        for (const outer of relayedFor(reference)) if (outer !== reference.from) append(calls, outer, index);
      });
    }
    return [...this.#madeBy(owner, isCall), ...(this.#closureCalls.get(owner) ?? [])];
  }

  #madeBy(owner: number, isWanted: (reference: Reference) => boolean): readonly number[] {
    const references = this.#references;
    this.#calls ??= groupBy(references.keys(), (index) => references[index]!.from);
    return this.#calls.get(owner)?.filter((index) => isWanted(references[index]!)) ?? [];
  }

  #dependOnAll(): void {
    this.#reader?.dependOnContent(this.unit);
  }

  get #enclosing(): Int32Array {
    this.#dependOnAll();
    return (this.#builtEnclosing ??= enclosingCalls(this.#references));
  }

  get #structure(): Structure {
    this.#dependOnAll();
    return (this.#built ??= structureOf(this.#references));
  }
}
