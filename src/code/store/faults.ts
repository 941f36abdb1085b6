import { ClewError, hasErrno, messageOf } from '../../base/errors.ts';
import { sqliteFault } from '../../base/sqlite.ts';

/** A file changed between the refresh and the answer. */
export class StaleSource extends Error {
  readonly path: string;

  constructor(path: string) {
    super(`${path} keeps changing while it is being read.`);
    this.path = path;
  }
}

export class IndexVanished extends Error {
  constructor() {
    super('The index was removed while it was being built.');
  }
}

/** Whether the error shows that the database isn't what Clew wrote. */
export function isDamage(error: unknown): boolean {
  if (sqliteFault(error) === 'damaged' || hasErrno(error, 'Z_DATA_ERROR', 'Z_BUF_ERROR')) return true;
  return hasErrno(error, 'ERR_SQLITE_ERROR') && /no such table|malformed JSON/.test(messageOf(error));
}

/** Whether trying again may help: the index was damaged, deleted or replaced, or was busy recovering from a crash. */
export function isTransient(error: unknown): boolean {
  if (error instanceof StaleSource || error instanceof IndexVanished || isDamage(error)) return true;
  return hasErrno(error, 'ENOENT') || ['busy', 'cannotOpen', 'readOnly', 'io'].includes(sqliteFault(error) ?? '');
}

/** The error to show for a fault of the index that didn't pass. Any other error is returned as it is. */
export function explained(error: unknown, folder: string): unknown {
  const options = { cause: error };
  if (sqliteFault(error) === 'full' || hasErrno(error, 'ENOSPC', 'EDQUOT', 'EFBIG')) {
    return new ClewError(
      'STORAGE',
      `The disk that holds ${folder} is full. Free some space and try again.`,
      {},
      options,
    );
  }
  if (error instanceof StaleSource) return new ClewError('BUSY', `${error.message} Try again.`, {}, options);
  if (!isTransient(error) && !hasErrno(error, 'EACCES', 'EPERM', 'EROFS')) return error;
  const message = `The index in ${folder} can't be used (${messageOf(error)}). Check the disk's space and permissions.`;
  return new ClewError('STORAGE', message, {}, options);
}
