import { EXCLUSION, GRAMMAR, NEGATION, PADDING } from './english.ts';

const WORD = /[\p{L}\p{M}\p{N}]+(?:['’._/@-][\p{L}\p{M}\p{N}]+)*[+#]*|,/gu;
const CLITIC = /['’](?:s|re|ve)$/i;
const ACCENTS = /[\u0300-\u036f]/g;
const PIECE = /[\p{L}\p{M}\p{N}]+[+#]*/gu;

export interface Word {
  text: string;
  lower: string;
  /** Where it lies in the question. */
  start: number;
  end: number;
}

function wordAt(text: string, start: number): Word {
  return { text, lower: text.toLowerCase().replaceAll('’', "'"), start, end: start + text.length };
}

/** A comma is a word, and so is the `'s` of `Ann's`. */
export function wordsOf(question: string): Word[] {
  return [...question.matchAll(WORD)].flatMap(({ 0: text, index }) => {
    const cut = text.search(CLITIC);
    return cut < 0 ? [wordAt(text, index)] : [wordAt(text.slice(0, cut), index), wordAt(text.slice(cut), index + cut)];
  });
}

/** The words of a text, without their case and accents. C++ stays apart from C#. */
export function piecesOf(text: string): string[] {
  return text.normalize('NFKD').replace(ACCENTS, '').toLowerCase().match(PIECE) ?? [];
}

export function isSmall({ lower }: Word): boolean {
  return GRAMMAR.has(lower) || PADDING.has(lower);
}

export function isNegation({ lower }: Word): boolean {
  return NEGATION.test(lower) || EXCLUSION.test(lower);
}
