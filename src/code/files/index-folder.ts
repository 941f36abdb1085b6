import { closeSync, mkdirSync, openSync, realpathSync, writeFileSync } from 'node:fs';
import { basename, join, resolve, sep } from 'node:path';
import { hasErrno } from '../../base/errors.ts';
import { wideHash } from '../../base/hash.ts';
import { userFolder } from '../../base/user-folders.ts';
import { CANNOT_WRITE, isAllowed, isWritable, provesWritable } from '../../base/write-access.ts';
import { ifReachable, statOf } from './reach.ts';
import { isStillServed } from './served-indexes.ts';

const INDEX_FOLDER = '.clew';

/** The folders that the user chose to keep indexes under, by their projects' real paths. */
const relocated = new Map<string, string>();
/** The same for a project that wasn't named. It starts at that project's root. */
let pathForNewIndexes: string | undefined;

function isFolder(path: string): boolean {
  return statOf(path)?.isDirectory() ?? false;
}

/** On Windows and in some sandboxes, only opening a file shows whether writing is allowed. */
export function canWriteIndexIn(folder: string): boolean {
  const ignoreFile = join(folder, '.gitignore');
  if (!isWritable(folder)) return false;
  return !statOf(ignoreFile)?.isFile() || isAllowed(() => closeSync(openSync(ignoreFile, 'r+')));
}

export function ownIndexFolderOf(root: string): string {
  return join(root, INDEX_FOLDER);
}

function realPathOf(root: string): string {
  return ifReachable(() => realpathSync.native(root)) ?? resolve(root);
}

function folderNameFor(root: string): string {
  const realRoot = realPathOf(root);
  return `${basename(realRoot).slice(0, 40)}-${wideHash(realRoot).toString(36)}`;
}

function cacheFolderFor(root: string): string {
  return join(userFolder('cache'), 'projects', folderNameFor(root));
}

/** Keeps a project's index under `parent`. It gets a folder of its own there, since `uninit` removes that whole. */
export function relocateIndex(root: string, parent: string): void {
  relocated.set(realPathOf(root), parent);
}

/** Does the same for every project that has no index yet. */
export function relocateNewIndexes(path: string): void {
  pathForNewIndexes = path;
}

function hasUsualIndexFolder(root: string): boolean {
  return isFolder(ownIndexFolderOf(root)) || isFolder(cacheFolderFor(root));
}

function indexFolderUnder(parent: string, root: string): string {
  return join(parent, folderNameFor(root), INDEX_FOLDER);
}

/** The folder under which the user's choice puts this project's index, if it does. */
export function persistFolderOf(root: string): string | undefined {
  if (relocated.has(root) || pathForNewIndexes === undefined) return relocated.get(root);
  // A snapshot's files lie in an index folder, and their own index must go when they do.
  if (root.split(sep).includes(INDEX_FOLDER)) return undefined;
  const parent = resolve(root, pathForNewIndexes);
  return isFolder(indexFolderUnder(parent, root)) || !hasUsualIndexFolder(root) ? parent : undefined;
}

/** For a server, a folder that was deleted under it still counts, and the next refresh makes it again. */
export function hasIndexFolder(root: string): boolean {
  if (isStillServed(root)) return true;
  const parent = persistFolderOf(root);
  return parent ? isFolder(indexFolderUnder(parent, root)) : hasUsualIndexFolder(root);
}

/** Where a project's index is or would be: in the project if that can be written to, else in the user's cache. */
export function indexFolderFor(root: string): string {
  const parent = persistFolderOf(root);
  if (parent) return indexFolderUnder(parent, root);
  const inProject = ownIndexFolderOf(root);
  const existing = statOf(inProject);
  if (existing?.isDirectory() && canWriteIndexIn(inProject)) return inProject;
  const inCache = cacheFolderFor(root);
  // Where nothing can be written, the project's own index is still there to be read.
  if (existing?.isDirectory() && !provesWritable(inCache)) return inProject;
  return existing || isFolder(inCache) || !isWritable(root) ? inCache : inProject;
}

export function createSelfIgnoringFolder(folder: string): string {
  mkdirSync(folder, { recursive: true });
  const ignoreFile = join(folder, '.gitignore');
  if (!statOf(ignoreFile)?.size) writeFileSync(ignoreFile, '*\n');
  return folder;
}

export function createIndexFolder(root: string): string {
  try {
    return createSelfIgnoringFolder(indexFolderFor(root));
  } catch (error) {
    // On Windows only a write shows whether writing is allowed.
    if (persistFolderOf(root) || !hasErrno(error, ...CANNOT_WRITE)) throw error;
    return createSelfIgnoringFolder(cacheFolderFor(root));
  }
}
