// A restore changes many files, and counts from one rename: that of a copy of the backup into the data folder.
// Before it nothing has changed. After it, any call that finds the copy finishes the restore first.
import {
  chmodSync,
  closeSync,
  constants,
  copyFileSync,
  existsSync,
  fsyncSync,
  mkdirSync,
  openSync,
  rmSync,
} from 'node:fs';
import { join } from 'node:path';
import { renameWithRetry } from '../../base/atomic-file.ts';
import { checkpoint, warn } from '../../base/checkpoint.ts';
import { removeClosed } from '../../base/closed-files.ts';
import { ClewError } from '../../base/errors.ts';
import { acquireLock, type Lock } from '../../base/lock.ts';
import { readDatabase } from '../../base/sqlite-reading.ts';
import { sqliteFault } from '../../base/sqlite.ts';
import { whenFree } from '../../memory/graph/store/connection.ts';
import { openBackup, readingBackup } from '../../memory/graph/transfer/backup.ts';
import { KNOWN_PROJECTS_FILE } from '../../tuning/locations.ts';
import { failureOf } from '../failure.ts';
import type { Settings } from '../settings.ts';
import { Archive, ARCHIVE_FILE } from './archive.ts';
import { contentsOf, type Contents } from './contents.ts';
import { isReplacedWhole, kindOf, storedPaths } from './data-folder.ts';
import { UNFINISHED_RESTORE_FILE } from './places.ts';
import { replacementOf, tablesOf, type Replacement } from './replacements.ts';

/** It describes this machine's agents, so the backup's is of use only where there is none. */
const INSTALL_RECEIPT = 'install-receipt.json';

interface Steps {
  /** Called with the paths to be replaced, and again once their writers are kept out. It throws to refuse. */
  check(paths: readonly string[]): void;
  beforeCommit(): void;
}

function holdsData(dataDir: string, path: string): boolean {
  const file = join(dataDir, path);
  if (path === KNOWN_PROJECTS_FILE || !existsSync(file)) return false;
  if (kindOf(path) === 'file') return true;
  try {
    return whenFree(() =>
      readDatabase(file, (database) => {
        const tables = tablesOf(database);
        const filled = kindOf(path) === 'graph' && tables.includes('"log"') ? ['log'] : tables;
        return filled.some((table) => database.get(`SELECT 1 FROM ${table}`));
      }),
    );
  } catch (error) {
    if (sqliteFault(error) === 'damaged') return true;
    throw error;
  }
}

async function replaceAll(dataDir: string, archive: Archive, { check, beforeCommit }: Steps): Promise<void> {
  const restored = new Set(archive.paths);
  if (existsSync(join(dataDir, INSTALL_RECEIPT))) restored.delete(INSTALL_RECEIPT);
  // Other writers take their locks in this order too.
  const paths = [...new Set([...restored, ...storedPaths(dataDir).filter(isReplacedWhole)])].toSorted();
  check(paths);
  const locks: Lock[] = [];
  const replacements: Replacement[] = [];
  try {
    for (const lock of paths.map((path) => join(dataDir, `${path}.lock`)).filter(existsSync)) {
      locks.push(await acquireLock(lock, checkpoint));
    }
    for (const path of paths) {
      replacements.push(
        await replacementOf(path, join(dataDir, path), restored.has(path) ? { archive, path } : undefined),
      );
    }
    check(paths);
    for (const replacement of replacements) replacement.prepare();
    beforeCommit();
    for (const replacement of replacements) replacement.commit();
  } finally {
    for (const replacement of replacements) replacement.close();
    for (const lock of locks) lock.release();
  }
}

async function withArchive<Result>(file: string, work: (archive: Archive) => Promise<Result>): Promise<Result> {
  const archive = new Archive(openBackup(file, ARCHIVE_FILE));
  try {
    readingBackup(file, () => archive.verify(file));
    return await work(archive);
  } finally {
    archive.database.close();
  }
}

async function alone<Result>(dataDir: string, work: () => Promise<Result>): Promise<Result> {
  mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  const lock = await acquireLock(join(dataDir, 'restore.lock'), checkpoint);
  return work().finally(() => lock.release());
}

function copyDurably(from: string, to: string): void {
  copyFileSync(from, to, constants.COPYFILE_FICLONE);
  chmodSync(to, 0o600);
  const descriptor = openSync(to, 'r+');
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

function unfinished(dataDir: string, error: unknown): ClewError {
  const { code, message } = failureOf(error);
  const remedy = 'Once that is put right, the next command finishes it.';
  return new ClewError(code, `The restore into ${dataDir} is unfinished. ${message} ${remedy}`, {}, { cause: error });
}

export function restoreEverything(dataDir: string, file: string, isForced: boolean): Promise<Contents> {
  const pending = join(dataDir, UNFINISHED_RESTORE_FILE);
  const check = (paths: readonly string[]): void => {
    const used = isForced ? undefined : paths.find((path) => holdsData(dataDir, path));
    if (used === undefined) return;
    const remedy = 'Pass --force to replace all of it with the backup, or --data-dir to restore elsewhere.';
    throw new ClewError('CONFLICT', `${dataDir} already holds data, such as ${used}. ${remedy}`);
  };
  return withArchive(file, (archive) =>
    alone(dataDir, async () => {
      const copy = `${pending}.tmp`;
      let isBegun = false;
      const beforeCommit = (): void => {
        copyDurably(file, copy);
        renameWithRetry(copy, pending);
        isBegun = true;
      };
      try {
        await replaceAll(dataDir, archive, { check, beforeCommit });
        rmSync(pending);
        return contentsOf(archive.paths);
      } catch (error) {
        throw isBegun ? unfinished(dataDir, error) : error;
      } finally {
        rmSync(copy, { force: true });
      }
    }),
  );
}

/** Waits for a restore that is under way, or does again one that was interrupted. */
export async function finishRestore({ dataDir, readOnly }: Settings): Promise<void> {
  const pending = join(dataDir, UNFINISHED_RESTORE_FILE);
  if (!existsSync(pending)) return;
  try {
    await alone(dataDir, async () => {
      if (!existsSync(pending)) return;
      if (readOnly) throw new ClewError('READ_ONLY', 'Clew was started read-only.');
      await withArchive(pending, (archive) => replaceAll(dataDir, archive, { check() {}, beforeCommit() {} }));
      await removeClosed(pending);
      warn(`An interrupted restore into ${dataDir} has now been finished.`);
    });
  } catch (error) {
    throw unfinished(dataDir, error);
  }
}
