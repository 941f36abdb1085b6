import { Cancelled } from '../base/checkpoint.ts';
import { ClewError, type ErrorCode, hasErrno, isSystemError, messageOf } from '../base/errors.ts';
import { sqliteFault } from '../base/sqlite.ts';

function diagnose(error: unknown): [code: ErrorCode, message: string] {
  const message = messageOf(error);
  const fault = sqliteFault(error);
  if (error instanceof Cancelled) return ['CANCELLED', message];
  if (fault === 'full' || hasErrno(error, 'ENOSPC', 'EDQUOT')) {
    return ['STORAGE', `The disk is full (${message}). Free some space and try again.`];
  }
  if (fault === 'busy') return ['BUSY', 'Another process holds the database. Try again.'];
  if (fault || isSystemError(error)) {
    return ['STORAGE', `A file could not be read or written (${message}). Check its permissions and its disk.`];
  }
  return ['INTERNAL', `${message} (This is a fault in Clew. With CLEW_DEBUG=1 it prints where.)`];
}

/** Whatever was thrown, as something that can be shown to a user. */
export function failureOf(error: unknown): ClewError {
  if (process.env['CLEW_DEBUG']) console.error(error);
  if (error instanceof ClewError) return error;
  const [code, message] = diagnose(error);
  return new ClewError(code, message, {}, { cause: error });
}

/** For upkeep that a later call takes up again, so that a full or read-only disk need not stop a reader. */
export async function ifStorable(work: () => unknown): Promise<void> {
  try {
    await work();
  } catch (error) {
    if (failureOf(error).code !== 'STORAGE') throw error;
  }
}
