import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'dotenv';
import { warn } from '../base/checkpoint.ts';
import { decodeText } from '../base/decode-text.ts';
import { ClewError, hasErrno, messageOf } from '../base/errors.ts';
import { userFolder } from '../base/user-folders.ts';
import { statOf } from '../code/files/reach.ts';

function bytesOf(file: string): Buffer {
  try {
    // Reading a FIFO would never end.
    if (statOf(file)?.isFile()) return readFileSync(file);
  } catch (error) {
    if (!hasErrno(error, 'EACCES', 'EPERM')) throw error;
    // A sandbox may hide every file of this name, and questions about code need nothing from it.
    warn(`${file} can't be read (${messageOf(error)}), so its variables are not in force.`);
  }
  return Buffer.alloc(0);
}

/**
 * The variables in the user's `clew/.env`. The parser passes over what it doesn't understand, and a variable that is
 * lost so could send writes to another graph. So asking for one that a line names, but doesn't set, is an error.
 */
export function envFileReader(): (name: string) => string | undefined {
  const file = join(userFolder('config'), '.env');
  const bytes = bytesOf(file);
  if (bytes.length === 0) return () => undefined;
  const text = decodeText(bytes);
  const variables = parse(text);
  // Windows PowerShell's `>>` appends UTF-16 to a file in any encoding, and no one decoding shows both parts.
  const lines = bytes
    .toString('latin1')
    .replaceAll('\0', '')
    .split(/\r\n?|\n/);
  const refuse = (problem: string): never => {
    const remedy = 'Save it as UTF-8, with NAME=value on each line and # before a comment.';
    throw new ClewError('INVALID_ARGUMENT', `${file} ${problem}. ${remedy}`);
  };
  if (text.includes('\0')) refuse('is not text in one encoding');
  return (name) => {
    if (Object.hasOwn(variables, name)) return variables[name];
    const naming = new RegExp(`^[^#=]*\\b${name}\\b`, 'i');
    const at = lines.findIndex((line) => naming.test(line));
    // The line may hold a password, so it isn't shown.
    return at === -1 ? undefined : refuse(`names ${name} on line ${at + 1}, but doesn't set it`);
  };
}
