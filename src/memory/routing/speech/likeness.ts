import { distance } from 'fastest-levenshtein';
import { groupBy } from '../../../base/collections.ts';

const SOUND_GROUPS = ['bfpv', 'cgjkqsxz', 'dt', 'l', 'mn', 'r'];
const SOUNDS = new Map(SOUND_GROUPS.flatMap((letters, sound) => Array.from(letters, (letter) => [letter, sound])));
const ONLY_LATIN = /^[a-z]+$/;
/** Shorter names differ too little to be told from a mishearing: `app` is not `api`. */
const SHORTEST_LATIN = 4;
const SHORTEST_OTHER = 3;

interface Sequence {
  /** One UTF-16 unit for each code, which is what the distance counts. */
  codes: string;
  /** A bit for each code that occurs, which several may share. */
  present: number;
}

/** A key, prepared for being compared with many. */
export interface Form {
  spelling: Sequence;
  /** Only a key of the letters a to z has one. */
  sound: Sequence | undefined;
}

function sequenceOf(codes: readonly number[]): Sequence {
  return { codes: String.fromCharCode(...codes), present: codes.reduce((bits, code) => bits | (1 << (code % 32)), 0) };
}

function soundOf(key: string): number[] {
  const sounds: number[] = [];
  for (const letter of key) {
    const sound = SOUNDS.get(letter);
    if (sound !== undefined && sound !== sounds.at(-1)) sounds.push(sound);
  }
  return sounds;
}

export function formOf(key: string): Form {
  return {
    spelling: sequenceOf(Array.from(key, (character) => character.codePointAt(0)!)),
    sound: ONLY_LATIN.test(key) ? sequenceOf(soundOf(key)) : undefined,
  };
}

function similarity(a: Sequence, b: Sequence): number {
  return 1 - distance(a.codes, b.codes) / Math.max(a.codes.length, b.codes.length, 1);
}

/** Sums pairs of bits, then nibbles, then bytes. */
function bitCount(bits: number): number {
  const pairs = bits - ((bits >>> 1) & 0x55_55_55_55);
  const nibbles = (pairs & 0x33_33_33_33) + ((pairs >>> 2) & 0x33_33_33_33);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f_0f_0f_0f, 0x01_01_01_01) >>> 24;
}

/** The most codes that two sequences can have in common: one that the other lacks is not among them. */
function sharedAtMost(a: Sequence, b: Sequence): number {
  return Math.min(a.codes.length - bitCount(a.present & ~b.present), b.codes.length - bitCount(b.present & ~a.present));
}

/** From 0 to 1. It may give 0 for any likeness below `floor`. */
export function likeness(a: Form, b: Form, floor = 0): number {
  const shorter = Math.min(a.spelling.codes.length, b.spelling.codes.length);
  if (!a.sound || !b.sound) return shorter < SHORTEST_OTHER ? 0 : similarity(a.spelling, b.spelling);
  if (shorter < SHORTEST_LATIN) return 0;
  const sound = similarity(a.sound, b.sound);
  const spellingAtMost =
    sharedAtMost(a.spelling, b.spelling) / Math.max(a.spelling.codes.length, b.spelling.codes.length);
  return spellingAtMost + sound < 2 * floor ? 0 : (similarity(a.spelling, b.spelling) + sound) / 2;
}

/** How many characters two forms of these lengths must have in common, to be as alike as `floor`. */
function sharedAtLeast(a: Form, b: Form, floor: number): number {
  const longer = Math.max(a.spelling.codes.length, b.spelling.codes.length);
  if (!a.sound || !b.sound) return Math.ceil(floor * longer);
  const sounds = [a.sound.codes.length, b.sound.codes.length] as const;
  const soundAtMost = sounds[0] === sounds[1] ? 1 : Math.min(...sounds) / Math.max(...sounds);
  return Math.ceil((2 * floor - soundAtMost) * longer);
}

/** Items to compare forms with. A long utterance makes millions of pairs, so most are ruled out by their lengths alone. */
export class Lookalikes<Item extends { form: Form }> {
  readonly #groups: Item[][];

  constructor(items: readonly Item[]) {
    const lengthsOf = ({ form }: Item): string => `${form.spelling.codes.length} ${form.sound?.codes.length}`;
    this.#groups = [...groupBy(items, lengthsOf).values()];
  }

  /** Those that are at least as like `form` as `floor`. */
  of(form: Form, floor: number): { item: Item; score: number }[] {
    const found: { item: Item; score: number }[] = [];
    for (const group of this.#groups) {
      const sample = group[0]!.form;
      const needed = sharedAtLeast(form, sample, floor);
      if (needed > Math.min(form.spelling.codes.length, sample.spelling.codes.length)) continue;
      for (const item of group) {
        if (sharedAtMost(form.spelling, item.form.spelling) < needed) continue;
        const score = likeness(form, item.form, floor);
        if (score >= floor) found.push({ item, score });
      }
    }
    return found;
  }
}
