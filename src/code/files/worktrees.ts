import { realpathSync } from 'node:fs';
import { join, relative } from 'node:path';
import { checkoutOf, gitFolderOf, mainCheckoutOf } from './git-layout.ts';
import { ifReachable, statOf } from './reach.ts';
import { gitOutput } from './run-git.ts';

const WORKTREE = /^worktree (.+)\nHEAD (\w+)/gm;

/** The same folder in the repository's other worktrees. Those at the same commit come first, then the main checkout. */
export function sameFolderInOtherWorktrees(root: string): string[] {
  const top = checkoutOf(root);
  const hasOthers = top !== undefined && (mainCheckoutOf(top) ?? statOf(join(gitFolderOf(top)!, 'worktrees')));
  if (!hasOthers) return [];
  const worktrees = [...(gitOutput(top, ['worktree', 'list', '--porcelain']) ?? '').matchAll(WORKTREE)].map(
    ([, path, commit]) => ({ path: ifReachable(() => realpathSync.native(path!)), commit }),
  );
  const realTop = realpathSync.native(top);
  const own = worktrees.find(({ path }) => path === realTop);
  return worktrees
    .toSorted((a, b) => Number(b.commit === own?.commit) - Number(a.commit === own?.commit))
    .flatMap((other) => (other.path === undefined || other === own ? [] : join(other.path, relative(top, root))));
}
