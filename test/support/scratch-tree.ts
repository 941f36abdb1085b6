import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { onTestFinished, vi } from 'vitest';

/** Contents by path. A path that ends with `/` is an empty folder. */
export type Tree = Record<string, string | Uint8Array>;

export function writeTree(root: string, tree: Tree): void {
  for (const [path, content] of Object.entries(tree)) {
    const isFolder = path.endsWith('/');
    mkdirSync(isFolder ? join(root, path) : dirname(join(root, path)), { recursive: true });
    if (!isFolder) writeFileSync(join(root, path), content);
  }
}

/** A temporary folder with these files, removed when the test ends. */
export function scratchTree(tree: Tree = {}): string {
  const root = realpathSync.native(mkdtempSync(join(tmpdir(), 'clew-')));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  writeTree(root, tree);
  return root;
}

// A hook or `git bisect run` names the developer's own repository in these, and a test would then commit there.
for (const name of ['GIT_DIR', 'GIT_WORK_TREE', 'GIT_INDEX_FILE', 'GIT_COMMON_DIR']) delete process.env[name];

export function git(folder: string, ...command: string[]): string {
  const settings = ['user.name=Test', 'user.email=test@example.invalid', 'protocol.file.allow=always'];
  const options = settings.flatMap((setting) => ['-c', setting]);
  return execFileSync('git', [...options, ...command], { cwd: folder, encoding: 'utf8', stdio: 'pipe' });
}

/** Makes the folder a repository, and commits all that isn't ignored. */
export function commitAll(folder: string): string {
  git(folder, 'init');
  git(folder, 'add', '--all');
  git(folder, 'commit', '--allow-empty', '--message', 'Files');
  return folder;
}

/** Moves the clock on, so that the files written so far are old enough for their stamps to be trusted. */
export async function letFilesSettle(): Promise<void> {
  // The file system keeps the real time, whose tick must pass too.
  await sleep(25);
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 10_000 });
  onTestFinished(() => void vi.useRealTimers());
}
