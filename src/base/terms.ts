import { stemmer } from 'stemmer';
import { NONE } from './collections.ts';

export const HAS_CHINESE: RegExp = /[\u3400-\u9fff]/;

export const MAX_WORD_LENGTH = 80;
const PART = /\p{Lu}{2,}s(?!\p{Ll})|\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{Lo}\p{M}]+|\d+/gu;
/** The same for ASCII, where Unicode's classes would cost milliseconds to compile. */
const ASCII_PART = /[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g;
const PLAIN_WORD = /^[a-z]+$/;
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

const ASCII_WORDS = new RegExp(`\\b\\w{2,${MAX_WORD_LENGTH}}\\b`, 'g');

/** The same words as a list. A regular expression finds them sooner than code that V8 has not optimised yet. */
export function wordsOf(text: string): readonly string[] {
  if (!/[\x80-\uffff]/.test(text)) return text.match(ASCII_WORDS) ?? NONE;
  const words: string[] = [];
  forEachWord(text, (word) => words.push(word));
  return words;
}

/** The lower-case parts of an identifier: `parseHTTPHeader` and `parse_http_header` give the same three. */
export function partsOfWord(word: string): string[] {
  return (word.match(/^[ -~]*$/.test(word) ? ASCII_PART : PART) ?? []).map((part) => part.toLowerCase());
}

/** Stemming changes only words with one of these endings, and is slow enough to be worth sparing. */
const STEMMED_ENDING = /(?<=[sey]|ed|ing|ll|al|ci|er|li|ion|ator|ism|iti|logi|ic|ful|ant|ent|ou)/y;

const MAX_KNOWN_STEMS = 20_000;
/** Few parts make up very many identifiers. */
const knownStems = new Map<string, string>();

/** For a caller that remembers the stems itself. */
export function stemOfRare(part: string): string {
  STEMMED_ENDING.lastIndex = part.length;
  return part.length > 3 && STEMMED_ENDING.test(part) ? stemmer(part) : part;
}

export function stem(part: string): string {
  if (part.length <= 3) return part;
  let known = knownStems.get(part);
  if (known === undefined) {
    if (knownStems.size >= MAX_KNOWN_STEMS) knownStems.clear();
    knownStems.set(part, (known = stemOfRare(part)));
  }
  return known;
}

const startsWithDigit = (text: string): boolean => text.charCodeAt(0) >= 48 && text.charCodeAt(0) <= 57;

/** Visits what a word is searched by, before it is stemmed: each part and, if there are several, the whole. */
export function forEachPiece(word: string, visit: (piece: string) => void): void {
  if (startsWithDigit(word)) {
    // Of numbers, only those the size of a status code or a port say anything.
    if (word.length <= 4 && /^\d{3,4}$/.test(word)) visit(word);
    return;
  }
  if (PLAIN_WORD.test(word)) {
    if (word.length > 1) visit(word);
    return;
  }
  const parts = partsOfWord(word);
  for (let i = 0; i < parts.length; i++) if (parts[i]!.length > 1 && !startsWithDigit(parts[i]!)) visit(parts[i]!);
  if (parts.length > 1) visit(parts.join(''));
}

export function termsOfWord(word: string): string[] {
  const terms: string[] = [];
  forEachPiece(word, (piece) => terms.push(stem(piece)));
  return terms;
}

/** Each term once. */
export function termsOfText(text: string): string[] {
  const terms = new Set<string>();
  forEachWord(text, (word) => termsOfWord(word).forEach((term) => terms.add(term)));
  return [...terms];
}
