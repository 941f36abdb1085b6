/** The features of several things, one column after another. */
export interface Table {
  names: readonly string[];
  rows: number;
  values: Float32Array;
}

/** How a feature is read from a thing, or its value where that is the same for all. */
export type Feature<Item> = ((item: Item) => number | boolean) | number;

export function tableOf<Item>(items: readonly Item[], features: Readonly<Record<string, Feature<Item>>>): Table {
  const names = Object.keys(features);
  const rows = items.length;
  const values = new Float32Array(rows * names.length);
  for (let column = 0, at = 0; column < names.length; column++) {
    const read = features[names[column]!]!;
    if (typeof read === 'number') values.fill(read, at, (at += rows));
    else for (let row = 0; row < rows; row++) values[at++] = +read(items[row]!);
  }
  return { names, rows, values };
}

export function columnOf({ names, rows, values }: Table, name: string): Float32Array {
  const start = names.indexOf(name) * rows;
  return values.subarray(start, start + rows);
}

/** The rows of both, which have the same columns. */
export function stackTables(a: Table, b: Table): Table {
  const rows = a.rows + b.rows;
  const values = new Float32Array(rows * a.names.length);
  for (let column = 0; column < a.names.length; column++) {
    values.set(a.values.subarray(column * a.rows, (column + 1) * a.rows), column * rows);
    values.set(b.values.subarray(column * b.rows, (column + 1) * b.rows), column * rows + a.rows);
  }
  return { names: a.names, rows, values };
}

/** The columns of both, for the same rows. */
export function joinTables(a: Table, b: Table): Table {
  const values = new Float32Array(a.values.length + b.values.length);
  values.set(a.values);
  values.set(b.values, a.values.length);
  return { names: [...a.names, ...b.names], rows: a.rows, values };
}
