import fc from 'fast-check';
import { expect, test } from 'vitest';
import { scratchMemory, valuesOf } from '../../../../test/support/scratch-memory.ts';
import { exportOf, warningsOfTest } from './import.fixture.ts';

const NOTHING = { nodes_added: 0, edges_added: 0, wal_bytes_written: 0 };

async function memoryWith(cypher: string) {
  const memory = await scratchMemory();
  await memory.writeQuery(cypher);
  return memory;
}

test('importing an export twice adds nothing, with look-alikes, shared ids and parallel relationships', async () => {
  const source = await memoryWith(
    `CREATE (a:User {id: 1})-[:R]->(b:Order {id: 1}), (a)-[:R]->(b), (a)-[:R {w: 1}]->(b),
     (a)-[:AT]->(:Place), (b)-[:AT]->(:Place), ()-[:R]->()-[:R]->(), (), (:T {id: 't'}), (:T {id: 't'})`,
  );
  const [file, copy] = [await exportOf(source), await scratchMemory()];
  expect(await copy.import(file)).toMatchObject({ nodes_added: 10, edges_added: 7 });
  expect(await copy.import(file)).toMatchObject({ ...NOTHING, nodes_skipped: 10 });
  expect(await source.import(file)).toMatchObject(NOTHING);
  expect(await copy.export()).toEqual(await source.export());
});

test('a later export brings only what is new, and an earlier one nothing', async () => {
  const source = await memoryWith("CREATE (:P {name: 'Ann'})-[:OWNS]->(:S {id: 's', up: true})");
  const copy = await scratchMemory();
  await copy.import(await exportOf(source));
  await source.writeQuery('MATCH (s:S) SET s.up = false');
  const earlier = await exportOf(source);
  await source.writeQuery("MATCH (p:P) CREATE (p)-[:KNOWS]->(:P {name: 'Bo'})");
  expect(await copy.import(await exportOf(source))).toMatchObject({ nodes_added: 1, nodes_updated: 1, edges_added: 1 });
  expect(await copy.import(earlier)).toMatchObject(NOTHING);
  expect(await copy.export()).toEqual(await source.export());
});

test('nodes that read the same but have other neighbours stay apart', async () => {
  const livesIn = (id: string) => memoryWith(`CREATE (:P {id: '${id}'})-[:AT]->(:Address {city: 'Oslo'})`);
  const [memory, file] = [await livesIn('ann'), await exportOf(await livesIn('bo'))];
  expect(await memory.import(file)).toMatchObject({ nodes_added: 2 });
  expect(await memory.import(file)).toMatchObject(NOTHING);
});

test("an export's ids meet those of ingest: placeholders, edge ids, other labels and prefixes", async () => {
  const [source, memory] = [await scratchMemory(), await scratchMemory()];
  const edge = (w: number) => ({ kind: 'R', from_id: 'a', to_id: 'b', properties: { w } });
  await source.ingestNodes({ addedNodes: [{ label: 'A', id: 'a' }], addedEdges: [edge(2)] });
  await memory.ingestNodes({ addedNodes: [{ label: 'B', id: 'b' }], addedEdges: [edge(1)] });
  const file = await exportOf(source);
  await memory.import(file);
  const paths = 'MATCH (a)-[r]->(b) RETURN labels(a) + labels(b), r.w, r._edge_id';
  expect(await valuesOf(memory, paths)).toEqual([[['A', 'B'], 2, 'a|R|b']]);

  const other = await memoryWith("CREATE (:Other {id: 'a'})");
  await expect(other.import(file)).rejects.toThrow(/^line 1: .*Other.*--id-prefix/);
  await other.import(file, { idPrefix: 'x-' });
  expect(await valuesOf(other, paths)).toEqual([[['A', 'Placeholder'], 2, 'x-a|R|x-b']]);
});

test('into any graph, any export brings all its relationships, and brings nothing the second time', async () => {
  warningsOfTest();
  const node = fc.constantFrom('', '', ':A', ':A {v: 1}', ':A {id: 1}', ':A {id: 1, v: 1}', ":B {id: 'b'}");
  const link = fc.tuple(fc.nat(), fc.constantFrom(':R', ':R', ':R {w: 1}', ':S'), fc.nat());
  const graph = fc.tuple(fc.array(node, { minLength: 1, maxLength: 6 }), fc.array(link, { maxLength: 6 }));
  const creation = graph.map(([nodes, links]) => {
    const paths = links.map(([from, type, to]) => `(n${from % nodes.length})-[${type}]->(n${to % nodes.length})`);
    return `CREATE ${[...nodes.map((content, at) => `(n${at} ${content})`), ...paths].join()}`;
  });
  const [source, target] = [await scratchMemory(), await scratchMemory()];
  const shapes = 'MATCH (a)-[r]->(b) RETURN labels(a), a.id, type(r), r.w, labels(b), b.id, count(*)';
  const property = fc.asyncProperty(creation, creation, async (exported, held) => {
    await source.writeQuery(`OPTIONAL MATCH (n) DETACH DELETE n WITH count(*) AS gone ${exported}`);
    await target.writeQuery(`OPTIONAL MATCH (n) DETACH DELETE n WITH count(*) AS gone ${held}`);
    const file = await exportOf(source);
    expect(await source.import(file)).toMatchObject(NOTHING);
    await target.import(file);
    expect(await target.import(file)).toMatchObject(NOTHING);
    const counts = new Map(
      (await valuesOf(target, shapes)).map((row) => [JSON.stringify(row.slice(0, -1)), row.at(-1)]),
    );
    for (const row of await valuesOf(source, shapes)) {
      expect(counts.get(JSON.stringify(row.slice(0, -1)))).toBeGreaterThanOrEqual(row.at(-1) as number);
    }
  });
  await fc.assert(property, { seed: 14, numRuns: 200 });
}, 60_000);
