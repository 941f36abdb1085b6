// Reading where nothing can be written. An ordinary connection needs to create two files beside the database.
import { copyFileSync, mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ClewError } from '../../../base/errors.ts';
import { Database, sqliteFault } from '../../../base/sqlite.ts';
import { checkFormat, explained, openDurably, type FileKind } from './connection.ts';

const ATTEMPTS = 5;

/** Whether opening failed for want of write access or of space. */
export function isUnwritable(error: unknown): boolean {
  return ['readOnly', 'cannotOpen', 'full', 'io'].includes(sqliteFault(error) ?? '');
}

function stampOf(file: string): string {
  const stats = [file, `${file}-wal`].map((each) => statSync(each, { bigint: true, throwIfNoEntry: false }));
  return stats.map((each) => (each?.size ? `${each.size}@${each.mtimeNs}` : '')).join();
}

type Work<Result> = (database: Database) => Result;

function readAndClose<Result>(database: Database, file: string, kind: FileKind, work: Work<Result>): Result {
  try {
    if (checkFormat(database, file, kind)) return readEmpty(kind, work);
    return database.transaction('DEFERRED', () => work(database));
  } catch (error) {
    throw explained(error, file);
  } finally {
    database.close();
  }
}

function readOnce<Result>(file: string, kind: FileKind, work: Work<Result>): Result {
  if (!statSync(`${file}-wal`, { throwIfNoEntry: false })?.size) {
    return readAndClose(new Database(`${pathToFileURL(file).href}?immutable=1`, { readOnly: true }), file, kind, work);
  }
  // A killed writer left commits in the log. Recovering it in place, with no lock, could cost a later writer its own.
  const folder = mkdtempSync(join(tmpdir(), 'clew-read-'));
  try {
    const copy = join(folder, 'copy.db');
    for (const suffix of ['', '-wal']) copyFileSync(file + suffix, copy + suffix);
    return readAndClose(new Database(copy), file, kind, work);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Runs `work` on what a new file of this kind would hold. */
export function readEmpty<Result>(kind: FileKind, work: Work<Result>): Result {
  const empty = openDurably(':memory:', kind);
  try {
    return work(empty);
  } finally {
    empty.close();
  }
}

/** No lock holds off a writer that has the access, so `work` is run again if the files changed under it. */
export function readWithoutWriting<Result>(file: string, kind: FileKind, work: Work<Result>): Result {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const stamp = stampOf(file);
    try {
      const result = readOnce(file, kind, work);
      if (stampOf(file) === stamp) return result;
    } catch (error) {
      if (stampOf(file) === stamp) throw error;
    }
  }
  throw new ClewError('BUSY', `${file} keeps changing, and can't be locked from here. Try again later.`);
}
