/** What a commit changed, in terms of the files as they are now. */
import { changedLines } from '../../files/changed-lines.ts';
import type { CodeGraph } from '../../store/code-graph.ts';
import { lineRange } from '../pack/selection.ts';
import { lineFollower } from './follow-lines.ts';
import { asShown, type GitCommit, type CommittedChange, type Repository } from './repository.ts';

export interface CommittedFile {
  /** Its path now, if it has been renamed since. */
  path: string;
  /** What became of it, unless it was only edited. */
  fate: string | undefined;
  /** The lines that the commit wrote and that are still there, and how many more it wrote. */
  kept: number[];
  lost: number;
  /** The lines that stand where it removed some, or where its own have been replaced. */
  scars: number[];
}

/** Of a larger commit, the other files are only named. */
const MAX_READ_FILES = 40;

function fateOf({ path, oldPath, before, after }: CommittedChange): string | undefined {
  if (after === undefined) return 'deleted';
  if (before === undefined) return 'added';
  return oldPath === path ? undefined : `was ${oldPath}`;
}

function linesNow(
  path: string,
  before: readonly string[],
  after: readonly string[],
  now: readonly string[],
): Pick<CommittedFile, 'kept' | 'lost' | 'scars'> {
  const hunks = changedLines(before, after);
  const follow = lineFollower(asShown(path, after), now);
  const written = hunks
    .flatMap(({ after: [first, last] }) => lineRange(first, last))
    .filter((line) => after[line - 1]!.trim() !== '')
    .map(follow);
  const gaps = hunks.flatMap(({ after: [first, last] }) => (last < first ? follow(Math.max(1, last)) : []));
  const lost = written.filter(({ isKept }) => !isKept);
  return {
    kept: written.flatMap(({ line, isKept }) => (isKept ? line : [])),
    lost: lost.length,
    scars: [...new Set([...gaps, ...lost].map(({ line }) => line))].filter((line) => line >= 1 && line <= now.length),
  };
}

/** The product's files come first. A merge is compared with its first parent. Undefined if that can't be done. */
export function touchedFiles(
  graph: CodeGraph,
  repository: Repository,
  { hash, parent }: GitCommit,
  admits: (path: string) => boolean,
): CommittedFile[] | undefined {
  const changes = parent === undefined ? undefined : repository.changes(parent, hash, { findsRenames: true });
  if (!changes) return undefined;
  const isMissing = ({ path, after }: CommittedChange): boolean => after !== undefined && !graph.file(path);
  const since = changes.some(isMissing) ? (repository.changes(hash, 'HEAD', { findsRenames: true }) ?? []) : [];
  const later = new Map(since.map((change) => [change.oldPath, change]));
  const standingOf = (path: string): number => {
    const file = graph.file(path);
    return !file || file.skipped ? 3 : file.role !== 'product' ? 2 : Number(!file.language);
  };
  const files = changes
    .map((change) => ({ change, path: later.get(change.path)?.path ?? change.path }))
    .filter(({ path }) => admits(path))
    .toSorted((a, b) => standingOf(a.path) - standingOf(b.path));
  const read = files.slice(0, MAX_READ_FILES).filter(({ path }) => standingOf(path) < 3);
  const versions = repository.linesOf(read.flatMap(({ change }) => [change.before, change.after]));
  return files.map(({ change, path }) => {
    const [before, after] = [change.before ? versions.get(change.before) : [], versions.get(change.after)];
    const isGone = isMissing(change) && later.has(path) && later.get(path)!.after === undefined;
    return {
      path,
      fate: isGone ? 'gone since' : fateOf(change),
      ...(before && after && standingOf(path) < 3
        ? linesNow(path, before, after, graph.lines(path))
        : { kept: [], lost: 0, scars: [] }),
    };
  });
}
