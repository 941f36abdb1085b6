import { closeSync, existsSync, fsyncSync, openSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { hasErrno } from '../../base/errors.ts';
import { DATABASE_FILE, readPointer, writePointer } from './pointer.ts';

/** It need only differ from the names that other processes may still hold, and `node:crypto` takes long to load. */
export const newDatabaseName = (): string =>
  `index-${Date.now().toString(36)}${Math.random().toString(36).slice(2, 8)}.db`;

/** Removes every database but the current one: the last, and whatever killed builds left. */
export function removeOthers(folder: string): void {
  const pointer = readPointer(folder);
  for (const name of existsSync(folder) ? readdirSync(folder) : []) {
    const database = DATABASE_FILE.exec(name)?.[0];
    if (!database || (typeof pointer === 'object' && database === pointer.database)) continue;
    try {
      rmSync(join(folder, name), { force: true });
    } catch (error) {
      // Windows keeps a file that another process has open. The next build removes it.
      if (!hasErrno(error, 'EBUSY', 'EPERM')) throw error;
    }
  }
}

/** For a database that is whole and closed. */
export function makeCurrent(folder: string, name: string): void {
  const descriptor = openSync(join(folder, name), 'r+');
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
  writePointer(folder, name, 'sealed');
}
