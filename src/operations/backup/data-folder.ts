// What in a data folder a user stored. The rule lists what is not, so that a new kind of file is kept by default.
import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { join, posix } from 'node:path';
import { statOf } from '../../code/files/reach.ts';
import { GRAPH_NAMES } from '../../memory/graph/memory.ts';
import { KNOWN_PROJECTS_FILE, TUNING_FOLDER } from '../../tuning/locations.ts';
import { UNFINISHED_RESTORE_FILE, WAITING_SNAPSHOTS_FOLDER } from './places.ts';

export type Kind = 'graph' | 'database' | 'file';

const GRAPH_FILES = GRAPH_NAMES.map((name) => `${name}.db`);
/** Where the folders for data and configuration are one, `.env` lies here too. It may hold passwords. */
const LEFT_OUT_AT_TOP = ['meaning', '.env', UNFINISHED_RESTORE_FILE];
const PASSING_FILE = /(?:\.(?:lock|tmp|synced|damaged)|\.(?:db|tmp|damaged)-(?:wal|shm|journal))$/;
/** A data folder may hold other people's files, so a restore removes nothing outside these. */
const REPLACED_WHOLE = ['graphs', TUNING_FOLDER, KNOWN_PROJECTS_FILE, WAITING_SNAPSHOTS_FOLDER];

/** `path` starts at the data folder and is written with `/`, as all paths in a backup are. */
export function kindOf(path: string): Kind {
  if (GRAPH_FILES.includes(posix.basename(path))) return 'graph';
  return path.endsWith('.db') ? 'database' : 'file';
}

const topOf = (path: string): string => path.split('/')[0]!;

export function isStored(path: string): boolean {
  if (LEFT_OUT_AT_TOP.includes(topOf(path)) || PASSING_FILE.test(path)) return false;
  return topOf(path) !== 'replicas' || kindOf(path) !== 'graph';
}

export function isReplacedWhole(path: string): boolean {
  return REPLACED_WHOLE.includes(topOf(path));
}

function* pathsUnder(dataDir: string, folder: string, above: readonly string[]): Generator<string> {
  const real = realpathSync(join(dataDir, folder));
  // A link may lead back up.
  if (above.includes(real)) return;
  for (const name of readdirSync(real).toSorted()) {
    const path = posix.join(folder, name);
    const stats = statOf(join(real, name));
    if (stats?.isFile() && isStored(path)) yield path;
    if (stats?.isDirectory() && !LEFT_OUT_AT_TOP.includes(path)) yield* pathsUnder(dataDir, path, [...above, real]);
  }
}

export function storedPaths(dataDir: string): string[] {
  return existsSync(dataDir) ? [...pathsUnder(dataDir, '', [])] : [];
}
