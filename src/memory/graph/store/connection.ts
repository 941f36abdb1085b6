import { existsSync } from 'node:fs';
import { checkpoint } from '../../../base/checkpoint.ts';
import { ClewError, messageOf } from '../../../base/errors.ts';
import { leaveLogIfOnNetwork, useLogUnlessOnNetwork } from '../../../base/journal.ts';
import { isUnwritable, readUnlocked } from '../../../base/sqlite-reading.ts';
import { Database, sqliteFault } from '../../../base/sqlite.ts';
import { damaged } from './content.ts';
import { FORMAT_VERSION } from './tables.ts';

const LOCK_WAIT_SECONDS = 30;
const CACHE_KIBIBYTES = 64 * 1024;
/** A traversal reads scattered pages, and mapping saves a call for each. Windows can't shrink a mapped file. */
const MAPPED_BYTES = process.platform === 'win32' ? 0 : 2 ** 31;
/** One large commit would otherwise leave a write-ahead log of its size for as long as any process has the file open. */
const KEPT_WAL_BYTES = 64 * 2 ** 20;

/** A kind of SQLite file. */
export interface FileKind {
  description: string;
  applicationId: number;
  create(database: Database): void;
}

/** SQLite waits only briefly and can't be interrupted, so a long wait is many short ones. */
export function whenFree<Result>(attempt: () => Result): Result {
  const deadline = Date.now() + LOCK_WAIT_SECONDS * 1000;
  for (;;) {
    try {
      return attempt();
    } catch (error) {
      if (sqliteFault(error) !== 'busy') throw error;
      checkpoint();
      if (Date.now() < deadline) continue;
      throw new ClewError('BUSY', `Another process has been writing for ${LOCK_WAIT_SECONDS} s. Try again later.`);
    }
  }
}

/** Runs `work` in one transaction, as the file's only writer. It is run again if the lock is not to be had. */
export function asWriter<Result>(database: Database, work: () => Result): Result {
  return whenFree(() => database.transaction('IMMEDIATE', work));
}

export function explained(error: unknown, file: string): unknown {
  return sqliteFault(error) === 'damaged' ? damaged(`${file} is damaged (${messageOf(error)}).`, error) : error;
}

/** Whether the file is still blank. It fails for one that this version must not touch. */
export function checkFormat(database: Database, file: string, kind: FileKind): boolean {
  const { id, version, tables } = database.get<{ id: number; version: number; tables: number }>(
    `SELECT application_id AS id, user_version AS version, (SELECT count(*) FROM sqlite_schema) AS tables
     FROM pragma_application_id, pragma_user_version`,
  )!;
  if (id === 0 && tables === 0) return true;
  if (id !== kind.applicationId) {
    throw new ClewError('STORAGE', `${file} is not ${kind.description}. It was left as it is. Check the path.`);
  }
  if (version > FORMAT_VERSION) {
    const versions = `format ${version}, and this one reads format ${FORMAT_VERSION}`;
    throw new ClewError('STORAGE', `${file} was written by a newer Clew (${versions}). Upgrade Clew.`);
  }
  return false;
}

export function initialise(database: Database, kind: FileKind): void {
  kind.create(database);
  database.exec(`PRAGMA application_id = ${kind.applicationId}; PRAGMA user_version = ${FORMAT_VERSION}`);
}

/** Opens a file that processes share, and whose commits survive a power cut. It is created if need be. */
export function openDurably(file: string, kind: FileKind): Database {
  const database = new Database(file);
  try {
    const isBlank = whenFree(() => checkFormat(database, file, kind));
    const settings = `PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA journal_size_limit = ${KEPT_WAL_BYTES};
      PRAGMA cache_size = -${CACHE_KIBIBYTES}; PRAGMA mmap_size = ${MAPPED_BYTES}`;
    whenFree(() => database.exec(settings));
    if (isBlank) {
      whenFree(() => useLogUnlessOnNetwork(database, file));
      asWriter(database, () => checkFormat(database, file, kind) && initialise(database, kind));
    } else leaveLogIfOnNetwork(database, file);
    return database;
  } catch (error) {
    database.close();
    throw explained(error, file);
  }
}

/** Undefined in a folder that is read-only or on a full disk. */
export function openIfWritable(file: string, kind: FileKind): Database | undefined {
  try {
    return openDurably(file, kind);
  } catch (error) {
    if (isUnwritable(error)) return undefined;
    throw error;
  }
}

/** Reads without writing anything. A file that is missing or blank reads as a new one would. */
export function readAsItIs<Result>(file: string, kind: FileKind, work: (database: Database) => Result): Result {
  try {
    const read = existsSync(file) && readUnlocked(file, (stored) => !checkFormat(stored, file, kind) && [work(stored)]);
    if (read) return read[0]!;
  } catch (error) {
    throw explained(error, file);
  }
  const empty = openDurably(':memory:', kind);
  try {
    return work(empty);
  } finally {
    empty.close();
  }
}

/**
 * Moves this connection's commits from the write-ahead log into the file itself, unless that means waiting. SQLite does
 * so on closing, but one of the drivers puts closing off until its statements have been collected.
 */
export function closeDurably(database: Database): void {
  try {
    const { changes } = database.get<{ changes: number }>('SELECT total_changes() AS changes')!;
    if (changes > 0) database.exec('PRAGMA busy_timeout = 0; PRAGMA wal_checkpoint(TRUNCATE)');
  } catch (error) {
    // On a full disk, say, the commits stay in the log, where they are just as safe.
    if (!sqliteFault(error)) throw error;
  } finally {
    database.close();
  }
}
