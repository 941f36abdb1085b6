import { warn } from '../base/checkpoint.ts';
import { ClewError } from '../base/errors.ts';

/** The settings that can be changed while Clew runs. All are whole numbers. */
export const TUNABLES = {
  max_context_tokens: { least: 200, most: 9000, usual: 3000 },
  memory_top_k: { least: 1, most: 20, usual: 8 },
  max_hops: { least: 0, most: 5, usual: 2 },
  cache_max_size: { least: 0, most: 10_000, usual: 128 },
  max_snapshots: { least: 1, most: 100, usual: 10 },
} as const;

export type Tunable = keyof typeof TUNABLES;
export const TUNABLE_KEYS = Object.keys(TUNABLES) as Tunable[];

/** The values that somebody chose. */
export type Config = Partial<Record<Tunable, number>>;

export function isTunable(key: string): key is Tunable {
  return Object.hasOwn(TUNABLES, key);
}

export function valueIn(config: Config, key: Tunable): number {
  return config[key] ?? TUNABLES[key].usual;
}

/** `source` is what the user wrote the value under, such as a variable's name. */
export function parseTunable(key: Tunable, value: unknown, source: string = key): number {
  const { least, most } = TUNABLES[key];
  const number = typeof value === 'string' && value.trim() !== '' ? Number(value) : value;
  if (typeof number === 'number' && Number.isInteger(number) && number >= least && number <= most) return number;
  const written = String(value).slice(0, 100);
  throw new ClewError('INVALID_ARGUMENT', `${source} is "${written}". Give a whole number from ${least} to ${most}.`);
}

/** For a variable. Graph Context has the same ones with no limits, and what was set for it must still start a server. */
export function clampTunable(key: Tunable, written: string, variable: string): number {
  if (!/^\s*[+-]?\d+\s*$/.test(written)) return parseTunable(key, written, variable);
  const { least, most } = TUNABLES[key];
  const number = Number(written);
  const clamped = Math.min(Math.max(number, least), most);
  if (clamped !== number) warn(`${variable} is ${number}, outside ${least} to ${most}, so ${clamped} is used.`);
  return clamped;
}
