import { stem } from '../../../base/terms.ts';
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
import { pathTermHash, termHash } from '../../store/term-hashes.ts';
import type { QueryTerm } from '../question/query-terms.ts';
import { Concepts } from './concepts.ts';
import { WEIGHTS } from './weights.ts';

const PART_OF_WHOLE = 0.35;

const rarity = (holders: number, all: number): number => Math.log(1 + (all - holders + 0.5) / (holders + 0.5));
const saturate = (frequency: number): number =>
  (frequency * (WEIGHTS.saturation + 1)) / (frequency + WEIGHTS.saturation);

interface Postings {
  term: QueryTerm;
  /** Pairs of a chunk and its counts. */
  entries: number[];
  /** The files that have it in their paths. */
  paths: number[];
}

function postingsOf(graph: CodeGraph, term: QueryTerm): Postings {
  const { fileOfChunk } = graph.catalog;
  const [hash, entries, paths] = [termHash(term.text), [] as number[], [] as number[]];
  graph.visitTerm(hash, (chunk, counts) => fileOfChunk[chunk]! > 0 && entries.push(chunk, counts));
  graph.visitTerm(pathTermHash(hash), (chunk) => fileOfChunk[chunk]! > 0 && paths.push(fileOfChunk[chunk]!));
  return { term, entries, paths };
}

/** Code writes `GitHub` as one word, and then its parts are found where that is, and together count as one. */
function keptWhole(all: readonly Postings[]): Postings[] {
  return all.map((part) => {
    const { text, word, weight, position } = part.term;
    const whole = all.find(
      ({ term }) => term.word === word && term.text === stem(word.toLowerCase()) && term.text !== text,
    );
    if (!whole || position === undefined || !whole.term.stands.includes(text)) return part;
    const rarest = Math.min(
      ...all.flatMap(({ term, entries }) => (whole.term.stands.includes(term.text) ? entries.length : [])),
    );
    return whole.entries.length > 2 * rarest
      ? { ...whole, term: { ...part.term, weight: weight * PART_OF_WHOLE } }
      : part;
  });
}

/** BM25F over chunks, over whole files and over paths, and which of the question's concepts each of them has. */
export class TermScores {
  readonly concepts: Concepts;
  /** The question's own terms that occur nowhere. */
  readonly absent: readonly QueryTerm[];
  readonly chunks: Float32Array;
  /** The same for the first sentence alone. */
  readonly titles: Float32Array;
  /** The part of the score that comes from words which are only near. */
  readonly loose: Float32Array;
  readonly kinds: Uint8Array;
  /** The concepts in each chunk's text or in the names around it, and those with words that are only near. */
  readonly masks: Int32Array;
  readonly looseMasks: Int32Array;
  readonly files: Float32Array;
  readonly fileMasks: Int32Array;
  readonly paths: Float32Array;
  readonly pathMasks: Int32Array;
  /** For each file, the highest of its chunks' scores. */
  readonly bestChunks: Float32Array;
  readonly matchedFiles: number[] = [];
  readonly #graph: CodeGraph;

  constructor(graph: CodeGraph, terms: readonly QueryTerm[]) {
    const { fileOfChunk, byId, chunks } = graph.catalog;
    this.#graph = graph;
    [this.chunks, this.titles] = [new Float32Array(fileOfChunk.length), new Float32Array(fileOfChunk.length)];
    [this.masks, this.looseMasks] = [new Int32Array(fileOfChunk.length), new Int32Array(fileOfChunk.length)];
    this.loose = new Float32Array(fileOfChunk.length);
    this.kinds = new Uint8Array(fileOfChunk.length);
    [this.files, this.paths] = [new Float32Array(byId.length), new Float32Array(byId.length)];
    [this.fileMasks, this.pathMasks] = [new Int32Array(byId.length), new Int32Array(byId.length)];
    this.bestChunks = new Float32Array(byId.length);

    const all = keptWhole(terms.map((term) => postingsOf(graph, term)));
    const found = all.filter(({ entries, paths }) => entries.length + paths.length > 0);
    const spelled = new Set(found.flatMap(({ term }) => (term.isLoose ? [] : term.stands)));
    const reached = new Set(found.flatMap(({ term }) => term.stands));
    const own = all.filter(({ term }) => term.position !== undefined);
    this.absent = own.map(({ term }) => term).filter(({ text }) => !spelled.has(text));
    // A word that only others stand for is no rarer than a word in a few places.
    const weightOf = ({ term, entries }: Postings): number =>
      term.weight * rarity(entries.length / 2 || chunks / 50, chunks);
    this.concepts = new Concepts(
      own.filter(({ term }) => reached.has(term.text)).map((each) => [each.term, weightOf(each)]),
    );
    for (const postings of found) this.#add(postings);
  }

  #add({ term, entries, paths }: Postings): void {
    const { chunks, words, byId, byPath } = this.#graph.catalog;
    const mask = this.concepts.maskOf(term.stands);
    const pathWeight = term.weight * rarity(paths.length, byPath.size);
    for (const file of paths) {
      this.#addToFile(this.paths, file, pathWeight);
      if (!term.isLoose) this.pathMasks[file]! |= mask;
    }
    const frequencies = this.#addToChunks(term, entries, term.weight * rarity(entries.length / 2, chunks), mask);
    const fileWeight = term.weight * rarity(frequencies.length / 2, byPath.size);
    const { fileLengthPenalty: penalty } = WEIGHTS;
    for (let i = 0; i < frequencies.length; i += 2) {
      const file = frequencies[i]!;
      const relativeLength = (byId[file]!.words * byPath.size) / words;
      this.#addToFile(
        this.files,
        file,
        fileWeight * saturate(frequencies[i + 1]! / (1 - penalty + penalty * relativeLength)),
      );
      if (!term.isLoose) this.fileMasks[file]! |= mask;
    }
  }

  /** Gives pairs of a file and the term's frequency in it. */
  #addToChunks({ isLoose, isInTitle }: QueryTerm, entries: readonly number[], weight: number, mask: number): number[] {
    const { fileOfChunk, chunks: chunkCount, words } = this.#graph.catalog;
    const { lengthPenalty, inComment, inName, inContext } = WEIGHTS;
    const { chunks, titles, loose, kinds, masks, looseMasks, bestChunks } = this;
    const frequencies: number[] = [];
    let lastFile = 0;
    for (let i = 0; i < entries.length; i += 2) {
      const chunk = entries[i]!;
      const counts = entries[i + 1]!;
      const inText = codeCount(counts) + inComment * proseCount(counts);
      const inOwnName = counts & IN_NAME ? inName : 0;
      const inNames = inOwnName + (counts & IN_CONTEXT ? inContext : 0);
      const relativeLength = (CHUNK_LENGTHS[lengthStepOf(counts)]! * chunkCount) / words;
      const score = weight * saturate(inText / (1 - lengthPenalty + lengthPenalty * relativeLength) + inNames);
      chunks[chunk]! += score;
      if (isInTitle) titles[chunk]! += score;
      if (isLoose) loose[chunk]! += score;
      else masks[chunk]! |= mask;
      looseMasks[chunk]! |= mask;
      kinds[chunk] = chunkKindOf(counts);
      const file = fileOfChunk[chunk]!;
      if (chunks[chunk]! > bestChunks[file]!) bestChunks[file] = chunks[chunk]!;
      // Postings come in the order of their chunks, so a file's are together.
      if (file !== lastFile) frequencies.push((lastFile = file), 0);
      frequencies[frequencies.length - 1]! += inText + inOwnName;
    }
    return frequencies;
  }

  #addToFile(scores: Float32Array, file: number, amount: number): void {
    if (amount > 0 && this.files[file]! + this.paths[file]! === 0) this.matchedFiles.push(file);
    scores[file]! += amount;
  }
}
