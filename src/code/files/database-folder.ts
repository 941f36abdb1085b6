import { lstatSync, mkdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ClewError } from '../../base/errors.ts';
import { wideHash } from '../../base/hash.ts';
import { isOnNetwork } from '../../base/network-folder.ts';
import { userFolder } from '../../base/user-folders.ts';

/** Anyone can make a folder of this name first, and would then see the index and could change it. */
function ownTemporaryFolder(): string {
  const user = process.getuid?.();
  const folder = join(tmpdir(), `clew-indexes-${user ?? 'own'}`);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const stats = lstatSync(folder);
  if (!isOnNetwork(folder) && stats.isDirectory() && (user === undefined || stats.uid === user)) return folder;
  const problem = `The index can't be kept on a network, and ${folder} is no local folder of yours`;
  throw new ClewError('STORAGE', `${problem}. Set XDG_CACHE_HOME to a folder on a local disk.`);
}

/**
 * Where an index folder's database lies, with its pointer and lock: in it, unless that is on a network. Then each
 * machine has its own on a local disk. What can't be rebuilt, such as snapshots, stays in the index folder.
 */
export function databaseFolderOf(indexFolder: string): string {
  if (!isOnNetwork(indexFolder)) return indexFolder;
  const cache = join(userFolder('cache'), 'indexes');
  // A snapshot's index folder lies in its project's, and so does its database, to be removed with that one.
  const [outermost, ...inner] = indexFolder.split(/(?<=[\\/]\.clew)[\\/]/);
  return join(isOnNetwork(cache) ? ownTemporaryFolder() : cache, wideHash(outermost!).toString(36), ...inner);
}
