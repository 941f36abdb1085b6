export type ErrorCode =
  | 'SYNTAX'
  | 'RUNTIME'
  | 'INVALID_ARGUMENT'
  | 'NEEDS_CYPHER'
  | 'READ_ONLY'
  | 'RESERVED'
  | 'NOT_FOUND'
  | 'NO_INDEX'
  | 'SNAPSHOT_UNKNOWN'
  | 'SNAPSHOT_COMPACTED'
  | 'CONFLICT'
  | 'LIMIT'
  | 'BUSY'
  | 'STORAGE'
  | 'UNREACHABLE'
  | 'CANCELLED'
  | 'INTERNAL';

/** Facts that a program can act on, such as a syntax error's line. */
export type ErrorDetails = Readonly<Record<string, string | number>>;

/** A failure that the user can act on. Its message names the cause and the way out. */
export class ClewError extends Error {
  override readonly name: string = 'ClewError';
  readonly code: ErrorCode;
  readonly details: ErrorDetails;

  constructor(code: ErrorCode, message: string, details: ErrorDetails = {}, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
    this.details = details;
  }
}

export function invalidArgument(message: string): ClewError {
  return new ClewError('INVALID_ARGUMENT', message);
}

export function isUnreachable(error: unknown): error is ClewError {
  return error instanceof ClewError && error.code === 'UNREACHABLE';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Whether a system call failed with one of these codes, such as `ENOENT`. */
export function hasErrno(error: unknown, ...codes: string[]): boolean {
  return error instanceof Error && 'code' in error && codes.includes(String(error.code));
}

/** Whether a system call failed, for whatever reason. */
export function isSystemError(error: unknown): error is NodeJS.ErrnoException {
  return error instanceof Error && 'syscall' in error;
}
