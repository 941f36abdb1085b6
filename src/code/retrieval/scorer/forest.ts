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

/** The features of several things, one row after another. */
export interface Table {
  names: readonly string[];
  rows: number;
  values: Float32Array;
}

export const LEAF_UNIT = 1000;

export function tableOf<Item>(
  items: readonly Item[],
  features: Readonly<Record<string, (item: Item) => number | boolean>>,
): Table {
  const [names, readers] = [Object.keys(features), Object.values(features)];
  const values = new Float32Array(items.length * names.length);
  let at = 0;
  for (const item of items) for (const read of readers) values[at++] = Number(read(item));
  return { names, rows: items.length, values };
}

/** The rows of all, which have the same columns. */
export function stackTables(tables: readonly Table[]): Table {
  const values = new Float32Array(tables.reduce((sum, table) => sum + table.values.length, 0));
  tables.reduce((at, table) => (values.set(table.values, at), at + table.values.length), 0);
  return { names: tables[0]?.names ?? [], rows: tables.reduce((sum, { rows }) => sum + rows, 0), values };
}

/** The columns of both, for the same rows. */
export function joinTables(a: Table, b: Table): Table {
  const [widthA, widthB] = [a.names.length, b.names.length];
  const values = new Float32Array(a.rows * (widthA + widthB));
  for (let row = 0; row < a.rows; row++) {
    values.set(a.values.subarray(row * widthA, (row + 1) * widthA), row * (widthA + widthB));
    values.set(b.values.subarray(row * widthB, (row + 1) * widthB), row * (widthA + widthB) + widthA);
  }
  return { names: [...a.names, ...b.names], rows: a.rows, values };
}

/** Integers in the order of some floats, so that the sign of a difference compares two without a branch. */
function orderKeys(floats: Float32Array): Int32Array {
  return new Int32Array(floats.buffer, floats.byteOffset, floats.length).map(
    (bits) => (bits < 0 ? -(bits & 0x7f_ff_ff_ff) : bits) >> 1,
  );
}

function descend(leaves: Int32Array, keys: Int32Array, column: number, width: number, limit: number): void {
  for (let row = 0, at = column; row < leaves.length; row++, at += width)
    leaves[row] = (leaves[row]! << 1) | ((limit - keys[at]!) >>> 31);
}

export function logitsOf(forest: ForestData, { names, rows, values }: Table): Float64Array {
  const { features, depth, bias, splits, thresholds, leaves } = forest;
  const columns = features.map((name) => names.indexOf(name));
  const [keys, limits] = [orderKeys(values), orderKeys(new Float32Array(thresholds))];
  const [sums, reached] = [new Float64Array(rows), new Int32Array(rows)];
  for (let tree = 0; tree * depth < splits.length; tree++) {
    // Each level shifts this along, so that it ends as the index of the tree's first leaf.
    reached.fill(tree);
    for (let split = tree * depth; split < (tree + 1) * depth; split++)
      descend(reached, keys, columns[splits[split]!]!, names.length, limits[split]!);
    for (let row = 0; row < rows; row++) sums[row]! += leaves[reached[row]!]!;
  }
  return sums.map((sum) => bias + sum / LEAF_UNIT);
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
    shift += logits.reduce((sum, logit) => sum + chanceOf(logit + shift), 0) < wanted ? width : -width;
  }
  return logits.map((logit) => chanceOf(logit + shift));
}
