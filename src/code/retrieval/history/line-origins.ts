/** The commits that made some lines, as opposed to those that only moved or reformatted them. */
import { dirname, join, relative } from 'node:path';
import { getOrCreate } from '../../../base/collections.ts';
import { checkoutOf, readSettings } from '../../files/git-layout.ts';
import type { CodeGraph } from '../../store/code-graph.ts';
import { lineFollower } from './follow-lines.ts';
import { asShown, type GitCommit, type CommittedChange, type Origin, Repository } from './repository.ts';

const IGNORE_FILE = '.git-blame-ignore-revs';
/** A commit that changes more files than this has no reason for any one line. */
const MAX_FILES = 100;
/** How often blame is asked, each time looking past more commits. */
const MAX_ROUNDS = 3;
const FORMATTING_SUBJECT =
  /^style(?:\(.*?\))?:|\b(?:re-?format\w*|gofu?mt|rustfmt|cargo fmt|clang-format)\b|\b(?:run|ran|apply|applied|format\w* (?:\w+ )?with) (?:prettier|black|(?:the )?(?:formatter|linter))\b/i;

const withoutLayout = (lines: readonly string[]): string => lines.join('').replace(/[\s'"`,;]/g, '');

/** Finds the origins of lines in one project, whose files may lie in several repositories. */
export class LineOrigins {
  readonly #graph: CodeGraph;
  readonly #deadline: number;
  readonly #commits = new Map<string, GitCommit>();
  readonly #changes = new Map<string, CommittedChange[] | undefined>();

  constructor(graph: CodeGraph, deadline: number) {
    this.#graph = graph;
    this.#deadline = deadline;
  }

  /** A line that isn't committed, or is as old as the repository or the clone, has none. `lines` are in order. */
  of(path: string, lines: readonly number[]): { line: number; commit: GitCommit }[] {
    const file = join(this.#graph.root, path);
    const top = checkoutOf(dirname(file));
    if (top === undefined) return [];
    const repository = new Repository(top, this.#deadline);
    const tracked = relative(top, file).replaceAll('\\', '/');
    const [blob] = repository.resolve([`HEAD:${tracked}`]);
    const committed = repository.linesOf([blob]).get(blob);
    if (!committed) return [];
    const follow = lineFollower(this.#graph.lines(path), asShown(path, committed));
    const shownAt = new Map(lines.filter((line) => follow(line).isKept).map((line) => [follow(line).line, line]));
    const listed = new Set(readSettings(join(top, IGNORE_FILE)).match(/^[\da-f]{40,}/gm));

    const found: Origin[] = [];
    const ignored = new Set<string>();
    for (let round = 0, open = [...shownAt.keys()]; round < MAX_ROUNDS && open.length > 0; round++) {
      // What is still blamed on an ignored commit began there.
      const origins = repository.blame(tracked, open, [...ignored]).filter(({ hash }) => !ignored.has(hash));
      const unread = origins.map(({ hash }) => hash).filter((hash) => !this.#commits.has(hash));
      if (unread.length > 0) for (const commit of repository.commits(unread)) this.#commits.set(commit.hash, commit);
      const dated = origins.filter(({ hash }) => this.#commits.get(hash)?.parent !== undefined);
      for (const [hash, origin] of new Map(dated.map((each) => [each.hash, each]))) {
        if (listed.has(hash) || this.#isMechanical(repository, origin)) ignored.add(hash);
      }
      found.push(...dated.filter(({ hash }) => !ignored.has(hash)));
      open = dated.flatMap(({ hash, line }) => (ignored.has(hash) ? line : [])).toSorted((a, b) => a - b);
    }
    return found
      .map(({ line, hash }) => ({ line: shownAt.get(line)!, commit: this.#commits.get(hash)! }))
      .toSorted((a, b) => a.line - b.line);
  }

  #isMechanical(repository: Repository, { hash, path }: Origin): boolean {
    const { subject, parent } = this.#commits.get(hash)!;
    if (FORMATTING_SUBJECT.test(subject)) return true;
    const changes = getOrCreate(this.#changes, hash, () => repository.changes(parent!, hash));
    if (!changes || changes.length > MAX_FILES) return true;
    const own = changes.find((change) => change.path === path);
    if (own?.before === undefined) return false;
    const versions = repository.linesOf([own.before, own.after]);
    const [before, after] = [versions.get(own.before), versions.get(own.after)];
    return before !== undefined && after !== undefined && withoutLayout(before) === withoutLayout(after);
  }
}
