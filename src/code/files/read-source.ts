import { constants, closeSync, openSync, readSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { decodeText } from '../../base/decode-text.ts';
import { hasErrno, isSystemError } from '../../base/errors.ts';
import { cellsOf } from './notebooks.ts';
import { extensionOf } from './paths.ts';
import { isMissing, statOf } from './reach.ts';
import { withoutSecrets } from './secret-values/hide-secrets.ts';
import { refusalOf } from './refusal.ts';
import { stampToKeep, UNTRUSTED } from './stamp.ts';
import { hasZeroPadding, unfitSize, unfitText } from './unfit-content.ts';

export type SourceRead =
  | { state: 'read'; text: string; hash: number; stamp: string; bytes: number }
  | { state: 'skipped'; reason: string; stamp: string }
  | { state: 'gone' };

interface IndexedContent {
  path: string;
  bytes: number;
  hash: number;
}

/** Reads no more than `size` bytes, and doesn't wait, in case the file was swapped since its stat. */
function readBytes(file: string, size: number): Buffer {
  const descriptor = openSync(file, constants.O_RDONLY | (constants.O_NONBLOCK ?? 0));
  try {
    const bytes = Buffer.allocUnsafe(size);
    let filled = 0;
    while (filled < size) {
      const count = readSync(descriptor, bytes, filled, size - filled, null);
      if (count === 0) break;
      filled += count;
    }
    return bytes.subarray(0, filled);
  } finally {
    closeSync(descriptor);
  }
}

/** Tells versions of one file apart. A hash in JavaScript starts slowly, and `node:crypto` takes long to load. */
function contentHash(bytes: Buffer): number {
  return (bytes.length % 2 ** 20) * 2 ** 32 + crc32(bytes);
}

function textOf(path: string, bytes: Buffer): string {
  const decoded = decodeText(bytes);
  const text = decoded.includes('\r') ? decoded.replace(/\r\n?/g, '\n') : decoded;
  return extensionOf(path) === 'ipynb' ? cellsOf(text) : text;
}

function indexedBytes(root: string, { path, bytes: size, hash }: IndexedContent): Buffer | undefined {
  try {
    if (refusalOf(root, path)) return undefined;
    const bytes = readBytes(`${root}/${path}`, size + 1);
    return contentHash(bytes) === hash ? bytes : undefined;
  } catch (error) {
    if (isSystemError(error)) return undefined;
    throw error;
  }
}

/** The text of a file if it is as it was indexed, which spares judging its content again. */
export function readIndexed(root: string, file: IndexedContent): string | undefined {
  const bytes = indexedBytes(root, file);
  return bytes && withoutSecrets(file.path, textOf(file.path, bytes));
}

/** The stamp to keep for a file, if its content is as it was indexed. */
export function stampIfIndexed(root: string, file: IndexedContent): string | undefined {
  const stats = statOf(`${root}/${file.path}`);
  if (!stats?.isFile() || stats.size !== file.bytes) return undefined;
  const stamp = stampToKeep(stats, Date.now());
  return indexedBytes(root, file) && stamp;
}

/** The way to a project file's text, which has no byte order mark and only `\n` line ends. */
export function readSource(root: string, path: string): SourceRead {
  if (path.includes('\0')) return { state: 'gone' };
  const file = `${root}/${path}`;
  let stamp = UNTRUSTED;
  try {
    const stats = statOf(file);
    if (stats) stamp = stampToKeep(stats, Date.now());
    const refusal = refusalOf(root, path);
    if (refusal) return { state: 'skipped', reason: refusal, stamp };
    if (!stats) return { state: 'gone' };
    const obstacle = stats.isFile() ? unfitSize(path, stats.size) : 'not a regular file';
    if (obstacle) return { state: 'skipped', reason: obstacle, stamp };

    const bytes = readBytes(file, stats.size);
    if (hasZeroPadding(bytes)) return { state: 'skipped', reason: 'binary', stamp };
    const text = textOf(path, bytes);
    const flaw = unfitText(path, text);
    if (flaw) return { state: 'skipped', reason: flaw, stamp };
    return { state: 'read', text: withoutSecrets(path, text), hash: contentHash(bytes), stamp, bytes: bytes.length };
  } catch (error) {
    if (isMissing(error)) return { state: 'gone' };
    if (!isSystemError(error)) throw error;
    // A change of permissions changes the stamp. Other faults, such as a lock, pass without a trace.
    const isLasting = hasErrno(error, 'EACCES');
    return { state: 'skipped', reason: `unreadable (${String(error.code)})`, stamp: isLasting ? stamp : UNTRUSTED };
  }
}
