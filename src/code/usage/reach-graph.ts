import { checkpoint } from '../../base/checkpoint.ts';
import { getOrCreate } from '../../base/collections.ts';

export interface Link<Label> {
  from: number;
  to: number;
  /** A node that must be reached too, as a method's class must be for a call by its name to count. */
  gate: number | undefined;
  label: Label;
}

/** Numbered nodes and their links, along which many starting points are followed at once, each as one bit. */
export class ReachGraph<Label> {
  readonly #into: Link<Label>[][] = [];
  /** The links that leave each node, or that it is the gate of. */
  readonly #waiting: Link<Label>[][] = [];
  readonly #hubs = new Map<string, number>();
  #size: number;

  /** The first `size` nodes are the caller's own. */
  constructor(size: number) {
    this.#size = size;
  }

  /** A node that stands for something other than a symbol, such as all mentions of one name. */
  hub(key: string): number {
    return getOrCreate(this.#hubs, key, () => this.#size++);
  }

  hasHub(key: string): boolean {
    return this.#hubs.has(key);
  }

  link(from: number, to: number, label: Label, gate?: number): void {
    const last = this.#into[to]?.at(-1);
    if (from === to || (last?.from === from && last.gate === gate && last.label === label)) return;
    const link = { from, to, gate, label };
    (this.#into[to] ??= []).push(link);
    (this.#waiting[from] ??= []).push(link);
    if (gate !== undefined) (this.#waiting[gate] ??= []).push(link);
  }

  linksInto(node: number): readonly Link<Label>[] {
    return this.#into[node] ?? [];
  }

  /** For each node, the bits of the starting points that reach it. */
  spread(starts: Iterable<readonly [node: number, bits: bigint]>): bigint[] {
    const bits = Array.from<bigint>({ length: this.#size }).fill(0n);
    const pending = new Set<number>();
    const give = (node: number, given: bigint): void => {
      const all = bits[node]! | given;
      if (all === bits[node]) return;
      bits[node] = all;
      pending.add(node);
    };
    for (const [node, given] of starts) give(node, given);
    for (const node of pending) {
      checkpoint();
      pending.delete(node);
      for (const { from, to, gate } of this.#waiting[node] ?? [])
        give(to, gate === undefined ? bits[from]! : bits[from]! & bits[gate]!);
    }
    return bits;
  }
}
