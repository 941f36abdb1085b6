// Which checkouts are of one project, and so share their notes and all that was taught.
import { join, relative } from 'node:path';
import { writeFileAtomically } from '../base/atomic-file.ts';
import { hasErrno } from '../base/errors.ts';
import { checkoutOf, gitFolderOf, mainCheckoutOf, readSettings } from '../code/files/git-layout.ts';
import { indexFolderFor } from '../code/files/index-folder.ts';
import { ifReachable, statOf } from '../code/files/reach.ts';
import { gitOutput } from '../code/files/run-git.ts';
import type { Checkout } from '../memory/notes/note.ts';
import type { Identity } from '../tuning/known-projects.ts';

const CACHE_FILE = 'repository.txt';
const URL_START = /^[a-z][a-z\d+.-]*:\/\/(?:[^/]*@)?([^/]*?)(?::\d+)?(?=\/)/i;
/** `git@host:owner/name`. One letter before the colon is a drive. */
const SCP_START = /^(?:[^/]*@)?([^/:]{2,}):\/?/;

/** Each is '' if the repository has none. */
interface Repository {
  rootCommit: string;
  origin: string;
}

/** The same however the repository is reached, and free of credentials. */
export function plainOrigin(url: string): string {
  const start = URL_START.exec(url) ?? SCP_START.exec(url);
  const plain = start ? `${start[1]!.toLowerCase()}/${url.slice(start[0].length).replace(/^\//, '')}` : url;
  return plain.replace(/(?:\/?\.git)?\/*$/, '');
}

function askGit(top: string): Repository {
  const answer = (...command: string[]): string => gitOutput(top, command)?.trim() ?? '';
  return {
    // A history that was merged in has a root too, but not among the first parents.
    rootCommit: answer('rev-list', '--first-parent', '--max-parents=0', 'HEAD', '--'),
    origin: plainOrigin(answer('config', '--get', 'remote.origin.url')),
  };
}

/** It changes with the origin, when the repository is made anew, and when a shallow one is deepened. */
function stampOf(top: string): string {
  const main = mainCheckoutOf(top) ?? top;
  const files = ['config', 'shallow'].map((name) => statOf(join(gitFolderOf(main) ?? main, name)));
  return files.map((stats) => `${stats?.ino}:${stats?.ctimeMs}`).join();
}

function cache(file: string, text: string): void {
  try {
    ifReachable(() => writeFileAtomically(file, text));
  } catch (error) {
    if (!hasErrno(error, 'ENOSPC', 'EDQUOT')) throw error;
  }
}

/** Finding the root commit walks the whole history, which is too slow to do for every exploration. */
function repositoryOf(root: string, top: string, mayUseCache: boolean): Repository {
  const file = join(indexFolderFor(root), CACHE_FILE);
  const stamp = stampOf(top);
  const cached = readSettings(file);
  const [rootCommit = '', origin = '', cachedStamp] = cached.split('\n');
  if (mayUseCache && cachedStamp === stamp) return { rootCommit, origin };
  const repository = askGit(top);
  const text = [repository.rootCommit, repository.origin, stamp].join('\n');
  if (repository.rootCommit !== '' && text !== cached) cache(file, text);
  return repository;
}

/** `root` is a real path. */
export function checkoutAt(root: string, { mayUseCache = false } = {}): Checkout {
  const top = checkoutOf(root);
  const byPath = `path ${root}`;
  if (top === undefined) return { repos: [byPath], origin: undefined };
  const { rootCommit, origin } = repositoryOf(root, top, mayUseCache);
  const folder = relative(top, root).replaceAll('\\', '/');
  return {
    // Notes that were made before the first commit are still found by the path.
    repos: rootCommit === '' ? [byPath] : [`commit ${rootCommit}:${folder}`, byPath],
    origin: origin === '' ? undefined : `${origin}:${folder}`,
  };
}

/** The same for `tuning/`. A folder that is gone is known by its path alone. */
export function identityOf(root: string, { mayUseCache = true } = {}): Identity {
  if (!statOf(root)) return { root, commit: undefined, origin: undefined, hadCommit: () => true };
  const { repos, origin } = checkoutAt(root, { mayUseCache });
  return {
    root,
    commit: /^commit (.*)/s.exec(repos[0]!)?.[1],
    origin,
    hadCommit(commit) {
      const hash = /^[\da-f]+/.exec(commit)?.[0];
      return hash !== undefined && gitOutput(root, ['cat-file', '-t', hash])?.trim() === 'commit';
    },
  };
}
