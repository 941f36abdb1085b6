/**
 * Postings map a 32-bit key to documents, each with a number. They are written in segments that never change, as pages
 * of sorted keys, so that millions of entries are a few thousand rows. A document is never removed: its id dies, readers
 * skip it, and a later merge drops it.
 */
import type { Database } from '../../base/sqlite.ts';
import { VarintReader } from '../../base/varint.ts';

export const POSTING_KINDS = ['terms', 'published', 'lookups', 'unresolved'] as const;
export type PostingKind = (typeof POSTING_KINDS)[number];

export interface Segment {
  id: number;
  entries: number;
}

export type Visit = (document: number, payload: number) => void;

const KEYS_PER_SEGMENT = 2 ** 32;

/** A page's row id is its segment and its first key. */
export function pageId(segment: Segment, firstKey: number): number {
  return segment.id * KEYS_PER_SEGMENT + firstKey;
}

export function pageRange(segment: Segment): [first: number, last: number] {
  return [pageId(segment, 0), pageId(segment, KEYS_PER_SEGMENT - 1)];
}

export function visitEntries(block: Uint8Array, visit: Visit): void {
  const reader = new VarintReader(block);
  for (let document = 0; !reader.isDone;) visit((document += reader.read()), reader.read());
}

export function visitInPage(bytes: Uint8Array, key: number, visit: Visit): void {
  const page = new VarintReader(bytes);
  for (let current = 0; !page.isDone;) {
    current += page.read();
    if (current === key) visitEntries(page.readBlock(), visit);
    if (current >= key) break;
    page.skipBlock();
  }
}

/** Visits the entries under one key, the dead ones too, in the order of their documents. */
export function visitPostings(database: Database, segments: readonly Segment[], signedKey: number, visit: Visit): void {
  const key = signedKey >>> 0;
  for (const segment of segments) {
    const row = database.get<{ page: Uint8Array }>(
      'SELECT page FROM postings WHERE id BETWEEN ? AND ? ORDER BY id DESC LIMIT 1',
      pageId(segment, 0),
      pageId(segment, key),
    );
    if (row) visitInPage(row.page, key, visit);
  }
}
