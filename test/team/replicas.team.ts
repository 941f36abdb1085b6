import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Memory } from '../../src/memory/graph/memory.ts';
import { clew } from '../support/clew-command.ts';
import { routingSample } from '../support/routing-sample.ts';
import { valuesOf } from '../support/scratch-memory.ts';
import { scratchTree } from '../support/scratch-tree.ts';
import { collectWarnings, newTeam, ownServer } from './team.ts';

const NAMES = 'MATCH (n:Item) RETURN n.name ORDER BY n.name';

test('the suites that are shared with SQLite run on a replica here', async () => {
  expect(readdirSync((await routingSample()).dataDir)).toEqual(['replicas']);
});

test('a new replica catches up on 20,000 commits', async () => {
  const team = newTeam();
  const founder = team.machine('founder');
  const local = new Memory({ ...founder.config, graph: 'default', falkorUrl: undefined });
  local.graph.maintain((database) => database.exec('PRAGMA synchronous = OFF'));
  for (let number = 1n; number <= 20_000n; number++) {
    local.graph.write((draft) => draft.createNode(['Item'], new Map([['number', number]])));
  }
  const head = local.graph.read(({ uri }) => uri);
  local.close();
  expect(clew(scratchTree(), ['team', 'push'], founder).stdout).toContain('copied 20,000 commits');

  const totals = 'MATCH (n:Item) RETURN count(n) AS items, sum(n.number) AS sum';
  const reply = await (await team.machine('new').open()).readQuery(totals);
  expect(reply).toMatchObject({ snapshot_id: head, rows: [{ items: 20_000, sum: 200_010_000 }] });
  expect(await team.native(totals)).toEqual([[20_000, 200_010_000]]);
});

test('with the server stopped, writes are refused and reads give their age', async () => {
  const server = await ownServer();
  const team = newTeam(server.url);
  const machine = team.machine();
  const memory = await machine.open();
  const warnings = collectWarnings();
  const before = new Date().toISOString().slice(0, 19);
  await memory.writeQuery("CREATE (:Item {name: 'kept'})");
  const { project } = await memory.registerProject('Rivvl', '/code/rivvl');
  await memory.recordTask(project.id, 'Ship', 'queued');
  expect(await memory.readQuery(NAMES)).not.toHaveProperty('replica');

  await server.kill();
  await expect(memory.writeQuery("CREATE (:Item {name: 'refused'})")).rejects.toMatchObject({ code: 'UNREACHABLE' });
  await expect(memory.teachAlias(project.id, 'zivil')).rejects.toMatchObject({ code: 'UNREACHABLE' });
  const replica = {
    syncedAt: expect.toSatisfy((time: string) => time >= before),
    ageSeconds: expect.toSatisfy((age: number) => age >= 2),
  };
  expect(await memory.readQuery(NAMES)).toMatchObject({ rows: [{ 'n.name': 'kept' }], replica });
  expect(await memory.whatsRunning()).toMatchObject({ rows: [{ task: 'Ship' }], replica });
  await expect(memory.routeRequest('Open Rivvl.')).rejects.toMatchObject({ code: 'UNREACHABLE' });
  expect(warnings[0]).toContain("Reads are answered from this machine's replica");
  const { stdout } = clew(scratchTree(), ['call', 'read_query', JSON.stringify({ cypher: NAMES })], machine);
  expect(JSON.parse(stdout)).toMatchObject({ row_count: 1, replica });

  await server.start();
  await memory.writeQuery("CREATE (:Item {name: 'later'})");
  expect(await memory.readQuery(NAMES)).not.toHaveProperty('replica');
  expect(await valuesOf(memory, NAMES)).toEqual([['kept'], ['later']]);
});

test('a server that hangs counts as stopped', async () => {
  const server = await ownServer();
  const team = newTeam(server.url);
  const [memory, stranger] = [await team.machine().open(), await team.machine('new').open()];
  collectWarnings();
  await memory.writeQuery("CREATE (:Item {name: 'kept'})");
  server.signal('SIGSTOP');
  await expect(memory.writeQuery('CREATE (:Item)')).rejects.toMatchObject({ code: 'UNREACHABLE' });
  expect(await stranger.readQuery(NAMES)).toMatchObject({ rows: [], replica: { syncedAt: null, ageSeconds: null } });
  server.signal('SIGCONT');
  for (const each of [memory, stranger]) expect(await valuesOf(each, NAMES)).toEqual([['kept']]);
});

test.each([
  [
    ['--appendfsync', 'no', '--maxmemory-policy', 'allkeys-lru'],
    ['appendfsync no', 'maxmemory-policy allkeys-lru'],
  ],
  [['--maxmemory-policy', 'volatile-lru'], []],
  [['--rename-command', 'CONFIG', '', '--maxmemory-policy', 'allkeys-lfu'], ['maxmemory-policy allkeys-lfu']],
])('a server that is started with %j draws warnings of %j', async (args, settings) => {
  const memory = await newTeam((await ownServer({ args })).url)
    .machine()
    .open();
  const warnings = collectWarnings();
  await memory.writeQuery("CREATE (:Item {name: 'precious'})");
  expect(await valuesOf(memory, NAMES)).toEqual([['precious']]);
  expect(warnings).toEqual(settings.map((setting) => expect.stringContaining(`has ${setting}`)));
});

test('after a server with AOF off has lost its data, the replica is set aside and can be pushed back', async () => {
  const server = await ownServer({ args: ['--appendonly', 'no'] });
  const team = newTeam(server.url);
  const machine = team.machine();
  const memory = await machine.open();
  const warnings = collectWarnings();
  const { snapshot_id } = await memory.writeQuery("CREATE (:Item {name: 'precious'})");
  expect(warnings).toEqual([expect.stringContaining('has AOF off')]);

  await server.kill();
  await server.start();
  expect(await valuesOf(memory, NAMES)).toEqual([]);
  const [, folder] = /clew team push --data-dir "(.*)"/.exec(warnings.at(-1)!)!;
  const pushed = clew(scratchTree(), ['team', 'push', '--data-dir', folder!], machine);
  expect(pushed).toMatchObject({ status: 0, stderr: expect.stringContaining('has AOF off') });
  expect(await memory.readQuery(NAMES)).toMatchObject({ snapshot_id, row_count: 1 });
});

test("a replica that is off the server's chain is rebuilt", async () => {
  const team = newTeam();
  const [first, second] = [await team.machine('a').open(), await team.machine('b').open()];
  const warnings = collectWarnings();
  const backup = join(scratchTree(), 'backup');
  await first.writeQuery("CREATE (:Item {name: 'old'})");
  await first.backup(backup);
  await second.writeQuery("CREATE (:Item {name: 'undone'})");
  await first.restore(backup, { force: true });
  await first.writeQuery("CREATE (:Item {name: 'new'})");
  await first.writeQuery("CREATE (:Item {name: 'newer'})");
  expect(await valuesOf(second, NAMES)).toEqual([['new'], ['newer'], ['old']]);
  expect(await second.snapshots()).toEqual(await first.snapshots());
  expect(warnings).toEqual([expect.stringContaining('the replica is rebuilt')]);
});

test('compacting drops deleted data from the server, and replicas of every age follow', async () => {
  const team = newTeam();
  const [writer, laggard] = [await team.machine('a').open(), await team.machine('b').open()];
  const { snapshot_id: snapshotUri } = await laggard.writeQuery("CREATE (:Item {name: 'swordfish'})");
  for (const name of ['a', 'b', 'c'])
    await writer.writeQuery('MATCH (n:Item) SET n.name = $name', { params: { name } });
  await writer.compact(2);
  expect(await team.native("MATCH (n) WHERE n.text CONTAINS 'swordfish' RETURN count(n)")).toEqual([[0]]);
  for (const memory of [laggard, await team.machine('new').open()]) {
    expect(await valuesOf(memory, NAMES)).toEqual([['c']]);
    await expect(memory.readQuery(NAMES, { snapshotUri })).rejects.toMatchObject({ code: 'SNAPSHOT_COMPACTED' });
  }
});

test.each([
  ['an edited commit', "MATCH (c:_Commit) SET c.text = replace(c.text, 'true', 'false')", /Commit 1 .* damaged/],
  ['a newer layout', 'MATCH (head:_Head) SET head.version = 99', /newer Clew/],
])('a log with %s is refused', async (_, spoil, message) => {
  const team = newTeam();
  await (await team.machine().open()).writeQuery("CREATE (:Item {name: 'true'})");
  await team.native(spoil);
  const read = (await team.machine('new').open()).readQuery(NAMES);
  await expect(read).rejects.toMatchObject({ code: 'STORAGE', message: expect.stringMatching(message) });
});

test('the server is named once in the .env file, and its password is never printed', async () => {
  const server = await ownServer({ args: ['--requirepass', 'hunter2@right'] });
  const urlWith = (password: string) => server.url.replace('//', `//:${encodeURIComponent(password)}@`);
  const [home, project] = [scratchTree(), scratchTree({ 'a.ts': 'export function a() {}' })];
  mkdirSync(join(home, 'clew'));
  writeFileSync(join(home, 'clew/.env'), `CLEW_FALKOR_URL=${urlWith('hunter2@right')}\n`);
  const run = (args: string[], env = {}) => {
    const { stdout, stderr } = clew(project, args, {
      env: { XDG_CONFIG_HOME: home, CLEW_DATA_DIR: home, CLEW_DEBUG: '1', ...env },
    });
    expect(stdout + stderr).not.toContain('hunter2');
    return stdout + stderr;
  };
  const name = server.url.replace('redis://', '');
  run(['init']);
  expect(run(['cypher', '--routing', 'MATCH (p:Project) RETURN p.workspaceRoot'])).toContain(project);
  expect(run(['status'])).toContain(`graph "default" of tenant "default", on the team server ${name}`);
  expect(run(['status', '--json'])).toContain(name);
  expect(run(['doctor'])).toContain(`${name} has clew:default:default at commit 0`);
  expect(run(['status'], { CLEW_FALKOR_URL: 'off' })).toContain(`in ${home}`);

  const write = ['cypher', '--write', 'CREATE ()'];
  expect(run(write, { CLEW_FALKOR_URL: urlWith('hunter2@wrong') })).toMatch(/UNREACHABLE.*Check the user and password/);
  expect(run(write, { CLEW_FALKOR_URL: server.url })).toMatch(/UNREACHABLE.*Check the user and password/);
  expect(run(write, { CLEW_FALKOR_URL: `redis://:hunter2/@${name}` })).toContain("is not a server's address");
});
