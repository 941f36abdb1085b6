import { statSync, type Stats } from 'node:fs';
import { hasErrno } from '../../base/errors.ts';

export function isMissing(error: unknown): boolean {
  return hasErrno(error, 'ENOENT', 'ENOTDIR', 'ELOOP', 'ENAMETOOLONG');
}

/** The result of a file-system call, or undefined if its path is gone or closed to us. */
export function ifReachable<Result>(call: () => Result): Result | undefined {
  try {
    return call();
  } catch (error) {
    if (isMissing(error) || hasErrno(error, 'EACCES', 'EPERM', 'EROFS', 'EBUSY', 'EIO', 'ESTALE', 'ENOTCONN'))
      return undefined;
    throw error;
  }
}

const QUIETLY = { throwIfNoEntry: false } as const;

/** Follows symlinks. */
export function statOf(file: string): Stats | undefined {
  return ifReachable(() => statSync(file, QUIETLY));
}
