import fc from 'fast-check';
import { expect, test } from 'vitest';
import { scratchMemory, valuesOf } from '../../../../test/support/scratch-memory.ts';
import { fileWith, warningsOfTest } from './import.fixture.ts';
import { jsonValuesIn } from './json-values.ts';

const NODES = 'MATCH (n) RETURN labels(n), properties(n)';
const FLAT = [
  { id: 1, label: 'P', name: 'Ann', tags: ['a'], home: { city: 'Oslo' } },
  { id: 2, label: 'P', name: null, tags: [['b'], null] },
];
const EDGE = { from_id: 1, to_id: 2, kind: 'KNOWS', since: 2020 };
const nested = FLAT.map(({ id, label, ...properties }) => ({ id, label, properties }));
const lines = (values: object[], indent = 0) => values.map((value) => JSON.stringify(value, null, indent)).join('\n');
const pretty = (value: object) => JSON.stringify(value, null, 2);

test.each([
  ['flat lines', lines([EDGE, ...FLAT])],
  ['an array', JSON.stringify([...FLAT, EDGE])],
  ['a pretty array in UTF-16', Buffer.from(`\ufeff${pretty([...nested, EDGE]).replaceAll('\n', '\r\n')}`, 'utf16le')],
  ['pretty objects in a row', lines([...FLAT, EDGE], 2)],
  ['a pretty delta', pretty({ added_nodes: nested, updated_nodes: [], added_edges: [EDGE] })],
  ['a delta under its name', pretty({ delta: { added_nodes: nested, added_edges: [EDGE] } })],
  ['an array in a Markdown fence', `\`\`\`json\n${pretty([...FLAT, EDGE])}\n\`\`\`\n`],
  ['lists in an object', pretty({ people: FLAT, links: [EDGE] })],
])('JSON imports as %s', async (_, content) => {
  const memory = await scratchMemory();
  expect(await memory.import(fileWith(content))).toMatchObject({ nodes_added: 2, edges_added: 1 });
  expect(await valuesOf(memory, NODES)).toEqual([
    [['P'], { id: '1', name: 'Ann', tags: ['a'], home: '{"city":"Oslo"}' }],
    [['P'], { id: '2', tags: '[["b"],null]' }],
  ]);
  expect(await valuesOf(memory, 'MATCH (a)-[r:KNOWS]->() RETURN a.id, r.since')).toEqual([['1', 2020]]);
  expect(await memory.import(fileWith(content))).toMatchObject({ wal_bytes_written: 0 });
});

test("the memory server's file imports, as does its read_graph reply", async () => {
  const entities = [
    { name: 'Ann Lee', entityType: 'person', observations: ['Likes tea'] },
    { name: 'Acme', entityType: 'organization', observations: [] },
  ];
  const relations = [{ from: 'Ann Lee', to: 'Acme', relationType: 'works at' }];
  const file = lines([
    ...entities.map((entity) => ({ type: 'entity', ...entity })),
    ...relations.map((relation) => ({ type: 'relation', ...relation })),
  ]);
  const memory = await scratchMemory();
  await memory.import(fileWith(file));
  expect(await valuesOf(memory, 'MATCH (a:person)-[:`works at`]->(b) RETURN properties(a), b.name')).toEqual([
    [{ id: 'Ann Lee', name: 'Ann Lee', observations: ['Likes tea'] }, 'Acme'],
  ]);
  const again = await memory.import(fileWith(pretty({ entities, relations })));
  expect(again).toMatchObject({ nodes_skipped: 2, wal_bytes_written: 0 });
});

test('long integers keep their digits as ids, as values and in nested text', async () => {
  const memory = await scratchMemory();
  const record = '{"id":18446744073709551615,"a":9007199254740993,"b":{"c":9007199254740993}}\n{"id":9007199254740993}';
  await memory.import(fileWith(record), { label: 'N' });
  expect(await valuesOf(memory, NODES)).toEqual([
    [['N'], { id: '18446744073709551615', a: { $int: '9007199254740993' }, b: '{"c":9007199254740993}' }],
    [['N'], { id: '9007199254740993' }],
  ]);
});

test('--id names a field, and a prefix reaches every id of a delta', async () => {
  const memory = await scratchMemory();
  const record = { code: 'NO', id: 5, type: 'Feature', label: 0, properties: { type: 'land' } };
  await memory.import(fileWith(lines([record, { code: 'SE' }])), { label: 'N', id: 'code', idPrefix: 'c:' });
  const delta = { removed_node_ids: ['SE'], updated_nodes: [{ id: 'NO', properties: { code: null } }] };
  await memory.import(fileWith(pretty(delta)), { idPrefix: 'c:' });
  expect(await valuesOf(memory, NODES)).toEqual([
    [['N'], { id: 'c:NO', original_id: 5, type: 'Feature', label: 0, 'properties.type': 'land' }],
  ]);
});

test.each([
  [/^line 1: This is not JSON/, '{"id":"a"\n{"id":"b"}\n'],
  [/^line 2: This is not JSON/, '{"id":"a"}\noops\n{"id":"b"}\n'],
  [/^line 3: This is not JSON/, '[\n{"id":"a"},\n{"id":"b"}\n{"id":"c"}\n]'],
  [/^line 3: This is not JSON/, '{\n"added_nodes": [\n{"id": a}\n]}'],
  [/^line 2: This is not JSON/, '[\n{"id":"a"},'],
  [/^line 3: It has no id.*--id.*"sku"/, '[\n{"id":"a"},\n{"sku":"b"}]'],
  [/^line 2: This is not an object/, '[\n1]'],
  [/^line 1: added_nodes\[1\]: It has no id/, '{"added_nodes":[{"id":"a"},{}]}'],
  [/^line 1: .*added_edgez/, '{"added_nodes":[],"added_edgez":[]}'],
  [/^line 2: The id "1" is also that of line 1/, '{"id":1,"x":1}\n{"id":"1","x":2}'],
  [/nests too deeply/, `{"id":"a","x":${'['.repeat(100_000)}${']'.repeat(100_000)}}`],
  [/Save its table as CSV/, 'PK\u0003\u0004xl/workbook.xml'],
])('a bad file is refused with %s', async (message, content) => {
  warningsOfTest();
  const memory = await scratchMemory();
  await expect(memory.import(fileWith(content), { label: 'N' })).rejects.toThrow(message);
  expect(await memory.snapshots()).toHaveLength(1);
});

test('an array is cut as JSON.parse reads it, and a damaged one is refused with a line', () => {
  const text = fc.string({ unit: fc.constantFrom(...'"\\{}[],:/*\n a') });
  const records = fc.array(fc.dictionary(text, fc.oneof(text, fc.array(text), fc.integer()), { maxKeys: 3 }), {
    maxLength: 3,
  });
  const damage = fc.tuple(fc.nat(200), fc.nat(2), fc.constantFrom('', ...'"\\{}[],:\n/'));
  const property = fc.property(records, fc.nat(2), damage, (values, indent, [at, length, insert]) => {
    const read = (json: string) => Array.from(jsonValuesIn(json), ({ value }) => value);
    const whole = JSON.stringify(values, null, indent);
    expect(read(whole)).toEqual(JSON.parse(whole));
    expect(read(lines(values, indent))).toEqual(JSON.parse(whole));
    const place = 1 + (at % (whole.length - 1));
    const damaged = whole.slice(0, place) + insert + whole.slice(place + length);
    let expected;
    try {
      expected = JSON.parse(damaged);
    } catch {
      expect(() => read(damaged)).toThrow(/^line \d+: This is not JSON/);
      return;
    }
    expect(read(damaged)).toEqual(expected);
  });
  fc.assert(property, { seed: 14, numRuns: 3000 });
});
