import { getOrCreate, uniqueBy } from '../../base/collections.ts';
import { termsOfText } from '../graph/store/text-terms.ts';
import { newestFirst, type Shelf, type StoredNote } from './note.ts';

/** The longest words are the rarest, and narrow a search enough. */
const MAX_SOUGHT_TERMS = 3;

/** A note that holds some of the terms that were asked for. */
export interface Hit {
  terms: string[];
  /** The sum of their rarities. */
  weight: number;
  note(): StoredNote | undefined;
}

/** All the notes that a checkout sees. Where shelves share an id, the earlier one's note counts. */
export class Notebook {
  readonly #shelves: readonly Shelf[];
  /** The notes that an unsent one will replace. */
  readonly #replaced: ReadonlySet<string>;
  readonly #holders = new Map<string, (readonly number[])[]>();

  constructor(shelves: readonly Shelf[], replaced: ReadonlySet<string> = new Set()) {
    this.#shelves = shelves;
    this.#replaced = replaced;
  }

  /** The newest first. */
  all(): StoredNote[] {
    const notes = this.#shelves.flatMap((shelf) =>
      shelf
        .handles()
        .toReversed()
        .flatMap((handle) => shelf.note(handle) ?? []),
    );
    return uniqueBy(notes, ({ id }) => id)
      .filter(({ id }) => !this.#replaced.has(id))
      .sort(newestFirst);
  }

  withId(id: string): StoredNote | undefined {
    return this.#replaced.has(id) ? undefined : this.#shelves.map((shelf) => shelf.withId(id)).find(Boolean);
  }

  /** The notes that may have all the words of a text, anywhere in them. There are none if they are over `most`. */
  holding(text: string, most: number = Infinity): StoredNote[] {
    const terms = [...new Set(termsOfText(text))].sort((a, b) => b.length - a.length);
    if (terms.length === 0) return most === Infinity ? this.all() : [];
    const found = this.#shelves.map((_, at) => {
      let handles = this.#holdersOf(terms[0]!)[at]!;
      for (const [tried, term] of terms.entries()) {
        if (tried >= MAX_SOUGHT_TERMS && handles.length <= MAX_SOUGHT_TERMS) break;
        if (tried === 0 || handles.length === 0) continue;
        const others = new Set(this.#holdersOf(term)[at]);
        handles = handles.filter((handle) => others.has(handle));
      }
      return handles;
    });
    if (found.reduce((sum, { length }) => sum + length, 0) > most) return [];
    return found.flatMap((handles, at) => handles.toReversed().flatMap((handle) => this.#noteAt(at, handle) ?? []));
  }

  saying(text: string): StoredNote[] {
    return this.holding(text).filter((note) => note.text === text);
  }

  /** The notes with any of these terms: those with the rarest first, and then the newest. */
  hits(terms: readonly string[]): Hit[] {
    const hits = this.#shelves.map(() => new Map<number, Hit>());
    for (const term of new Set(terms)) {
      const holders = this.#holdersOf(term);
      const rarity = 1 / Math.log(1 + holders.reduce((sum, { length }) => sum + length, 1));
      holders.forEach((handles, at) => {
        for (const handle of handles) {
          const hit = getOrCreate(hits[at]!, handle, (): Hit => ({
            terms: [],
            weight: 0,
            note: () => this.#noteAt(at, handle),
          }));
          hit.terms.push(term);
          hit.weight += rarity;
        }
      });
    }
    return hits.flatMap((found) => [...found.values()].toReversed()).sort((a, b) => b.weight - a.weight);
  }

  #holdersOf(term: string): (readonly number[])[] {
    return getOrCreate(this.#holders, term, () => this.#shelves.map((shelf) => shelf.holders(term)));
  }

  #noteAt(at: number, handle: number): StoredNote | undefined {
    const note = this.#shelves[at]!.note(handle);
    const isHidden =
      note && (this.#replaced.has(note.id) || this.#shelves.slice(0, at).some((shelf) => shelf.withId(note.id)));
    return isHidden ? undefined : note;
  }
}
