import { compareText, groupBy } from '../../../base/collections.ts';
import type { Role } from '../../files/role.ts';
import type { IndexedFile } from '../../store/catalog.ts';
import type { CodeGraph } from '../../store/code-graph.ts';
import { ChunkKind } from '../../store/term-counts.ts';
import { termHash } from '../../store/term-hashes.ts';
import { isInFolder } from '../folders.ts';
import type { Question } from '../question/question.ts';
import { Tally } from './tally.ts';
import { placeWeight, roleWeight, WEIGHTS } from './weights.ts';

export interface ScoredChunk {
  file: IndexedFile;
  /** Its position in the file. */
  position: number;
  score: number;
  /** What its kind and its file's role multiply any evidence by. */
  prior: number;
}

export interface ChunkScores {
  best: ScoredChunk[];
  /** How rare each of the question's terms is, times its weight; 0 for one that occurs nowhere. */
  termWeights: number[];
  /** The score of any chunk, among the best or not. */
  scoreOf(file: IndexedFile, position: number): ScoredChunk;
}

/** A run of a file's chunks that the question names, and what that adds to their scores. */
export interface Boost {
  file: IndexedFile;
  first: number;
  last: number;
  amount: number;
}

/** The position in its file of the chunk that holds a line. */
export function chunkAt(graph: CodeGraph, file: IndexedFile, line: number): number {
  return graph.chunkEnds(file).findIndex((end) => end >= Math.min(line, file.lines));
}

export function compareChunks(a: ScoredChunk, b: ScoredChunk): number {
  return b.score - a.score || compareText(a.file.path, b.file.path) || a.position - b.position;
}

/** Keeps the best `count` of very many. */
class Leaders {
  readonly #count: number;
  #chunks: ScoredChunk[] = [];
  /** Nothing below this can be among the best. */
  threshold: number = Number.MIN_VALUE;

  constructor(count: number) {
    this.#count = count;
  }

  add(chunk: ScoredChunk): void {
    if (chunk.score < this.threshold) return;
    if (this.#chunks.push(chunk) >= 2 * this.#count) this.threshold = this.sorted().at(-1)!.score;
  }

  sorted(): ScoredChunk[] {
    return (this.#chunks = this.#chunks.toSorted(compareChunks).slice(0, this.#count));
  }
}

function kindWeight(kind: number, testWeight: number): number {
  if (kind === ChunkKind.Imports) return WEIGHTS.importsChunk;
  if (kind === ChunkKind.Comment) return WEIGHTS.commentChunk;
  return kind === ChunkKind.Test ? testWeight : 1;
}

/** The first stage of ranking, which reads the postings and no source. The best chunk's own words score 1. */
export function scoreChunks(
  graph: CodeGraph,
  question: Question,
  boosts: readonly Boost[],
  count: number,
): ChunkScores {
  const tally = new Tally(graph);
  const termWeights = question.terms.map(({ text, weight }) => {
    const inPaths = tally.addPath(termHash(text), weight);
    return tally.addText(termHash(text), weight) || inPaths;
  });
  const weightOf = (role: Role): number => roleWeight(role, question.roles);
  const boostsByFile = groupBy(boosts, ({ file }) => file);
  const matched = new Set(boostsByFile.keys());
  tally.matchedFiles.forEach((id) => matched.add(graph.catalog.byId[id]!));
  const files = [...matched].filter((file) => isInFolder(file.path, question.folder));

  let bestChunk = Number.MIN_VALUE;
  let bestFile = Number.MIN_VALUE;
  files.forEach(({ id, role }) => {
    const weight = weightOf(role);
    bestFile = Math.max(bestFile, tally.files[id]! * weight);
    bestChunk = Math.max(bestChunk, tally.bestChunks[id]! * weight);
  });
  if (bestChunk === Number.MIN_VALUE) bestChunk = bestFile = 1;

  const place = placeWeight(question);
  const testWeight = weightOf('test');
  const weightOfFile = ({ role, path }: IndexedFile): number =>
    weightOf(role) * (path.endsWith('.d.ts') ? WEIGHTS.declarationFile : 1);
  const evidenceOf = (file: IndexedFile, own: number, neighbour: number): number =>
    (own + WEIGHTS.neighbour * neighbour + place * WEIGHTS.path * tally.paths[file.id]!) / bestChunk;
  const bonusOf = (file: IndexedFile): number => (place * WEIGHTS.file * tally.files[file.id]!) / bestFile;

  const scoreOf = (file: IndexedFile, position: number): ScoredChunk => {
    const chunk = file.firstChunk + position;
    const before = position > 0 ? tally.chunks[chunk - 1]! : 0;
    const after = position < file.chunks - 1 ? tally.chunks[chunk + 1]! : 0;
    let evidence = evidenceOf(file, tally.chunks[chunk]!, Math.max(before, after));
    boostsByFile.get(file)?.forEach(({ first, last, amount }) => {
      if (first <= position && position <= last) evidence += amount;
    });
    const prior = weightOfFile(file) * kindWeight(tally.kinds[chunk]!, testWeight);
    return { file, position, prior, score: evidence > 0 ? prior * (evidence + bonusOf(file)) : 0 };
  };

  /** The most that a chunk of this file can score, given the score of its own words. */
  const ceilingOf = (file: IndexedFile, own: number): number => {
    if (boostsByFile.has(file)) return Number.MAX_VALUE;
    const evidence = evidenceOf(file, own, tally.bestChunks[file.id]!);
    return weightOfFile(file) * Math.max(1, testWeight) * (evidence + bonusOf(file));
  };
  // With the likeliest files first, most chunks need no look.
  const candidates = files.map((file) => ({ file, ceiling: ceilingOf(file, tally.bestChunks[file.id]!) }));
  const leaders = new Leaders(count);
  for (const { file, ceiling } of candidates.toSorted((a, b) => b.ceiling - a.ceiling)) {
    if (ceiling < leaders.threshold) break;
    const ceilingWithoutWords = ceilingOf(file, 0);
    for (let position = 0; position < file.chunks; position++) {
      const mayLead = tally.chunks[file.firstChunk + position]! > 0 || ceilingWithoutWords >= leaders.threshold;
      if (mayLead) leaders.add(scoreOf(file, position));
    }
  }
  return { best: leaders.sorted(), termWeights, scoreOf };
}
