import type { Database } from '../../base/sqlite.ts';
import { pageId, pageRange, type Segment, type Visit, visitInPage } from './postings.ts';

/** Postings that are read whole, for one who asks for more keys than they have pages. */
export class HeldPostings {
  readonly #segments: { segment: Segment; ids: number[]; pages: Uint8Array[] }[];

  constructor(database: Database, segments: readonly Segment[]) {
    this.#segments = segments.map((segment) => {
      const sql = 'SELECT id, page FROM postings WHERE id BETWEEN ? AND ? ORDER BY id';
      const rows = database.all<{ id: number; page: Uint8Array }>(sql, ...pageRange(segment));
      return { segment, ids: rows.map(({ id }) => id), pages: rows.map(({ page }) => page) };
    });
  }

  /** As `visitPostings` does. */
  visit(signedKey: number, visit: Visit): void {
    const key = signedKey >>> 0;
    for (const { segment, ids, pages } of this.#segments) {
      const id = pageId(segment, key);
      let [low, high] = [0, ids.length];
      while (low < high) {
        const middle = (low + high) >> 1;
        if (ids[middle]! <= id) low = middle + 1;
        else high = middle;
      }
      if (low > 0) visitInPage(pages[low - 1]!, key, visit);
    }
  }
}
