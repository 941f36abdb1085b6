// What an agent without an index would read to answer a question.
import { checkpoint } from '../../base/checkpoint.ts';
import { append } from '../../base/collections.ts';
import { regionsOf } from '../retrieval/targets.ts';
import type { CodeGraph } from '../store/code-graph.ts';

const MAX_GREP_LINES = 200;

export interface Baselines {
  /** The characters of the files that hold the answer. */
  wholeFiles: number;
  grepCharacters: number;
  grepRecall: number;
}

function sizeOf(graph: CodeGraph, paths: Iterable<string>): number {
  return [...new Set(paths)].reduce((sum, path) => sum + graph.lines(path).join('\n').length + 1, 0);
}

/** The lines that hold any of the words, as `grep -rni` prints them, by file. */
function grep(graph: CodeGraph, words: readonly string[]): Map<string, string[]> {
  const printed = new Map<string, string[]>();
  if (words.length === 0) return printed;
  // Words hold only letters and digits.
  const pattern = new RegExp(words.join('|'), 'i');
  for (const { path } of graph.files()) {
    checkpoint();
    graph.lines(path).forEach((line, at) => pattern.test(line) && append(printed, path, `${path}:${at + 1}:${line}`));
  }
  return printed;
}

export function baselinesOf(
  graph: CodeGraph,
  expected: readonly string[],
  words: readonly string[],
  topK: number,
): Baselines {
  const answerFiles = expected.map((target) => regionsOf(graph, target).map(({ file }) => file.path));
  const printed = grep(graph, words);
  const read = [...printed.keys()].toSorted((a, b) => printed.get(b)!.length - printed.get(a)!.length).slice(0, topK);
  const seen = [...printed.values()].flat().slice(0, MAX_GREP_LINES).join('\n');
  return {
    wholeFiles: sizeOf(graph, answerFiles.flat()),
    grepCharacters: seen.length + sizeOf(graph, read),
    grepRecall: answerFiles.filter((paths) => paths.some((path) => read.includes(path))).length / answerFiles.length,
  };
}
