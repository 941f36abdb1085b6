import type { Database } from '../../base/sqlite.ts';
import { SYMBOL_KINDS } from '../facts/declaration.ts';
import { LINK_KINDS } from '../linker/links.ts';
import type { PostingKind, Segment } from './postings.ts';

export const TABLES = `
  CREATE TABLE meta (name TEXT PRIMARY KEY, json TEXT NOT NULL);

  -- A deleted file stays as a row that is gone, so that other processes learn of it by its generation.
  CREATE TABLE files (
    id INTEGER PRIMARY KEY, generation INTEGER, is_gone INTEGER, path TEXT, stamp TEXT, hash INTEGER, language TEXT,
    role TEXT, skipped TEXT, bytes INTEGER, lines INTEGER, words INTEGER, symbols INTEGER, first_chunk INTEGER,
    chunks INTEGER
  );

  -- "slots" gives the slot of each declaration; where it is null, that is the declaration's index.
  CREATE TABLE contents (file INTEGER PRIMARY KEY, chunk_ends BLOB, slots TEXT, surface BLOB, bodies BLOB);

  -- One row for each time that a file was linked. Its id is the document of the lookups and unresolved calls.
  CREATE TABLE linkings (
    id INTEGER PRIMARY KEY, file INTEGER UNIQUE, bound_calls INTEGER, other_calls INTEGER, unresolved_calls INTEGER
  );

  CREATE TABLE symbols (
    id INTEGER PRIMARY KEY, name TEXT, qualifier TEXT, suffix TEXT, kind INTEGER, flags INTEGER, parent INTEGER,
    line INTEGER, start_line INTEGER, end_line INTEGER
  );

  CREATE TABLE edges (
    source INTEGER, target INTEGER, kind INTEGER, line INTEGER, reason TEXT, inferred INTEGER,
    PRIMARY KEY (source, target, kind, line)
  ) WITHOUT ROWID;

  -- "party" is a symbol, or for a forward the channel that it leads into. "kind" is -1 where the end gives none.
  -- "weight" is a receiver's rank, and for a sender 1 if it is certain and 0 if it is inferred.
  CREATE TABLE ends (
    file INTEGER, channel INTEGER, role INTEGER, party INTEGER, line INTEGER, reason TEXT, kind INTEGER, weight INTEGER,
    PRIMARY KEY (file, channel, role, party, line, kind)
  ) WITHOUT ROWID;

  -- A file's routes and mounts, and its requests, as JSON. They are joined once the files have been linked.
  CREATE TABLE routings (file INTEGER PRIMARY KEY, json TEXT);
  CREATE TABLE requests (file INTEGER PRIMARY KEY, json TEXT);

  CREATE TABLE postings (id INTEGER PRIMARY KEY, page BLOB);
`;

/** Made after the files of a full build have been read, since linking asks for names. */
export const NAME_INDEX = 'CREATE INDEX symbols_by_name ON symbols (name COLLATE NOCASE)';

/** Made after a full build has filled the tables, which is quicker than keeping them up. */
export const INDEXES = `
  CREATE INDEX files_by_generation ON files (generation);
  CREATE INDEX routes_and_tables ON symbols (kind) WHERE kind = ${SYMBOL_KINDS.indexOf('route')} OR kind = ${SYMBOL_KINDS.indexOf('table')};
  CREATE INDEX edges_by_target ON edges (target);
  CREATE INDEX overrides_by_target ON edges (target) WHERE kind = ${LINK_KINDS.indexOf('overrides')};
  CREATE INDEX ends_by_channel ON ends (channel);
  CREATE INDEX ends_by_party ON ends (party);
`;

/** A symbol's id is its file's id and its slot. It keeps its slot through edits, so edges to it stay valid. */
export const SLOTS_PER_FILE: number = 2 ** 20;

/** A file's declarations come first, then the symbols that linking derives, and from here on its routes. */
export const FIRST_ROUTE_SLOT: number = (SLOTS_PER_FILE / 4) * 3;

export const symbolId = (file: number, slot: number): number => file * SLOTS_PER_FILE + slot;
export const fileOfSymbol = (id: number): number => Math.floor(id / SLOTS_PER_FILE);
export const symbolRange = (file: number, firstSlot = 0): [first: number, last: number] => [
  symbolId(file, firstSlot),
  symbolId(file, SLOTS_PER_FILE - 1),
];

export interface IndexState {
  /** Rises with every write. */
  generation: number;
  /** The generation of the last write that changed more than stamps. */
  contentGeneration: number;
  listingGeneration: number;
  nextFile: number;
  nextChunk: number;
  nextLinking: number;
  nextSegment: number;
  segments: Record<PostingKind, Segment[]>;
}

export function emptyState(): IndexState {
  const generations = { generation: 0, contentGeneration: 0, listingGeneration: 0 };
  const segments = { terms: [], published: [], lookups: [], unresolved: [] };
  return { ...generations, nextFile: 1, nextChunk: 1, nextLinking: 1, nextSegment: 1, segments };
}

export function readMeta<Content>(database: Database, name: 'state' | 'listing'): Content {
  return JSON.parse(database.get<{ json: string }>('SELECT json FROM meta WHERE name = ?', name)!.json) as Content;
}

export function writeMeta(database: Database, name: 'state' | 'listing', content: unknown): void {
  database.run('INSERT OR REPLACE INTO meta VALUES (?, ?)', name, JSON.stringify(content));
}
