import { join } from 'node:path';
import { Database } from '../../base/sqlite.ts';
import type { Listing } from '../files/listing.ts';
import { Catalog } from './catalog.ts';
import { emptyState, type IndexState, readMeta } from './schema.ts';

export type StoredListing = Omit<Listing, 'files'>;

export const IN_MEMORY = ':memory:';

/** A connection to one index database, with what is kept of it in memory. */
export class OpenIndex {
  readonly root: string;
  readonly folder: string;
  readonly name: string;
  readonly database: Database;
  readonly catalog: Catalog = new Catalog();
  state: IndexState = emptyState();
  #listing: { generation: number; content: StoredListing } | undefined;

  constructor(root: string, folder: string, name: string, location: string = join(folder, name)) {
    this.root = root;
    this.folder = folder;
    this.name = name;
    this.database = new Database(location);
  }

  get isInMemory(): boolean {
    return this.name === IN_MEMORY;
  }

  /** Runs `work` on one consistent state of the index, whatever other processes write meanwhile. */
  read<Result>(work: () => Result): Result {
    return this.database.transaction('DEFERRED', () => {
      this.catchUp();
      return work();
    });
  }

  /** Brings what is in memory up to the tables, inside a transaction. */
  catchUp(): void {
    this.state = readMeta<IndexState>(this.database, 'state');
    this.catalog.catchUp(this.database, this.state.generation);
  }

  get listing(): StoredListing {
    const generation = this.state.listingGeneration;
    if (this.#listing?.generation !== generation) {
      this.#listing = { generation, content: readMeta<StoredListing>(this.database, 'listing') };
    }
    return this.#listing.content;
  }

  close(): void {
    this.database.close();
  }
}
