import fc from 'fast-check';
import { expect, test } from 'vitest';
import { scratchMemory, valuesOf } from '../../../../test/support/scratch-memory.ts';
import { ClewError } from '../../../base/errors.ts';
import { fileWith, warningsOfTest } from './import.fixture.ts';
import { readCsv } from './read-csv.ts';

const PROPERTIES = 'MATCH (n) RETURN properties(n)';
const USERS = 'id,name\n1,Ann\n2,Bo\n';
const ORDERS = 'id,total\n1,30\n2,45\n';

const conflict = (pattern: RegExp) => ({ code: 'CONFLICT', message: expect.stringMatching(pattern) });
const column = (cells: string[], delimiter: string) =>
  [['id', 'v'], ...cells.map((cell, at) => [at, cell])].map((row) => row.join(delimiter)).join('\n');

test('two tables with the same ids are refused, and prefixes keep them apart and link them', async () => {
  const memory = await scratchMemory();
  await memory.import(fileWith(USERS), { label: 'User' });
  const clash = memory.import(fileWith(ORDERS), { label: 'Order' });
  await expect(clash).rejects.toMatchObject(conflict(/^line 2: .*User.*--id-prefix/));
  await memory.import(fileWith(ORDERS), { label: 'Order', idPrefix: 'order-' });
  await memory.import(fileWith('id,from_id,to_id,kind\n1,1,2,PLACED\n'), { toPrefix: 'order-' });
  expect(await valuesOf(memory, 'MATCH (u:User)-->(o:Order) RETURN u.name, o.id')).toEqual([['Ann', 'order-2']]);
  const edgeClash = memory.import(fileWith('id,from_id,to_id,kind\n1,1,2,KNOWS\n'));
  await expect(edgeClash).rejects.toMatchObject(conflict(/PLACED.*--id-prefix/));
});

test('a newer table replaces its rows, keeps their other labels, and names the properties that go', async () => {
  const warnings = warningsOfTest();
  const memory = await scratchMemory();
  await memory.import(fileWith(USERS), { label: 'User' });
  await memory.writeQuery("MATCH (n {id: '1'}) SET n:Admin");
  expect(await memory.import(fileWith(USERS), { label: 'User' })).toMatchObject({ wal_bytes_written: 0 });
  await memory.import(fileWith('id,age\n1,30\n'), { label: 'User' });
  expect(await valuesOf(memory, 'MATCH (n:User:Admin) RETURN properties(n)')).toEqual([[{ id: '1', age: 30 }]]);
  expect(warnings).toEqual([expect.stringMatching(/"name".*--at 2/)]);
});

test('an id twice is refused unless the rows agree, and edges that differ are both kept', async () => {
  warningsOfTest();
  const memory = await scratchMemory();
  const twice = memory.import(fileWith(`${USERS}1,Cy\n`), { label: 'User' });
  await expect(twice).rejects.toMatchObject(conflict(/^line 4: .*line 2.*--id/));
  expect(await memory.import(fileWith(`${USERS}1,Ann\n`), { label: 'User' })).toMatchObject({ nodes_added: 2 });
  const payments = fileWith('from_id,to_id,kind,sum\n1,2,PAID,5\n1,2,PAID,7\n1,2,PAID,5\n');
  await memory.import(payments);
  expect(await memory.import(payments)).toMatchObject({ wal_bytes_written: 0 });
  expect(await valuesOf(memory, 'MATCH ()-[r]->() RETURN r.sum')).toEqual([[5], [7]]);
});

test('--id names the key column, and no other column is lost', async () => {
  const memory = await scratchMemory();
  const advice = { message: expect.stringMatching(/^line 1: .*"state", "name".*--id/) };
  const states = fileWith('state,name\nAK,Alaska\nID,Idaho\nIL,Illinois\n');
  await expect(memory.import(states, { label: 'State' })).rejects.toMatchObject(advice);
  await memory.import(fileWith('id;SKU\n7;A-1\n'), { label: 'Part', id: 'sku' });
  expect(await valuesOf(memory, PROPERTIES)).toEqual([[{ id: 'A-1', SKU: 'A-1', original_id: 7 }]]);
});

test.each([
  [',', ['3.10', '3.1', '3.9']],
  [',', ['1234e56', '7654321']],
  [',', ['2.0', '1.5']],
  [',', ['007', '-0', '+1']],
  [',', ['9007199254740993', '0.5']],
  [',', ['18446744073709551615']],
  [';', ['1.200', '15.000', '300']],
  [';', ['1.234', '300']],
  [';', ['0,5', '1.5']],
])('parted by %j, the cells %j stay text', async (delimiter, cells) => {
  warningsOfTest();
  const memory = await scratchMemory();
  await memory.import(fileWith(column(cells, delimiter)), { label: 'N' });
  expect((await valuesOf(memory, 'MATCH (n) RETURN n.v')).flat()).toEqual(cells);
});

test('--numeric and _confidence take any spelling of a number, but no doubtful one', async () => {
  const warnings = warningsOfTest();
  const memory = await scratchMemory();
  await memory.import(fileWith('id;v;w;x;_confidence\na;9,50;9,50;07;1.0\n'), { label: 'N', numeric: ['V,x'] });
  expect(await valuesOf(memory, PROPERTIES)).toEqual([[{ id: 'a', v: 9.5, w: '9,50', x: 7, _confidence: 1 }]]);
  expect(warnings).toEqual([expect.stringContaining('--numeric "w"')]);
  for (const cell of ['1.200', 'n/a']) {
    const doubtful = memory.import(fileWith(column(['3', cell], ';')), { label: 'N', numeric: ['v'] });
    await expect(doubtful).rejects.toMatchObject({ message: expect.stringMatching(`^line 3: "${cell}"`) });
  }
});

test('a title, a repeated header and a total are no records, but a row called total may be one', async () => {
  const warnings = warningsOfTest();
  const memory = await scratchMemory();
  await memory.import(fileWith('Sales\nYear,2026\nBy,Ann\nid,n,,\na,1,,\nid,n,,\nb,2,,\nTotal,3,,\n'), { label: 'N' });
  await memory.import(fileWith('id,n\nc,1\nd,2\ntotal,9\n'), { label: 'N' });
  expect((await valuesOf(memory, 'MATCH (n) RETURN n.id + n.n')).flat()).toEqual(['a1', 'b2', 'c1', 'd2', 'total9']);
  expect(warnings).toEqual([expect.stringContaining('starts on line 4'), expect.stringContaining('8 is a total')]);
});

test('a guessed encoding is reported', async () => {
  const warnings = warningsOfTest();
  await (await scratchMemory()).import(fileWith(Buffer.from('id,label,name\na,P,Zoë\n', 'latin1')));
  expect(warnings).toEqual([expect.stringMatching(/guessed.*"Zoë"/)]);
});

test('any cell is read as it stands, or as a number that is written just so', () => {
  warningsOfTest();
  const cell = fc.string({ unit: fc.constantFrom(...'00129.,-+e'), minLength: 1, maxLength: 5 });
  const property = fc.property(fc.array(cell, { maxLength: 3 }), fc.constantFrom(';', '\t'), (cells, delimiter) => {
    readCsv(column(cells, delimiter), { label: 'N' }).nodes.forEach(({ item }, at) => {
      const value = item.properties!['v'] as string | bigint | { $float: string };
      if (typeof value === 'object') expect(value.$float).toBe(cells[at]!.replace(',', '.'));
      else expect(String(value)).toBe(cells[at]);
    });
  });
  fc.assert(property, { seed: 14, numRuns: 3000 });
});

test('any text is read, or refused with its line', () => {
  warningsOfTest();
  const unit = fc.constantFrom('id', 'label', 'from_id', 'to_id', 'kind', 'sep=', 'Total', ...',,;\t\n\n" 1.a');
  const property = fc.property(fc.string({ unit, maxLength: 30, size: 'max' }), (text) => {
    try {
      readCsv(text, { label: 'N' });
    } catch (error) {
      expect(error).toBeInstanceOf(ClewError);
      expect((error as Error).message).toMatch(/^line \d+: /);
    }
  });
  fc.assert(property, { seed: 14, numRuns: 5000 });
});
