// Where git keeps things, found without running it.
import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { decodeText } from '../../base/decode-text.ts';
import { ifReachable, statOf } from './reach.ts';

/** The text of a settings file; '' unless it is a regular one, since reading a FIFO would never end. */
export function readSettings(file: string): string {
  return (statOf(file)?.isFile() && ifReachable(() => decodeText(readFileSync(file)))) || '';
}

/** The `.git` folder of a checkout, or the one that its `.git` file points to. */
export function gitFolderOf(checkout: string): string | undefined {
  const entry = join(checkout, '.git');
  const stats = statOf(entry);
  if (!stats) return undefined;
  const target = /^gitdir: (.+)/.exec(readSettings(entry))?.[1];
  return target ? resolve(checkout, target.trim()) : entry;
}

/** For a linked worktree, the git folder that it shares with its main checkout. */
function sharedFolderOf(gitFolder: string): string | undefined {
  const target = readSettings(join(gitFolder, 'commondir')).trim();
  return target ? resolve(gitFolder, target) : undefined;
}

/** Defined only for a linked worktree. For one of a bare repository, it is that repository. */
export function mainCheckoutOf(checkout: string): string | undefined {
  const gitFolder = gitFolderOf(checkout);
  const shared = gitFolder && sharedFolderOf(gitFolder);
  return shared && basename(shared) === '.git' ? dirname(shared) : shared;
}

/** `folder`, then each folder above it. */
export function* foldersUpFrom(folder: string): Generator<string> {
  for (let current = resolve(folder); ; current = dirname(current)) {
    yield current;
    if (dirname(current) === current) return;
  }
}

/** The nearest folder with a `.git`, at or above this one. */
export function checkoutOf(folder: string): string | undefined {
  for (const candidate of foldersUpFrom(folder)) if (gitFolderOf(candidate)) return candidate;
  return undefined;
}

function excludesFileNamedIn(config: string): string[] {
  const file = /^\s*excludesfile\s*=\s*"?([^"\r\n]+)/im.exec(readSettings(config))?.[1]?.trim();
  return file ? [resolve(file.replace(/^~(?=\/)/, homedir()))] : [];
}

/** The files outside a folder's own tree that decide what git lists in it. They need not exist. */
export function gitInputsOf(folder: string): string[] {
  const inputs: string[] = [];
  for (const candidate of foldersUpFrom(folder)) {
    if (candidate !== resolve(folder)) inputs.push(join(candidate, '.gitignore'));
    const gitFolder = gitFolderOf(candidate);
    if (!gitFolder) continue;
    const shared = sharedFolderOf(gitFolder) ?? gitFolder;
    const userFolder = join(process.env['XDG_CONFIG_HOME'] || join(homedir(), '.config'), 'git');
    const configs = [join(shared, 'config'), join(homedir(), '.gitconfig'), join(userFolder, 'config')];
    const excludes = [join(shared, 'info', 'exclude'), join(userFolder, 'ignore')];
    return [...inputs, join(gitFolder, 'index'), ...configs, ...excludes, ...configs.flatMap(excludesFileNamedIn)];
  }
  return [];
}
