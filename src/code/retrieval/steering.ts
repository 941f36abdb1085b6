// How what users taught changes a ranking.
import { groupBy } from '../../base/collections.ts';
import { commentStart } from '../store/chunks.ts';
import type { CodeGraph } from '../store/code-graph.ts';
import type { Mentions } from './question/mentions.ts';
import type { Passage } from './candidates/passage.ts';
import type { Pool } from './candidates/pool.ts';
import { chunkAt, compareChunks, type ScoredChunk } from './candidates/words.ts';
import { overlaps, type Region, regionsOf } from './targets.ts';

/** What one rule asks for. */
export interface Directive {
  effect: 'bring' | 'prefer' | 'hide';
  /** Paths, globs, folders and symbols' names. */
  targets: readonly string[];
  /** From 0 to 1. */
  strength: number;
}

/** What was taught that bears on one query, as plain values. */
export interface Guidance {
  directives: readonly Directive[];
  /** Words of the query that have synonyms, and so are no misspellings. */
  taughtWords: readonly string[];
  /** How far along calls a good match lifts others. */
  hops: number;
  /** The query before synonyms and translation changed it. */
  asTyped?: string;
}

/** At full strength, in multiples of the best score. So a rule of half strength brings its target level with the best. */
const LIFTS = { bring: 2, prefer: 1 };
/** A glob may match any number of files. */
const MAX_BROUGHT_PER_TARGET = 3;

export class Steering {
  readonly guidance: Guidance;
  readonly #graph: CodeGraph;
  readonly #hidden: ReadonlyMap<string, Region[]>;

  constructor(graph: CodeGraph, guidance: Guidance) {
    this.guidance = guidance;
    this.#graph = graph;
    const targets = guidance.directives.flatMap(({ effect, targets }) => (effect === 'hide' ? targets : []));
    const regions = targets.flatMap((target) => regionsOf(graph, target));
    this.#hidden = groupBy(regions, ({ file }) => file.path);
  }

  get hidesAnything(): boolean {
    return this.#hidden.size > 0;
  }

  get bringsAnything(): boolean {
    return this.guidance.directives.some(({ effect, targets }) => effect === 'bring' && targets.length > 0);
  }

  /** Without a line, whether the whole file is hidden. A symbol's comment goes with it. */
  hides(path: string, line?: number): boolean {
    return (this.#hidden.get(path) ?? []).some(
      ({ symbol }) =>
        !symbol ||
        (line !== undefined &&
          line <= symbol.endLine &&
          line >= commentStart(this.#graph.lines(path), symbol.startLine)),
    );
  }

  visibleMentions(mentions: Mentions): Mentions {
    if (!this.hidesAnything) return mentions;
    const definitions = mentions.definitions
      .map((symbols) => symbols.filter(({ file, line }) => !this.hides(file, line)))
      .filter((symbols) => symbols.length > 0);
    const places = mentions.places.filter(({ file, line }) => !this.hides(file.path, line));
    return { definitions, places, isComplete: mentions.isComplete && definitions.length + places.length > 0 };
  }

  /** Adds what rules bring in, and says how much each passage is lifted, in multiples of the best chance. */
  liftsIn(pool: Pool): Map<Passage, number> {
    const found = pool.passages
      .filter(({ wording }) => (wording.mask | wording.pathMask) !== 0)
      .toSorted(compareChunks);
    // Rules that agree say the same thing, so the strongest counts and they don't add up.
    const lifts = new Map<Passage, number>();
    for (const { effect, targets, strength } of this.guidance.directives) {
      if (effect === 'hide' || strength === 0) continue;
      for (const target of targets) {
        const regions = regionsOf(this.#graph, target).filter(
          ({ file, symbol }) => pool.admits(file) && !this.hides(file.path, symbol?.line),
        );
        const lifted = effect === 'bring' ? this.#brought(regions, found, pool) : [...bestIn(regions, found).values()];
        for (const passage of lifted) lifts.set(passage, Math.max(lifts.get(passage) ?? 0, LIFTS[effect] * strength));
      }
    }
    return lifts;
  }

  /** The best passage in each of a target's best regions. */
  #brought(regions: readonly Region[], found: readonly Passage[], pool: Pool): Passage[] {
    const known = bestIn(regions, found);
    const brought = [...known.values()].slice(0, MAX_BROUGHT_PER_TARGET);
    const others = regions
      .filter((region) => !known.has(region) && region.file.chunks > 0)
      .map((region) => ({ ...this.#bestChunkOf(region, pool), symbol: region.symbol }))
      .toSorted(compareChunks);
    for (const { file, position, symbol } of others.slice(0, MAX_BROUGHT_PER_TARGET - brought.length)) {
      const passage = pool.add(file, position);
      // Short symbols share a chunk, whose owner is the last of them.
      if (symbol && (passage.owner?.line ?? 0) > symbol.endLine) passage.owner = symbol;
      brought.push(passage);
    }
    return brought;
  }

  /** Where no word matches, a file is better shown by its first declaration than by its imports. */
  #bestChunkOf({ file, symbol }: Region, { words }: Pool): ScoredChunk {
    const at = (line: number): number => chunkAt(this.#graph, file, line);
    const [best] = symbol ? words.bestWithin(1, file, at(symbol.line), at(symbol.endLine)) : words.bestWithin(1, file);
    if (best!.score > 0 || symbol) return best!;
    const shown = this.#graph
      .symbolsIn(file.path)
      .filter(({ kind, line }) => kind !== 'file' && !this.hides(file.path, line));
    const opening = shown.find(({ exported }) => exported) ?? shown[0];
    return opening ? { file, position: at(opening.line), score: 0 } : best!;
  }
}

/** One passage for each region that has any, so that a favoured file doesn't fill the answer. */
function bestIn(regions: readonly Region[], passages: readonly Passage[]): Map<Region, Passage> {
  const byFile = groupBy(regions, ({ file }) => file);
  const best = new Map<Region, Passage>();
  for (const passage of passages) {
    for (const region of byFile.get(passage.file) ?? []) {
      if (!best.has(region) && overlaps(region, passage.startLine, passage.endLine)) best.set(region, passage);
    }
  }
  return best;
}
