// Fits a forest by gradient boosting on the logistic loss.
import { type ForestData, LEAF_UNIT, MAX_DEPTH } from '../../src/code/retrieval/scorer/forest.ts';
import type { Table } from '../../src/code/retrieval/scorer/table.ts';

/** Some rows of one table. A row's weight is 0 if it is left out. */
export interface Examples {
  table: Table;
  /** From 0 to 1. */
  labelOf(row: number): number | boolean;
  weightOf(row: number): number;
  /** The logit that the forest is to correct, if it doesn't start from nothing. */
  startOf?(row: number): number;
}

export interface Settings {
  trees: number;
  depth: number;
  learningRate: number;
  /** Whether the rows of one table are rivals, so that only how they differ is learned. */
  areRivals?: boolean;
}

interface Column {
  feature: number;
  thresholds: number[];
  bins: Uint8Array;
}

const BINS = 32;
/** Pulls the leaves that few examples reach toward nothing. */
const SHRINKAGE = 12;
/** The share of the features that one tree may ask about. */
const FEATURE_SHARE = 0.35;

export function seededRandom(seed: number): () => number {
  let state = seed;
  return () => (state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0) / 2 ** 32;
}

/** Cuts a feature's values into bins of about equal size, with some for its rare high values. */
function columnOf(values: Float32Array, feature: number): Column {
  const step = Math.ceil(values.length / 10_000);
  const sorted = Float32Array.from({ length: values.length / step }, (_, i) => values[i * step]!).sort();
  const above = sorted.subarray(sorted.lastIndexOf(sorted[0]!));
  const shares = [...Array.from({ length: BINS - 4 }, (_, i) => i / (BINS - 4)), 0.98, 0.99, 0.996];
  const cuts = shares.map((share) => Math.fround(Number(above[Math.floor(share * above.length)]!.toPrecision(3))));
  const thresholds = [...new Set(cuts)].toSorted((a, b) => a - b);
  const bins = new Uint8Array(values.length);
  for (let row = 0; row < bins.length; row++) {
    let bin = 0;
    while (bin < thresholds.length && values[row]! > thresholds[bin]!) bin++;
    bins[row] = bin;
  }
  return { feature, thresholds, bins };
}

/** For each leaf and bin, the sums of the loss's slope and curvature over some rows. */
function histogramOf(
  bins: Uint8Array,
  rows: Int32Array,
  leaves: Uint8Array,
  leafCount: number,
  slopes: Float32Array,
): Float64Array {
  const sums = new Float64Array(leafCount * BINS * 2);
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i]!;
    const at = 2 * (leaves[row]! * BINS + bins[row]!);
    sums[at]! += slopes[2 * row]!;
    sums[at + 1]! += slopes[2 * row + 1]!;
  }
  return sums;
}

/** Only the smaller side of a split is summed. The other is what that leaves of the parent. */
function fillOtherSide(sums: Float64Array, parent: Float64Array, summed: number): void {
  const width = 2 * BINS;
  for (let at = 0; at < parent.length; at++) {
    const first = at + (at - (at % width));
    sums[first + (1 - summed) * width] = parent[at]! - sums[first + summed * width]!;
  }
}

/** The cut of one feature that gains most when every leaf so far is split by it. */
function bestCut(sums: Float64Array, cuts: number): [gain: number, cut: number] {
  const gains = new Float64Array(cuts);
  for (let start = 0; start < sums.length; start += 2 * BINS) {
    let slope = 0;
    let curve = 0;
    let allSlope = 0;
    let allCurve = 0;
    for (let bin = 0; bin <= cuts; bin++) {
      allSlope += sums[start + 2 * bin]!;
      allCurve += sums[start + 2 * bin + 1]!;
    }
    for (let cut = 0; cut < cuts; cut++) {
      slope += sums[start + 2 * cut]!;
      curve += sums[start + 2 * cut + 1]!;
      gains[cut]! += slope ** 2 / (curve + SHRINKAGE) + (allSlope - slope) ** 2 / (allCurve - curve + SHRINKAGE);
    }
  }
  const gain = Math.max(...gains);
  return [gain, gains.indexOf(gain)];
}

/** Adds one tree's splits to the forest, and gives each row's leaf. */
function growTree(
  forest: ForestData,
  columns: readonly Column[],
  allRows: Int32Array,
  slopes: Float32Array,
): Uint8Array {
  const leaves = new Uint8Array(allRows.length);
  const sides = [new Int32Array(allRows.length), new Int32Array(allRows.length)];
  let histograms = columns.map(({ bins }) => histogramOf(bins, allRows, leaves, 1, slopes));
  for (let level = 1; level <= forest.depth; level++) {
    const cuts = columns.map(({ thresholds }, i) => bestCut(histograms[i]!, thresholds.length));
    const best = cuts.reduce((leader, [gain], i) => (gain > cuts[leader]![0] ? i : leader), 0);
    const [{ feature, bins, thresholds }, [, cut]] = [columns[best]!, cuts[best]!];
    forest.splits.push(feature);
    forest.thresholds.push(Number(thresholds[cut]!.toPrecision(3)));
    const counts = [0, 0];
    for (let row = 0; row < leaves.length; row++) {
      const side = bins[row]! > cut ? 1 : 0;
      leaves[row] = 2 * leaves[row]! + side;
      sides[side]![counts[side]!++] = row;
    }
    if (level === forest.depth) break;
    const smaller = Number(counts[1]! < counts[0]!);
    const rows = sides[smaller]!.subarray(0, counts[smaller]);
    histograms = histograms.map((parent, i) => {
      const sums = histogramOf(columns[i]!.bins, rows, leaves, 1 << level, slopes);
      fillOtherSide(sums, parent, smaller);
      return sums;
    });
  }
  return leaves;
}

/** Moves the logits of one question together, toward where its chances add up to what it needs. */
function shiftToFit(
  logits: Float32Array,
  labels: Float32Array,
  weights: Float32Array,
  start: number,
  end: number,
): void {
  let slope = 0;
  let curve = 0.05;
  for (let row = start; row < end; row++) {
    const chance = 1 / (1 + Math.exp(-logits[row]!));
    slope += weights[row]! * (labels[row]! - chance);
    curve += weights[row]! * chance * (1 - chance);
  }
  const shift = Math.max(-1, Math.min(1, slope / curve));
  for (let row = start; row < end; row++) logits[row]! += shift;
}

export function train(all: readonly Examples[], { trees, depth, learningRate, areRivals }: Settings): ForestData {
  if (depth > MAX_DEPTH) throw new RangeError(`The scorer reads trees of up to ${MAX_DEPTH} levels.`);
  const rows = all.flatMap((examples) =>
    Array.from({ length: examples.table.rows }, (_, row) => ({ examples, row, weight: examples.weightOf(row) })).filter(
      ({ weight }) => weight > 0,
    ),
  );
  const features = [...all[0]!.table.names];
  const labels = Float32Array.from(rows, ({ examples, row }) => Number(examples.labelOf(row)));
  const weights = Float32Array.from(rows, ({ weight }) => weight);
  const values = features.map(() => new Float32Array(rows.length));
  rows.forEach(({ examples: { table }, row }, at) => {
    for (let feature = 0; feature < values.length; feature++)
      values[feature]![at] = table.values[feature * table.rows + row]!;
  });
  const columns = values.map(columnOf);
  const needed = weights.reduce((sum, weight, row) => sum + weight * labels[row]!, 0);
  const bias = all[0]!.startOf ? 0 : Number(Math.log(needed / (weights.reduce((a, b) => a + b) - needed)).toFixed(3));
  const forest: ForestData = { features, depth, bias, splits: [], thresholds: [], leaves: [] };
  const logits = Float32Array.from(rows, ({ examples, row }) => examples.startOf?.(row) ?? bias);
  const slopes = new Float32Array(2 * rows.length);
  const random = seededRandom(1);
  const allRows = Int32Array.from(rows.keys());
  const starts = rows.flatMap(({ examples }, row) => (examples === rows[row - 1]?.examples ? [] : row));

  for (let tree = 0; tree < trees; tree++) {
    if (areRivals)
      starts.forEach((start, i) => shiftToFit(logits, labels, weights, start, starts[i + 1] ?? rows.length));
    for (let row = 0; row < rows.length; row++) {
      const chance = 1 / (1 + Math.exp(-logits[row]!));
      slopes[2 * row] = weights[row]! * (labels[row]! - chance);
      slopes[2 * row + 1] = weights[row]! * chance * (1 - chance);
    }
    const drawn = columns.filter((_, i) => i === tree % columns.length || random() < FEATURE_SHARE);
    const leaves = growTree(forest, drawn, allRows, slopes);
    const sums = new Float64Array(2 << depth);
    for (let row = 0; row < rows.length; row++) {
      sums[2 * leaves[row]!]! += slopes[2 * row]!;
      sums[2 * leaves[row]! + 1]! += slopes[2 * row + 1]!;
    }
    const steps = Array.from({ length: 1 << depth }, (_, leaf) => {
      const step = sums[2 * leaf]! / (sums[2 * leaf + 1]! + SHRINKAGE);
      return Math.round(LEAF_UNIT * learningRate * Math.max(-4, Math.min(4, step)));
    });
    for (let row = 0; row < rows.length; row++) logits[row]! += steps[leaves[row]!]! / LEAF_UNIT;
    forest.leaves.push(...steps);
  }
  return forest;
}
