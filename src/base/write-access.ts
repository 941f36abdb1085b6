// Telling a place that may not be written to, as in an agent's sandbox, from one that is broken.
import { accessSync, constants, mkdtempSync, rmdirSync } from 'node:fs';
import { join } from 'node:path';
import { hasErrno } from './errors.ts';
import { nearestExisting } from './network-folder.ts';
import { sqliteFault } from './sqlite.ts';

export const CANNOT_WRITE: string[] = ['EACCES', 'EPERM', 'EROFS'];

/** Any other trouble is left to the write that meets it. */
export function isAllowed(attempt: () => void): boolean {
  try {
    attempt();
    return true;
  } catch (error) {
    return !hasErrno(error, ...CANNOT_WRITE);
  }
}

/** Whether the system says that files may be made in a folder, which need not exist yet. Windows says so too readily. */
export function isWritable(folder: string): boolean {
  return isAllowed(() => accessSync(nearestExisting(folder), constants.W_OK));
}

/** The same, found out by trying. */
export function provesWritable(folder: string): boolean {
  return isAllowed(() => rmdirSync(mkdtempSync(join(nearestExisting(folder), '.clew-trial-'))));
}

/** Whether a write failed for lack of permission. Node reports a folder that it could not make as missing. */
export function isWriteRefused(error: unknown): boolean {
  const isMakingFolder = hasErrno(error, 'ENOENT') && (error as NodeJS.ErrnoException).syscall === 'mkdir';
  return (
    isMakingFolder || hasErrno(error, ...CANNOT_WRITE) || ['cannotOpen', 'readOnly'].includes(sqliteFault(error) ?? '')
  );
}
