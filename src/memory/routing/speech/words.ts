const ACCENTS = /[\u0300-\u036f]/g;
const SEPARATORS = /[^\p{L}\p{M}\p{N}]+/gu;
const WORD_CHARACTER = /[\p{L}\p{M}\p{N}]/u;
const HAN = /\p{Script=Han}/u;

export interface Word {
  key: string;
  /** Where it lies in the text as spoken. */
  start: number;
  end: number;
  /** What lies between the previous word and this one. */
  gap: string;
}

/** A name without its case, accents and punctuation. */
export function keyOf(text: string): string {
  return text.normalize('NFKD').replace(ACCENTS, '').toLowerCase().replace(SEPARATORS, ' ').trim();
}

/** Two names are equal if this is. */
export function compactKeyOf(text: string): string {
  return keyOf(text).replaceAll(' ', '');
}

/** The words of a text's key. Each Han character is one. */
export function wordsOf(text: string): Word[] {
  const words: Word[] = [];
  let growing: Word | undefined;
  let end = 0;
  for (const character of text) {
    const start = end;
    end += character.length;
    for (const part of character.normalize('NFKD')) {
      const isInWord = WORD_CHARACTER.test(part);
      const standsAlone = !isInWord || HAN.test(part);
      if (growing && !standsAlone) {
        growing.key += part;
        growing.end = end;
      } else if (isInWord) {
        growing = { key: part, start, end, gap: text.slice(words.at(-1)?.end ?? 0, start) };
        words.push(growing);
      }
      if (standsAlone) growing = undefined;
    }
  }
  return words.map((word) => ({ ...word, key: compactKeyOf(word.key) })).filter(({ key }) => key !== '');
}

export function joinedKey(words: readonly Word[]): string {
  return words.map(({ key }) => key).join('');
}

export function spokenIn(text: string, words: readonly Word[]): string {
  return text.slice(words[0]?.start, words.at(-1)?.end);
}

/** The words of each phrase, for `phraseAt`. */
export function phrases(...texts: string[]): string[][] {
  return texts.map((text) => wordsOf(text).map(({ key }) => key));
}

const JOINER = /^[-‐‑_./\\]+$/;

/** Whether the word at this place and the one before it are written as one, as in `build-box`. */
export function isJoinedAt(words: readonly Word[], at: number): boolean {
  return at > 0 && JOINER.test(words[at]?.gap ?? '');
}

type Choices = readonly (readonly string[])[];

function standsAt(words: readonly Word[], at: number, keys: readonly string[]): boolean {
  const isThere = keys.every((key, offset) => words[at + offset]?.key === key);
  return isThere && !isJoinedAt(words, at) && !isJoinedAt(words, at + keys.length);
}

/** How many words the phrase has that stands free at this place, or 0. The `build` of `build-box` does not. */
export function phraseAt(words: readonly Word[], at: number, choices: Choices): number {
  const key = words[at]?.key;
  return choices.find((keys) => keys[0] === key && standsAt(words, at, keys))?.length ?? 0;
}

/** The same for a phrase that ends just before this place. */
export function phraseBefore(words: readonly Word[], at: number, choices: Choices): number {
  const key = words[at - 1]?.key;
  return choices.find((keys) => keys[keys.length - 1] === key && standsAt(words, at - keys.length, keys))?.length ?? 0;
}
