import type { CodeGraph } from '../../store/code-graph.ts';
import {
  CHUNK_LENGTHS,
  chunkKindOf,
  codeCount,
  IN_CONTEXT,
  IN_NAME,
  lengthStepOf,
  proseCount,
} from '../../store/term-counts.ts';
import { pathTermHash } from '../../store/term-hashes.ts';
import { WEIGHTS } from './weights.ts';

const rarity = (holders: number, all: number): number => Math.log(1 + (all - holders + 0.5) / (holders + 0.5));
const saturate = (frequency: number): number =>
  (frequency * (WEIGHTS.saturation + 1)) / (frequency + WEIGHTS.saturation);

/** BM25F over chunks, over whole files and over paths, summed one term at a time. */
export class Tally {
  readonly chunks: Float32Array;
  readonly kinds: Uint8Array;
  readonly files: Float32Array;
  readonly paths: Float32Array;
  /** For each file, the highest of its chunks' scores. */
  readonly bestChunks: Float32Array;
  readonly matchedFiles: number[] = [];
  readonly #graph: CodeGraph;

  constructor(graph: CodeGraph) {
    const { fileOfChunk, byId } = graph.catalog;
    this.#graph = graph;
    this.chunks = new Float32Array(fileOfChunk.length);
    this.kinds = new Uint8Array(fileOfChunk.length);
    this.files = new Float32Array(byId.length);
    this.paths = new Float32Array(byId.length);
    this.bestChunks = new Float32Array(byId.length);
  }

  /** Returns the term's weight in a chunk's score. */
  addText(hash: number, weight: number): number {
    const { fileOfChunk, chunks: chunkCount, words, byId, byPath } = this.#graph.catalog;
    const entries: number[] = [];
    this.#graph.visitTerm(hash, (chunk, counts) => fileOfChunk[chunk]! > 0 && entries.push(chunk, counts));
    if (entries.length === 0) return 0;

    const termWeight = weight * rarity(entries.length / 2, chunkCount);
    const frequencies = this.#addToChunks(entries, termWeight);
    const fileWeight = weight * rarity(frequencies.length / 2, byPath.size);
    const { fileLengthPenalty: penalty } = WEIGHTS;
    for (let i = 0; i < frequencies.length; i += 2) {
      const file = frequencies[i]!;
      const relativeLength = (byId[file]!.words * byPath.size) / words;
      this.#add(
        this.files,
        file,
        fileWeight * saturate(frequencies[i + 1]! / (1 - penalty + penalty * relativeLength)),
      );
    }
    return termWeight;
  }

  addPath(hash: number, weight: number): number {
    const { fileOfChunk, byPath } = this.#graph.catalog;
    const files: number[] = [];
    this.#graph.visitTerm(pathTermHash(hash), (chunk) => fileOfChunk[chunk]! > 0 && files.push(fileOfChunk[chunk]!));
    const termWeight = weight * rarity(files.length, byPath.size);
    for (const file of files) this.#add(this.paths, file, termWeight);
    return files.length > 0 ? termWeight : 0;
  }

  /** Takes pairs of a chunk and its counts, and gives pairs of a file and the term's frequency in it. */
  #addToChunks(entries: readonly number[], termWeight: number): number[] {
    const { fileOfChunk, chunks: chunkCount, words } = this.#graph.catalog;
    const { lengthPenalty, inComment, inName, inContext } = WEIGHTS;
    const { chunks, kinds, bestChunks } = this;
    const frequencies: number[] = [];
    let lastFile = 0;
    for (let i = 0; i < entries.length; i += 2) {
      const chunk = entries[i]!;
      const counts = entries[i + 1]!;
      const inText = codeCount(counts) + inComment * proseCount(counts);
      const inOwnName = counts & IN_NAME ? inName : 0;
      const inNames = inOwnName + (counts & IN_CONTEXT ? inContext : 0);
      const relativeLength = (CHUNK_LENGTHS[lengthStepOf(counts)]! * chunkCount) / words;
      chunks[chunk]! += termWeight * saturate(inText / (1 - lengthPenalty + lengthPenalty * relativeLength) + inNames);
      kinds[chunk] = chunkKindOf(counts);
      const file = fileOfChunk[chunk]!;
      if (chunks[chunk]! > bestChunks[file]!) bestChunks[file] = chunks[chunk]!;
      // Postings come in the order of their chunks, so a file's are together.
      if (file !== lastFile) frequencies.push((lastFile = file), 0);
      frequencies[frequencies.length - 1]! += inText + inOwnName;
    }
    return frequencies;
  }

  #add(scores: Float32Array, file: number, amount: number): void {
    if (amount > 0 && this.files[file]! + this.paths[file]! === 0) this.matchedFiles.push(file);
    scores[file]! += amount;
  }
}
