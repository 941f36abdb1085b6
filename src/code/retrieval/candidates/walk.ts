/** Candidates by the graph: what the best passages lead to and what leads to them, across boundaries too. */
import { compareText, groupBy, uniqueBy } from '../../../base/collections.ts';
import { checkpoint } from '../../../base/checkpoint.ts';
import type { Direction } from '../../store/edge-table.ts';
import type { CodeSymbol } from '../../store/graph-types.ts';
import { arcKindOf, PASSES_ON } from '../connect/arcs.ts';
import { isTest } from '../dependents.ts';
import type { Passage } from './passage.ts';
import type { Pool } from './pool.ts';

interface Step {
  symbol: CodeSymbol;
  mass: number;
  hops: number;
  /** The line of the edge that led here. */
  by: { path: string; line: number } | undefined;
  /** For a seed, the lines whose edges count. */
  within?: [number, number];
}

export interface WalkLimits {
  direction: Direction;
  /** How many symbols it adds. */
  count: number;
  maxHops: number;
}

const MAX_SEED_SYMBOLS = 2;
/** Nearly everything leads to a symbol with more edges than this, or comes from it. */
const MAX_EDGES = 150;
/** What is left of a step's mass where it has none of the question's words. */
const OFF_SUBJECT = 0.45;
const FAN_EXPONENT = 0.2;

/** A passage's owner, and those of the short symbols in it that match best. */
function seedsIn({ matcher }: Pool, { symbols, owner, startLine, endLine, matches, score }: Passage): Step[] {
  const shareOf = ({ line }: CodeSymbol): number => matcher.concepts.share(matches[line - startLine]?.mask ?? 0);
  const inner = symbols.filter((symbol) => symbol !== owner && symbol.kind !== 'file' && shareOf(symbol) > 0);
  const best = inner.toSorted((a, b) => shareOf(b) - shareOf(a)).slice(0, MAX_SEED_SYMBOLS);
  const isLong = owner !== undefined && (owner.kind === 'file' || owner.endLine - owner.startLine > 80);
  const seeds = best.map((symbol): Step => ({ symbol, mass: score, hops: 0, by: undefined }));
  return owner
    ? [
        { symbol: owner, mass: score, hops: 0, by: undefined, within: isLong ? [startLine, endLine] : undefined },
        ...seeds,
      ]
    : seeds;
}

function stepsFrom(pool: Pool, { symbol, mass, hops, within }: Step, direction: Direction): Step[] {
  const { graph } = pool;
  const isWithin = (line: number): boolean => direction === 'in' || !within || (within[0] <= line && line <= within[1]);
  const all = graph
    .hops(symbol.id, direction)
    .filter((hop) => arcKindOf(hop) && (isWithin(hop.line) || (symbol.kind !== 'file' && hop.kind === 'writes')));
  if (all.length > MAX_EDGES) return [];
  const byLine = all.toSorted((a, b) => PASSES_ON[arcKindOf(b)!] - PASSES_ON[arcKindOf(a)!] || a.line - b.line);
  const edges = uniqueBy(byLine, ({ other }) => other);
  const others = graph.symbols.withIds(edges.map(({ other }) => other));
  const wanted = edges
    .map((hop, i) => ({ hop, kind: arcKindOf(hop)!, other: others[i]! }))
    .filter(({ other }) => !isTest(other) && other.kind !== 'column');
  const byKind = groupBy(wanted, ({ kind }) => kind);
  return wanted.map(({ hop, kind, other }) => {
    const alike = byKind.get(kind)!.length;
    const subject =
      (kind === 'boundary' && alike === 1) || hop.kind === 'writes'
        ? 1
        : OFF_SUBJECT + (1 - OFF_SUBJECT) * Math.min(1, 1.5 * pool.wordsIn(other));
    const source = direction === 'out' ? symbol : other;
    const by = { path: source.file, line: hop.line || source.line };
    return { symbol: other, mass: (mass * PASSES_ON[kind] * subject) / alike ** FAN_EXPONENT, hops: hops + 1, by };
  });
}

function takeBest(steps: Step[]): Step {
  let best = 0;
  for (let at = 1; at < steps.length; at++) {
    const lead = steps[at]!.mass - steps[best]!.mass || compareText(steps[best]!.symbol.key, steps[at]!.symbol.key);
    if (lead >= 0) best = at;
  }
  return steps.splice(best, 1)[0]!;
}

/** Best first, so that it goes far along a chain that stays on the subject, and not far elsewhere. */
export function walk(pool: Pool, seeds: readonly Passage[], { direction, count, maxHops }: WalkLimits): void {
  const open = seeds.flatMap((passage) => seedsIn(pool, passage));
  const seen = new Set<string>();
  for (let added = 0; added < count && open.length > 0;) {
    checkpoint();
    const step = takeBest(open);
    const { symbol, by, hops, within } = step;
    if (by && seen.has(`${symbol.id} undefined`)) pool.addLine(by.path, by.line);
    if (seen.size === seen.add(`${symbol.id} ${within}`).size) continue;
    if (by) {
      const before = pool.passages.length;
      pool.addLine(by.path, by.line);
      if (direction === 'out') pool.addSymbol(symbol, symbol.kind === 'class' || symbol.kind === 'table' ? 0 : 1);
      if (pool.passages.length > before) added++;
    }
    const isEnd = direction === 'out' && by !== undefined && symbol.kind === 'table';
    if (hops < maxHops && !isEnd && seen.size < 4 * count) open.push(...stepsFrom(pool, step, direction));
  }
}
