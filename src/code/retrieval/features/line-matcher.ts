import { getOrCreate } from '../../../base/collections.ts';
import { forEachWord, partsOfWord, termsOfWord } from '../../../base/terms.ts';
import type { Concepts } from '../candidates/concepts.ts';
import type { QueryTerm } from '../question/query-terms.ts';
import { type Lexicon, promiseOf } from '../scorer/lexicon.ts';

/** What a line has of the question. Masks are sets of its concepts. */
export interface LineMatch {
  mask: number;
  /** With the words that are only near. */
  looseMask: number;
  /** The concepts that stand side by side as they do in the question. */
  pairedMask: number;
  words: number;
  /** How many of its words follow the same word as in the question, small words included. */
  echoes: number;
  /** How much its words are those of lines that answer questions, whatever is asked. */
  promise: number;
  /** A number for each of its words, the same in every spelling. */
  identifiers: number[];
  /** A number for each two neighbouring parts of an identifier, of which the question has one or both. */
  keys: number[];
}

interface WordMatch {
  lowerCase: string;
  identifier: number;
  keys: number[];
  promise: number;
  mask: number;
  looseMask: number;
  /** For each of its parts that the question has, where it has it, and its concept. */
  parts: [position: number, mask: number][];
}

/** What a part of a name counts if it is only near to a word of the question. */
const NEAR_PART = 0.6;

/** Finds a question's words in lines of source. */
export class LineMatcher {
  readonly concepts: Concepts;
  /** For each key, how much of the question it has. */
  readonly keyFits: number[] = [];
  readonly #keys = new Map<string, number>();
  readonly #terms: ReadonlyMap<string, QueryTerm>;
  readonly #pairs = new Set<string>();
  readonly #words = new Map<string, WordMatch>();
  readonly #identifiers = new Map<string, number>();
  readonly #lexicon: Lexicon;

  constructor(text: string, terms: readonly QueryTerm[], concepts: Concepts, lexicon: Lexicon) {
    this.#lexicon = lexicon;
    this.concepts = concepts;
    this.#terms = new Map(terms.map((term) => [term.text, term]));
    let previous = '';
    forEachWord(text.toLowerCase(), (word) => this.#pairs.add(`${previous} ${(previous = word)}`));
  }

  match(line: string): LineMatch {
    const match: LineMatch = {
      mask: 0,
      looseMask: 0,
      pairedMask: 0,
      words: 0,
      echoes: 0,
      promise: 0,
      identifiers: [],
      keys: [],
    };
    let [previous, lastPosition, lastMask] = ['', -2, 0];
    forEachWord(line, (written) => {
      const { lowerCase, mask, looseMask, parts, promise, identifier, keys } = this.#wordMatch(written);
      match.promise += promise;
      match.identifiers.push(identifier);
      match.keys.push(...keys);
      if (match.words++ > 0 && (mask !== 0 || match.mask !== 0) && this.#pairs.has(`${previous} ${lowerCase}`))
        match.echoes++;
      match.mask |= mask;
      match.looseMask |= looseMask;
      previous = lowerCase;
      for (const [position, own] of parts) {
        if (position === lastPosition + 1) match.pairedMask |= lastMask | own;
        [lastPosition, lastMask] = [position, own];
      }
    });
    match.promise /= Math.sqrt(match.words + 1);
    return match;
  }

  /** The share of the question that a line holds, from 0 to 1. */
  share(line: string): number {
    return this.concepts.share(this.match(line).mask);
  }

  /** The share of a name's parts that are words of the question. */
  nameFit(name: string): number {
    const parts = partsOfWord(name);
    if (parts.length > 1 && this.#terms.has(termsOfWord(name).at(-1) ?? '')) return 1;
    return parts.length === 0
      ? 0
      : parts.reduce(
          (sum, part) =>
            sum + (this.#wordMatch(part).mask !== 0 ? 1 : this.#wordMatch(part).looseMask !== 0 ? NEAR_PART : 0),
          0,
        ) / parts.length;
  }

  #wordMatch(word: string): WordMatch {
    let match = this.#words.get(word);
    if (match) return match;
    const terms = termsOfWord(word);
    const identifier = getOrCreate(this.#identifiers, terms.at(-1) ?? word, () => this.#identifiers.size);
    const promise = promiseOf(this.#lexicon, terms);
    match = { lowerCase: word.toLowerCase(), identifier, keys: [], promise, mask: 0, looseMask: 0, parts: [] };
    for (const text of terms) {
      const term = this.#terms.get(text);
      if (!term) continue;
      const mask = this.concepts.maskOf(term.stands);
      match.looseMask |= mask;
      if (!term.isLoose) match.mask |= mask;
      if (term.position !== undefined) match.parts.push([term.position, mask]);
    }
    if (match.looseMask !== 0) match.keys = this.#keysOf(terms.slice(0, -1));
    this.#words.set(word, match);
    return match;
  }

  #keysOf(parts: readonly string[]): number[] {
    return parts.slice(1).flatMap((part, i) => {
      const both = [parts[i]!, part].flatMap((text) => this.#terms.get(text) ?? []);
      const shareOf = (terms: readonly QueryTerm[]): number =>
        this.concepts.share(this.concepts.maskOf(terms.flatMap(({ stands }) => stands)));
      const fit = both.length * (shareOf(both) + shareOf(both.filter(({ isLoose }) => !isLoose)));
      return fit === 0 ? [] : getOrCreate(this.#keys, `${parts[i]} ${part}`, () => this.keyFits.push(fit) - 1);
    });
  }
}
