/** The empty list, for where making a new one each time would cost. */
export const NONE: readonly never[] = [];

/** A list to be filled. One that grows by `push` takes room for seventeen items, however few it gets. */
export function listOfLength<Item>(length: number): Item[] {
  // oxlint-disable-next-line unicorn/no-new-array -- `Array.from` is many times slower
  return new Array<Item>(length);
}

/** `[first, ...rest]`, without room to spare. */
export function prepended<Item>(first: Item, rest: readonly Item[]): Item[] {
  const all = listOfLength<Item>(rest.length + 1);
  all[0] = first;
  for (let i = 0; i < rest.length; i++) all[i + 1] = rest[i]!;
  return all;
}

/** `[...items, last]`, without room to spare. `concat` takes several times as long. */
export function appended<Item>(items: readonly Item[], last: Item): Item[] {
  const all = listOfLength<Item>(items.length + 1);
  for (let i = 0; i < items.length; i++) all[i] = items[i]!;
  all[items.length] = last;
  return all;
}

/** The value under `key`, made and stored first if there is none. */
export function getOrCreate<Key, Value>(map: Map<Key, Value>, key: Key, create: () => Value): Value {
  let value = map.get(key);
  if (value === undefined) map.set(key, (value = create()));
  return value;
}

export function append<Key, Item>(map: Map<Key, Item[]>, key: Key, item: Item): void {
  const items = map.get(key);
  if (items) items.push(item);
  else map.set(key, [item]);
}

/** Groups keep the order of their first items. */
export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) append(groups, keyOf(item), item);
  return groups;
}

/** The first item with each key. */
export function uniqueBy<Item>(items: readonly Item[], keyOf: (item: Item) => unknown): Item[] {
  const seen = new Set<unknown>();
  return items.filter((item) => seen.size < seen.add(keyOf(item)).size);
}

/** The items that pass `test`, or all of them if none does. */
export function preferring<Item>(items: readonly Item[], test: (item: Item) => boolean): readonly Item[] {
  if (items.length < 2) return items;
  const preferred = items.filter(test);
  return preferred.length > 0 ? preferred : items;
}

/** The items with the highest score. */
export function best<Item>(items: readonly Item[], scoreOf: (item: Item) => number): readonly Item[] {
  if (items.length < 2) return items;
  const scores = items.map(scoreOf);
  const highest = Math.max(...scores);
  return items.filter((_, at) => scores[at] === highest);
}

/** `start`, and all that `next` leads to from it in any number of steps, nearest first. Cycles do no harm. */
export function reachable<Item>(start: Item, next: (item: Item) => readonly Item[]): Item[] {
  const reached = new Set([start]);
  for (const item of reached) for (const other of next(item)) reached.add(other);
  return [...reached];
}

/** Orders text by code unit, which unlike `localeCompare` is the same on every machine. */
export function compareText(a: string, b: string): number {
  if (a === b) return 0;
  return a < b ? -1 : 1;
}

/** What `find` gives for the first item for which it gives anything. */
export function firstDefined<Item, Found extends object | string>(
  items: readonly Item[],
  find: (item: Item) => Found | undefined,
): Found | undefined {
  for (const item of items) {
    const found = find(item);
    if (found !== undefined) return found;
  }
  return undefined;
}

/** Whether parsed JSON is an object, and not a list or null. */
export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
