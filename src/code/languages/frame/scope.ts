import type { Expr } from '../../facts/expr.ts';

/** The local names of one block, each with the expression that stands for it. */
export class Scope {
  readonly parent: Scope | undefined;
  /** Most blocks bind nothing, so this is made on first use. */
  #names: Map<string, Expr> | undefined;

  constructor(parent?: Scope) {
    this.parent = parent;
  }

  /** Declares a name in this block, shadowing any outer one. Bind `UNKNOWN` when nothing is known of its value. */
  bind(name: string, value: Expr): void {
    (this.#names ??= new Map()).set(name, value);
  }

  /** Undefined for a name that is no local. */
  lookup(name: string): Expr | undefined {
    let value = this.own(name);
    for (let outer = this.parent; !value && outer; outer = outer.parent) value = outer.own(name);
    return value;
  }

  /** Looks in this block alone. */
  own(name: string): Expr | undefined {
    return this.#names?.get(name);
  }

  /** The names that this block binds, for joining the branches of a conditional. */
  ownNames(): Iterable<string> {
    return this.#names?.keys() ?? [];
  }

  /** Gives a local a new value in the block that declared it. False if it is no local. */
  assign(name: string, value: Expr): boolean {
    if (!this.own(name)) return this.parent?.assign(name, value) ?? false;
    this.bind(name, value);
    return true;
  }
}

/** By most languages' habits, such a name is a type's or a constant's, and no local's. */
export const isCapitalised = (name: string): boolean => name.charAt(0) >= 'A' && name.charAt(0) <= 'Z';
