/** For "Why …": the few commits that made the best of the lines that an answer shows. */
import { compareText, groupBy } from '../../../base/collections.ts';
import { termsOfText } from '../../../base/terms.ts';
import type { Answer } from '../answer.ts';
import type { Question } from '../question/question.ts';
import { describeCommit } from './describe-commit.ts';
import type { LineOrigins } from './line-origins.ts';
import type { GitCommit } from './repository.ts';

export interface Reason {
  commit: GitCommit;
  /** The line of its making that has most to do with the question. */
  file: string;
  line: number;
}

const MAX_FILES = 3;
const MAX_LINES_OF_FILE = 24;
const MAX_COMMITS = 3;
/** A further commit is named if it counts this much beside the best, and its message has a word of the question. */
const MIN_SHARE = 0.4;
/** The first commit's line, and each other's. */
const LENGTHS = { first: 340, other: 200 };

/** A squashed merge's body is the log of its branch, and most entries of that are about other lines. */
function withoutOtherEntries(commit: GitCommit, matchesIn: (text: string) => number): GitCommit {
  const [introduction, ...entries] = commit.body.split(/(?:^|\n\r?\n)\* /);
  if (entries.length < 2) return commit;
  return { ...commit, body: [introduction, ...entries.filter((entry) => matchesIn(entry) > 0)].join('\n') };
}

/** A commit counts by its lines, the more for the question's words in them and in its message, and in a better file. */
export function reasonsFor(origins: LineOrigins, { names, words }: Question, { files }: Answer): Reason[] {
  const asked = new Set(termsOfText([...names, ...words].join(' ')));
  const matchesIn = (text: string): number => termsOfText(text).filter((term) => asked.has(term)).length;
  const made = files.slice(0, MAX_FILES).flatMap(({ path, lines }, rank) => {
    const written = lines.filter(({ text }) => /[\p{L}\d]/u.test(text));
    const weights = new Map(written.map(({ number, text }) => [number, (0.3 + matchesIn(text)) / (1 + rank)]));
    const best = [...weights.keys()].toSorted((a, b) => weights.get(b)! - weights.get(a)!).slice(0, MAX_LINES_OF_FILE);
    const inOrder = best.toSorted((a, b) => a - b);
    return origins.of(path, inOrder).map((origin) => ({ ...origin, file: path, weight: weights.get(origin.line)! }));
  });
  const ranked = [...groupBy(made, ({ commit }) => commit)]
    .map(([whole, lines]) => {
      const commit = withoutOtherEntries(whole, matchesIn);
      const { file, line } = lines.reduce((best, other) => (other.weight > best.weight ? other : best));
      // Many dull lines must not outweigh the one that was asked about.
      const ofLines = Math.hypot(...lines.map(({ weight }) => weight));
      const matches = matchesIn(`${commit.subject} ${commit.body.slice(0, 500)}`);
      return { commit, file, line, matches, score: ofLines * (1 + matches) };
    })
    .toSorted((a, b) => b.score - a.score || compareText(a.commit.hash, b.commit.hash));
  return ranked
    .filter(({ score, matches }, i) => i === 0 || (matches > 0 && score >= MIN_SHARE * ranked[0]!.score))
    .slice(0, MAX_COMMITS);
}

/** A line for each reason that fits in `room`, with its line end. */
export function describeReasons(reasons: readonly Reason[], room: number): string[] {
  let left = room;
  return reasons.flatMap(({ commit, file, line }, i) => {
    const text = describeCommit(commit, Math.min(left - 1, i === 0 ? LENGTHS.first : LENGTHS.other), `${file}:${line}`);
    left -= text === undefined ? 0 : text.length + 1;
    return text ?? [];
  });
}
