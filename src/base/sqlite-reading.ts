// Even a reader of a write-ahead log makes files beside the database. These read where that can't be done.
import { copyFileSync, mkdtempSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { warn } from './checkpoint.ts';
import { removeClosed } from './closed-files.ts';
import { ClewError, messageOf } from './errors.ts';
import { leaveLogIfOnNetwork } from './journal.ts';
import { Database, sqliteFault } from './sqlite.ts';

const MAX_TRIES = 5;
/** A database on a network has the second instead of the first. */
const JOURNALS = ['-wal', '-journal'];

/** Whether SQLite failed as it does in a folder that is read-only or on a full disk. */
export function isUnwritable(error: unknown): boolean {
  return ['cannotOpen', 'readOnly', 'full', 'io'].includes(sqliteFault(error) ?? '');
}

/** Not the time of a change of status, which SQLite moves when root merely opens the log. */
export function stampOf(file: string): string {
  const stats = ['', ...JOURNALS].map((suffix) => statSync(file + suffix, { throwIfNoEntry: false }));
  return stats.map((each) => (each?.size ? `${each.size} ${each.mtimeMs}` : '')).join();
}

function readAndClose<Result>(database: Database, work: (database: Database) => Result): Result {
  try {
    return work(database);
  } finally {
    database.close();
  }
}

function readOnce<Result>(file: string, work: (database: Database) => Result): Result {
  const journals = JOURNALS.filter((suffix) => statSync(file + suffix, { throwIfNoEntry: false })?.size);
  if (journals.length === 0) {
    return readAndClose(new Database(`${pathToFileURL(file).href}?immutable=1`, { readOnly: true }), work);
  }
  // A killed writer left commits in the log, or half of one to undo. Recovering in place, with no lock, could cost a later writer its own.
  const folder = mkdtempSync(join(tmpdir(), 'clew-read-'));
  try {
    const copy = join(folder, 'copy.db');
    for (const suffix of ['', ...journals]) copyFileSync(file + suffix, copy + suffix);
    return readAndClose(new Database(copy), work);
  } finally {
    removeClosed(folder).catch((error: unknown) => warn(`${folder} was left behind: ${messageOf(error)}`));
  }
}

/** Writes nothing beside the file, and takes no lock. So `work` is run again if somebody who can write did so meanwhile. */
export function readUnlocked<Result>(file: string, work: (database: Database) => Result): Result {
  for (let tries = 0; tries < MAX_TRIES; tries++) {
    const stamp = stampOf(file);
    try {
      const result = readOnce(file, work);
      if (stampOf(file) === stamp) return result;
    } catch (error) {
      if (stampOf(file) === stamp) throw error;
    }
  }
  throw new ClewError('BUSY', `${file} keeps changing, and can't be locked without write access. Try again.`);
}

/** Runs `work`, which only reads and may be run again, on a database that exists. */
export function readDatabase<Result>(file: string, work: (database: Database) => Result): Result {
  let database: Database | undefined;
  try {
    database = new Database(file);
    database.exec('PRAGMA schema_version');
    leaveLogIfOnNetwork(database, file);
  } catch (error) {
    database?.close();
    if (isUnwritable(error)) return readUnlocked(file, work);
    throw error;
  }
  return readAndClose(database, work);
}
