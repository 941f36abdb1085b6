import { join, relative, sep } from 'node:path';
import { foldersUpFrom, gitFolderOf, mainCheckoutOf } from './git-layout.ts';
import { hasIndexFolder } from './index-folder.ts';
import { ProjectWalk } from './project-walk.ts';

function covers(root: string, checkout: string): boolean {
  const path = relative(root, checkout).replaceAll(sep, '/');
  return new ProjectWalk(root, { destination: path }).coveredFolders.has(path);
}

/**
 * The project that `start` lies in. A linked worktree of an indexed checkout is a project of its own, even
 * before it has an index, so that it is never answered from another checkout's files.
 */
export function findIndexedRoot(start: string): string | undefined {
  const passed: string[] = [];
  let innermostCheckout: string | undefined;
  for (const folder of foldersUpFrom(start)) {
    if (hasIndexFolder(folder)) return !innermostCheckout || covers(folder, innermostCheckout) ? folder : undefined;
    passed.push(folder);
    if (!gitFolderOf(folder)) continue;
    const mainCheckout = mainCheckoutOf(folder);
    if (mainCheckout) {
      const root = passed.find((candidate) => hasIndexFolder(join(mainCheckout, relative(folder, candidate))));
      const isAboveCheckout = root && innermostCheckout && root.length < innermostCheckout.length;
      return isAboveCheckout && !covers(root, innermostCheckout!) ? undefined : root;
    }
    innermostCheckout ??= folder;
  }
  return undefined;
}
