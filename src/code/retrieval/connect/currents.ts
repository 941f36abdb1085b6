/** Where a reader gets to who starts at a likely symbol, and then keeps to one direction. */
import { sum } from '../features/totals.ts';
import type { Web } from './web.ts';

const STEPS = 7;
/** How willingly each kind of edge is followed, and the pull of one that leads to nothing likely. */
const PULLS = { call: 1, boundary: 2, data: 1, indirect: 0.7, mention: 0.7 } as const;
const LEAST_PULL = 0.02;
/** The pull of stopping, and what a write adds to the pull of all that leads to it. */
const STOP_PULLS = { in: 0.005, out: 0.04 } as const;
const WRITE_PULL = 0.08;
const LOOK_AHEAD = 0.85;

/**
 * The chance that passes along each arc, by its index. None is lost on the way, so the only caller of a likely function gets all of
 * it, however far off it is and whatever words it has.
 */
export function currents({ nodes, arcs }: Web, chances: Float64Array, direction: 'out' | 'in'): Float64Array {
  const ways = arcs.filter(({ passesControl, to }) => passesControl && !to.isTest);
  const near = new Int32Array(ways.map(({ from, to }) => (direction === 'out' ? from : to).index));
  const far = new Int32Array(ways.map(({ from, to }) => (direction === 'out' ? to : from).index));
  const gains = new Float64Array(
    ways.map(({ hop }) => (direction === 'out' && hop.kind === 'writes' ? WRITE_PULL : 0)),
  );
  let promises = chances;
  for (let step = 0; step < STEPS; step++) {
    const before = promises;
    promises = chances.slice();
    for (let i = 0; i < ways.length; i++)
      promises[near[i]!] = Math.max(promises[near[i]!]!, LOOK_AHEAD * (before[far[i]!]! + gains[i]!));
  }
  const pulls = gains.map(
    (gain, i) => PULLS[ways[i]!.kind] * (0.5 + ways[i]!.fit) * (LEAST_PULL + promises[far[i]!]! + gain),
  );
  const allPulls = new Float64Array(nodes.length).fill(STOP_PULLS[direction]);
  pulls.forEach((pull, i) => (allPulls[near[i]!]! += pull));
  const passed = new Float64Array(arcs.length);
  // The likeliest symbols count for more than their share, since the rest are mostly off the subject.
  let masses = chances.map((chance) => chance ** 1.5);
  const total = Number.MIN_VALUE + sum(masses);
  for (let step = 0; step < STEPS; step++) {
    const next = new Float64Array(nodes.length);
    for (let i = 0; i < ways.length; i++) {
      const mass = (masses[near[i]!]! * pulls[i]!) / allPulls[near[i]!]!;
      next[far[i]!]! += mass;
      passed[ways[i]!.index]! += mass / total;
    }
    masses = next;
  }
  return passed;
}
