import type { QueryTerm } from '../question/query-terms.ts';

/** One bit of an integer stands for each. */
const MAX_CONCEPTS = 30;

/** The question's own words that tell most. A set of them is a mask of bits. */
export class Concepts {
  readonly terms: readonly QueryTerm[];
  /** The share of the question that each is, by how rare it is and how much the question insists on it. */
  readonly weights: readonly number[];
  /** The earlier and the later words, which in a question about a flow are its start and its end. */
  readonly halves: readonly [number, number];
  readonly #bits: ReadonlyMap<string, number>;

  constructor(weighed: readonly (readonly [term: QueryTerm, weight: number])[]) {
    const kept = weighed.toSorted(([, a], [, b]) => b - a).slice(0, MAX_CONCEPTS);
    const total = kept.reduce((sum, [, weight]) => sum + weight, 0);
    this.terms = kept.map(([term]) => term);
    this.weights = kept.map(([, weight]) => weight / total);
    this.#bits = new Map(this.terms.map(({ text }, i) => [text, 1 << i]));
    const inOrder = this.terms.toSorted((a, b) => a.position! - b.position!).map(({ text }) => text);
    const middle = Math.ceil(inOrder.length / 2);
    this.halves = [this.maskOf(inOrder.slice(0, middle)), this.maskOf(inOrder.slice(-middle))];
  }

  maskOf(terms: readonly string[]): number {
    return terms.reduce((mask, term) => mask | (this.#bits.get(term) ?? 0), 0);
  }

  /** From 0 to 1. */
  share(mask: number): number {
    let share = 0;
    for (let rest = mask; rest !== 0; rest &= rest - 1) share += this.weights[31 - Math.clz32(rest & -rest)]!;
    return share;
  }

  /** How much of `whole` it has, from 0 to 1. */
  shareOf(mask: number, whole: number): number {
    return this.share(mask & whole) / (this.share(whole) || 1);
  }

  /** The weight of its weightiest, against the weightiest of all. */
  peak(mask: number): number {
    return mask === 0 ? 0 : this.weights[31 - Math.clz32(mask & -mask)]! / this.weights[0]!;
  }
}

export function countBits(mask: number): number {
  let count = 0;
  for (let rest = mask; rest !== 0; rest &= rest - 1) count++;
  return count;
}
