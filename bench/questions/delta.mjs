/** Nodes from rows of text, whose cells are parted by `|`. The first column is the id, and an empty cell is absent. */
export function nodes(label, columns, rows, more = () => ({})) {
  const valueOf = (cell) => (/^(?:[\d.]+|true|false)$/.test(cell) ? JSON.parse(cell) : cell);
  return rows
    .trim()
    .split('\n')
    .map((row, at) => {
      const [id, ...cells] = row.split('|').map((cell) => cell.trim());
      const filled = cells.flatMap((cell, column) => (cell ? [[columns[column], valueOf(cell)]] : []));
      return { label, id, properties: { ...Object.fromEntries(filled), ...more(at) } };
    });
}

/** Edges from a text such as `a: b c, d: e`. `properties` are by `from to`. */
export function edges(kind, text, properties = {}) {
  return text.split(',').flatMap((group) => {
    const [from_id, ...ends] = group.trim().split(/:?\s+/);
    return ends.map((to_id) => ({ kind, from_id, to_id, properties: properties[`${from_id} ${to_id}`] }));
  });
}
