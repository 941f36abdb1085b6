import { listOfLength } from '../../base/collections.ts';

/** One question put to the project, or a group of them. Groups are shared, so a memo hit costs one pointer. */
export interface Lookup {
  readonly key: number;
  /** The file whose surface was asked, if one was. */
  readonly path: string | undefined;
  readonly parts: readonly Lookup[] | undefined;
  /** The stamp of the last file or computation for which it was collected. */
  collectedFor: number;
}

export function newLookup(key: number, path?: string, parts?: readonly Lookup[]): Lookup {
  // V8 keeps a signed number unboxed.
  return { key: key | 0, path, parts, collectedFor: -1 };
}

export interface MemoEntry<Key, Result> {
  readonly key: Key;
  result: Result;
  lookups: Lookup | undefined;
  /** How many computations deep it went. While it is being computed, its own depth on the stack. */
  height: number;
  /** `RUNNING`, `FOREVER`, or the stamp of the file or the question within which it holds. */
  lifetime: number;
}

export type MemoTable<Key, Result> = Map<Key, MemoEntry<Key, Result>>;

const MAX_DEPTH = 200;
const RUNNING = -1;
const FOREVER = 0;
const NO_CUT = MAX_DEPTH + 2;
/** Below this, a cut still affects a computation on the stack. */
const CLOSED_CYCLE = MAX_DEPTH + 1;

/**
 * Remembers results with the lookups that they took, so that every file which uses a result also depends on those.
 *
 * A file's links must not depend on which files were linked before it. A result that a cycle or the depth bound cut
 * short depends on where the evaluation began, so it is never kept beyond the current file.
 */
export class Memo {
  readonly #log: Lookup[] = [];
  #logged = 0;
  #depth = 0;
  #deepest = 0;
  #shallowestCut: number = NO_CUT;
  #clock = 0;
  #fileStamp = 0;
  #questionStamp = 0;
  /** That of the innermost computation, or else of the file. */
  #logStamp = 0;

  record(lookup: Lookup): void {
    // A loop may ask the same a million times.
    if (lookup.collectedFor === this.#logStamp) return;
    lookup.collectedFor = this.#logStamp;
    this.#log[this.#logged++] = lookup;
  }

  /** The result of `compute` for these arguments, or `whenCut` if that of `key` is already being computed. */
  remember<Key, Result, First, Second, Third>(
    table: MemoTable<Key, Result>,
    key: Key,
    whenCut: Result,
    compute: (first: First, second: Second, third: Third) => Result,
    first?: First,
    second?: Second,
    third?: Third,
  ): Result {
    const known = table.get(key);
    if (known !== undefined && this.reuses(known)) return known.result;
    const entry = this.open(key, whenCut);
    if (entry === undefined) return whenCut;
    table.set(key, entry);
    return this.fill(entry, compute, first!, second!, third!);
  }

  /** Whether the entry's result is to be used, which then counts as used. Otherwise `open` and `fill` a new one. */
  reuses({ lifetime, height, lookups }: MemoEntry<unknown, unknown>): boolean {
    const depth = this.#depth;
    if (lifetime === FOREVER) {
      if (depth + height > MAX_DEPTH) return false;
      if (depth + height > this.#deepest) this.#deepest = depth + height;
    } else if (lifetime === RUNNING) this.#cut(height);
    else if (lifetime === this.#fileStamp) this.#cut(CLOSED_CYCLE);
    else if (lifetime === this.#questionStamp && depth > 0) this.#cut(0);
    else return false;
    if (lookups !== undefined) this.record(lookups);
    return true;
  }

  /** There is no entry at the depth bound, where the result is `whenCut`. */
  open<Key, Result>(key: Key, whenCut: Result): MemoEntry<Key, Result> | undefined {
    if (this.#depth < MAX_DEPTH)
      return { key, result: whenCut, lookups: undefined, height: this.#depth, lifetime: RUNNING };
    this.#cut(-1);
    return undefined;
  }

  fill<Result, First, Second, Third>(
    entry: MemoEntry<unknown, Result>,
    compute: (first: First, second: Second, third: Third) => Result,
    first: First,
    second: Second,
    third: Third,
  ): Result {
    const depth = this.#depth++;
    const outerStamp = this.#logStamp;
    this.#logStamp = ++this.#clock;
    if (depth === 0) this.#questionStamp = this.#logStamp;
    const logStart = this.#logged;
    const outerDeepest = this.#deepest;
    const outerCut = this.#shallowestCut;
    this.#deepest = depth + 1;
    this.#shallowestCut = NO_CUT;

    const result = compute(first, second, third);

    this.#depth = depth;
    entry.result = result;
    entry.height = this.#deepest - depth;
    const logEnd = this.#logged;
    this.#logged = logStart;
    this.#logStamp = outerStamp;
    if (logEnd > logStart) {
      entry.lookups = logEnd === logStart + 1 ? this.#log[logStart]! : this.#groupOf(logStart, logEnd);
      this.record(entry.lookups);
    }
    if (this.#shallowestCut === NO_CUT) entry.lifetime = FOREVER;
    else if (this.#shallowestCut < depth) entry.lifetime = this.#questionStamp;
    else [entry.lifetime, this.#shallowestCut] = [this.#fileStamp, CLOSED_CYCLE];
    if (outerDeepest > this.#deepest) this.#deepest = outerDeepest;
    this.#cut(outerCut);
    return result;
  }

  beginFile(): void {
    this.#logged = 0;
    this.#fileStamp = this.#logStamp = ++this.#clock;
  }

  /** The keys of all that was asked since `beginFile`, except of the file itself: any edit relinks that. */
  endFile(path: string): number[] {
    const [keys, log, stamp] = [new Set<number>(), this.#log, ++this.#clock];
    for (let count = this.#logged; count > 0;) {
      const lookup = log[--count]!;
      if (lookup.collectedFor === stamp) continue;
      lookup.collectedFor = stamp;
      const { parts } = lookup;
      if (parts !== undefined) for (let i = 0; i < parts.length; i++) log[count++] = parts[i]!;
      else if (lookup.path !== path) keys.add(lookup.key);
    }
    this.#logged = 0;
    return [...keys];
  }

  #cut(depth: number): void {
    if (depth < this.#shallowestCut) this.#shallowestCut = depth;
  }

  #groupOf(start: number, end: number): Lookup {
    const parts = listOfLength<Lookup>(end - start);
    for (let at = start; at < end; at++) parts[at - start] = this.#log[at]!;
    return newLookup(0, undefined, parts);
  }
}
