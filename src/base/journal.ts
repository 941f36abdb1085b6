// How a database that processes share is journalled. On a network it takes the rollback journal, which needs only locks.
import { existsSync } from 'node:fs';
import { warn } from './checkpoint.ts';
import { isOnNetwork } from './network-folder.ts';
import { type Database, sqliteFault } from './sqlite.ts';

/**
 * A file on a network may have been made elsewhere, or by a release that didn't look. Opening it never turns its log
 * on again, since the machine that serves the folder sees it as local.
 */
export function leaveLogIfOnNetwork(database: Database, file: string): void {
  if (!isOnNetwork(file)) return;
  try {
    // This journal commits by being deleted, which only EXTRA syncs.
    database.exec('PRAGMA synchronous = EXTRA; PRAGMA mmap_size = 0; PRAGMA journal_mode = DELETE');
  } catch (error) {
    if (sqliteFault(error) !== 'busy') throw error;
    if (!existsSync(`${file}-wal`)) return;
    const problem = `${file} is on a network, where its write-ahead log is not safe, and another process has it open`;
    warn(`${problem}. Stop every Clew that uses it, and the next to open it will change its journal.`);
  }
}

export function useLogUnlessOnNetwork(database: Database, file: string): void {
  if (isOnNetwork(file)) leaveLogIfOnNetwork(database, file);
  else database.exec('PRAGMA journal_mode = WAL');
}
