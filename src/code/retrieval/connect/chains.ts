/** Chains of control through the candidates, in the order in which they run. */
import type { Edge } from '../../store/graph-types.ts';
import type { Evidence } from '../candidates/gather.ts';
import type { Arc, WebNode } from './web.ts';

export interface Chain {
  arcs: readonly Arc[];
  mask: number;
  /** The chances of its symbols and the words that they have, less what its steps cost a reader. */
  worth: number;
}

const MAX_STARTS = 16;
const BEAM = 28;
const FEW_CALLERS = 2;
/** What a chain gains if its steps together have every word of the question. */
const COVERAGE_GAIN = 0.7;
const MAX_STEPS = 12;
const STEP_COSTS = { call: 0.04, boundary: 0.01, data: 0, indirect: 0.06, mention: 0.1 } as const;
const [WRITE_GAIN, REQUEST_GAIN, INFERRED_COST] = [0.06, 0.05, 0.01];

/** Where a flow starts in the browser, and what it leaves in the database, are worth steps that match no word. */
function costOf({ kind, hop }: Arc): number {
  const gain = hop.kind === 'writes' ? WRITE_GAIN : hop.reason === 'request' ? REQUEST_GAIN : 0;
  return STEP_COSTS[kind] + (hop.isInferred ? INFERRED_COST : 0) - gain;
}

/** Every chain that the search kept, best first. */
export function findChains({ web, matcher }: Evidence, chances: Float64Array): Chain[] {
  const gainOf = (mask: number): number => COVERAGE_GAIN * matcher.concepts.share(mask);
  const likeliest = web.nodes
    .filter(({ out }) => out.length > 0)
    .toSorted((a, b) => chances[b.index]! - chances[a.index]!);
  const starts = new Set(likeliest.slice(0, MAX_STARTS));
  for (const start of starts) {
    const ways = start.in.filter((arc) => arc.passesControl);
    for (const { from, kind } of ways) if (kind === 'boundary' || ways.length <= FEW_CALLERS) starts.add(from);
  }
  let front = [...starts].map((end) => ({
    end,
    arcs: [] as readonly Arc[],
    mask: end.mask,
    worth: chances[end.index]! + gainOf(end.mask),
  }));
  const found: Chain[] = [];
  for (let step = 0; step < MAX_STEPS && front.length > 0; step++) {
    const best = new Map<WebNode, (typeof front)[number]>();
    for (const { end, arcs, mask, worth } of front) {
      for (const arc of end.out) {
        const { to } = arc;
        if (!arc.passesControl) continue;
        const total = worth + chances[to.index]! + gainOf(to.mask & ~mask) - costOf(arc);
        if (total > (best.get(to)?.worth ?? -Infinity) && !arcs.some(({ from }) => from === to))
          best.set(to, { end: to, arcs: [...arcs, arc], mask: mask | to.mask, worth: total });
      }
    }
    front = [...best.values()].toSorted((a, b) => b.worth - a.worth).slice(0, step < 2 ? 3 * BEAM : BEAM);
    found.push(...front);
  }
  return found.toSorted((a, b) => b.worth - a.worth);
}

/** The indexes of the passages in which a chain passes control on, and the first of those of its end. */
export function passagesOf({ arcs }: Chain): number[] {
  return [...new Set([...arcs.map(({ passage }) => passage), arcs.at(-1)!.to.shares[0]!.passage])];
}

export function edgesOf({ arcs }: Chain): Edge[] {
  return arcs.map(({ from, to, line, hop: { kind, reason, isInferred } }) => ({
    kind,
    from: from.symbol,
    to: to.symbol,
    line,
    reason: kind === 'references' ? 'callback' : reason,
    ...(isInferred && { inferred: true }),
  }));
}
