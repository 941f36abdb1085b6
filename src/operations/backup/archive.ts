// The file that `clew backup` writes: a SQLite database of the data folder's files, by their paths in it.
import { createHash } from 'node:crypto';
import { closeSync, fsyncSync, openSync, readSync, rmSync, writeFileSync } from 'node:fs';
import { checkpoint } from '../../base/checkpoint.ts';
import { ClewError } from '../../base/errors.ts';
import { readDatabase } from '../../base/sqlite-reading.ts';
import type { Database } from '../../base/sqlite.ts';
import { whenFree, type FileKind } from '../../memory/graph/store/connection.ts';
import { historyOf, verifyHistory } from '../../memory/graph/store/history.ts';
import type { GraphStore } from '../../memory/graph/graph-store.ts';
import { BACKUP_IDS, HISTORY_TABLES, loadHistory, saveHistory } from '../../memory/graph/transfer/backup.ts';
import { isStored } from './data-folder.ts';

const PART_BYTES = 2 ** 22;
const TABLES = ['entries', 'parts', 'bases', 'commits', 'log'];

/** A graph is kept as its log, and any other file as its bytes. */
export const ARCHIVE_FILE: FileKind = {
  description: 'a backup made by "clew backup"',
  applicationId: BACKUP_IDS.everything,
  create: (database) =>
    database.exec(
      `${HISTORY_TABLES};
       CREATE TABLE entries (path TEXT PRIMARY KEY);
       CREATE TABLE parts (path TEXT, part INTEGER, bytes BLOB, PRIMARY KEY (path, part));
       CREATE TABLE seal (digest TEXT)`,
    ),
};

/** Whether a file that starts so is a backup. SQLite has its application id at byte 68. */
function startsBackup(bytes: Buffer): boolean {
  const isDatabase = bytes.length >= 72 && bytes.toString('latin1', 0, 15) === 'SQLite format 3';
  return isDatabase && Object.values<number>(BACKUP_IDS).includes(bytes.readUInt32BE(68));
}

/** A path from a backup must stay inside the data folder, on any system. */
function isPlainPath(path: string): boolean {
  const forbidden = process.platform === 'win32' ? /[\\:\0]/ : /\0/;
  return !forbidden.test(path) && path.split('/').every((name) => !['', '.', '..'].includes(name));
}

export class Archive {
  readonly database: Database;

  constructor(database: Database) {
    this.database = database;
  }

  get paths(): string[] {
    return this.database.all<{ path: string }>('SELECT path FROM entries ORDER BY path').map(({ path }) => path);
  }

  addGraph(path: string, store: GraphStore): void {
    store.inspect((source) => saveHistory(this.database, path, historyOf(source)));
    verifyHistory(loadHistory(this.database, path), store.file);
    this.#enter(path);
  }

  /** Adds the database as it is at one moment. `scratch` is a free path for its copy. */
  addDatabase(path: string, file: string, scratch: string): void {
    try {
      whenFree(() =>
        readDatabase(file, (source) => {
          rmSync(scratch, { force: true });
          source.run('VACUUM INTO ?', scratch);
        }),
      );
      this.addFile(path, scratch);
    } finally {
      rmSync(scratch, { force: true });
    }
  }

  /** An earlier backup is passed over, or each would hold all before it. */
  addFile(path: string, file: string): void {
    const descriptor = openSync(file, 'r');
    try {
      const buffer = Buffer.allocUnsafe(PART_BYTES);
      for (let part = 0, size; (size = readSync(descriptor, buffer)) > 0; part++) {
        checkpoint();
        if (part === 0 && startsBackup(buffer.subarray(0, size))) return;
        this.database.run('INSERT INTO parts VALUES (?, ?, ?)', path, part, buffer.subarray(0, size));
      }
      this.#enter(path);
    } finally {
      closeSync(descriptor);
    }
  }

  addText(path: string, text: string): void {
    this.database.run('DELETE FROM parts WHERE path = ?', path);
    this.database.run('INSERT INTO parts VALUES (?, 0, ?)', path, Buffer.from(text));
    this.#enter(path);
  }

  /** Writes the bytes of an entry that is no graph. */
  extract(path: string, file: string): void {
    const descriptor = openSync(file, 'w', 0o600);
    try {
      const sql = 'SELECT bytes FROM parts WHERE path = ? AND part = ?';
      for (let part = 0, row; (row = this.database.get<{ bytes: Uint8Array }>(sql, path, part)); part++) {
        writeFileSync(descriptor, row.bytes);
      }
      fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
  }

  seal(): void {
    this.database.run('INSERT INTO seal VALUES (?)', this.#digest());
  }

  /** `file` is its name, for the message. */
  verify(file: string): void {
    const isSound =
      this.database.get<{ integrity_check: string }>('PRAGMA integrity_check(1)')!.integrity_check === 'ok';
    const isWhole = isSound && this.database.get('SELECT 1 FROM seal WHERE digest = ?', this.#digest()) !== undefined;
    if (!isWhole)
      throw new ClewError('STORAGE', `${file} is damaged: it does not match its checksum. Nothing was changed.`);
    const stray = this.paths.find((path) => !isPlainPath(path) || !isStored(path));
    if (stray === undefined) return;
    throw new ClewError(
      'STORAGE',
      `${file} holds "${stray}", which has no place in a data folder. Nothing was changed.`,
    );
  }

  #enter(path: string): void {
    this.database.run('INSERT OR REPLACE INTO entries VALUES (?)', path);
  }

  #digest(): string {
    const hash = createHash('sha256');
    for (const table of TABLES) {
      const sql = `SELECT rowid AS at, * FROM ${table} WHERE rowid > ? ORDER BY rowid LIMIT 1`;
      for (let at = 0, row; (row = this.database.get<{ at: number; bytes?: Uint8Array }>(sql, at)); at = row.at) {
        checkpoint();
        const { at: _at, bytes, ...fields } = row;
        hash.update(JSON.stringify([table, fields, bytes?.length])).update(bytes ?? '');
      }
    }
    return hash.digest('hex');
  }
}
