/**
 * Reads a repository's history. Every command is given a commit, so none reads the working tree through a filter, and
 * none is one that obeys `log.showSignature` or `diff.external`.
 */
import { checkpoint } from '../../../base/checkpoint.ts';
import { textsOf } from '../../files/changed-files.ts';
import { linesOf } from '../../files/lines.ts';
import { tryGit } from '../../files/run-git.ts';
import { withoutSecrets, withoutShapedSecrets } from '../../files/secret-values/hide-secrets.ts';

export interface GitCommit {
  hash: string;
  /** The first. A root commit has none, and neither has the oldest of a shallow clone. */
  parent: string | undefined;
  /** Its author's, as `2024-03-09`. */
  date: string;
  subject: string;
  body: string;
}

export interface CommittedChange {
  path: string;
  oldPath: string;
  /** The hashes of its two versions. An added file has none before, and a deleted one none after. */
  before: string | undefined;
  after: string | undefined;
}

/** Where a line comes from. */
export interface Origin {
  line: number;
  hash: string;
  /** The file's path in that commit. */
  path: string;
}

const NO_DRIVERS = ['--no-ext-diff', '--no-textconv'];
const RAW_CHANGE = /:\d+ \d+ (\w+) (\w+) (?:[RC]\d*\0([^\0]*)|\w+)\0([^\0]*)\0/g;

function changesIn(raw: string): CommittedChange[] {
  const unlessNull = (hash: string): string | undefined => (/^0+$/.test(hash) ? undefined : hash);
  return [...raw.matchAll(RAW_CHANGE)].map(([, before, after, oldPath, path]) => ({
    path: path!,
    oldPath: oldPath ?? path!,
    before: unlessNull(before!),
    after: unlessNull(after!),
  }));
}

/** The lines of an old version as the index would have them, so that the two can be compared. */
export function asShown(path: string, lines: readonly string[]): string[] {
  return lines.length === 0 ? [] : withoutSecrets(path, lines.join('\n')).split('\n');
}

/** Paths start at `folder`. Whatever git refuses, or can't say by the deadline, is taken as unknown. */
export class Repository {
  readonly folder: string;
  readonly #deadline: number;

  constructor(folder: string, deadline: number) {
    this.folder = folder;
    this.#deadline = deadline;
  }

  /** The full hash of each name, or undefined where the name is unknown or ambiguous. */
  resolve(names: readonly string[]): (string | undefined)[] {
    const asked = names.map((name) => (/[\r\n]/.test(name) ? '' : name));
    const rows = this.#run(['cat-file', '--batch-check'], `${asked.join('\n')}\n`)?.split('\n') ?? [];
    return names.map((_, i) => /^([\da-f]+) \w+ \d+$/.exec(rows[i] ?? '')?.[1]);
  }

  commits(hashes: readonly string[]): GitCommit[] {
    const format = '--format=%x00%H%x00%P%x00%aI%x00%s%x00%b%x00';
    const text = this.#run(['rev-list', '--no-walk', '--encoding=UTF-8', format, '--stdin'], `${hashes.join('\n')}\n`);
    const rows = (text ?? '').matchAll(/\0(\w+)\0(\w*)[^\0]*\0([^\0]*)\0([^\0]*)\0([^\0]*)\0/g);
    return [...rows].map(([, hash, parent, time, subject, body]) => ({
      hash: hash!,
      parent: parent || undefined,
      date: time!.slice(0, 10),
      subject: withoutShapedSecrets(subject!),
      body: withoutShapedSecrets(body!),
    }));
  }

  /** The files below the folder that differ between two commits. */
  changes(from: string, to: string, { findsRenames = false } = {}): CommittedChange[] | undefined {
    const renames = findsRenames ? '--find-renames' : '--no-renames';
    const raw = this.#run(['diff-tree', '-r', '-z', '--raw', '--relative', renames, ...NO_DRIVERS, from, to, '--']);
    return raw === undefined ? undefined : changesIn(raw);
  }

  /** The lines of the blobs that are here and of a fair size. */
  linesOf(hashes: readonly (string | undefined)[]): Map<string | undefined, string[]> {
    const texts = textsOf(this.folder, [...new Set(hashes.flatMap((hash) => hash ?? []))]);
    return new Map([...texts].map(([hash, text]) => [hash, text === '' ? [] : linesOf(text)]));
  }

  /** The commit that last changed each of some lines of `HEAD`, in more than its spaces, looking past the `ignored`. */
  blame(path: string, lines: readonly number[], ignored: readonly string[]): Origin[] {
    const starts = lines.filter((line) => !lines.includes(line - 1));
    const ends = lines.filter((line) => !lines.includes(line + 1));
    const output = this.#run([
      '-c',
      'core.quotePath=false',
      'blame',
      '--incremental',
      '-w',
      '--no-textconv',
      // A configured list that is missing would be fatal.
      '--no-ignore-revs-file',
      ...ignored.map((hash) => `--ignore-rev=${hash}`),
      ...starts.map((start, i) => `-L${start},${ends[i]}`),
      'HEAD',
      '--',
      path,
    ]);
    const runs = (output ?? '').matchAll(/(?<=^|\n)([\da-f]{40,}) \d+ (\d+) (\d+)\n(?:[^\n]*\n)*?filename ([^\n]*)/g);
    return [...runs].flatMap(([, hash, first, count, pathThen]) =>
      Array.from({ length: Number(count) }, (_, i) => ({ line: Number(first) + i, hash: hash!, path: pathThen! })),
    );
  }

  #run(command: readonly string[], input = ''): string | undefined {
    checkpoint();
    const timeLeft = this.#deadline - Date.now();
    return timeLeft > 0 ? tryGit(this.folder, command, input, timeLeft).output?.toString() : undefined;
  }
}
