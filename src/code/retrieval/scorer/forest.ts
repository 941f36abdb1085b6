import type { Table } from './table.ts';

/**
 * The scorer: a sum of small decision trees over named features, which gives a chance. Every level of a tree asks one
 * question of all its nodes, so a tree is a few comparisons and a look-up. `bench/scorer` fits the numbers.
 */
export interface ForestData {
  features: string[];
  depth: number;
  bias: number;
  /** For each level of each tree, the index of a feature and the value that it must exceed. */
  splits: number[];
  thresholds: number[];
  /** For each tree, its leaves, in thousandths of a logit. */
  leaves: number[];
}

export const LEAF_UNIT = 1000;
/** `addTree` asks this many questions in one pass. Those of a shallower tree's missing levels are never answered yes. */
export const MAX_DEPTH = 5;
const NEVER = 2 ** 30 - 1;

/** Integers in the order of some floats, so that the sign of a difference compares two without a branch. */
function orderKeys(floats: Float32Array): Int32Array {
  const keys = new Int32Array(floats.slice().buffer);
  for (let i = 0; i < keys.length; i++) keys[i] = (keys[i]! < 0 ? -(keys[i]! & 0x7f_ff_ff_ff) : keys[i]!) >> 1;
  return keys;
}

/** For each level, `starts` has where its feature's column lies among the keys. */
function addTree(sums: Int32Array, keys: Int32Array, starts: Int32Array, limits: Int32Array, leaves: Int32Array): void {
  for (let row = 0; row < sums.length; row++) {
    sums[row]! +=
      leaves[
        (((limits[0]! - keys[starts[0]! + row]!) >>> 31) << 4) |
          (((limits[1]! - keys[starts[1]! + row]!) >>> 31) << 3) |
          (((limits[2]! - keys[starts[2]! + row]!) >>> 31) << 2) |
          (((limits[3]! - keys[starts[3]! + row]!) >>> 31) << 1) |
          ((limits[4]! - keys[starts[4]! + row]!) >>> 31)
      ]!;
  }
}

export function logitsOf(forest: ForestData, { names, rows, values }: Table): Float64Array {
  const { features, depth, bias, splits } = forest;
  const columns = features.map((name) => names.indexOf(name));
  const keys = orderKeys(values);
  const thresholds = orderKeys(new Float32Array(forest.thresholds));
  const leaves = new Int32Array(forest.leaves);
  const sums = new Int32Array(rows);
  const starts = new Int32Array(MAX_DEPTH);
  const limits = new Int32Array(MAX_DEPTH).fill(NEVER);
  for (let split = 0, tree = 0; split < splits.length; tree++) {
    for (let level = MAX_DEPTH - depth; level < MAX_DEPTH; level++, split++) {
      starts[level] = columns[splits[split]!]! * rows;
      limits[level] = thresholds[split]!;
    }
    addTree(sums, keys, starts, limits, leaves.subarray(tree << depth));
  }
  return new Float64Array(sums).map((sum) => bias + sum / LEAF_UNIT);
}

const chanceOf = (logit: number): number => 1 / (1 + Math.exp(-logit));

export function chancesOf(forest: ForestData, table: Table): Float64Array {
  return logitsOf(forest, table).map(chanceOf);
}

export const logitOf = (chance: number): number => Math.log(chance / (1 - chance));

/** For a forest that was fitted to correct these chances. */
export function corrected(forest: ForestData, table: Table, chances: Float64Array): Float64Array {
  return logitsOf(forest, table).map((correction, row) => chanceOf(logitOf(chances[row]!) + correction));
}

const USUAL_RIVALS = 60;
const SHIFT_STEPS = 20;

/** The chances of rivals, about `expected` of which are needed. Only how their logits differ counts. */
export function chancesAmong(forest: ForestData, table: Table, expected: number): Float64Array {
  const logits = logitsOf(forest, table);
  // Few candidates mean a small project or a sharp question, and either needs fewer passages.
  const wanted = Math.min(0.6 * table.rows, 0.8 + (expected - 0.8) * Math.min(1, table.rows / USUAL_RIVALS));
  let shift = 0;
  for (let step = 0, width = 10; step < SHIFT_STEPS; step++, width /= 2) {
    let total = 0;
    for (let row = 0; row < logits.length; row++) total += chanceOf(logits[row]! + shift);
    shift += total < wanted ? width : -width;
  }
  return logits.map((logit) => chanceOf(logit + shift));
}
