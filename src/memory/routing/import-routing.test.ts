import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { clew, initialised } from '../../../test/support/clew-command.ts';
import { scratchMemory, valuesOf } from '../../../test/support/scratch-memory.ts';
import { scratchTree } from '../../../test/support/scratch-tree.ts';
import { SHOP } from '../../../test/support/shop.ts';
import { exportOf, fileWith, warningsOfTest } from '../graph/transfer/import.fixture.ts';

const ROUTING = { routing: true };

async function usedMemory() {
  const memory = await scratchMemory();
  const { project } = await memory.registerProject('Rivvl', '/code/rivvl', { machine: 'desktop' });
  for (const machine of ['laptop', 'box']) await memory.registerProject('Portfolio', '/code/portfolio', { machine });
  await memory.recordTask(project.id, 'Build', 'running');
  await memory.confirmRoute('Open Zivil.', project.id);
  await memory.routeRequest('Open Portfolio.');
  return memory;
}

/** Without the numbers, which are each graph's own. */
async function contentOf(memory: Awaited<ReturnType<typeof usedMemory>>) {
  const cypher = 'MATCH (n) OPTIONAL MATCH (n)-[r]->(m) RETURN labels(n), properties(n), type(r), m.id';
  return (await valuesOf(memory, cypher, ROUTING)).map((row) => JSON.stringify(row)).toSorted();
}

test('routing round-trips, and a second import adds nothing', async () => {
  const [source, copy] = [await usedMemory(), await scratchMemory()];
  // The alias is older than this project, so both stand.
  await source.registerProject('Zivil', '/code/zivil', { machine: 'desktop' });
  const warnings = warningsOfTest();
  const file = await exportOf(source, true);
  await copy.import(file, ROUTING);
  expect(await contentOf(copy)).toEqual(await contentOf(source));
  for (const memory of [source, copy])
    expect(await memory.import(file, ROUTING)).toMatchObject({ wal_bytes_written: 0 });
  expect(warnings).toEqual([]);
  expect(await copy.answerClarification('Open Portfolio.', 'laptop')).toMatchObject({ resolved: true });
});

test('a question that one side has answered is neither opened again nor left open', async () => {
  const [source, copy] = [await usedMemory(), await scratchMemory()];
  const asked = await exportOf(source, true);
  await copy.import(asked, ROUTING);
  await source.answerClarification('Open Portfolio.', 'laptop');
  expect(await source.import(asked, ROUTING)).toMatchObject({ wal_bytes_written: 0 });
  await copy.import(await exportOf(source, true), ROUTING);
  expect(await contentOf(copy)).toEqual(await contentOf(source));
});

test('a used graph keeps its own aliases and projects', async () => {
  const warnings = warningsOfTest();
  const memory = await scratchMemory();
  await memory.registerProject('Renamed', '/code/rivvl', { machine: 'desktop' });
  const { project } = await memory.registerProject('Civil', '/code/civil', { machine: 'desktop' });
  await memory.teachAlias(project.id, 'zivil');
  await memory.import(await exportOf(await usedMemory(), true), ROUTING);
  expect(warnings).toEqual([expect.stringContaining('already an alias of Civil')]);
  expect(await memory.routeRequest('Open Zivil.')).toMatchObject({ project: { title: 'Civil' } });
  expect(await memory.whatsRunning()).toMatchObject({ rows: [{ task: 'Build', project: 'Renamed' }] });
});

test.each([
  [/needs one OWNS/, /^.*"OWNS".*$/m, ''],
  [/no node with the label "Robot"/, '"Task"', '"Robot"'],
  [/no relationship "HAS" from Machine/, '"OWNS"', '"HAS"'],
  [/no text as its workspaceRoot/, '"workspaceRoot"', '"root"'],
  [/doesn't fit its key/, '"title":"Rivvl"', '"title":"Other"'],
  [/lost its options/, '"optionTitles"', '"titles"'],
  [/no exported value/, /^/, '{"id":"a","label":"Machine"}\n'],
])('an edited export is refused: %s', async (message, before, after) => {
  const text = readFileSync(await exportOf(await usedMemory(), true), 'utf8');
  const memory = await scratchMemory();
  await expect(memory.import(fileWith(text.replace(before, after)), ROUTING)).rejects.toThrow(message);
  expect(await memory.export(ROUTING)).toEqual([]);
});

test('notes come along with all their properties, and are recalled', () => {
  const root = initialised(scratchTree(SHOP));
  const [from, to] = [scratchTree(), scratchTree()];
  const run = (dataDir: string, args: string[], input?: string) =>
    clew(root, args, { env: { CLEW_DATA_DIR: dataDir }, input }).stdout;
  run(from, ['remember', 'Checkout must stay atomic', '--about', 'checkout']);
  const exported = run(from, ['graph', 'export', '--routing']).replace('"text":', '"votes":[1,2],"text":');
  run(to, ['graph', 'import', '-', '--routing'], exported);
  expect(run(to, ['recall', 'atomic'])).toContain('Checkout must stay atomic');
  expect(run(to, ['graph', 'export', '--routing'])).toBe(exported);
});
