/** Starts the process that makes a memory's missing vectors. It outlives the command, and nothing waits for it. */
import { join } from 'node:path';
import { warn } from '../../base/checkpoint.ts';
import { messageOf } from '../../base/errors.ts';
import { wideHash } from '../../base/hash.ts';
import { type Lock, tryLock } from '../../base/lock.ts';
import { builtFile } from '../../base/package-files.ts';
import { startDetached } from '../../base/start-detached.ts';
import { isWriteRefused } from '../../base/write-access.ts';
import { type ModelPlace, placeOf, readSetup } from '../../meaning/setup.ts';
import { folderOf } from '../../memory/graph/location.ts';
import { noteFoldersOf } from '../../memory/notes/any-notes.ts';
import type { Settings } from '../settings.ts';

/** A process that was just started has not taken its lock yet. */
const START_MS = 2000;
const lastStarts = new Map<string, number>();

export function tryLockFor({ model }: ModelPlace, memoryFolder: string): Lock | undefined {
  return tryLock(join(model, `${wideHash(memoryFolder).toString(36)}.lock`));
}

function start(place: ModelPlace, memoryFolder: string, noteFolders: readonly string[]): void {
  const args = [builtFile('vector-worker.js'), place.runtime, place.model, memoryFolder, ...noteFolders];
  if (Date.now() - (lastStarts.get(args.join()) ?? 0) < START_MS) return;
  const lock = tryLockFor(place, memoryFolder);
  if (!lock) return;
  lock.release();
  lastStarts.set(args.join(), Date.now());
  startDetached(args, "Vectors can't be made");
}

/** It never fails, since the write or the answer that it follows has succeeded. With a `root`, it takes in that repository's notes. */
export function makeVectorsInBackground(settings: Settings, root?: string): void {
  try {
    const setup = readSetup(settings.dataDir);
    if (setup) start(placeOf(settings.dataDir, setup.id), folderOf(settings), noteFoldersOf(settings, root));
  } catch (error) {
    // A process outside the sandbox will make them.
    if (!isWriteRefused(error)) warn(`Vectors can't be made: ${messageOf(error)}`);
  }
}
