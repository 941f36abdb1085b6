// Code snapshots lie with their project, which after a restore may be anywhere, or not yet cloned.
import { existsSync, readdirSync, rmdirSync } from 'node:fs';
import { join } from 'node:path';
import { removeClosed } from '../../base/closed-files.ts';
import { hasErrno } from '../../base/errors.ts';
import { Database } from '../../base/sqlite.ts';
import { ifReachable } from '../../code/files/reach.ts';
import { SnapshotStore } from '../../code/snapshots/snapshot-store.ts';
import { nameOf } from '../../tuning/known-projects.ts';
import { WAITING_SNAPSHOTS_FOLDER } from './places.ts';

/** The path in a backup for the snapshots of the project at `root`. Earlier ones may still be waiting. */
export function waitingPathFor(root: string, taken: readonly string[]): string {
  for (let ordinal = 1; ; ordinal++) {
    const path = `${WAITING_SNAPSHOTS_FOLDER}/${nameOf(root)}.${ordinal}.db`;
    if (!taken.includes(path)) return path;
  }
}

/** Moves the restored snapshots of this folder, and of the project's folders that are gone, into its store. */
export async function adoptSnapshots(dataDir: string, root: string, formerRoots: readonly string[]): Promise<void> {
  const folder = join(dataDir, WAITING_SNAPSHOTS_FOLDER);
  const names = [root, ...formerRoots].map(nameOf);
  const waiting = ifReachable(() => readdirSync(folder)) ?? [];
  const files = waiting.filter((name) => names.includes(/^(.*)\.\d+\.db$/s.exec(name)?.[1] ?? ''));
  if (files.length === 0) return;
  await SnapshotStore.use(root, async (store) => {
    for (const file of files.map((name) => join(folder, name)).filter(existsSync)) {
      const source = new Database(file);
      try {
        store.adopt(source);
      } finally {
        source.close();
      }
      await removeClosed(file, `${file}-wal`, `${file}-shm`);
    }
  });
  try {
    rmdirSync(folder);
  } catch (error) {
    if (!hasErrno(error, 'ENOTEMPTY', 'EEXIST', 'ENOENT')) throw error;
  }
}
