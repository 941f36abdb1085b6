// A user's day with Clew on Windows. Each test builds on those before it.
import assert from 'node:assert/strict';
import { appendFileSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { openMemory, openProject } from 'clew-graph';
import { clew, connect, home, project, serverEntry, temp } from './machine.mjs';

const NOTE = 'Receipts are in øre, never in kroner.';
const CITIES = ['cypher', '--csv', 'MATCH (n:City) RETURN n.name AS name'];
const indexFolder = join(project, '.clew');
const leftOvers = (folder) => readdirSync(folder, { recursive: true }).filter((name) => /\.tmp|clew-memory/.test(name));
const addCaller = (name) => appendFileSync(join(project, 'pay.ts'), `export function ${name}() { toReceipt(1); }\r\n`);

test('init and explore, with each kind of parser', () => {
  assert.equal(process.platform, 'win32');
  mkdirSync(join(project, 'test'));
  writeFileSync(join(project, 'test/pay.test.ts'), "import { pay } from '../pay';\r\ntest('pays', () => pay(1));\r\n");
  assert.match(clew('init'), /^Indexed C:\\/);
  const answer = clew('explore', 'toReceipt to_invoice toParcel');
  for (const line of [/function toReceipt/, /def to_invoice/, /func toParcel/]) assert.match(answer, line);
});

test('an edit shows in the next answer', () => {
  addCaller('refund');
  assert.match(clew('callers', 'toReceipt'), /pay\.ts:\d+ refund/);
});

test('a path may have a drive letter and folders in another case', () => {
  const folder = project.toLowerCase();
  assert.match(clew('affected', '--path', folder, join(folder, 'pay.ts')), /test\/pay\.test\.ts/);
  assert.match(clew('node', join(folder, 'test', 'pay.test.ts').replaceAll('\\', '/')), /'pays'/);
});

test('a note comes back with its code', () => {
  clew('remember', NOTE, '--about', `${project.toLowerCase()}\\pay.ts#toReceipt`);
  assert.ok(clew('explore', 'toReceipt').includes(NOTE));
});

test('cypher writes, and graph backup and restore carry it over', () => {
  clew('cypher', '--write', "CREATE (:City {name: 'Tromsø'})");
  const [file, copy] = [join(home, 'graph.backup'), ['--data-dir', join(home, 'copy')]];
  clew('graph', 'backup', file);
  clew('graph', 'restore', file, ...copy);
  assert.match(clew(...CITIES, ...copy), /Tromsø/);
});

test('backup and restore carry everything over, also onto a damaged graph', () => {
  const [file, dataDir] = [join(home, 'all.backup'), join(home, 'restored')];
  clew('call', 'snapshot_create');
  clew('backup', file);
  mkdirSync(join(dataDir, 'graphs/default/default'), { recursive: true });
  const graph = readFileSync(join(home, 'copy/graphs/default/default/graph.db'));
  writeFileSync(join(dataDir, 'graphs/default/default/graph.db'), graph.fill(0xff, graph.length / 2));
  clew('restore', file, '--force', '--data-dir', dataDir);
  assert.match(clew(...CITIES, '--data-dir', dataDir), /Tromsø/);
  assert.ok(clew('explore', 'toReceipt', '--data-dir', dataDir).includes(NOTE));
  assert.deepEqual(leftOvers(home), []);
});

test('ephemeral memory leaves nothing behind', async (context) => {
  assert.match(clew('cypher', '--ephemeral', '--write', '--csv', 'CREATE (n {id: 7}) RETURN n.id AS id'), /^7/m);
  const server = await connect(context, serverEntry('--ephemeral'));
  assert.match(await server.call('remember', { text: 'Gone soon.' }), /Remembered/);
  await server.exitCode();
  assert.deepEqual(leftOvers(temp), []);
});

test("the library's close() lets go of every file", async () => {
  const dataDir = join(home, 'library');
  const memory = await openMemory({ dataDir });
  await memory.writeQuery('CREATE (:City)');
  await memory.close();
  rmSync(dataDir, { recursive: true });

  const opened = await openProject(project);
  await opened.index();
  await opened.index();
  await opened.close();
  assert.equal(readdirSync(indexFolder).filter((name) => /^index-.*\.db$/.test(name)).length, 1);
});

test('the entry that install writes starts a server, which sees edits and lets uninit through', async (context) => {
  const settings = join(home, '.claude.json');
  clew('install', '--target', 'claude', '--yes');
  const server = await connect(context, JSON.parse(readFileSync(settings, 'utf8')).mcpServers.clew);
  const explore = (query) => server.call('codegraph_explore', { query });
  assert.ok((await explore('toReceipt')).includes(NOTE));
  addCaller('reprint');
  assert.match(await explore('reprint'), /function reprint/);

  assert.match(clew('uninit'), /^Removed /);
  assert.match(await explore('toReceipt'), /clew init/);
  assert.equal(existsSync(indexFolder), false);
  clew('init');
  assert.ok((await explore('toReceipt')).includes(NOTE));
  assert.equal(await server.exitCode(), 0);

  clew('uninstall', '--yes');
  assert.equal(existsSync(settings), false);
});

test('uninit removes nothing while a program keeps the index open', async () => {
  const opened = await openProject(project);
  await opened.status();
  const before = readdirSync(indexFolder);
  // While it waits for the command, this process can't close the index.
  assert.throws(() => clew('uninit'), /BUSY: Another program is using/);
  assert.deepEqual(readdirSync(indexFolder), before);
  assert.equal((await opened.uninit()).removed.length, 1);
  assert.equal(existsSync(indexFolder), false);
  await opened.close();
});
