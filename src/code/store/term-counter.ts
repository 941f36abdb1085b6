import { ASCII_WORD, forEachPiece, forEachWordSpan, MAX_WORD_LENGTH, stemOfRare } from '../../base/terms.ts';
import { withOccurrence } from './term-counts.ts';
import { termHash } from './term-hashes.ts';

const WORD_SLOTS = 1 << 17;
const MAX_WORDS = WORD_SLOTS / 2;
const MAX_KEPT_PIECE = 12;
/** A word's two hashes, and where its terms start and end in the list. */
const SLOT_WIDTH = 4;
/** In place of a bit to set: an occurrence in code, or in a comment. */
const [IN_CODE, IN_PROSE] = [0, -1];

const mixFirst = (hash: number, code: number): number => Math.imul(hash ^ code, 0x01_00_01_93);
const mixSecond = (hash: number, code: number): number =>
  Math.imul(((hash << 5) | (hash >>> 27)) + code, 0x5b_d1_e9_95);

/**
 * Counts the terms of one chunk at a time. Every word of every file passes through here, so a word that was seen before
 * is recognised by two hashes of its characters, without making a string of it or stemming it again.
 */
export class TermCounter {
  words: number = 0;
  readonly #slots = new Int32Array(WORD_SLOTS * SLOT_WIDTH);
  #knownWords = 0;
  /** The terms of all known words, end to end. It starts at 1, so that 0 marks a free slot. */
  #termsOfWords: number[] = [0];
  readonly #pieceIds = new Map<string, number>();
  readonly #termIds = new Map<number, number>();
  #hashes: number[] = [];
  #counts: number[] = [];
  readonly #counted: number[] = [];
  #countedLength = 0;

  /** Counts the words of `text` from `start` to `end`. */
  count(text: string, start: number, end: number, isProse: boolean): void {
    this.#addWords(text, start, end, isProse ? IN_PROSE : IN_CODE);
  }

  /** Sets a bit in the counts of a name's terms. */
  mark(name: string, bit: number): void {
    this.#addWords(name, 0, name.length, bit);
  }

  /** Adds a triple for each term to `postings`: its hash, `position`, and its counts with `bits`. Then starts afresh. */
  drain(postings: number[], position: number, bits: number): void {
    for (let i = 0; i < this.#countedLength; i++) {
      const term = this.#counted[i]!;
      postings.push(this.#hashes[term]!, position, this.#counts[term]! | bits);
      this.#counts[term] = 0;
    }
    this.#countedLength = this.words = 0;
    if (this.#knownWords > MAX_WORDS) this.#forgetWords();
  }

  /** Finds and hashes words in one pass, for as long as the text is ASCII. */
  #addWords(text: string, from: number, to: number, bit: number): void {
    let start = from;
    let first = 0;
    let second = 0;
    for (let at = from; at <= to; at++) {
      const code = at < to ? text.charCodeAt(at) : 0;
      if (code > 127) return this.#addAnyWords(text.slice(start, to), bit);
      if (ASCII_WORD[code] === 1) {
        first = mixFirst(first, code);
        second = mixSecond(second, code);
        continue;
      }
      if (at - start > 1 && at - start <= MAX_WORD_LENGTH) this.#add(this.#slotOf(text, start, at, first, second), bit);
      start = at + 1;
      first = second = 0;
    }
  }

  #addAnyWords(text: string, bit: number): void {
    forEachWordSpan(text, (start, end) => {
      let first = 0;
      let second = 0;
      for (let at = start; at < end; at++) {
        first = mixFirst(first, text.charCodeAt(at));
        second = mixSecond(second, text.charCodeAt(at));
      }
      this.#add(this.#slotOf(text, start, end, first, second), bit);
    });
  }

  #add(slot: number, bit: number): void {
    if (bit <= IN_CODE) this.words++;
    const allCounts = this.#counts;
    for (let at = this.#slots[slot + 2]!, end = this.#slots[slot + 3]!; at < end; at++) {
      const term = this.#termsOfWords[at]!;
      const counts = allCounts[term]!;
      if (counts === 0) this.#counted[this.#countedLength++] = term;
      allCounts[term] = bit <= IN_CODE ? withOccurrence(counts, bit === IN_PROSE) : counts | bit;
    }
  }

  #slotOf(text: string, start: number, end: number, first: number, second: number): number {
    const slots = this.#slots;
    let slot = ((first ^ (second >>> 15)) & (WORD_SLOTS - 1)) * SLOT_WIDTH;
    for (; slots[slot + 2] !== 0; slot = (slot + SLOT_WIDTH) % slots.length) {
      if (slots[slot] === first && slots[slot + 1] === second) return slot;
    }
    return this.#learn(slot, text.slice(start, end), first, second);
  }

  #learn(slot: number, word: string, first: number, second: number): number {
    const slots = this.#slots;
    // One chunk can hold more words than the table. Those that are counted already don't need their slots.
    if (++this.#knownWords > 0.9 * WORD_SLOTS) {
      slots.fill(0);
      this.#knownWords = 0;
      return this.#slotOf(word, 0, word.length, first, second);
    }
    slots[slot] = first;
    slots[slot + 1] = second;
    slots[slot + 2] = this.#termsOfWords.length;
    forEachPiece(word, this.#addPiece);
    slots[slot + 3] = this.#termsOfWords.length;
    return slot;
  }

  readonly #addPiece = (piece: string): void => {
    // A long piece is seldom seen again, and may be a slice that keeps its whole file in memory.
    const isKept = piece.length <= MAX_KEPT_PIECE;
    let id = isKept ? this.#pieceIds.get(piece) : undefined;
    if (id === undefined) {
      id = this.#idOf(termHash(stemOfRare(piece)));
      if (isKept) this.#pieceIds.set(piece, id);
    }
    this.#termsOfWords.push(id);
  };

  #idOf(hash: number): number {
    let id = this.#termIds.get(hash);
    if (id === undefined) {
      this.#termIds.set(hash, (id = this.#hashes.push(hash) - 1));
      this.#counts.push(0);
    }
    return id;
  }

  #forgetWords(): void {
    this.#slots.fill(0);
    this.#pieceIds.clear();
    this.#termIds.clear();
    [this.#knownWords, this.#termsOfWords, this.#hashes, this.#counts] = [0, [0], [], []];
  }
}
