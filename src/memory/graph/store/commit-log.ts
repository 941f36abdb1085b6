import type { Database } from '../../../base/sqlite.ts';
import { damaged } from './content.ts';

export const URI_PREFIX = 'clew://snapshot/';
/** Every graph starts from the same commit: the SHA-256 of nothing. */
export const EMPTY_HASH = 'e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855';

export const COMMIT_COLUMNS =
  'seq, hash, time, bytes, next_node AS nextNode, next_relationship AS nextRelationship, shape';

export interface Commit {
  seq: number;
  hash: string;
  /** Milliseconds since the epoch. It never falls. */
  time: number;
  /** The size of its record. */
  bytes: number;
  nextNode: number;
  nextRelationship: number;
  /** The hash of the last commit that changed a definition or the magnitude of a count. Plans last as long as it does. */
  shape: string;
}

export interface Base {
  seq: number;
  /** Of the base record, which stands outside the chain. */
  digest: string;
}

export function uriOf({ hash }: Pick<Commit, 'hash'>): string {
  return URI_PREFIX + hash;
}

export function addCommit(database: Database, commit: Commit): void {
  const { seq, hash, time, bytes, nextNode, nextRelationship, shape } = commit;
  const values = [seq, hash, time, bytes, nextNode, nextRelationship, shape];
  database.run('INSERT INTO commits VALUES (?, ?, ?, ?, ?, ?, ?)', ...values);
}

export function emptyCommit(time: number): Commit {
  return { seq: 0, hash: EMPTY_HASH, time, bytes: 0, nextNode: 0, nextRelationship: 0, shape: EMPTY_HASH };
}

export function headOf(database: Database): Commit {
  const head = database.get<Commit>(`SELECT ${COMMIT_COLUMNS} FROM commits ORDER BY seq DESC LIMIT 1`);
  if (!head) throw damaged('The graph memory has lost its commits.');
  return head;
}

export function baseOf(database: Database): Base {
  return database.get<Base>('SELECT seq, digest FROM base')!;
}

export function setBase(database: Database, { seq, digest }: Base): void {
  database.run('DELETE FROM base');
  database.run('INSERT INTO base VALUES (?, ?)', seq, digest);
}

/** Oldest first. */
export function commitsBetween(database: Database, first: number, last: number): Commit[] {
  return database.all<Commit>(
    `SELECT ${COMMIT_COLUMNS} FROM commits WHERE seq BETWEEN ? AND ? ORDER BY seq`,
    first,
    last,
  );
}

export function* readRecord(database: Database, seq: number): Generator<string> {
  for (let part = 0; ; part++) {
    const row = database.get<{ text: string }>('SELECT text FROM log WHERE seq = ? AND part = ?', seq, part);
    if (!row) return;
    yield row.text;
  }
}

/** Returns its size in bytes. */
export function writeRecord(database: Database, seq: number, record: Iterable<string>): number {
  let part = 0;
  let bytes = 0;
  for (const text of record) {
    database.run('INSERT INTO log VALUES (?, ?, ?)', seq, part++, text);
    bytes += Buffer.byteLength(text);
  }
  return bytes;
}
