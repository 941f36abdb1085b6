import { checkpoint } from '../../base/checkpoint.ts';
import { limitError, type Limits } from '../limits.ts';
import { isList, isMap, Path, type Value } from '../values.ts';

const TICKS_PER_CHECK = 256;
/** These are estimates of what V8 spends. */
export const ITEM_BYTES = 24;
export const ENTRY_BYTES = 64;
const ENTITY_BYTES = 96;
const WORTH_REMEMBERING = 1024;

/** Values share their parts, so without this a list that holds another twice, and so on, would take for ever to size. */
const knownSizes = new WeakMap<object, number>();

/** About how many bytes the value takes, counting a shared part each time, as writing it out would. */
export function sizeOf(value: Value): number {
  if (typeof value === 'string') return ITEM_BYTES + value.length;
  if (typeof value !== 'object' || value === null) return ITEM_BYTES;
  if (value instanceof Path) return value.nodes.length * ENTITY_BYTES;
  if (!isList(value) && !isMap(value)) return ENTITY_BYTES;

  let size = knownSizes.get(value);
  if (size !== undefined) return size;
  size = isList(value) ? ITEM_BYTES : ENTRY_BYTES * (value.size + 1);
  for (const item of value.values()) size += sizeOf(item);
  if (size > WORTH_REMEMBERING) knownSizes.set(value, size);
  return size;
}

/** An operand that is no list is one item. The size is noted, so a list that grows in a loop is not measured each time. */
export function joinLists(a: Value, b: Value, budget: Budget): Value[] {
  const size = sizeOf(a) + sizeOf(b);
  budget.afford(size);
  const list = ([] as Value[]).concat(a, b);
  if (size > WORTH_REMEMBERING) knownSizes.set(list, size);
  return list;
}

/** The time and the memory that one run has left. */
export class Budget {
  readonly limits: Limits;
  readonly #endsAt: number;
  #ticksLeft = TICKS_PER_CHECK;
  #bytesHeld = 0;

  constructor(limits: Limits) {
    this.limits = limits;
    this.#endsAt = performance.now() + limits.deadline;
  }

  get millisLeft(): number {
    return this.#endsAt - performance.now();
  }

  get bytesLeft(): number {
    return this.limits.memory - this.#bytesHeld;
  }

  /** Called for each unit of work, such as a row. */
  tick(units = 1): void {
    this.#ticksLeft -= units;
    if (this.#ticksLeft > 0) return;
    this.#ticksLeft = TICKS_PER_CHECK;
    this.check();
  }

  /** Throws if the run is cancelled or out of time. */
  check(): void {
    checkpoint();
    if (this.millisLeft <= 0) throw this.deadlineError();
  }

  deadlineError(): Error {
    const message = `The query ran for over ${this.limits.deadline} ms. Narrow it, add an index, or allow it more time.`;
    return limitError('deadline', message);
  }

  memoryError(): Error {
    const mebibytes = Math.round(this.limits.memory / 2 ** 20);
    return limitError('memory', `The query needs over ${mebibytes} MiB. Filter earlier, or work in smaller batches.`);
  }

  /** Called before making a value of this size, which may be gone by the next row. */
  afford(bytes: number): void {
    if (bytes > this.bytesLeft) throw this.memoryError();
    this.tick(1 + bytes / WORTH_REMEMBERING);
  }

  /** Counts the bytes until they are released. Returns them, for the holder's own count. */
  hold(bytes: number): number {
    this.afford(bytes);
    this.#bytesHeld += bytes;
    return bytes;
  }

  release(bytes: number): void {
    this.#bytesHeld -= bytes;
  }
}
