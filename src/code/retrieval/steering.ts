// How what users taught changes a ranking.
import { getOrCreate, groupBy } from '../../base/collections.ts';
import type { IndexedFile } from '../store/catalog.ts';
import { commentStart } from '../store/chunks.ts';
import type { CodeGraph } from '../store/code-graph.ts';
import { isInFolder } from './folders.ts';
import type { Mentions } from './question/mentions.ts';
import type { Hit } from './rank.ts';
import { type Boost, chunkAt, compareChunks, type ScoredChunk } from './candidates/score-chunks.ts';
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
}

/** The ranker's means of judging a chunk that it passed over. */
export interface Scorer {
  folder: string | undefined;
  scoreOf(file: IndexedFile, position: number): ScoredChunk;
  toHit(chunk: ScoredChunk): Hit;
}

/** At full strength, in multiples of the best score. So a rule of half strength brings its target level with the best. */
const LIFTS = { bring: 2, prefer: 1 };
/** What a lift adds beyond the best score counts this little, so that it reorders hits and turns none into noise. */
const EXCESS_SHARE = 0.05;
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

  /** Keeps hidden files from taking the places of other candidates. */
  exclusions(): Boost[] {
    return [...this.#hidden.values()]
      .flat()
      .flatMap(({ file, symbol }) => (symbol ? [] : { file, first: 0, last: file.chunks, amount: -Infinity }));
  }

  visibleMentions(mentions: Mentions): Mentions {
    if (!this.hidesAnything) return mentions;
    const definitions = mentions.definitions
      .map((symbols) => symbols.filter(({ file, line }) => !this.hides(file, line)))
      .filter((symbols) => symbols.length > 0);
    const places = mentions.places.filter(({ file, line }) => !this.hides(file.path, line));
    return { definitions, places, isComplete: mentions.isComplete && definitions.length + places.length > 0 };
  }

  /** Takes and returns hits best first. */
  steer(ranked: Hit[], scorer: Scorer): Hit[] {
    if (this.guidance.directives.length === 0) return ranked;
    const hits = ranked.filter((hit) => this.#isVisible(hit));
    const best = hits[0]?.score ?? 1;
    const found = [...hits];
    // Rules that agree say the same thing, so the strongest counts and they don't add up.
    const lifts = new Map<Hit, number>();
    for (const { effect, targets, strength } of this.guidance.directives) {
      if (effect === 'hide' || strength === 0) continue;
      for (const target of targets) {
        const regions = regionsOf(this.#graph, target).filter(({ file }) => isInFolder(file.path, scorer.folder));
        const lifted = effect === 'bring' ? this.#brought(regions, hits, scorer) : bestIn(regions, found);
        for (const hit of lifted) lifts.set(hit, Math.max(lifts.get(hit) ?? 0, LIFTS[effect] * strength * best));
      }
    }
    for (const [hit, lift] of lifts) {
      const score = hit.score + lift;
      hit.score = Math.min(score, best + EXCESS_SHARE * (score - best));
      hit.isLifted = true;
    }
    return hits.toSorted(compareChunks);
  }

  #isVisible({ file, owner, startLine }: Hit): boolean {
    return !this.hides(file.path, owner && owner.kind !== 'file' ? owner.line : startLine);
  }

  /** The best hit in each of a target's best regions. Those that weren't among `hits` are added to them. */
  #brought(regions: readonly Region[], hits: Hit[], scorer: Scorer): Hit[] {
    const visible = regions.filter(({ file, symbol }) => !this.hides(file.path, symbol?.line));
    const brought = bestIn(visible, hits).slice(0, MAX_BROUGHT_PER_TARGET);
    const candidates = visible
      .filter((region) => !brought.some((hit) => isIn(hit, region)))
      .flatMap((region) => {
        const chunk = this.#bestChunkOf(region, scorer);
        return chunk ? { chunk, symbol: region.symbol } : [];
      })
      .toSorted((a, b) => compareChunks(a.chunk, b.chunk));
    for (const { chunk, symbol } of candidates.slice(0, MAX_BROUGHT_PER_TARGET - brought.length)) {
      const hit = scorer.toHit(chunk.score > 0 || symbol ? chunk : this.#openingOf(chunk, scorer));
      // Short symbols share a chunk, whose owner is the last of them.
      if (symbol && (hit.owner?.line ?? 0) > symbol.endLine) hit.owner = symbol;
      if (!this.#isVisible(hit)) continue;
      hits.push(hit);
      brought.push(hit);
    }
    return brought;
  }

  #bestChunkOf({ file, symbol }: Region, { scoreOf }: Scorer): ScoredChunk | undefined {
    const first = symbol ? chunkAt(this.#graph, file, symbol.line) : 0;
    const last = symbol ? chunkAt(this.#graph, file, symbol.endLine) : file.chunks - 1;
    let best: ScoredChunk | undefined;
    for (let position = Math.max(0, first); position <= last; position++) {
      const chunk = scoreOf(file, position);
      if (!best || chunk.score > best.score) best = chunk;
    }
    return best;
  }

  /** Where no word matches, a file is better shown by its first declaration than by its imports. */
  #openingOf(chunk: ScoredChunk, { scoreOf }: Scorer): ScoredChunk {
    const { file } = chunk;
    const symbols = this.#graph.symbolsIn(file.path);
    const shown = symbols.filter(({ kind, line }) => kind !== 'file' && !this.hides(file.path, line));
    const opening = shown.find(({ exported }) => exported) ?? shown[0];
    return opening ? scoreOf(file, chunkAt(this.#graph, file, opening.line)) : chunk;
  }
}

function isIn(hit: Hit, region: Region): boolean {
  return hit.file === region.file && overlaps(region, hit.startLine, hit.endLine);
}

/** One hit for each region that has any, so that a favoured file doesn't fill the answer. */
function bestIn(regions: readonly Region[], hits: readonly Hit[]): Hit[] {
  const byFile = groupBy(regions, ({ file }) => file);
  const best = new Map<Region, Hit>();
  for (const hit of hits) {
    for (const region of byFile.get(hit.file) ?? []) if (isIn(hit, region)) getOrCreate(best, region, () => hit);
  }
  return [...best.values()];
}
