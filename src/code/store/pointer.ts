import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { writeFileAtomically } from '../../base/atomic-file.ts';
import { hasErrno } from '../../base/errors.ts';

/** The file that names the current database. Replacing it is how a full build takes effect. */
export interface Pointer {
  database: string;
  /** Which extractors and schema made the database. */
  indexer: string;
  /** The database file's size and mtime as Clew last left it, or empty while a write is under way. */
  seal: string;
}

export const POINTER_FILE = 'current.json';
export const DATABASE_FILE: RegExp = /^index-[\da-z]+\.db/;

export function sealOf(folder: string, database: string): string {
  const stats = statSync(join(folder, database), { throwIfNoEntry: false });
  return stats ? `${stats.size} ${Math.trunc(stats.mtimeMs)}` : 'missing';
}

/** Whether something other than Clew has changed or removed the database. */
export function isSealBroken(folder: string, pointer: Pointer): boolean {
  const seal = sealOf(folder, pointer.database);
  return pointer.seal === '' ? seal === 'missing' : seal !== pointer.seal;
}

function isPointer(value: unknown): value is Pointer {
  const { database, indexer, seal } = (value ?? {}) as Partial<Record<keyof Pointer, unknown>>;
  const isPlainName = typeof database === 'string' && DATABASE_FILE.exec(database)?.[0] === database;
  return isPlainName && typeof indexer === 'string' && typeof seal === 'string';
}

export function readPointer(folder: string): Pointer | 'absent' | 'damaged' {
  try {
    const pointer: unknown = JSON.parse(readFileSync(join(folder, POINTER_FILE), 'utf8'));
    return isPointer(pointer) ? pointer : 'damaged';
  } catch (error) {
    if (hasErrno(error, 'ENOENT', 'ENOTDIR')) return 'absent';
    if (error instanceof SyntaxError) return 'damaged';
    throw error;
  }
}

/** Seals the database as it is now, unless a write is about to change it. */
export function writePointer(folder: string, database: string, state: 'sealed' | 'writing'): void {
  const seal = state === 'sealed' ? sealOf(folder, database) : '';
  const pointer: Pointer = { database, indexer: CLEW_INDEXER_HASH, seal };
  writeFileAtomically(join(folder, POINTER_FILE), JSON.stringify(pointer));
}
