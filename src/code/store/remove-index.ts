import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { renameWithRetry } from '../../base/atomic-file.ts';
import { checkpoint } from '../../base/checkpoint.ts';
import { closedFilesReleased, removeClosed } from '../../base/closed-files.ts';
import { ClewError, hasErrno } from '../../base/errors.ts';
import { databaseFolderOf } from '../files/database-folder.ts';
import { DATABASE_FILE, POINTER_FILE } from './pointer.ts';

const PATIENCE_MS = 10_000;
const RETRY_MS = 100;

function tryRemovingDatabases(folder: string): boolean {
  // Sorted, so that a database which can't go keeps its log.
  const names = readdirSync(folder).filter((name) => DATABASE_FILE.test(name));
  try {
    for (const name of names.toSorted()) rmSync(join(folder, name), { force: true });
    return true;
  } catch (error) {
    if (process.platform === 'win32' && hasErrno(error, 'EBUSY', 'EPERM')) return false;
    throw error;
  }
}

/**
 * Removes an index's folder, or else leaves the index working. Windows removes no database that another process has
 * open, so the pointer goes first, which tells each `Project` to close it.
 */
async function removeFolder(folder: string): Promise<void> {
  if (!existsSync(folder)) return;
  await closedFilesReleased();
  const pointer = join(folder, POINTER_FILE);
  const withdrawn = `${pointer}.withdrawn`;
  const deadline = Date.now() + PATIENCE_MS;
  try {
    for (;;) {
      // A build that was under way writes a new pointer.
      if (existsSync(pointer)) renameWithRetry(pointer, withdrawn);
      if (tryRemovingDatabases(folder)) break;
      if (Date.now() > deadline) {
        throw new ClewError('BUSY', `Another program is using ${folder}, so it was left. Stop that, and try again.`);
      }
      checkpoint();
      await sleep(RETRY_MS);
    }
  } catch (error) {
    if (existsSync(withdrawn) && !existsSync(pointer)) renameWithRetry(withdrawn, pointer);
    throw error;
  }
  await removeClosed(folder);
}

export async function removeIndex(indexFolder: string): Promise<void> {
  for (const folder of new Set([databaseFolderOf(indexFolder), indexFolder])) await removeFolder(folder);
}
