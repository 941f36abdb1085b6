import { join } from 'node:path';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { checkpoint } from '../../base/checkpoint.ts';
import { compareText } from '../../base/collections.ts';
import { ClewError } from '../../base/errors.ts';
import { wideHash } from '../../base/hash.ts';
import { acquireLock } from '../../base/lock.ts';
import { Database, sqliteFault } from '../../base/sqlite.ts';
import { canWriteIndexIn, createIndexFolder, indexFolderFor } from '../files/index-folder.ts';
import { statOf } from '../files/reach.ts';
import { readSource } from '../files/read-source.ts';
import { withoutSecrets } from '../files/secret-values/hide-secrets.ts';
import { isSecretPath } from '../files/secrets.ts';
import type { CodeGraph } from '../store/code-graph.ts';
import { StaleSource } from '../store/faults.ts';

export interface Snapshot {
  version: number;
  createdAt: string;
  files: number;
  chunks: number;
}

/** The hash of each file's content, by path. */
type Manifest = ReadonlyMap<string, number>;

/** A row of `entries` holds from version `since` until before `until`, so a snapshot adds rows only for what changed. */
const TABLES = `
  PRAGMA page_size = 1024;
  PRAGMA auto_vacuum = FULL;
  CREATE TABLE IF NOT EXISTS current (id INTEGER PRIMARY KEY CHECK (id = 1), version INTEGER, digest INTEGER);
  CREATE TABLE IF NOT EXISTS snapshots (version INTEGER PRIMARY KEY, created_at TEXT, files INTEGER, chunks INTEGER);
  CREATE TABLE IF NOT EXISTS entries (path TEXT, hash INTEGER, since INTEGER, until INTEGER);
  CREATE TABLE IF NOT EXISTS texts (hash INTEGER PRIMARY KEY, deflated BLOB);
`;
const HOLDS_AT = 'since <= ?1 AND (until IS NULL OR ?1 < until)';

function manifestOf(graph: CodeGraph): Manifest {
  return new Map(graph.files().flatMap(({ path, hash, skipped }) => (skipped ? [] : [[path, hash] as const])));
}

function differingPaths(a: Manifest, b: Manifest): string[] {
  return [...new Set([...a.keys(), ...b.keys()])].filter((path) => a.get(path) !== b.get(path)).toSorted(compareText);
}

export function snapshotsFileOf(root: string): string {
  return join(indexFolderFor(root), 'snapshots.db');
}

/** The pinned versions of one project's files. It lies in the index's folder, and outlives a rebuild. */
export class SnapshotStore {
  readonly #folder: string;
  readonly #database: Database;

  private constructor(indexFolder: string, database: Database) {
    this.#folder = indexFolder;
    this.#database = database;
  }

  /** Runs `work` on the store, which no other writer uses meanwhile. Where it can't be written, it can still be read. */
  static async use<Result>(root: string, work: (store: SnapshotStore) => Result | Promise<Result>): Promise<Result> {
    const mayWrite = canWriteIndexIn(indexFolderFor(root));
    const indexFolder = mayWrite ? createIndexFolder(root) : indexFolderFor(root);
    const file = snapshotsFileOf(root);
    const lock = mayWrite ? await acquireLock(join(indexFolder, 'snapshots.lock'), checkpoint) : undefined;
    let database: Database | undefined;
    try {
      database = new Database(mayWrite || statOf(file)?.size ? file : ':memory:');
      if (mayWrite || !statOf(file)?.size) database.exec(TABLES);
      if (!mayWrite) database.exec('PRAGMA query_only = ON');
      return await work(new SnapshotStore(indexFolder, database));
    } catch (error) {
      if (sqliteFault(error) !== 'damaged') throw error;
      throw new ClewError('STORAGE', `${file} is damaged. Remove it, which drops the snapshots.`, {}, { cause: error });
    } finally {
      database?.close();
      lock?.release();
    }
  }

  /** The version of the graph's files. It is higher than `highestPinned` unless that very snapshot is here. */
  currentVersion(graph: CodeGraph, highestPinned: number): number {
    const database = this.#database;
    const digest = wideHash([...manifestOf(graph)].join('\n'));
    const last = database.get<{ version: number; digest: number }>('SELECT version, digest FROM current');
    if (last?.digest === digest && (last.version > highestPinned || this.#find(last.version))) return last.version;
    const version = Math.max(last?.version ?? 0, highestPinned) + 1;
    const mayWrite = !database.get('SELECT 1 FROM pragma_query_only WHERE query_only');
    if (mayWrite) database.run('INSERT OR REPLACE INTO current VALUES (1, ?, ?)', version, digest);
    return version;
  }

  /** The oldest first. */
  list(): Snapshot[] {
    const sql = 'SELECT version, created_at AS createdAt, files, chunks FROM snapshots ORDER BY version';
    return this.#database.all<Snapshot>(sql).map((row) => ({ ...row }));
  }

  require(version: number): Snapshot {
    const snapshot = this.#find(version);
    if (snapshot) return snapshot;
    const kept = this.list().map((each) => each.version);
    const remedy = kept.length > 0 ? `The versions kept are: ${kept.join(', ')}.` : 'snapshot_create makes one.';
    throw new ClewError('SNAPSHOT_UNKNOWN', `There is no snapshot ${version}. ${remedy}`);
  }

  /** Keeps the graph's files under their current version, if they aren't kept yet. */
  pin(graph: CodeGraph, version: number): Snapshot {
    const database = this.#database;
    return (
      this.#find(version) ??
      database.transaction('IMMEDIATE', () => {
        const manifest = manifestOf(graph);
        const snapshot = {
          version,
          createdAt: new Date().toISOString(),
          files: manifest.size,
          chunks: graph.catalog.chunks,
        };
        for (const path of this.#append(snapshot, manifest)) this.#keepText(graph.root, path, manifest.get(path)!);
        return this.require(version);
      })
    );
  }

  /** Adds the snapshots of another store's database, but for those whose versions this one has. */
  adopt(source: Database): void {
    const database = this.#database;
    const other = new SnapshotStore(this.#folder, source);
    source.exec(TABLES);
    const added = other.list().filter(({ version }) => !this.#find(version));
    if (added.length === 0) return;
    const all = [
      ...this.list().map((snapshot) => ({ snapshot, manifest: this.#manifestAt(snapshot.version) })),
      ...added.map((snapshot) => ({ snapshot, manifest: other.#manifestAt(snapshot.version) })),
    ].toSorted((a, b) => a.snapshot.version - b.snapshot.version);
    database.transaction('IMMEDIATE', () => {
      database.exec('DELETE FROM entries; DELETE FROM snapshots');
      for (const { snapshot, manifest } of all) this.#append(snapshot, manifest);
      for (const [hash] of database.tuples<[number]>('hash', 'entries WHERE hash NOT IN (SELECT hash FROM texts)')) {
        const { deflated } = source.get<{ deflated: Uint8Array }>('SELECT deflated FROM texts WHERE hash = ?', hash)!;
        database.run('INSERT OR IGNORE INTO texts VALUES (?, ?)', hash, deflated);
      }
      // The files as they are must not pass for an added snapshot, so they get a higher version when next asked.
      const kept = 'SELECT 1 FROM current WHERE version > ?';
      if (!database.get(kept, added.at(-1)!.version)) {
        database.run('INSERT OR REPLACE INTO current VALUES (1, ?, NULL)', all.at(-1)!.snapshot.version);
      }
    });
  }

  /** Drops all but the newest `count` snapshots, and the texts that only they had. Returns their folders. */
  keepNewest(count: number): string[] {
    const database = this.#database;
    const dropped = this.list().slice(0, -count);
    const last = dropped.at(-1);
    if (!last) return [];
    database.transaction('IMMEDIATE', () => {
      database.run('DELETE FROM snapshots WHERE version <= ?', last.version);
      database.run('DELETE FROM entries WHERE until <= (SELECT min(version) FROM snapshots)');
      database.run('DELETE FROM texts WHERE hash NOT IN (SELECT hash FROM entries)');
    });
    return dropped.map(({ version }) => this.folderOf(version));
  }

  /** The files that were added, edited or deleted since a snapshot. */
  changedSince(version: number, graph: CodeGraph): string[] {
    return differingPaths(this.#manifestAt(version), manifestOf(graph));
  }

  /** An earlier release may have stored what is now known to be secret. */
  textAt(version: number, path: string): string | undefined {
    if (isSecretPath(path)) return undefined;
    const sql = `SELECT deflated FROM entries JOIN texts USING (hash) WHERE ${HOLDS_AT} AND path = ?2`;
    const row = this.#database.get<{ deflated: Uint8Array }>(sql, version, path);
    return row && withoutSecrets(path, inflateRawSync(row.deflated).toString());
  }

  visitTexts(version: number, visit: (path: string, text: string) => void): void {
    for (const [path, hash] of this.#manifestAt(version)) {
      checkpoint();
      const row = this.#database.get<{ deflated: Uint8Array }>('SELECT deflated FROM texts WHERE hash = ?', hash)!;
      visit(path, inflateRawSync(row.deflated).toString());
    }
  }

  /** Where a snapshot's files are laid out, once it has been queried. */
  folderOf(version: number): string {
    return join(this.#folder, 'checkouts', String(version));
  }

  /** Its version is the highest. Returns the paths whose texts the one before it didn't have. */
  #append({ version, createdAt, files, chunks }: Snapshot, manifest: Manifest): string[] {
    const database = this.#database;
    const changed = differingPaths(this.#manifestAt(version), manifest);
    const ended = 'until IS NULL AND path IN (SELECT value FROM json_each(?))';
    database.run(`UPDATE entries SET until = ? WHERE ${ended}`, version, JSON.stringify(changed));
    const written = changed.filter((path) => manifest.has(path));
    for (const path of written)
      database.run('INSERT INTO entries VALUES (?, ?, ?, NULL)', path, manifest.get(path)!, version);
    database.run('INSERT INTO snapshots VALUES (?, ?, ?, ?)', version, createdAt, files, chunks);
    return written;
  }

  #find(version: number): Snapshot | undefined {
    return this.list().find((snapshot) => snapshot.version === version);
  }

  #manifestAt(version: number): Manifest {
    return new Map(this.#database.tuples<[string, number]>('path, hash', `entries WHERE ${HOLDS_AT}`, version));
  }

  #keepText(root: string, path: string, hash: number): void {
    checkpoint();
    if (this.#database.get('SELECT 1 FROM texts WHERE hash = ?', hash)) return;
    const source = readSource(root, path);
    if (source.state !== 'read' || source.hash !== hash) throw new StaleSource(path);
    this.#database.run('INSERT INTO texts VALUES (?, ?)', hash, deflateRawSync(source.text));
  }
}
