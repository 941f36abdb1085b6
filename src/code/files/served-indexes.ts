/**
 * Tells an index that was deleted, as by `git clean`, from one that the user gave up with `clew uninit`. A server keeps
 * one file of the folder open, and `uninit` empties that file first, which the server can still see once it is gone.
 */
import { closeSync, fstatSync, lstatSync, openSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { ifReachable, statOf } from './reach.ts';

const WITNESS = '.gitignore';

/** Descriptors, by their projects' roots. */
const witnesses = new Map<string, number>();

export function noteServed(root: string, indexFolder: string): void {
  // There the open database keeps the folder from being deleted, and an open file could get in the way of `uninit`.
  if (process.platform === 'win32') return;
  const [file, held] = [join(indexFolder, WITNESS), witnesses.get(root)];
  const stats = statOf(file);
  if (!stats?.isFile() || (held !== undefined && fstatSync(held).ino === stats.ino)) return;
  const descriptor = ifReachable(() => openSync(file, 'r'));
  if (descriptor === undefined) return;
  if (held !== undefined) closeSync(held);
  witnesses.set(root, descriptor);
}

/** Whether this thread has served an index of the project that nobody gave up since. */
export function isStillServed(root: string): boolean {
  const held = witnesses.get(root);
  return held !== undefined && fstatSync(held).size > 0;
}

export function tellServersToStop(indexFolder: string): void {
  // No server holds the file there, and `uninit` may yet have to leave the folder as it is.
  if (process.platform === 'win32') return;
  const file = join(indexFolder, WITNESS);
  // An index folder can arrive with a repository, so a link in it may lead anywhere.
  if (ifReachable(() => lstatSync(file))?.isFile()) ifReachable(() => truncateSync(file));
}
