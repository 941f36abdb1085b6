// A ranking as a list of results, for `search` and for merging several projects.
import { groupBy, uniqueBy } from '../../base/collections.ts';
import { forEachWord, termsOfText } from '../../base/terms.ts';
import type { CodeGraph } from '../store/code-graph.ts';
import { type CodeSymbol, FLOW_KINDS } from '../store/graph-types.ts';
import type { LineMatcher } from './features/line-matcher.ts';
import type { Mentions } from './question/mentions.ts';
import { isCallable } from './pack/symbols.ts';
import type { Question } from './question/question.ts';
import { gather } from './candidates/gather.ts';
import type { Passage } from './candidates/passage.ts';
import { rank } from './scorer/rank.ts';
import { FITTED } from './scorer/scorer.ts';
import { clipLine, GAP } from './render.ts';
import { lineRange } from './pack/selection.ts';
import { type Guidance, Steering } from './steering.ts';
import { type Reading, understand } from './question/understand.ts';

export interface Found {
  file: string;
  name: string;
  kind: string;
  startLine: number;
  endLine: number;
  /** A share of the best result's. */
  score: number;
  code: string;
  via: 'match' | 'rule' | 'dep';
}

export interface SearchFindings {
  /** The best first, each with the symbols of other files that it uses if those were asked for. */
  results: { found: Found; uses: Found[] }[];
  /** From 0 to 1, how fully the best results answer the question. Unlike a score, it compares between projects. */
  relevance: number;
}

export interface SearchOptions {
  count: number;
  withDependencies: boolean;
}

/** A longer symbol is shown by the part of it that matches. */
const MAX_WHOLE_LINES = 60;
const MIN_SCORE_SHARE = 0.3;
/** Chances fall steeply, and a result's score is this root of its chance, so that scores spread from 0 to 1. */
const SCORE_ROOT = 4;
const RESULTS_JUDGED = 3;
/** What is used by a result is only half as much to the point. */
const DEPENDENCY_SHARE = 0.5;

interface Candidate extends Omit<Found, 'name' | 'kind' | 'code'> {
  owner: CodeSymbol | undefined;
}

const scoreOf = ({ score }: Passage): number => score ** (1 / SCORE_ROOT);

function ofSymbol(owner: CodeSymbol, score: number, via: Found['via']): Candidate {
  const { file, startLine, endLine } = owner;
  return { file, owner, startLine, endLine: Math.min(endLine, startLine + MAX_WHOLE_LINES - 1), score, via };
}

/** Short symbols share a chunk, so the one that matches may not be the chunk's owner. */
function subjectOf(graph: CodeGraph, hit: Passage, matcher: LineMatcher): CodeSymbol | undefined {
  const { file, owner, startLine, endLine } = hit;
  if (!owner || (owner.kind !== 'file' && owner.startLine <= startLine)) return owner;
  const source = graph.lines(file.path);
  const shareOf = (symbol: CodeSymbol): number =>
    matcher.share(source.slice(symbol.startLine - 1, Math.min(symbol.endLine, endLine)).join(' '));
  const parent = owner.parent ?? owner.id;
  const neighbours = graph
    .symbolsIn(file.path)
    .filter((other) => other.parent === parent && startLine <= other.startLine && other.endLine <= endLine);
  const usual = owner.kind === 'file' ? (neighbours[0] ?? owner) : owner;
  const best = neighbours.reduce((leader, other) => (shareOf(other) > shareOf(leader) ? other : leader), usual);
  // The words may be in top-level code, which is no symbol's.
  const isElsewhere = shareOf(best) === 0 && matcher.share(source.slice(startLine - 1, endLine).join(' ')) > 0;
  return isElsewhere ? owner : best;
}

/** A short symbol is shown whole, unless it has methods, which are results of their own. */
function ofHit(graph: CodeGraph, hit: Passage, owner: CodeSymbol | undefined): Candidate {
  const { file, startLine, endLine, isLifted } = hit;
  const score = scoreOf(hit);
  const via = isLifted ? 'rule' : 'match';
  const isShort = owner && owner.kind !== 'file' && owner.endLine - owner.startLine < MAX_WHOLE_LINES;
  const isWhole = isShort && (isCallable(owner) || !graph.symbols.childrenOf(owner, file).some(isCallable));
  return isWhole ? ofSymbol(owner, score, via) : { file: file.path, owner, startLine, endLine, score, via };
}

/**
 * A long function is one result, and is as likely as all its passages together. Likewise a file's best result stands
 * for all of that file, since whoever opens it finds the others.
 */
function bySymbol(passages: readonly Passage[]): Passage[] {
  const best = passages[0]?.isLifted ? passages[0].score : Infinity;
  const total = (own: readonly Passage[]): number => own.reduce((sum, { score }) => sum + score, 0);
  const standingFor = (own: readonly Passage[]): Passage => ({ ...own[0]!, score: Math.min(best, total(own)) });
  const bestFirst = (hits: readonly Passage[]): Passage[] => hits.toSorted((a, b) => b.score - a.score);
  const symbols = groupBy(passages, (hit) =>
    hit.owner && isCallable(hit.owner) && !hit.isLifted ? hit.owner.id : hit,
  );
  const files = groupBy(bestFirst([...symbols.values()].map(standingFor)), (hit) => (hit.isLifted ? hit : hit.file));
  return bestFirst([...files.values()].flatMap((own) => [standingFor(own), ...own.slice(1)]));
}

/** If the question is only names, their definitions come before all that mentions them. */
function candidatesFor(reading: Reading): Candidate[] {
  const { graph, mentions, steering } = reading;
  const { passages, evidence } = rank(gather(reading, FITTED), FITTED, steering);
  const hits = bySymbol(passages);
  const best = hits[0] ? scoreOf(hits[0]) : 1;
  const ranked = hits
    .filter((hit) => hit.isLifted || scoreOf(hit) >= MIN_SCORE_SHARE * best)
    .map((hit) => ofHit(graph, hit, subjectOf(graph, hit, evidence.matcher)))
    .filter(({ file, owner }) => !owner || owner.kind === 'file' || !steering.hides(file, owner.line));
  const lifted = new Set(ranked.flatMap(({ owner, via }) => (via === 'rule' ? [owner?.id] : [])));
  const named = (mentions.isComplete ? mentions.definitions.flat() : [])
    .toSorted((a, b) => Number(lifted.has(b.id)) - Number(lifted.has(a.id)))
    .map((symbol) => ofSymbol(symbol, best, lifted.has(symbol.id) ? 'rule' : 'match'));
  return [...named, ...ranked];
}

/** A symbol is one result however many of its parts match, and lines are never shown twice. */
function distinct(candidates: readonly Candidate[], count: number): Candidate[] {
  const kept: Candidate[] = [];
  for (const candidate of candidates) {
    if (kept.length === count) break;
    const { file, owner, startLine, endLine } = candidate;
    const repeats = (other: Candidate): boolean =>
      other.file === file &&
      (other.owner?.id === owner?.id || (other.startLine <= startLine && endLine <= other.endLine));
    if (!kept.some(repeats)) kept.push(candidate);
  }
  return kept;
}

function foundOf(graph: CodeGraph, steering: Steering, { owner, ...candidate }: Candidate): Found {
  const { file } = candidate;
  const source = graph.lines(file);
  const written = lineRange(candidate.startLine, Math.min(candidate.endLine, source.length)).filter(
    (number) => source[number - 1]!.trim() !== '' && !steering.hides(file, number),
  );
  const [startLine, endLine] = [written[0] ?? candidate.startLine, written.at(-1) ?? candidate.startLine];
  const lines = lineRange(startLine, endLine).flatMap((number) => {
    if (!steering.hides(file, number)) return clipLine(source[number - 1] ?? '');
    return steering.hides(file, number - 1) ? [] : GAP;
  });
  const name = owner?.name ?? file.slice(file.lastIndexOf('/') + 1);
  return { ...candidate, name, kind: owner?.kind ?? 'file', startLine, endLine, code: lines.join('\n') };
}

/** What a result calls or refers to in other files, and then what its file imports by a name that it uses. */
function dependenciesOf(graph: CodeGraph, { file, owner, startLine, endLine }: Candidate): CodeSymbol[] {
  const symbols = graph.symbolsIn(file);
  const inside = symbols.filter((symbol) => startLine <= symbol.startLine && symbol.endLine <= endLine);
  const users = uniqueBy([...(owner ? [owner] : []), ...inside], ({ id }) => id);
  const edges = [FLOW_KINDS, ['extends', 'implements', 'references', 'imports'] as const].flatMap((kinds) =>
    users.flatMap((user) => graph.edgesFrom(user, kinds)),
  );
  const words = new Set<string>();
  for (const line of graph.lines(file).slice(startLine - 1, endLine)) forEachWord(line, (word) => words.add(word));
  const imported = symbols
    .filter(({ kind }) => kind === 'file')
    .flatMap((top) => graph.edgesFrom(top, ['imports']))
    .filter(({ to }) => words.has(to.name));
  const used = [...edges, ...imported].map(({ to }) => to).filter((to) => to.file !== file && to.kind !== 'file');
  return uniqueBy(used, ({ id }) => id);
}

/** The share of the question's words that a result holds. */
function coverageOf({ terms }: Question, { file, code }: Found): number {
  const held = new Set(termsOfText(`${file}\n${code}`));
  const spoken = terms.filter(({ position }) => position !== undefined);
  const weightOf = (some: typeof terms): number => some.reduce((sum, { weight }) => sum + weight, 0);
  return weightOf(spoken.filter(({ text }) => held.has(text))) / (weightOf(spoken) || 1);
}

function relevanceOf(question: Question, mentions: Mentions, results: readonly Found[], isCorrected: boolean): number {
  const isCertain = mentions.isComplete || results.some(({ via }) => via === 'rule');
  const coverages = results.slice(0, RESULTS_JUDGED).map((found) => coverageOf(question, found));
  // Words alone never equal a definition or a rule, and a name that had to be corrected is a guess.
  return (isCertain ? 1 : 0.05 + 0.75 * Math.max(0, ...coverages)) * (isCorrected ? 0.5 : 1);
}

/** The `count` symbols or passages that best answer a question in English. */
export function search(graph: CodeGraph, query: string, guidance: Guidance, options: SearchOptions): SearchFindings {
  const steering = new Steering(graph, guidance);
  const reading = understand(graph, query, steering);
  const { question, mentions, corrections } = reading;
  const candidates = distinct(candidatesFor(reading), options.count);
  const best = candidates[0]?.score ?? 1;
  const results = candidates.map((candidate) => {
    const score = candidate.score / best;
    const uses = (options.withDependencies ? dependenciesOf(graph, candidate) : [])
      .filter(({ file, line }) => !steering.hides(file, line))
      .slice(0, 2 * options.count)
      .map((symbol) => foundOf(graph, steering, ofSymbol(symbol, DEPENDENCY_SHARE * score, 'dep')));
    return { found: foundOf(graph, steering, { ...candidate, score }), uses };
  });
  const shown = results.map(({ found }) => found);
  return { results, relevance: relevanceOf(question, mentions, shown, corrections.length > 0) };
}
