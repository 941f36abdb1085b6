import { expect, test } from 'vitest';
import { scratchMemory, valuesOf } from '../../../test/support/scratch-memory.ts';

const node = (id: string, properties = {}, rest = {}) => ({ label: 'Entity', id, properties, ...rest });
const edge = (from_id: string, to_id: string, rest = {}) => ({ kind: 'DETECTS', from_id, to_id, ...rest });

test('a missing end becomes a placeholder, and a repeated delta writes nothing', async () => {
  const memory = await scratchMemory();
  const delta = { added_nodes: [node('unit-01')], added_edges: [edge('unit-01', 'contact-x')] };
  const first = await memory.ingestNodes({ delta });
  expect(first).toMatchObject({ nodes_added: 1, edges_added: 1, placeholders_added: 1 });
  expect(first.wal_bytes_written).toBe((await memory.snapshots())[0]!.bytes);
  const again = { nodes_added: 0, nodes_skipped: 1, edges_added: 0, wal_bytes_written: 0 };
  expect(await memory.ingestNodes({ delta })).toMatchObject({ ...again, snapshot_id: first.snapshot_id });

  expect(await memory.ingestNodes({ addedNodes: [node('contact-x')] })).toMatchObject({ nodes_added: 1 });
  expect(await valuesOf(memory, 'MATCH ()-[r]->(b) RETURN r._edge_id, labels(b)')).toEqual([
    ['unit-01|DETECTS|contact-x', ['Entity']],
  ]);
});

test.each([
  ['INVALID_ARGUMENT', 'added_nodes[1]', { added_nodes: [node('a'), node('b', { nested: { x: 1 } })] }],
  ['INVALID_ARGUMENT', 'added_nodes[1]', { added_nodes: [node('a'), node('b', { id: 'c' })] }],
  ['INVALID_ARGUMENT', 'added_nodes[1]', { added_nodes: [node('a'), { label: 'Entity' }] }],
  ['RESERVED', 'added_nodes[1]', { added_nodes: [node('a'), { label: '_Own', id: 'b' }] }],
  ['NOT_FOUND', 'updated_nodes[0]', { added_nodes: [node('a')], updated_nodes: [{ id: 'b', properties: {} }] }],
  ['RESERVED', 'added_edges[0]', { added_edges: [edge('a', 'b', { properties: { _skill: 's' } })] }],
])('a delta with one bad item changes nothing: %s in %s', async (code, place, delta) => {
  const memory = await scratchMemory();
  await expect(memory.ingestNodes({ delta })).rejects.toMatchObject({ code, message: expect.stringContaining(place) });
  expect(await memory.snapshots()).toHaveLength(1);
});

test('a hash decides whether a node is replaced, and without one its content does', async () => {
  const memory = await scratchMemory();
  const add = (properties: object, hash?: string) =>
    memory.ingestNodes({ addedNodes: [node('a', properties, { content_hash: hash })] });
  await add({ x: 1 }, 'h1');
  await memory.ingestNodes({ addedEdges: [edge('a', 'a')] });
  expect(await add({ x: 2 }, 'h1')).toMatchObject({ nodes_skipped: 1, wal_bytes_written: 0 });
  expect(await add({ y: 3 }, 'h2')).toMatchObject({ nodes_updated: 1 });
  expect(await add({ y: 3 })).toMatchObject({ nodes_skipped: 1 });
  expect(await valuesOf(memory, 'MATCH (n)-->(n) RETURN properties(n)')).toEqual([
    [{ id: 'a', y: 3, _content_hash: 'h2' }],
  ]);
});

test('updates merge, a known edge is overwritten, and a removed node takes its edges', async () => {
  const memory = await scratchMemory();
  await memory.ingestNodes({
    addedNodes: [node('a', { x: 1, y: 2 }), node('b'), node('c')],
    addedEdges: [edge('a', 'b', { id: 'e' }), edge('b', 'c'), edge('c', 'b')],
  });
  const report = await memory.ingestNodes({
    updatedNodes: [{ id: 'a', properties: { x: null, z: 3 } }],
    addedEdges: [edge('a', 'c', { id: 'e', properties: { w: 1 } })],
  });
  expect(report).toMatchObject({ nodes_updated: 1, edges_added: 0, edges_removed: 0 });
  const removal = await memory.ingestNodes({ removedNodeIds: ['b', 'unknown'], removedEdgeIds: ['unknown'] });
  expect(removal).toMatchObject({ nodes_removed: 1, edges_removed: 2 });
  expect(await valuesOf(memory, 'MATCH (a)-[r]->(b) RETURN properties(a), r.w, b.id')).toEqual([
    [{ id: 'a', y: 2, z: 3 }, 1, 'c'],
  ]);
});

test('an id that two nodes have is a conflict', async () => {
  const memory = await scratchMemory();
  await memory.writeQuery("CREATE (:A {id: 'x'}), (:B {id: 'x'})");
  await expect(memory.ingestNodes({ removedNodeIds: ['x'] })).rejects.toMatchObject({ code: 'CONFLICT' });
});

test('an update may carry a label and a hash', async () => {
  const memory = await scratchMemory();
  await memory.writeQuery("CREATE (:Entity:Robot {id: 'a', x: 1}), (:Entity {id: 'b', x: 1})");
  const updatedNodes = [node('a', { y: 2 }, { content_hash: 'h2' }), { id: 'b', label: 'Wreck' }];
  expect(await memory.ingestNodes({ updatedNodes })).toMatchObject({ nodes_updated: 2 });
  expect(await memory.ingestNodes({ updatedNodes })).toMatchObject({ nodes_skipped: 2, wal_bytes_written: 0 });
  expect(await valuesOf(memory, 'MATCH (n) RETURN labels(n), properties(n)')).toEqual([
    [['Entity', 'Robot'], { id: 'a', x: 1, y: 2, _content_hash: 'h2' }],
    [['Wreck'], { id: 'b', x: 1 }],
  ]);
  const reserved = memory.ingestNodes({ updatedNodes: [{ id: 'a', label: '_Own' }] });
  await expect(reserved).rejects.toMatchObject({ code: 'RESERVED' });
});
