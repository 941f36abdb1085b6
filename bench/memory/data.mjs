const BATCH = 10_000;
export const LINKS_PER_NODE = 3;

/** Whole numbers below `bound`, the same for one seed. */
export function randomBelow(bound, seed) {
  let state = seed;
  return () => (state = (state * 48_271) % 2_147_483_647) % bound;
}

/** For each node's number, the numbers that it links to. */
export function linksOf(size) {
  const randomNode = randomBelow(size, 1);
  return Array.from({ length: size }, () => Array.from({ length: LINKS_PER_NODE }, randomNode));
}

/** Fills a graph through `write(cypher, params)`. Every system gets the same statements. */
export async function fill(size, write) {
  const links = linksOf(size);
  const batchAt = (first, make) => Array.from({ length: Math.min(BATCH, size - first) }, (_, at) => make(first + at));
  for (let first = 0; first < size; first += BATCH) {
    const rows = batchAt(first, (number) => [`n${number}`, `item${number}`, number % 1000]);
    await write('UNWIND $rows AS row CREATE (:Item {id: row[0], name: row[1], score: row[2]})', { rows });
  }
  const link = `UNWIND $rows AS row MATCH (a:Item {id: row[0]})
    UNWIND row[1] AS other MATCH (b:Item {id: other}) CREATE (a)-[:LINKS]->(b)`;
  for (let first = 0; first < size; first += BATCH) {
    await write(link, { rows: batchAt(first, (number) => [`n${number}`, links[number].map((other) => `n${other}`)]) });
  }
}
