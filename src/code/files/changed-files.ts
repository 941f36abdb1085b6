/**
 * How a working tree differs from a commit. Git only lists the commit and its own index, and the files are compared
 * here: `git diff` would run the filters that a repository names, and obey whatever its configuration says.
 */
import { type BigIntStats, lstatSync, readFileSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { checkpoint } from '../../base/checkpoint.ts';
import { compareText } from '../../base/collections.ts';
import { decodeText } from '../../base/decode-text.ts';
import { ClewError } from '../../base/errors.ts';
import { isExcludedFolder } from './exclusions.ts';
import { checkoutOf, gitFolderOf } from './git-layout.ts';
import { childOf, parentOf } from './paths.ts';
import { ifReachable, statOf } from './reach.ts';
import { gitOutput, runGit, tryGit } from './run-git.ts';

export interface ChangedFile {
  path: string;
  isDeleted: boolean;
  /** Its text in the commit, with `\n` line ends. Undefined if it is new, or what it held can't be had. */
  before: string | undefined;
}

interface Entry {
  mode: string;
  hash: string;
}

interface IndexEntry extends Entry {
  /** Left out of a sparse checkout. */
  isSparse: boolean;
  /** The file's times and size when it had this hash. */
  stamp: string;
}

const SUBMODULE_MODE = '160000';
const MAX_COMPARED_BYTES = 50_000_000;
const MAX_TEXT_BYTES = 4_000_000;
const INDEX_ENTRY = /(\S) (\d+) (\w+) \d\t([^\0]*)\0((?: {2}.*\n)*)/g;
const RECORDED_STAT = /ctime: (\d+:\d+)\s+mtime: (\d+:\d+)[^]*size: (\d+)/;
const NANOSECONDS = 1_000_000_000n;

function refusal(folder: string, revision: string, complaint: string): ClewError {
  const because = (cause: string): ClewError =>
    new ClewError('INVALID_ARGUMENT', `git can't compare ${folder} with "${revision}". ${cause}`);
  if (/safe\.directory|dubious ownership/.test(complaint)) {
    const trust = `git config --global --add safe.directory ${checkoutOf(folder) ?? folder}`;
    return because(`Its repository belongs to another user. If you trust it, run: ${trust}`);
  }
  if (complaint.includes('ENOENT')) return because('It is not on the PATH. Install it, or name the changed files.');
  if (complaint.includes('not a git repository')) return because('It is in no repository. Name the changed files.');
  const isUnknown = complaint === '' || /bad revision|unknown revision|valid object name|not a tree/i.test(complaint);
  return because(isUnknown ? 'Name a commit or a branch of its repository.' : complaint.split('\n')[0]!);
}

function listed(folder: string, revision: string, command: readonly string[]): string {
  const { output, complaint } = tryGit(folder, command);
  if (!output) throw refusal(folder, revision, complaint);
  return output.toString();
}

/** A range stands for its start: `main...HEAD` is where the branch left `main`. */
function baseOf(folder: string, revision: string): string {
  const hashes = revision.startsWith('-') ? '' : listed(folder, revision, ['rev-parse', revision, '--']);
  const base = (/^\^(\w+)$/m.exec(hashes) ?? /^(\w+)$/m.exec(hashes))?.[1];
  if (!base) throw refusal(folder, revision, '');
  return base;
}

function entriesOfCommit(folder: string, commit: string): Map<string, Entry> {
  const rows = listed(folder, commit, ['ls-tree', '-r', '-z', commit]).matchAll(/(\d+) \w+ (\w+)\t([^\0]*)\0/g);
  return new Map([...rows].map(([, mode, hash, path]) => [path!, { mode: mode!, hash: hash! }]));
}

/** Should git ever print its times in another way, no stamp matches, and every file is read. */
function entriesOfIndex(folder: string, commit: string): Map<string, IndexEntry> {
  const rows = listed(folder, commit, ['ls-files', '-z', '-t', '--stage', '--debug']).matchAll(INDEX_ENTRY);
  return new Map(
    [...rows].map(([, tag, mode, hash, path, stat]) => {
      const stamp = RECORDED_STAT.exec(stat!)?.slice(1).join(' ') ?? '';
      return [path!, { mode: mode!, hash: hash!, isSparse: tag === 'S', stamp }];
    }),
  );
}

function stampOf({ ctimeNs, mtimeNs, size }: BigIntStats): string {
  const times = [ctimeNs, mtimeNs].map((time) => `${time / NANOSECONDS}:${time % NANOSECONDS}`);
  return `${times.join(' ')} ${size}`;
}

function contentOf(file: string, stats: BigIntStats): Buffer | undefined {
  if (stats.isSymbolicLink()) return ifReachable(() => readlinkSync(file, 'buffer'));
  return stats.isFile() && stats.size <= MAX_COMPARED_BYTES ? ifReachable(() => readFileSync(file)) : undefined;
}

/** Line ends don't count, since git may convert them when it checks a file out. */
function hasHash(content: Buffer, hash: string): boolean {
  const { createHash } = process.getBuiltinModule('node:crypto');
  const matches = (bytes: Buffer): boolean =>
    createHash(hash.length === 40 ? 'sha1' : 'sha256')
      .update(`blob ${bytes.length}\0`)
      .update(bytes)
      .digest('hex') === hash;
  return matches(content) || matches(Buffer.from(content.toString('latin1').replaceAll('\r\n', '\n'), 'latin1'));
}

/** The texts of the blobs that are here and of a fair size. */
export function textsOf(folder: string, hashes: readonly string[]): Map<string, string> {
  const texts = new Map<string, string>();
  if (hashes.length === 0) return texts;
  const sizes = gitOutput(folder, ['cat-file', '--batch-check'], `${hashes.join('\n')}\n`) ?? '';
  const wanted = [...sizes.matchAll(/^(\w+) blob (\d+)$/gm)].filter(([, , size]) => Number(size) <= MAX_TEXT_BYTES);
  const { output } = tryGit(folder, ['cat-file', '--batch'], wanted.map(([, hash]) => `${hash}\n`).join(''));
  let at = 0;
  for (const [header, hash, size] of output ? wanted : []) {
    const start = at + header.length + 1;
    texts.set(hash!, decodeText(output!.subarray(start, start + Number(size))).replace(/\r\n?/g, '\n'));
    at = start + Number(size) + 1;
  }
  return texts;
}

/** A submodule is compared with the commit that its parent recorded. Without that commit, it differs as a whole. */
function changesInNested(folder: string, path: string, commit: string): ChangedFile[] {
  const nested = join(folder, path);
  if (gitOutput(nested, ['cat-file', '-t', commit]) === undefined)
    return [{ path, isDeleted: false, before: undefined }];
  return changesSince(nested, commit).map((file) => ({ ...file, path: childOf(path, file.path) }));
}

function isInForeignFolder(path: string): boolean {
  for (let folder = parentOf(path); folder !== ''; folder = parentOf(folder)) if (isExcludedFolder(folder)) return true;
  return false;
}

function changesSince(folder: string, commit: string): ChangedFile[] {
  const [committed, staged] = [entriesOfCommit(folder, commit), entriesOfIndex(folder, commit)];
  const untracked = (runGit(folder, ['ls-files', '--others', '--exclude-standard', '-z']) ?? [])
    .filter((path) => !isInForeignFolder(path))
    .map((path) => path.replace(/\/$/, ''));
  // A file that was written in the same tick as the index can have changed without its stamp.
  const indexedAt = statOf(join(gitFolderOf(checkoutOf(folder) ?? folder) ?? folder, 'index'))?.mtimeMs ?? 0;
  const nested: ChangedFile[] = [];
  const changed: { path: string; isDeleted: boolean; hash: string | undefined }[] = [];

  for (const path of new Set([...committed.keys(), ...staged.keys(), ...untracked])) {
    checkpoint();
    const [old, known, file] = [committed.get(path), staged.get(path), join(folder, path)];
    const stats = ifReachable(() => lstatSync(file, { bigint: true }));
    const hash = old?.mode === SUBMODULE_MODE ? undefined : old?.hash;
    const isAsStaged = old !== undefined && old.hash === known?.hash;
    if (!stats) {
      if (old && !(isAsStaged && known.isSparse)) changed.push({ path, isDeleted: true, hash });
    } else if (stats.isDirectory()) {
      const isSubmodule = old?.mode === SUBMODULE_MODE;
      if (gitFolderOf(file))
        nested.push(...changesInNested(folder, path, isSubmodule ? old.hash : known ? '' : 'HEAD'));
      else if (old && !(isSubmodule && isAsStaged)) changed.push({ path, isDeleted: true, hash });
    } else if (!isAsStaged || known.stamp !== stampOf(stats) || Number(stats.mtimeMs) + 1 >= indexedAt) {
      const content = hash === undefined ? undefined : contentOf(file, stats);
      if (!content || !hasHash(content, hash!)) changed.push({ path, isDeleted: false, hash });
    }
  }
  const texts = textsOf(folder, [...new Set(changed.flatMap(({ hash }) => hash ?? []))]);
  return [
    ...changed.map(({ path, isDeleted, hash }) => ({ path, isDeleted, before: texts.get(hash ?? '') })),
    ...nested,
  ];
}

/** The files below `root` that differ from a git revision, by path. A renamed file is a deleted one and a new one. */
export function changedFiles(root: string, revision: string): ChangedFile[] {
  return changesSince(root, baseOf(root, revision)).toSorted((a, b) => compareText(a.path, b.path));
}
