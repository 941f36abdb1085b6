import { realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, resolve } from 'node:path';
import { ClewError } from '../base/errors.ts';
import { findIndexedRoot } from '../code/files/find-root.ts';
import { hasIndexFolder } from '../code/files/index-folder.ts';
import { ifReachable, statOf } from '../code/files/reach.ts';
import type { Settings } from './settings.ts';

/** Where a call's project is. */
export interface Location {
  folder: string;
  /** The folder is the project's root: no index is looked for above it. */
  isRoot?: boolean;
  /** The user agreed to the folder being indexed, if no index is found. */
  mayIndex?: boolean;
}

/** The first given of: a path that the user named, `CLEW_PROJECT_ROOT`, and the current folder. */
export function locate(path: string | undefined, { projectRoot }: Settings): Location {
  if (path === undefined && projectRoot !== undefined) return { folder: projectRoot, isRoot: true, mayIndex: true };
  return { folder: resolve(path ?? '.') };
}

function realFolder(path: string): string | undefined {
  const isFolder = !path.includes('\0') && statOf(path)?.isDirectory();
  return isFolder ? ifReachable(() => realpathSync.native(path)) : undefined;
}

export function requireFolder(path: string): string {
  const folder = realFolder(path);
  if (folder) return folder;
  throw new ClewError('NOT_FOUND', `${path} is not a folder. Give the folder of a project.`);
}

export function isTooBroad(folder: string): boolean {
  return folder === dirname(folder) || folder === realFolder(homedir());
}

export function refuseBroadFolder(folder: string): void {
  if (!isTooBroad(folder)) return;
  throw new ClewError(
    'INVALID_ARGUMENT',
    `${folder} is a home or root folder. Go to a project's folder, or run "clew init --force" to index all of it.`,
  );
}

/** The root of the project that answers for a location, if there is one. */
export function findRoot({ folder: path, isRoot, mayIndex }: Location): string | undefined {
  const folder = realFolder(path);
  if (!folder) return undefined;
  const indexed = isRoot ? [folder].find(hasIndexFolder) : findIndexedRoot(folder);
  return indexed ?? (mayIndex && !isTooBroad(folder) ? folder : undefined);
}

export function requireRoot(location: Location): string {
  const root = findRoot(location);
  if (root) return root;
  const folder = requireFolder(location.folder);
  if (location.mayIndex) refuseBroadFolder(folder);
  throw new ClewError('NO_INDEX', `No index in ${folder}. Run "clew init" in the project's root folder.`);
}
