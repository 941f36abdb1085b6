// Every exploration passes through here, so it imports next to nothing.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { readDatabase } from '../../base/sqlite-reading.ts';
import type { Database } from '../../base/sqlite.ts';
import { folderOf, type MemoryLocation, unsentNotesFolderOf, userNotesFolderOf } from '../graph/location.ts';
import { LIVE } from '../graph/store/tables.ts';

const IS_SET_UP = 'SELECT 1 FROM pragma_user_version WHERE user_version > 0';
const ANY_NOTE = `SELECT 1 FROM labels WHERE label = 'Note' AND v1 = ${LIVE} LIMIT 1`;

export const repositoryNotesFolderOf = (root: string): string => join(root, '.clew-notes');

/** All the folders that may hold notes as files. */
export function noteFoldersOf(location: MemoryLocation, root?: string): string[] {
  const folders = [userNotesFolderOf(location), unsentNotesFolderOf(location), root && repositoryNotesFolderOf(root)];
  return folders.filter((folder) => folder !== undefined);
}

export function notesFileOf(location: MemoryLocation): string {
  return join(folderOf(location), 'routing.db');
}

/**
 * Runs `work` on the routing graph's file as it is, if that holds any note. It creates nothing, and waits for no writer
 * and no team server.
 */
export function ifAnyNotes<Result>(location: MemoryLocation, work: (database: Database) => Result): Result | undefined {
  const file = notesFileOf(location);
  if (!existsSync(file)) return undefined;
  return readDatabase(file, (database) =>
    database.transaction('DEFERRED', () =>
      database.get(IS_SET_UP) && database.get(ANY_NOTE) ? work(database) : undefined,
    ),
  );
}
