/** An index holds no absolute path that a refresh doesn't check, so another checkout's is as good as an old one of this. */
import { chmodSync, constants, copyFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { databaseFolderOf } from '../files/database-folder.ts';
import { indexFolderFor } from '../files/index-folder.ts';
import { ifReachable } from '../files/reach.ts';
import { stampOf } from '../files/stamp.ts';
import { sameFolderInOtherWorktrees } from '../files/worktrees.ts';
import { makeCurrent, newDatabaseName, removeOthers } from './database-files.ts';
import { isSealBroken, POINTER_FILE, readPointer } from './pointer.ts';

/** It takes no lock, so that it never waits and needs no right to write there. A writer replaces the pointer first. */
function copySealed(source: string, target: string): boolean {
  const stamp = stampOf(source, POINTER_FILE);
  const pointer = readPointer(source);
  if (typeof pointer === 'string' || pointer.indexer !== CLEW_INDEXER_HASH) return false;
  if (pointer.seal === '' || isSealBroken(source, pointer)) return false;
  copyFileSync(join(source, pointer.database), target, constants.COPYFILE_FICLONE);
  // A copy has its source's mode, which may forbid writing.
  chmodSync(target, statSync(target).mode | 0o200);
  return stampOf(source, POINTER_FILE) === stamp && !isSealBroken(source, pointer);
}

/**
 * Makes a copy of another checkout's index the current one, if a worktree or one of `clones` has a sound index. The
 * caller holds the write lock, and refreshes it.
 */
export function copyIndex(root: string, folder: string, clones: readonly string[]): boolean {
  const name = newDatabaseName();
  try {
    const isCopied = [...new Set([...sameFolderInOtherWorktrees(root), ...clones])].some((other) =>
      ifReachable(() => copySealed(databaseFolderOf(indexFolderFor(other)), join(folder, name))),
    );
    if (isCopied) makeCurrent(folder, name);
    return isCopied;
  } finally {
    removeOthers(folder);
  }
}
