import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchMemory, valuesOf } from '../../../../test/support/scratch-memory.ts';
import { scratchTree } from '../../../../test/support/scratch-tree.ts';
import { fileWith, warningsOfTest } from './import.fixture.ts';

const PROPERTIES = 'MATCH (n) RETURN properties(n)';

const SHEET = 'id,label,name,age,code,ok,score\na,P,"Zoë ""Z""\nRoe, €",30,007,TRUE,0.5\nb,P,Bo,,12,false,2\n';
const semicolons = SHEET.replace(/,(?! )/g, ';');

test.each([
  ['commas', SHEET],
  ['a BOM and CRLF', `\ufeff${SHEET.replaceAll('\n', '\r\n')}`],
  ['CR and blank lines', `\r${SHEET.replaceAll('\n', '\r')}\r,,,\r`],
  ['semicolons and decimal commas', semicolons.replace('0.5', '0,5')],
  ['a sep= line', `sep=;\n${semicolons}`],
  ['tabs in UTF-16', Buffer.from(`\ufeff${semicolons.replaceAll(';', '\t')}`, 'utf16le')],
  ['Windows-1252', Buffer.from(SHEET.replace('€', '\x80'), 'latin1')],
  ['capitals in the header', SHEET.replace('id,label', 'ID, Label')],
])("a spreadsheet's CSV imports, with %s", async (_, content) => {
  const memory = await scratchMemory();
  expect(await memory.import(fileWith(content))).toMatchObject({ nodes_added: 2 });
  expect(await valuesOf(memory, PROPERTIES)).toEqual([
    [{ id: 'a', name: 'Zoë "Z"\nRoe, €', age: 30, code: '007', ok: true, score: 0.5 }],
    [{ id: 'b', name: 'Bo', code: '12', ok: false, score: 2 }],
  ]);
});

test.each(['1.234,5', '1,234', 'n/a', '１２'])(
  'a column of numbers that %s keeps as text gets a warning',
  async (cell) => {
    const warnings = warningsOfTest();
    const memory = await scratchMemory();
    await memory.import(fileWith(`id;n;zip\na;1;01234\nb;2;5\nc;${cell};6\n`), { label: 'N' });
    expect(await valuesOf(memory, 'MATCH (x) RETURN x.n')).toEqual([['1'], ['2'], [cell]]);
    expect(warnings).toEqual([expect.stringContaining(`"n" is kept as text, because of "${cell}"`)]);
  },
);

test('files of edges and of ingest objects import', async () => {
  const memory = await scratchMemory();
  await memory.import(fileWith('id\n1\n'), { label: 'N' });
  await memory.import(fileWith('from_id\tto_id\tkind\tw\n1\t2\tR\t3\n'));
  const lines = '{"kind":"S","from_id":"1","to_id":"3"}\n\n{"label":"N","id":"3","properties":{"n":9007199254740993}}';
  expect(await memory.import(fileWith(lines))).toMatchObject({ nodes_added: 1, edges_added: 1, placeholders_added: 0 });
  expect(await valuesOf(memory, 'MATCH (:N)-[r]->(b) RETURN type(r), r.w, b.id, b.n')).toEqual([
    ['R', 3, '2', null],
    ['S', null, '3', { $int: '9007199254740993' }],
  ]);
});

test.each([
  [4, 'id,label\n"a\nb",P\n,P\n'],
  [3, 'id,label\na,P\nb,P,stray\n'],
  [3, 'id,label\na,P\n"b,P\nc,P\n'],
  [1, 'id,name\na,Ann\n'],
  [1, 'name,age\nAnn,3\n'],
  [3, '{"label":"P","id":"a"}\n\n{"label":"P"\n'],
  [2, '{"$node":1}\n{"$rel":1,"type":"R","start":1,"end":2}\n'],
])('a bad line %i aborts the import of %j', async (line, content) => {
  const memory = await scratchMemory();
  const refusal = { code: 'INVALID_ARGUMENT', message: expect.stringMatching(`^line ${line}: `) };
  await expect(memory.import(fileWith(content))).rejects.toMatchObject(refusal);
  expect(await memory.snapshots()).toHaveLength(1);
});

test('an export round-trips, without derived edges', async () => {
  const [memory, copy] = [await scratchMemory(), await scratchMemory()];
  await memory.writeQuery('CREATE (:A:B {z: 1.0, n: 9007199254740993})-[:R {on: date("2026-01-31")}]->(:A {z: 1}), ()');
  const stated = await memory.export();
  expect(await memory.createSkill('peers', 'Link two A as PEER when they share z')).toMatchObject({ edge_count: 1 });
  await copy.import(fileWith((await memory.export()).join('\n')));
  expect(await copy.export()).toEqual(stated);
});

test('a backup keeps history, views, skills and the routing sibling, and replaces a graph only by force', async () => {
  const [memory, copy] = [await scratchMemory(), await scratchMemory()];
  await memory.registerMachine('desktop');
  await memory.createSkill('peers', 'Link two A as PEER when they share z');
  await memory.createLiveView('peers', 'MATCH ()-[r:PEER]->() RETURN r');
  await memory.writeQuery('CREATE (:A {z: 1})');
  const backup = join(scratchTree(), 'backup');
  await memory.backup(backup);

  await copy.writeQuery('CREATE (:Old)');
  await expect(copy.restore(backup)).rejects.toMatchObject({ code: 'CONFLICT' });
  await copy.restore(backup, { force: true });
  expect(await copy.snapshots()).toEqual(await memory.snapshots());
  expect(await valuesOf(copy, 'MATCH (n) RETURN labels(n)', { routing: true })).toEqual([[['Machine']]]);
  await copy.writeQuery('CREATE (:A {z: 1})');
  expect(await copy.liveViewStatus('peers')).toMatchObject({ row_count: 1 });
});

test('a damaged backup is refused, and no other file is replaced by a backup', async () => {
  const memory = await scratchMemory();
  await memory.writeQuery("CREATE ({word: 'kept'})");
  const backup = join(scratchTree(), 'backup');
  await memory.backup(backup);
  await memory.backup(backup);
  writeFileSync(backup, readFileSync(backup, 'latin1').replaceAll('kept', 'lost'), 'latin1');
  const essay = fileWith('An essay');
  for (const file of [backup, essay, fileWith('')]) {
    await expect(memory.restore(file, { force: true })).rejects.toMatchObject({ code: 'STORAGE' });
  }
  await expect(memory.backup(essay)).rejects.toMatchObject({ code: 'STORAGE' });
  expect(readFileSync(essay, 'utf8')).toBe('An essay');
  expect(await valuesOf(memory, PROPERTIES)).toEqual([[{ word: 'kept' }]]);
});
