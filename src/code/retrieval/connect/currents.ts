/** Where a reader gets to who starts at a likely symbol, and then keeps to one direction. */
import { isTest } from '../dependents.ts';
import { passesControl } from './chains.ts';
import type { Arc, Node, Web } from './web.ts';

const STEPS = 7;
/** How willingly each kind of edge is followed, and the pull of one that leads to nothing likely. */
const PULLS = { call: 1, boundary: 2, data: 1, indirect: 0.7, mention: 0.7 } as const;
const LEAST_PULL = 0.02;
/** The pull of stopping, and what a write adds to the pull of all that leads to it. */
const STOP_PULLS = { in: 0.005, out: 0.04 } as const;
const WRITE_PULL = 0.08;
const LOOK_AHEAD = 0.85;

/**
 * The chance that passes along each arc. None is lost on the way, so the only caller of a likely function gets all of
 * it, however far off it is and whatever words it has.
 */
export function currents({ nodes }: Web, chances: readonly number[], direction: 'out' | 'in'): Map<Arc, number> {
  const farOf = (arc: Arc): Node => (direction === 'out' ? arc.to : arc.from);
  const ways = nodes.map((node) => node[direction].filter((arc) => passesControl(arc) && !isTest(arc.to.symbol)));
  const gainOf = (arc: Arc): number => (direction === 'out' && arc.hop.kind === 'writes' ? WRITE_PULL : 0);
  let promises = [...chances];
  for (let step = 0; step < STEPS; step++) {
    const before = promises;
    promises = ways.map((arcs, i) =>
      Math.max(chances[i]!, ...arcs.map((arc) => LOOK_AHEAD * (before[farOf(arc).index]! + gainOf(arc)))),
    );
  }
  const pulls = ways.map((arcs) =>
    arcs.map((arc) => PULLS[arc.kind] * (0.5 + arc.fit) * (LEAST_PULL + promises[farOf(arc).index]! + gainOf(arc))),
  );
  const passed = new Map<Arc, number>();
  // The likeliest symbols count for more than their share, since the rest are mostly off the subject.
  let masses = chances.map((chance) => chance ** 1.5);
  const total = masses.reduce((a, b) => a + b, Number.MIN_VALUE);
  for (let step = 0; step < STEPS; step++) {
    const next = nodes.map(() => 0);
    ways.forEach((arcs, i) => {
      const all = pulls[i]!.reduce((a, b) => a + b, STOP_PULLS[direction]);
      arcs.forEach((arc, j) => {
        const mass = (masses[i]! * pulls[i]![j]!) / all;
        next[farOf(arc).index]! += mass;
        passed.set(arc, (passed.get(arc) ?? 0) + mass / total);
      });
    });
    masses = next;
  }
  return passed;
}
