import { compareText } from '../../../base/collections.ts';
import { forEachWord, partsOfWord, termsOfWord } from '../../../base/terms.ts';
import type { IndexedFile } from '../../store/catalog.ts';
import type { CodeGraph } from '../../store/code-graph.ts';
import { termHash } from '../../store/term-hashes.ts';
import { isInFolder } from '../folders.ts';
import type { Question } from '../question/question.ts';
import { spellingTest } from './spellings.ts';
import { roleWeight } from './weights.ts';

export interface Occurrence {
  file: IndexedFile;
  line: number;
}

/** The longest words are the rarest, and narrow the search enough. */
const MAX_SOUGHT_WORDS = 4;
const MAX_CHUNKS_READ = 150;

/** The live chunks that hold every word of `text`. */
export function chunksWith(graph: CodeGraph, text: string): number[] {
  const terms = new Set<string>();
  forEachWord(text, (word) =>
    termsOfWord(word)
      .slice(-1)
      .forEach((term) => terms.add(term)),
  );
  const { fileOfChunk } = graph.catalog;
  let chunks: number[] | undefined;
  for (const term of [...terms].toSorted((a, b) => b.length - a.length).slice(0, MAX_SOUGHT_WORDS)) {
    const [candidates, kept] = [chunks, [] as number[]];
    let at = 0;
    // Postings come in the order of their chunks, so one pass finds what two lists share.
    graph.visitTerm(termHash(term), (chunk) => {
      while (candidates && at < candidates.length && candidates[at]! < chunk) at++;
      if (candidates ? candidates[at] === chunk : fileOfChunk[chunk]! > 0) kept.push(chunk);
    });
    if ((chunks = kept).length === 0) break;
  }
  return chunks ?? [];
}

/** The lines that hold the words of `text` and pass `test`, those of the product's code first. */
export function findOccurrences(
  graph: CodeGraph,
  text: string,
  question: Question,
  test: (line: string) => boolean,
): Occurrence[] {
  return linesIn(graph, chunksWith(graph, text), question, test, MAX_CHUNKS_READ);
}

/** The lines on which a name is written in any spelling, within the first `maxChunks` that may have it. */
export function findSpellings(graph: CodeGraph, name: string, question: Question, maxChunks: number): Occurrence[] {
  const parts = partsOfWord(name);
  const chunks = new Set([...chunksWith(graph, parts.join(' ')), ...chunksWith(graph, parts.join(''))]);
  return linesIn(graph, [...chunks], question, spellingTest(name), maxChunks);
}

function linesIn(
  graph: CodeGraph,
  chunks: readonly number[],
  question: Question,
  test: (line: string) => boolean,
  maxChunks: number,
): Occurrence[] {
  const weightOf = ({ role }: IndexedFile): number => roleWeight(role, question.roles);
  return chunks
    .map((chunk) => ({ chunk, file: graph.catalog.fileWithChunk(chunk)! }))
    .filter(({ file }) => isInFolder(file.path, question.folder))
    .toSorted(
      (a, b) => weightOf(b.file) - weightOf(a.file) || compareText(a.file.path, b.file.path) || a.chunk - b.chunk,
    )
    .slice(0, maxChunks)
    .flatMap(({ chunk, file }) => {
      const [ends, source] = [graph.chunkEnds(file), graph.lines(file.path)];
      const first = ends[chunk - file.firstChunk - 1] ?? 0;
      const lines = source.slice(first, ends[chunk - file.firstChunk]);
      return lines.flatMap((line, i) => (test(line) ? [{ file, line: first + i + 1 }] : []));
    });
}

/** Those in the best kind of file that has any. */
export function inBestFiles(occurrences: readonly Occurrence[]): Occurrence[] {
  return occurrences.filter(({ file }) => file.role === occurrences[0]!.file.role);
}
