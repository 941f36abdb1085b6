import { append, getOrCreate, NONE } from '../../../base/collections.ts';
import { wordsOf } from '../../../base/terms.ts';
import type { Concepts } from '../candidates/concepts.ts';
import type { QueryTerm } from '../question/query-terms.ts';
import type { Lexicon } from '../scorer/lexicon.ts';
import { sumOf } from './totals.ts';
import { Vocabulary, type Word, type WordMatch } from './vocabulary.ts';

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
  identifiers: readonly number[];
  /** A number for each two neighbouring parts of an identifier, of which the question has one or both. */
  keys: readonly number[];
}

/** What a part of a name counts if it is only near to a word of the question. */
const NEAR_PART = 0.6;

let questions = 0;

/** Finds a question's words in lines of source. */
export class LineMatcher {
  readonly concepts: Concepts;
  readonly vocabulary: Vocabulary;
  /** For each key, how much of the question it has. */
  readonly keyFits: number[] = [];
  readonly #question = ++questions;
  readonly #keys = new Map<string, number>();
  readonly #terms: ReadonlyMap<string, QueryTerm>;
  /** For each word of the question, the words that come just before it there. */
  readonly #before = new Map<string, string[]>();
  readonly #names = new Map<string, LineMatch>();
  readonly #nameFits = new Map<string, number>();

  constructor(text: string, terms: readonly QueryTerm[], concepts: Concepts, lexicon: Lexicon) {
    this.vocabulary = Vocabulary.of(lexicon);
    this.concepts = concepts;
    this.#terms = new Map(terms.map((term) => [term.text, term]));
    wordsOf(text.toLowerCase()).forEach((word, at, all) => at > 0 && append(this.#before, word, all[at - 1]!));
  }

  match(line: string): LineMatch {
    const written = wordsOf(line);
    const identifiers: number[] = [];
    const match: LineMatch = {
      mask: 0,
      looseMask: 0,
      pairedMask: 0,
      words: written.length,
      echoes: 0,
      promise: 0,
      identifiers,
      keys: NONE,
    };
    let promise = 0;
    let previous = '';
    let last: WordMatch['parts'][number] | undefined;
    for (const text of written) {
      const word = this.vocabulary.wordOf(text);
      const own = this.#matchOf(word);
      promise += word.promise;
      identifiers.push(word.identifier);
      if (own) {
        match.mask |= own.mask;
        match.looseMask |= own.looseMask;
        if (own.keys.length > 0) match.keys = match.keys.concat(own.keys);
        for (const part of own.parts) {
          if (last && part.position === last.position + 1) match.pairedMask |= last.mask | part.mask;
          last = part;
        }
      }
      if (match.mask !== 0 && this.#before.get(word.lowerCase)?.includes(previous)) match.echoes++;
      previous = word.lowerCase;
    }
    match.promise = promise / Math.sqrt(written.length + 1);
    return match;
  }

  /** The same for a name, which many features ask about. */
  matchName(name: string): LineMatch {
    return getOrCreate(this.#names, name, () => this.match(name));
  }

  /** The share of the question that a line holds, from 0 to 1. */
  share(line: string): number {
    return this.concepts.share(this.matchName(line).mask);
  }

  /** The share of a name's parts that are words of the question. */
  nameFit(name: string): number {
    return getOrCreate(this.#nameFits, name, () => {
      const parts = this.vocabulary.partsOf(name);
      if (parts.length > 1 && this.#terms.has(this.vocabulary.wordOf(name).terms.at(-1) ?? '')) return 1;
      const fitOf = (part: string): number => {
        const match = this.#matchOf(this.vocabulary.wordOf(part));
        return match?.mask ? 1 : match?.looseMask ? NEAR_PART : 0;
      };
      return sumOf(parts, fitOf) / (parts.length || 1);
    });
  }

  /** Nothing for a word that has no term of the question, as most have not. */
  #matchOf(word: Word): WordMatch | undefined {
    if (word.question === this.#question) return word.match;
    word.question = this.#question;
    for (const term of word.terms) {
      if (this.#terms.has(term)) return (word.match = this.#matchTerms(word.terms));
    }
    return (word.match = undefined);
  }

  #matchTerms(terms: readonly string[]): WordMatch {
    const parts: WordMatch['parts'][number][] = [];
    const match: WordMatch = { mask: 0, looseMask: 0, keys: NONE, parts };
    for (const text of terms) {
      const term = this.#terms.get(text);
      if (!term) continue;
      const mask = this.concepts.maskOf(term.stands);
      match.looseMask |= mask;
      if (!term.isLoose) match.mask |= mask;
      if (term.position !== undefined) parts.push({ position: term.position, mask });
    }
    if (match.looseMask !== 0 && terms.length > 2) match.keys = this.#keysOf(terms.slice(0, -1));
    return match;
  }

  #keysOf(parts: readonly string[]): number[] {
    return parts.slice(1).flatMap((part, i) => {
      if (!this.#terms.has(parts[i]!) && !this.#terms.has(part)) return NONE;
      const both = [parts[i]!, part].flatMap((text) => this.#terms.get(text) ?? []);
      const shareOf = (terms: readonly QueryTerm[]): number =>
        this.concepts.share(this.concepts.maskOf(terms.flatMap(({ stands }) => stands)));
      const fit = both.length * (shareOf(both) + shareOf(both.filter(({ isLoose }) => !isLoose)));
      return fit === 0 ? [] : getOrCreate(this.#keys, `${parts[i]} ${part}`, () => this.keyFits.push(fit) - 1);
    });
  }
}
