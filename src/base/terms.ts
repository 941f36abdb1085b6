import { stemmer } from 'stemmer';

export const HAS_CHINESE: RegExp = /[\u3400-\u9fff]/;

export const MAX_WORD_LENGTH = 80;
const PART = /\p{Lu}{2,}s(?!\p{Ll})|\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{Lo}\p{M}]+|\d+/gu;
/** The same for ASCII, where Unicode's classes would cost milliseconds to compile. */
const ASCII_PART = /[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g;
const LETTER = /[\p{L}\p{M}]/u;

export const ASCII_WORD: Uint8Array = Uint8Array.from({ length: 128 }, (_, code) =>
  Number(/\w/.test(String.fromCharCode(code))),
);

export function isHan(code: number): boolean {
  return code >= 0x34_00 && code <= 0x9f_ff;
}

function isWordCharacter(code: number): boolean {
  return code < 128 ? ASCII_WORD[code] === 1 : !isHan(code) && LETTER.test(String.fromCharCode(code));
}

/** Visits each identifier or word. Chinese has no spaces, so each pair of neighbouring characters counts as a word. */
export function forEachWordSpan(text: string, visit: (start: number, end: number) => void): void {
  const { length } = text;
  for (let at = 0; at < length;) {
    const start = at;
    const code = text.charCodeAt(at++);
    if (isWordCharacter(code)) {
      while (at < length && isWordCharacter(text.charCodeAt(at))) at++;
      if (at - start > 1 && at - start <= MAX_WORD_LENGTH) visit(start, at);
    } else if (code > 127 && at < length && isHan(code) && isHan(text.charCodeAt(at))) {
      visit(start, at + 1);
    }
  }
}

export function forEachWord(text: string, visit: (word: string) => void): void {
  forEachWordSpan(text, (start, end) => visit(text.slice(start, end)));
}

/** The lower-case parts of an identifier: `parseHTTPHeader` and `parse_http_header` give the same three. */
export function partsOfWord(word: string): string[] {
  return (word.match(/^[ -~]*$/.test(word) ? ASCII_PART : PART) ?? []).map((part) => part.toLowerCase());
}

/** Stemming changes only words that end in one of these letters, and is slow enough to be worth sparing. */
const STEMMED_ENDING = /[cdegilmnrstuy]$/;

const MAX_KNOWN_STEMS = 20_000;
/** Few parts make up very many identifiers. */
const knownStems = new Map<string, string>();

export function stem(part: string): string {
  if (part.length <= 3) return part;
  let known = knownStems.get(part);
  if (known === undefined) {
    if (knownStems.size >= MAX_KNOWN_STEMS) knownStems.clear();
    knownStems.set(part, (known = STEMMED_ENDING.test(part) ? stemmer(part) : part));
  }
  return known;
}

/** What a word is searched by: the stem of each part and, if there are several, the whole. */
export function termsOfWord(word: string): string[] {
  // Of numbers, only those the size of a status code or a port say anything.
  if (/^\d/.test(word)) return /^\d{3,4}$/.test(word) ? [word] : [];
  const parts = partsOfWord(word);
  const terms = parts.filter((part) => part.length > 1 && !/^\d/.test(part)).map(stem);
  return parts.length > 1 ? [...terms, stem(parts.join(''))] : terms;
}

/** Each term once. */
export function termsOfText(text: string): string[] {
  const terms = new Set<string>();
  forEachWord(text, (word) => termsOfWord(word).forEach((term) => terms.add(term)));
  return [...terms];
}
