import { changedLines } from '../../files/changed-lines.ts';

export interface Followed {
  /** For a line that isn't kept, where what replaced it starts. */
  line: number;
  isKept: boolean;
}

/** Finds where the lines of one version of a file are in another. Indenting a line doesn't change it. */
export function lineFollower(from: readonly string[], to: readonly string[]): (line: number) => Followed {
  const trimmed = (lines: readonly string[]): string[] => lines.map((line) => line.trim());
  const hunks = changedLines(trimmed(from), trimmed(to));
  return (line) => {
    const hunk = hunks.findLast(({ before: [first] }) => first <= line);
    if (!hunk) return { line, isKept: true };
    const { before, after } = hunk;
    return line <= before[1]
      ? { line: Math.min(after[0], to.length), isKept: false }
      : { line: line - before[1] + after[1], isKept: true };
  };
}
