/** Candidates by their words, from the postings alone. */
import { compareText } from '../../../base/collections.ts';
import type { IndexedFile } from '../../store/catalog.ts';
import type { CodeGraph } from '../../store/code-graph.ts';
import { ChunkKind } from '../../store/term-counts.ts';
import type { Question } from '../question/question.ts';
import { TermScores } from './term-scores.ts';
import { roleWeight, WEIGHTS } from './weights.ts';

export interface ScoredChunk {
  file: IndexedFile;
  /** Its position in the file. */
  position: number;
  score: number;
}

/** The position in its file of the chunk that holds a line. */
export function chunkAt(graph: CodeGraph, file: IndexedFile, line: number): number {
  const ends = graph.chunkEnds(file);
  let low = 0;
  for (let high = ends.length - 1; low < high;) {
    const middle = (low + high) >> 1;
    if (ends[middle]! < line) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function compareChunks(a: ScoredChunk, b: ScoredChunk): number {
  return b.score - a.score || compareText(a.file.path, b.file.path) || a.position - b.position;
}

/** Keeps the best `count` of very many. */
class Leaders {
  readonly #count: number;
  #chunks: ScoredChunk[] = [];
  /** Nothing below this can be among the best. */
  threshold: number;

  constructor(count: number, threshold: number = Number.MIN_VALUE) {
    this.threshold = threshold;
    this.#count = count;
  }

  add(file: IndexedFile, position: number, score: number): void {
    if (score < this.threshold) return;
    if (this.#chunks.push({ file, position, score }) >= 2 * this.#count) this.threshold = this.sorted().at(-1)!.score;
  }

  sorted(): ScoredChunk[] {
    return (this.#chunks = this.#chunks.toSorted(compareChunks).slice(0, this.#count));
  }
}

/** How well each chunk's words match. The best chunk's own words score 1. */
export class WordScores {
  readonly termScores: TermScores;
  /** The files that match and may be shown. */
  readonly files: readonly IndexedFile[];
  readonly bestChunk: number;
  readonly bestFile: number;
  readonly #question: Question;

  constructor(graph: CodeGraph, question: Question, admits: (file: IndexedFile) => boolean) {
    const termScores = (this.termScores = new TermScores(graph, question.terms));
    this.#question = question;
    this.files = termScores.matchedFiles.map((id) => graph.catalog.byId[id]!).filter(admits);
    const highest = (scores: Float32Array): number =>
      this.files.reduce((most, file) => Math.max(most, scores[file.id]! * this.weightOf(file)), 0) || 1;
    [this.bestChunk, this.bestFile] = [highest(termScores.bestChunks), highest(termScores.files)];
  }

  /** What a file's role multiplies its scores by. */
  weightOf({ role }: IndexedFile): number {
    return roleWeight(role, this.#question.roles);
  }

  scoreOf(file: IndexedFile, position: number): number {
    const { chunks, kinds } = this.termScores;
    const chunk = file.firstChunk + position;
    const neighbour = Math.max(
      position > 0 ? chunks[chunk - 1]! : 0,
      position < file.chunks - 1 ? chunks[chunk + 1]! : 0,
    );
    const kind = kinds[chunk]!;
    const asTest = Math.min(1, roleWeight('test', this.#question.roles));
    const weight = kind === ChunkKind.Code ? 1 : kind === ChunkKind.Test ? asTest : WEIGHTS.importsOrComment;
    return weight * this.#total(file, chunks[chunk]!, neighbour);
  }

  best(count: number): ScoredChunk[] {
    const { chunks, bestChunks } = this.termScores;
    // With the likeliest files first, most chunks need no look.
    const ceilings = this.files.map((file) => ({
      file,
      ceiling: this.#total(file, bestChunks[file.id]!, bestChunks[file.id]!),
    }));
    const leaders = new Leaders(count);
    for (const { file, ceiling } of ceilings.toSorted((a, b) => b.ceiling - a.ceiling)) {
      if (ceiling < leaders.threshold) break;
      const needsWords = this.#total(file, 0, bestChunks[file.id]!) < leaders.threshold;
      for (let position = 0; position < file.chunks; position++) {
        if (!needsWords || chunks[file.firstChunk + position]! > 0)
          leaders.add(file, position, this.scoreOf(file, position));
      }
    }
    return leaders.sorted();
  }

  /** The best chunk of each of the best of these files, by its own words alone. */
  bestOfEach(count: number, isWanted: (file: IndexedFile) => boolean): ScoredChunk[] {
    const { chunks, bestChunks } = this.termScores;
    const leaders = new Leaders(count);
    for (const file of this.files) {
      const score = bestChunks[file.id]!;
      if (score < leaders.threshold || !isWanted(file)) continue;
      leaders.add(file, chunks.indexOf(score, file.firstChunk) - file.firstChunk, score);
    }
    return leaders.sorted();
  }

  /** The best chunks among some of one file. */
  bestWithin(count: number, file: IndexedFile, first = 0, last = file.chunks - 1): ScoredChunk[] {
    const leaders = new Leaders(count, 0);
    for (let position = first; position <= last; position++)
      leaders.add(file, position, this.termScores.chunks[file.firstChunk + position]!);
    return leaders.sorted();
  }

  #total(file: IndexedFile, own: number, neighbour: number): number {
    const { paths, files } = this.termScores;
    const evidence = (own + WEIGHTS.neighbour * neighbour + WEIGHTS.path * paths[file.id]!) / this.bestChunk;
    return evidence > 0 ? this.weightOf(file) * (evidence + (WEIGHTS.file * files[file.id]!) / this.bestFile) : 0;
  }
}
