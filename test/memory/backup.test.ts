// `clew backup` and `clew restore`, on the data that the release stored.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { builtFile } from '../../src/base/package-files.ts';
import { Database } from '../../src/base/sqlite.ts';
import { Archive } from '../../src/operations/backup/archive.ts';
import { storedPaths } from '../../src/operations/backup/data-folder.ts';
import { ANSWERS, FIXTURES, movedTo, opening, releasedData, sampleProjects } from '../release/released.ts';
import * as sample from '../release/sample.mjs';
import { clew, isolatedEnvironment } from '../support/clew-command.ts';
import { scratchMemory, valuesOf } from '../support/scratch-memory.ts';
import { scratchTree, writeTree } from '../support/scratch-tree.ts';

type Opened = ReturnType<typeof opening>;

const run = (dataDir: string, args: string[], env = {}) =>
  clew(scratchTree(), args, { env: { CLEW_DATA_DIR: dataDir, ...env } });

async function backedUp() {
  const released = releasedData();
  const file = join(scratchTree(), 'all.backup');
  const report = await (await released.memory()).backupAll(file);
  return { ...released, file, report };
}

async function expectGraphs({ memory }: Opened) {
  const main = await memory();
  expect(await sample.graphAnswers(main)).toMatchObject(ANSWERS.graph);
  expect(await sample.pollAnswers(main)).toEqual(ANSWERS.poll);
  expect(await sample.routingAnswers(main)).toMatchObject(ANSWERS.routing);
  expect(await sample.graphAnswers(await memory(sample.OTHER_GRAPH))).toMatchObject(ANSWERS.otherGraph);
}

/** Changes something of each kind. */
async function carryOn({ memory, project }: Opened) {
  await (await memory()).writeQuery("CREATE (:Bug {id: 'later', state: 'open'})");
  await (await memory()).liveViewStatus('open_bugs');
  await (await memory({ graph: 'later' })).writeQuery('CREATE (:Later)');
  await (await project('shop')).synonymAdd('later', ['cart']);
  await (await project('scripts')).rulesAdd('pattern', 'later rule');
}

const termsOf = async ({ project }: Opened) =>
  (await (await project('shop')).synonymList()).synonyms.map(({ cn_term }) => cn_term);

test('all comes back on another machine, where the projects lie elsewhere', async () => {
  const { file, report, folder } = await backedUp();
  expect(report).toMatchObject({ graphs: 2, tuning_files: 10, projects_with_snapshots: 1 });
  rmSync(folder, { recursive: true, force: true });

  const elsewhere = opening(sampleProjects());
  expect(run(elsewhere.dataDir, ['restore', file]).stdout).toContain('2 graphs');
  await expectGraphs(elsewhere);
  const [shop, billing] = [await elsewhere.project('shop'), await elsewhere.project('billing')];
  expect(await sample.noteAnswers(shop)).toMatchObject(ANSWERS.notes.shop);
  await billing.search('invoice');
  const tuning = JSON.parse(movedTo(elsewhere.folder, JSON.stringify(ANSWERS.tuning)));
  // Outside git nothing tells that a folder is the one that was elsewhere.
  tuning.scopes[1].root = join(folder, 'scripts');
  expect(await sample.tuningAnswers(shop)).toMatchObject(tuning);
  expect(await sample.snapshotAnswers(shop)).toEqual(ANSWERS.snapshots);
  expect(await shop.snapshotCreate()).toMatchObject({ version: 2 });
  expect(existsSync(join(elsewhere.dataDir, 'code-snapshots'))).toBe(false);
  expect(existsSync(join(elsewhere.dataDir, 'install-receipt.json'))).toBe(true);
});

test('over existing data it needs --force, which replaces all of it, also for processes that have it open', async () => {
  const released = await backedUp();
  const { dataDir, file } = released;
  await carryOn(released);
  const open = await released.memory();
  await open.liveViewStatus('open_bugs');
  writeTree(dataDir, { 'mine.txt': 'Not Clew’s.', 'install-receipt.json': 'newer' });
  expect(run(dataDir, ['restore', file])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^CONFLICT.*--force/),
  });
  expect(await termsOf(released)).toContain('later');

  expect(run(dataDir, ['restore', file, '--force'])).toMatchObject({ status: 0, stderr: '' });
  expect(await sample.pollAnswers(open)).toEqual(ANSWERS.poll);
  await expectGraphs(released);
  expect(await valuesOf(await released.memory({ graph: 'later' }), 'MATCH (n) RETURN n')).toEqual([]);
  expect(await termsOf(released)).not.toContain('later');
  expect((await (await released.project('scripts')).rulesList({ scope: 'project' })).count).toBe(0);
  expect(readFileSync(join(dataDir, 'mine.txt'), 'utf8')).toBe('Not Clew’s.');
  expect(readFileSync(join(dataDir, 'install-receipt.json'), 'utf8')).toBe('newer');
});

test('restored code snapshots join those that the project has', async () => {
  const released = await backedUp();
  const shop = await released.project('shop');
  await shop.adminUpdateConfig('max_snapshots', 1);
  const { version } = await shop.snapshotCreate();
  await expect(shop.snapshotRead(1)).rejects.toMatchObject({ code: 'SNAPSHOT_UNKNOWN' });
  await (await released.memory()).restoreAll(released.file, { force: true });
  expect((await shop.snapshotRead(1, { file: 'src/cart.ts' })).text).toBe(sample.FIRST_SHOP['src/cart.ts']);
  expect((await shop.snapshotRead(version, { file: 'src/cart.ts' })).text).toBe(sample.LAST_SHOP['src/cart.ts']);
  expect((await shop.snapshotRead(1)).changed).toEqual(ANSWERS.snapshots.changed);
  expect(await shop.snapshotCreate()).toMatchObject({ version });
});

test('any other file is kept, but for caches, locks, replicas, variables and earlier backups', async () => {
  const kept = ['outbox/note.json', 'replicas/server/default/default/waiting.json'];
  const passing = [
    'meaning/setup.json',
    'meaning.lock',
    '.env',
    'replicas/server/default/default/graph.db',
    'a.1-0.tmp',
  ];
  const dataDir = scratchTree(Object.fromEntries([...kept, ...passing].map((path) => [path, path])));
  const queue = new Database(join(dataDir, 'queue.db'));
  onTestFinished(() => queue.close());
  queue.exec(`PRAGMA journal_mode = WAL; PRAGMA user_version = 7; CREATE TABLE items (text TEXT);
              CREATE UNIQUE INDEX once ON items (text); INSERT INTO items VALUES ('only in the log')`);
  const file = join(dataDir, 'second.backup');
  run(dataDir, ['backup', join(dataDir, 'first.backup')]);
  const XDG_CONFIG_HOME = scratchTree({ 'clew/.env': '' });
  const { stdout } = run(dataDir, ['backup', file], { XDG_CONFIG_HOME, MCP_RULES_PATH: 'rules.json' });
  expect(stdout).toMatch(/Left out: .*\.env, which.*\nLeft out: the rules in rules.json.*\nLeft out: the model/);

  const target = scratchTree();
  expect(run(target, ['restore', file]).status).toBe(0);
  expect(storedPaths(target)).toEqual([kept[0], 'queue.db', kept[1]]);
  expect(passing.filter((path) => existsSync(join(target, path)))).toEqual([]);
  const restored = new Database(join(target, 'queue.db'));
  onTestFinished(() => restored.close());
  expect(restored.tuples('text, user_version', 'items, pragma_user_version')).toEqual([['only in the log', 7]]);
  expect(() => restored.run("INSERT INTO items VALUES ('only in the log')")).toThrow('UNIQUE');
});

test('a damaged, foreign or newer file is refused, and changes nothing', async () => {
  const released = await backedUp();
  await carryOn(released);
  const bytes = readFileSync(released.file);
  const folder = scratchTree({
    empty: '',
    essay: 'An essay',
    cut: bytes.subarray(0, bytes.length / 2),
    altered: Buffer.from(bytes.toString('latin1').replace('basket', 'casket'), 'latin1'),
    graph: readFileSync(join(FIXTURES, 'data/graphs/default/default/graph.db')),
    newer: bytes,
    stray: bytes,
  });
  const edit = (name: string, change: (database: Database) => void) => {
    const database = new Database(join(folder, name));
    change(database);
    database.close();
  };
  edit('newer', (database) => database.exec('PRAGMA user_version = 999'));
  edit('stray', (database) => {
    new Archive(database).addText('../beside.txt', 'text');
    new Archive(database).seal();
  });
  const memory = await released.memory();
  const causes = { altered: 'checksum', newer: 'newer Clew', stray: 'no place in a data folder' };
  for (const name of readdirSync(folder)) {
    const message = expect.stringContaining(causes[name as keyof typeof causes] ?? `${join(folder, name)} is damaged`);
    await expect(memory.restoreAll(join(folder, name), { force: true })).rejects.toMatchObject({
      code: 'STORAGE',
      message,
    });
  }
  await expect(memory.restoreAll(join(folder, 'absent'))).rejects.toMatchObject({ code: 'NOT_FOUND' });
  expect(await termsOf(released)).toContain('later');
  expect(await valuesOf(memory, "MATCH (n {id: 'later'}) RETURN n.id")).toEqual([['later']]);
});

test('a backup replaces no file but a backup, and none with less than it was meant to hold', async () => {
  const { file, memory } = await backedUp();
  const essay = join(scratchTree({ essay: 'An essay' }), 'essay');
  await expect((await memory()).backupAll(essay)).rejects.toMatchObject({ code: 'STORAGE' });
  await (await memory()).backupAll(file);
  const bytes = readFileSync(file);
  await expect((await memory()).backup(file)).rejects.toMatchObject({ code: 'CONFLICT' });
  await expect((await scratchMemory()).backupAll(file)).rejects.toThrow('Nothing is stored');
  await expect((await memory()).restore(file)).rejects.toThrow('"clew restore"');
  expect([readFileSync(essay, 'utf8'), readFileSync(file).equals(bytes)]).toEqual(['An essay', true]);
  if (process.platform !== 'win32') expect(statSync(file).mode & 0o077).toBe(0);
});

test('it replaces a damaged graph, which is kept beside the new one', async () => {
  const { file } = await backedUp();
  const target = opening(scratchTree({ 'data/graphs/default/default/graph.db': 'rubble '.repeat(1000) }));
  expect(run(target.dataDir, ['restore', file]).stderr).toMatch(/^CONFLICT/);
  expect(run(target.dataDir, ['restore', file, '--force']).status).toBe(0);
  await expectGraphs(target);
  expect(readFileSync(join(target.dataDir, 'graphs/default/default/graph.db.damaged'), 'utf8')).toContain('rubble');
});

/** Has a process do `mishap` when it renames a file to a name that ends so. */
function atRenameTo(ending: string, mishap: string) {
  const script = `const fs = require('node:fs'), { renameSync } = fs;
    fs.renameSync = (from, to) => { if (to.endsWith('${ending}')) ${mishap}; renameSync(from, to); };`;
  return { NODE_OPTIONS: `--require ${JSON.stringify(join(scratchTree({ 'mishap.cjs': script }), 'mishap.cjs'))}` };
}
const KILL = "process.kill(process.pid, 'SIGKILL')";
const DISK_FULL = "throw Object.assign(new Error('no space'), { code: 'ENOSPC' })";

test.each([KILL, DISK_FULL])('a restore that is cut short leaves the old state or the new: %s', async (mishap) => {
  const released = await backedUp();
  const { dataDir, file } = released;
  await carryOn(released);
  const count = ['cypher', "MATCH (n {id: 'later'}) RETURN count(n) AS n", '--csv'];

  expect(run(dataDir, ['restore', file, '--force'], atRenameTo('restoring.backup', mishap)).status).not.toBe(0);
  expect(run(dataDir, count).stdout).toMatch(/1\s*$/);
  expect(await termsOf(released)).toContain('later');

  // By now the graphs have been replaced, and the synonyms have not.
  expect(run(dataDir, ['restore', file, '--force'], atRenameTo('scopes.json', mishap)).status).not.toBe(0);
  rmSync(file);
  expect(run(dataDir, [...count, '--read-only']).stderr).toContain('is unfinished');
  expect(run(dataDir, count)).toMatchObject({
    stdout: expect.stringMatching(/0\s*$/),
    stderr: expect.stringContaining('finished'),
  });
  expect(await termsOf(released)).not.toContain('later');
  await expectGraphs(released);
});

const WRITER = `
  require(process.argv[1]).openMemory().then(async (memory) => {
    for (let round = 1; ; round++) {
      await memory.writeQuery('CREATE (:A)-[:TO]->(:B)');
      require('node:fs').writeSync(1, round + ' ');
    }
  });`;

test('a backup during writes holds every write that was acknowledged before it, and none by half', async () => {
  const [dataDir, file] = [scratchTree(), join(scratchTree(), 'backup')];
  const writer = spawn(process.execPath, ['-e', WRITER, builtFile('index.js')], {
    env: isolatedEnvironment({ CLEW_DATA_DIR: dataDir }),
  });
  onTestFinished(async () => void (writer.kill('SIGKILL') && (await once(writer, 'close'))));
  const [rounds] = await once(writer.stdout, 'data');
  expect(run(dataDir, ['backup', file]).status).toBe(0);
  const copy = await scratchMemory();
  await copy.restoreAll(file);
  const [[nodes, pairs]] = (await valuesOf(copy, 'MATCH (n) OPTIONAL MATCH (n)-[r]->() RETURN count(n), count(r)')) as [
    number[],
  ];
  expect(nodes).toBe(2 * pairs!);
  expect(pairs).toBeGreaterThanOrEqual(String(rounds).trim().split(' ').length);
});

test('restore takes a graph backup of the release, and graph backup says what it leaves out', async () => {
  const { dataDir, memory } = opening(scratchTree());
  const file = join(FIXTURES, 'default.backup');
  expect(run(dataDir, ['restore', file])).toMatchObject({ status: 0, stdout: expect.stringContaining('1 graph') });
  expect(await sample.graphAnswers(await memory())).toMatchObject(ANSWERS.graph);
  expect(run(dataDir, ['restore', file]).stderr).toMatch(/^CONFLICT/);
  expect(run(dataDir, ['graph', 'backup', 'copy']).stdout).toMatch(
    /Left out: .*notes of the scope user, rules, synonyms, scopes.*"clew backup"/,
  );
});
