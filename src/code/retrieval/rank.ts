import { uniqueBy } from '../../base/collections.ts';
import { nameOf } from '../files/paths.ts';
import type { IndexedFile } from '../store/catalog.ts';
import { isProgram } from '../languages/registry.ts';
import type { CodeGraph } from '../store/code-graph.ts';
import { type CodeSymbol, type Edge, FLOW_KINDS } from '../store/graph-types.ts';
import { isInFolder } from './folders.ts';
import { LineMatcher } from './features/line-matcher.ts';
import type { Mentions } from './question/mentions.ts';
import type { Question } from './question/question.ts';
import { type Boost, chunkAt, compareChunks, scoreChunks, type ScoredChunk } from './candidates/score-chunks.ts';
import { placeWeight, WEIGHTS } from './candidates/weights.ts';

/** A few lines that may answer the question. */
export interface Hit extends ScoredChunk {
  startLine: number;
  endLine: number;
  /** The innermost symbol around them. Text that isn't code has none. */
  owner: CodeSymbol | undefined;
  /** Whether a rule raised its score. */
  isLifted?: boolean;
}

export interface Ranking {
  hits: Hit[];
  matcher: LineMatcher;
}

/** How many of the best hits lift their callees. */
const SPREADING_HITS = 5;
const MAX_SPREADING_DISPATCHES = 8;
const MAX_FLOW_NEIGHBOURS = 400;
/** In characters: what any hit costs in headings and gaps, and the size at which brevity changes nothing. */
const HIT_OVERHEAD = 200;
const USUAL_HIT = 600;
/** A name with more definitions than this points at none of them. */
const MAX_BOOSTED_DEFINITIONS = 8;

function boostOfLines(graph: CodeGraph, file: IndexedFile, startLine: number, endLine: number, amount: number): Boost {
  const [first, last] = [chunkAt(graph, file, startLine), chunkAt(graph, file, endLine)];
  // Naming a large class says little about any one part of it.
  return { file, first, last, amount: amount / Math.sqrt(Math.max(1, (last - first + 1) / 3)) };
}

function boostsOf(graph: CodeGraph, { definitions, places }: Mentions): Boost[] {
  const ofSymbols = definitions
    .filter((symbols) => symbols.length <= MAX_BOOSTED_DEFINITIONS)
    .flatMap((symbols) =>
      symbols.map(({ file, startLine, endLine }) =>
        boostOfLines(graph, graph.file(file)!, startLine, endLine, WEIGHTS.namedSymbol / Math.sqrt(symbols.length)),
      ),
    );
  return [
    ...ofSymbols,
    ...places.map(({ file }) => ({ file, first: 0, last: file.chunks, amount: WEIGHTS.namedFile })),
  ];
}

/** What a file is known by: its name, or its folder's if it is only that folder's index. */
function titleOf(path: string): string {
  return nameOf(path.replace(/\/(?:index|mod|__init__)\.\w+$|\.\w+$/, ''));
}

/** The second stage of ranking, which reads the chunk's source. */
function examine(graph: CodeGraph, chunk: ScoredChunk, question: Question, matcher: LineMatcher): Hit {
  const { file, position, prior } = chunk;
  const ends = graph.chunkEnds(file);
  const [startLine, endLine] = [(ends[position - 1] ?? 0) + 1, ends[position]!];
  const lines = graph.linesBetween(file, startLine, endLine);
  // A chunk starts with its owner's comment, and may end with the brackets of what is around that.
  const lastWritten =
    startLine +
    Math.max(
      0,
      lines.findLastIndex((line) => /\w/.test(line)),
    );
  const owner = isProgram(file) ? graph.symbolAt(file.path, lastWritten) : undefined;

  const bonus =
    WEIGHTS.symbolNameFit * (owner && owner.kind !== 'file' ? matcher.nameFit(owner.name) : 0) +
    placeWeight(question) * WEIGHTS.fileNameFit * matcher.nameFit(titleOf(file.path)) +
    WEIGHTS.adjacentWords * matcher.adjacency(lines);
  const characters = lines.reduce((sum, line) => sum + line.length, HIT_OVERHEAD);
  const score = (chunk.score + prior * bonus) * (USUAL_HIT / characters) ** WEIGHTS.brevity;
  return {
    file,
    position,
    prior,
    score,
    startLine,
    endLine,
    owner,
  };
}

/** For each symbol that one of the best hits calls, that hit's share of the best score. */
function calleesOfBest(graph: CodeGraph, hits: readonly Hit[], maxHops: number): Map<number, number> {
  const shares = new Map<number, number>();
  const spread = ({ owner }: Hit, share: number): void => {
    if (!owner || owner.kind === 'file') return;
    const hops = graph
      .hops(owner.id, 'out')
      .filter(({ kind, other }) => other !== owner.id && FLOW_KINDS.includes(kind));
    // Of the many functions that a dynamic call may reach, none is much likelier for it.
    const isScattered = hops.filter(({ kind }) => kind === 'dispatches').length > MAX_SPREADING_DISPATCHES;
    for (const { kind, other } of hops) {
      if (!shares.has(other) && !(isScattered && kind === 'dispatches')) shares.set(other, share);
    }
  };
  const best = hits.slice(0, maxHops > 0 ? SPREADING_HITS : 0);
  for (const hit of best) spread(hit, hit.score / hits[0]!.score);
  // Further hops lead only through code that matches the question itself.
  const others = hits.slice(SPREADING_HITS);
  for (let hop = 2; hop <= maxHops; hop++) {
    for (const hit of others.filter(({ owner }) => owner && shares.has(owner.id))) {
      spread(hit, WEIGHTS.furtherHop * shares.get(hit.owner!.id)!);
    }
  }
  return shares;
}

/** What the steps of a flow call, and the other ways into them. */
function neighboursOfFlow(graph: CodeGraph, flow: readonly Edge[]): Map<number, number> {
  const hops = flow.flatMap(({ from, to }) => [
    ...graph.hops(from.id, 'out'),
    ...graph.hops(to.id, 'out'),
    ...graph.hops(to.id, 'in'),
  ]);
  const called = hops.filter(({ kind }) => kind === 'calls').map(({ other }) => other);
  return new Map(called.length > MAX_FLOW_NEIGHBOURS ? [] : called.map((id) => [id, 1]));
}

/** About `count` chunks that are most likely to answer the question, best first. */
export function rank(
  graph: CodeGraph,
  question: Question,
  mentions: Mentions,
  count: number,
  flow: readonly Edge[] = [],
): Ranking {
  const { steering, folder } = question;
  const boosts = [...boostsOf(graph, mentions), ...(steering?.exclusions() ?? [])];
  const { best, termWeights, scoreOf } = scoreChunks(graph, question, boosts, count);
  const matcher = new LineMatcher(question.terms, termWeights);
  const toHit = (chunk: ScoredChunk): Hit => examine(graph, chunk, question, matcher);
  const hits = best.map(toHit).toSorted(compareChunks);

  // What the best code calls is a part of the answer, even if it has few of the question's words.
  const callees =
    flow.length > 0 ? neighboursOfFlow(graph, flow) : calleesOfBest(graph, hits, steering?.guidance.hops ?? 1);
  const calleeWeight = question.asksHow ? WEIGHTS.calleeWhenAskedHow : WEIGHTS.callee;
  const owners = new Set(hits.map(({ owner }) => owner?.id));
  const lowest = (best.length < count ? 0 : best.at(-1)!.score) - calleeWeight;
  for (const callee of graph.symbols.withIds([...callees.keys()].filter((id) => !owners.has(id)))) {
    const file = graph.file(callee.file)!;
    const chunk = scoreOf(file, chunkAt(graph, file, callee.line));
    if (chunk.score > Math.max(0, lowest) && isInFolder(file.path, folder)) hits.push(toHit(chunk));
  }
  for (const hit of hits) hit.score += hit.prior * calleeWeight * (callees.get(hit.owner?.id ?? -1) ?? 0);
  const ranked = uniqueBy(hits.toSorted(compareChunks), ({ file, position }) => file.firstChunk + position);
  return { hits: steering?.steer(ranked, { folder, scoreOf, toHit }) ?? ranked, matcher };
}
