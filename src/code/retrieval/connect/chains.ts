/** Chains of control through the candidates, in the order in which they run. */
import { isTest } from '../dependents.ts';
import type { Arc, Node, Web } from './web.ts';

export interface Chain {
  arcs: readonly Arc[];
  /** The chances of its symbols, less what its steps cost a reader. */
  worth: number;
}

const MAX_STARTS = 16;
const BEAM = 24;
const MAX_STEPS = 12;
const STEP_COSTS = { call: 0.04, boundary: -0.01, data: 0, indirect: 0.06, mention: 0.1 } as const;
const [WRITE_GAIN, REQUEST_GAIN, INFERRED_COST] = [0.1, 0.03, 0.01];
const RUNS: ReadonlySet<string> = new Set(['function', 'method', 'component', 'macro']);

/** A function that is named without a call is handed to something that will call it. */
function passesControl({ kind, to, from }: Arc): boolean {
  if (isTest(from.symbol) || to.symbol.kind === 'column' || to.symbol.kind === 'setting') return false;
  return kind !== 'mention' || RUNS.has(to.symbol.kind);
}

/** Where a flow starts in the browser, and what it leaves in the database, are worth steps that match no word. */
function costOf({ kind, hop }: Arc): number {
  const gain = hop.kind === 'writes' ? WRITE_GAIN : hop.reason === 'request' ? REQUEST_GAIN : 0;
  return STEP_COSTS[kind] + (hop.isInferred ? INFERRED_COST : 0) - gain;
}

/** Every chain that the search kept, best first. */
export function findChains({ nodes }: Web, chances: readonly number[]): Chain[] {
  const likeliest = nodes.filter(({ out }) => out.length > 0).toSorted((a, b) => chances[b.index]! - chances[a.index]!);
  const starts = new Set(likeliest.slice(0, MAX_STARTS));
  for (const start of starts) for (const { from, kind } of start.in) if (kind === 'boundary') starts.add(from);
  let front = [...starts].map((end) => ({ end, arcs: [] as readonly Arc[], worth: chances[end.index]! }));
  const found: Chain[] = [];
  for (let step = 0; step < MAX_STEPS && front.length > 0; step++) {
    const best = new Map<Node, (typeof front)[number]>();
    for (const { end, arcs, worth } of front) {
      for (const arc of end.out) {
        if (!passesControl(arc) || arcs.some(({ from }) => from === arc.to)) continue;
        const cost = costOf(arc);
        const total = worth + chances[arc.to.index]! - cost;
        if (total > (best.get(arc.to)?.worth ?? -Infinity))
          best.set(arc.to, { end: arc.to, arcs: [...arcs, arc], worth: total });
      }
    }
    front = [...best.values()].toSorted((a, b) => b.worth - a.worth).slice(0, step < 2 ? 3 * BEAM : BEAM);
    found.push(...front);
  }
  return found.toSorted((a, b) => b.worth - a.worth);
}
