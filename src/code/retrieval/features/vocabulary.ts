import { getOrCreate } from '../../../base/collections.ts';
import { partsOfWord, termsOfWord } from '../../../base/terms.ts';
import { type Lexicon, promiseOf } from '../scorer/lexicon.ts';

/** What a word of the source has of one question. Masks are sets of its concepts. */
export interface WordMatch {
  mask: number;
  looseMask: number;
  keys: readonly number[];
  /** For each of its parts that the question has, where it has it, and its concept. */
  parts: readonly { position: number; mask: number }[];
}

export interface Word {
  readonly lowerCase: string;
  readonly terms: readonly string[];
  /** The same for every spelling of the word. */
  readonly identifier: number;
  readonly promise: number;
  /** Only names are asked for their parts. */
  parts: readonly string[] | undefined;
  /** The question that it was last matched with, and what it has of that one. */
  question: number;
  match: WordMatch | undefined;
}

const MAX_WORDS = 40_000;
const vocabularies = new WeakMap<Lexicon, Vocabulary>();

/** What is known of words whatever is asked. It outlives a question, since splitting and stemming them is slow. */
export class Vocabulary {
  readonly #lexicon: Lexicon;
  readonly #words = new Map<string, Word>();
  readonly #identifiers = new Map<string, number>();

  private constructor(lexicon: Lexicon) {
    this.#lexicon = lexicon;
  }

  static of(lexicon: Lexicon): Vocabulary {
    const known = vocabularies.get(lexicon);
    if (!known || known.#words.size > MAX_WORDS) vocabularies.set(lexicon, new Vocabulary(lexicon));
    return vocabularies.get(lexicon)!;
  }

  /** Every identifier so far is below this. */
  get identifiers(): number {
    return this.#identifiers.size;
  }

  wordOf(written: string): Word {
    return this.#words.get(written) ?? this.#learn(written);
  }

  partsOf(written: string): readonly string[] {
    return (this.wordOf(written).parts ??= partsOfWord(written));
  }

  #learn(slice: string): Word {
    // V8 keeps the whole of a file for as long as a slice of its text lives, so the word is copied.
    const written = ` ${slice}`.slice(1);
    const terms = termsOfWord(written);
    const word: Word = {
      lowerCase: written.toLowerCase(),
      terms,
      identifier: getOrCreate(this.#identifiers, terms.at(-1) ?? written, () => this.#identifiers.size),
      promise: promiseOf(this.#lexicon, terms),
      parts: undefined,
      question: 0,
      match: undefined,
    };
    this.#words.set(written, word);
    return word;
  }
}
