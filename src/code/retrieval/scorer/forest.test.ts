import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LEAF_UNIT, logitsOf, MAX_DEPTH } from './forest.ts';
import { columnOf, joinTables, stackTables, tableOf } from './table.ts';

const NAMES = ['a', 'b', 'c'];
const value = fc.integer({ min: -8, max: 8 }).map((quarters) => quarters / 4);
const things = fc.array(fc.record({ a: value, b: value, c: value }), { maxLength: 6 });
const forests = fc
  .tuple(fc.integer({ min: 1, max: MAX_DEPTH }), fc.integer({ min: 0, max: 4 }))
  .chain(([depth, trees]) => {
    const exactly = (length) => ({ minLength: length, maxLength: length });
    return fc.record({
      features: fc.shuffledSubarray(NAMES, exactly(3)),
      depth: fc.constant(depth),
      bias: value,
      splits: fc.array(fc.nat(2), exactly(trees * depth)),
      thresholds: fc.array(value, exactly(trees * depth)),
      leaves: fc.array(fc.integer({ min: -999, max: 999 }), exactly(trees << depth)),
    });
  });
const tableFrom = (rows, names = NAMES) =>
  tableOf(rows, Object.fromEntries(names.map((name) => [name, (row) => row[name]])));

function walked({ features, depth, bias, splits, thresholds, leaves }, thing) {
  let sum = 0;
  for (let tree = 0; tree * depth < splits.length; tree++) {
    let leaf = tree;
    for (let split = tree * depth; split < (tree + 1) * depth; split++)
      leaf = 2 * leaf + Number(thing[features[splits[split]]] > thresholds[split]);
    sum += leaves[leaf];
  }
  return bias + sum / LEAF_UNIT;
}

test('a forest of any depth gives what walking each tree would', () => {
  const property = fc.property(forests, things, (forest, rows) => {
    expect([...logitsOf(forest, tableFrom(rows))]).toEqual(rows.map((row) => walked(forest, row)));
  });
  fc.assert(property, { seed: 18 });
});

test('tables keep their cells when they are stacked and joined', () => {
  const property = fc.property(things, things, (upper, lower) => {
    const all = [...upper, ...lower];
    const table = joinTables(
      stackTables(tableFrom(upper, ['a', 'b']), tableFrom(lower, ['a', 'b'])),
      tableOf(all, { d: 3 }),
    );
    expect([...columnOf(table, 'b')]).toEqual(all.map(({ b }) => b));
    expect([...columnOf(table, 'd')]).toEqual(all.map(() => 3));
  });
  fc.assert(property, { seed: 18 });
});
