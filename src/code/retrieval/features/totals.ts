// An answer is too short for V8 to optimise most of its code. These few loops are run often enough, and they make no
// arrays on the way, so they are several times quicker than chains of `filter`, `map` and `reduce`.

/** The highest value, or 0 if there is none. */
export function most(values: ArrayLike<number>): number {
  let highest = 0;
  for (let i = 0; i < values.length; i++) if (values[i]! > highest) highest = values[i]!;
  return highest;
}

export function mostOf<Item>(items: readonly Item[], valueOf: (item: Item, at: number) => number): number {
  let highest = 0;
  for (let i = 0; i < items.length; i++) highest = Math.max(highest, valueOf(items[i]!, i));
  return highest;
}

export function sum(values: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < values.length; i++) total += values[i]!;
  return total;
}

/** A test that passes counts as 1. */
export function sumOf<Item>(items: readonly Item[], valueOf: (item: Item, at: number) => number | boolean): number {
  let total = 0;
  for (let i = 0; i < items.length; i++) total += +valueOf(items[i]!, i);
  return total;
}

/** The bits that any of the items has. */
export function unionOf<Item>(items: readonly Item[], maskOf: (item: Item, at: number) => number): number {
  let union = 0;
  for (let i = 0; i < items.length; i++) union |= maskOf(items[i]!, i);
  return union;
}

export function countAbove(values: ArrayLike<number>, limit: number): number {
  let count = 0;
  for (let i = 0; i < values.length; i++) if (values[i]! > limit) count++;
  return count;
}
