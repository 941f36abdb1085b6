import { readFileSync } from 'node:fs';
import { decodeText } from './decode-text.ts';
import { ClewError, hasErrno } from './errors.ts';

const STANDARD_INPUT = 0;

/** The text of a file that the user named, or of standard input for `-`. */
export function readText(file: string, onGuess?: () => void): string {
  try {
    return decodeText(readFileSync(file === '-' ? STANDARD_INPUT : file), onGuess);
  } catch (error) {
    if (hasErrno(error, 'ENOENT', 'EISDIR', 'ENOTDIR')) throw new ClewError('NOT_FOUND', `There is no file ${file}.`);
    if (!hasErrno(error, 'ERR_STRING_TOO_LONG', 'ERR_FS_FILE_TOO_LARGE')) throw error;
    throw new ClewError('LIMIT', `${file} is over 512 MiB, the longest text there can be. Split it.`, {
      limit: 'memory',
    });
  }
}
