import type { Database } from '../../base/sqlite.ts';
import { VarintReader, VarintWriter } from '../../base/varint.ts';
import { pageId, pageRange, type PostingKind, type Segment, visitEntries } from './postings.ts';
import type { IndexState } from './schema.ts';

/** Bounds the memory that sorting takes. */
const MAX_SEGMENT_ENTRIES = 3_000_000;
/** A refresh never merges more than this, so that an edit stays quick. */
const MAX_MERGED_ENTRIES = 400_000;
/** Four pages fit one of SQLite's. */
const PAGE_BYTES = 1000;
const RADIX_BITS = 11;
const DIGIT_MASK = (1 << RADIX_BITS) - 1;

/** Where the triples with each digit start, once they are sorted by it. */
function startsByDigit(triples: Int32Array, shift: number): Int32Array {
  const starts = new Int32Array(DIGIT_MASK + 2);
  for (let i = 0; i < triples.length; i += 3) starts[((triples[i]! >>> shift) & DIGIT_MASK) + 1]! += 3;
  return starts;
}

function moveByDigit(from: Int32Array, to: Int32Array, starts: Int32Array, shift: number): void {
  for (let i = 0; i < from.length; i += 3) {
    const at = (starts[(from[i]! >>> shift) & DIGIT_MASK]! += 3) - 3;
    to[at] = from[i]!;
    to[at + 1] = from[i + 1]!;
    to[at + 2] = from[i + 2]!;
  }
}

/** A stable radix sort of (key, document, payload) triples by their unsigned keys. */
function sortedByKey(triples: Int32Array): Int32Array {
  let [from, to]: [Int32Array, Int32Array] = [triples, new Int32Array(triples.length)];
  for (let shift = 0; shift < 32; shift += RADIX_BITS) {
    const starts = startsByDigit(from, shift);
    for (let digit = 1; digit <= DIGIT_MASK; digit++) starts[digit]! += starts[digit - 1]!;
    moveByDigit(from, to, starts, shift);
    [from, to] = [to, from];
  }
  return from;
}

/** Writes the entries that have the key at `start`, and gives where they end. */
function writeEntries(block: VarintWriter, sorted: Int32Array, start: number): number {
  let at = start;
  for (let previous = 0; at < sorted.length && sorted[at] === sorted[start]; at += 3) {
    block.write(sorted[at + 1]! - previous);
    block.write(sorted[at + 2]!);
    previous = sorted[at + 1]!;
  }
  return at;
}

/** Adds to one kind of postings. Documents must be added in rising order. */
export class PostingsWriter {
  readonly #database: Database;
  readonly #state: IndexState;
  readonly #segments: Segment[];
  #triples: Int32Array = new Int32Array(0);
  #length = 0;

  constructor(database: Database, state: IndexState, kind: PostingKind) {
    this.#database = database;
    this.#state = state;
    this.#segments = state.segments[kind];
  }

  add(key: number, document: number, payload: number): void {
    if (this.#length === this.#triples.length) this.#makeRoom();
    this.#triples[this.#length++] = key;
    this.#triples[this.#length++] = document;
    this.#triples[this.#length++] = payload;
  }

  /** Adds triples of a key, a document that counts from `firstDocument`, and a payload. */
  addAll(triples: Int32Array, firstDocument: number): void {
    for (let from = 0; from < triples.length;) {
      if (this.#length === this.#triples.length) this.#makeRoom();
      const [all, start] = [this.#triples, this.#length];
      const count = Math.min(triples.length - from, all.length - start);
      all.set(triples.subarray(from, (from += count)), start);
      for (let at = start + 1; at < start + count; at += 3) all[at]! += firstDocument;
      this.#length += count;
    }
  }

  /** Writes what is pending, merged with the newest segments while they are of a like size. That keeps them few. */
  finish(isLive: (document: number) => boolean): void {
    if (this.#length === 0) return;
    const merged: Segment[] = [];
    let entries = this.#length / 3;
    for (let last = this.#segments.at(-1); last; last = this.#segments.at(-1)) {
      if (last.entries > 4 * entries || last.entries + entries > MAX_MERGED_ENTRIES) break;
      entries += last.entries;
      merged.unshift(this.#segments.pop()!);
    }
    if (merged.length > 0) {
      const pending = this.#triples.slice(0, this.#length);
      this.#length = 0;
      for (const segment of merged) this.#absorb(segment, isLive);
      for (let i = 0; i < pending.length; i += 3) this.add(pending[i]!, pending[i + 1]!, pending[i + 2]!);
    }
    this.#writeSegment();
    this.#triples = new Int32Array(0);
  }

  #makeRoom(): void {
    if (this.#length === 3 * MAX_SEGMENT_ENTRIES) return this.#writeSegment();
    const larger = new Int32Array(Math.min(3 * MAX_SEGMENT_ENTRIES, Math.max(3 * 1024, 2 * this.#length)));
    larger.set(this.#triples);
    this.#triples = larger;
  }

  #absorb(segment: Segment, isLive: (document: number) => boolean): void {
    const range = pageRange(segment);
    const sql = 'SELECT page FROM postings WHERE id BETWEEN ? AND ?';
    for (const { page } of this.#database.all<{ page: Uint8Array }>(sql, ...range)) {
      const reader = new VarintReader(page);
      for (let current = 0; !reader.isDone;) {
        const key = (current += reader.read());
        visitEntries(reader.readBlock(), (document, payload) => isLive(document) && this.add(key, document, payload));
      }
    }
    this.#database.run('DELETE FROM postings WHERE id BETWEEN ? AND ?', ...range);
  }

  #writeSegment(): void {
    const segment = { id: this.#state.nextSegment++, entries: this.#length / 3 };
    const sorted = sortedByKey(this.#triples.subarray(0, this.#length));
    const [page, block] = [new VarintWriter(), new VarintWriter()];
    let [firstKey, previousKey] = [0, 0];
    const writePage = (): void => {
      this.#database.run('INSERT INTO postings VALUES (?, ?)', pageId(segment, firstKey), page.view());
      page.length = previousKey = 0;
    };
    for (let i = 0; i < sorted.length;) {
      const key = sorted[i]! >>> 0;
      block.length = 0;
      i = writeEntries(block, sorted, i);
      if (page.length > 0 && page.length + block.length > PAGE_BYTES) writePage();
      if (page.length === 0) firstKey = key;
      page.write(key - previousKey);
      page.writeBlockOf(block);
      previousKey = key;
    }
    if (page.length > 0) writePage();
    this.#segments.push(segment);
    this.#length = 0;
  }
}
