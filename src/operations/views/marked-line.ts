import * as z from 'zod';
import { wideHash } from '../../base/hash.ts';
import type { CodeGraph } from '../../code/store/code-graph.ts';
import type { CodeSymbol } from '../../code/store/graph-types.ts';

const MARK_LENGTH = 6;

/** A line as an address names it. `mark` stands for its text, by which it is found again after an edit. */
export const lineInput = { line: z.int().optional(), mark: z.string().optional() };

export interface MarkedLine {
  line: number;
  mark: string;
}

const markOf = (text: string): string => wideHash(text.trim()).toString(36).slice(-MARK_LENGTH);

/** Where the line is now: the nearest of this stretch that has the marked text. */
export function markedLine(
  graph: CodeGraph,
  { file, startLine, endLine }: Pick<CodeSymbol, 'file' | 'startLine' | 'endLine'>,
  { line, mark }: Partial<MarkedLine>,
): MarkedLine | undefined {
  if (line === undefined) return undefined;
  const lines = graph.lines(file);
  if (mark === undefined) {
    return startLine <= line && line <= endLine ? { line, mark: markOf(lines[line - 1] ?? '') } : undefined;
  }
  return lines
    .slice(startLine - 1, endLine)
    .flatMap((text, index) => (markOf(text) === mark ? { line: startLine + index, mark } : []))
    .toSorted((a, b) => Math.abs(a.line - line) - Math.abs(b.line - line))[0];
}
