// Reading and backing up in a data folder that can't be written.
import { execFileSync, spawnSync } from 'node:child_process';
import { chmodSync, cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { readUnlocked } from '../../src/base/sqlite-reading.ts';
import { Database } from '../../src/base/sqlite.ts';
import { ANSWERS, opening, releasedData } from '../release/released.ts';
import * as sample from '../release/sample.mjs';
import { CLI, isolatedEnvironment } from '../support/clew-command.ts';
import { scratchMemory, valuesOf } from '../support/scratch-memory.ts';
import { scratchTree } from '../support/scratch-tree.ts';

const NOBODY = 65_534;
/** Permissions don't hold for root. */
const asUser = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
const canRun = process.platform !== 'win32' && spawnSync(process.execPath, [CLI, '--version'], asUser).status === 0;

/** Gives a way to run commands in `cwd`, which may be written, while the data folder may not. */
function withoutWriteAccess(dataDir: string, cwd: string) {
  const home = scratchTree();
  execFileSync('chmod', ['-R', 'a+rwX', cwd, home]);
  execFileSync('chmod', ['-R', 'a+rX,a-w', dataDir]);
  onTestFinished(() => void execFileSync('chmod', ['-R', 'u+w', dataDir]));
  const trustingAll = { GIT_CONFIG_COUNT: '1', GIT_CONFIG_KEY_0: 'safe.directory', GIT_CONFIG_VALUE_0: '*' };
  const env = isolatedEnvironment({
    CLEW_DATA_DIR: dataDir,
    HOME: home,
    XDG_CONFIG_HOME: home,
    XDG_CACHE_HOME: home,
    ...trustingAll,
  });
  return (...args: string[]) => spawnSync(process.execPath, [CLI, ...args], { cwd, env, encoding: 'utf8', ...asUser });
}

test.runIf(canRun)('queries, views, notes, synonyms and both backups need no write access', async () => {
  const { folder, dataDir } = releasedData();
  chmodSync(folder, 0o755);
  const clew = withoutWriteAccess(dataDir, join(folder, 'shop'));
  const printed = (...args: string[]) => {
    const { stdout, stderr } = clew(...args);
    expect(stderr).toBe('');
    return stdout;
  };
  expect(printed('cypher', 'MATCH (p:Person) RETURN p.mail')).toContain('ann@example.com');
  expect(JSON.parse(printed('call', 'live_view_status', '{"name": "open_bugs"}'))).toMatchObject(ANSWERS.poll);
  expect(printed('explore', 'basket total', '--init')).toContain('Prices are in cents.');
  expect(printed('recall')).toContain('Run the tests');
  expect(clew('cypher', '--write', 'CREATE (:A)').stderr).toMatch(/^STORAGE/);

  printed('graph', 'backup', 'graph.backup');
  printed('backup', 'all.backup');
  for (const name of ['graph.backup', 'all.backup']) {
    const copy = await opening(scratchTree()).memory();
    await copy.restoreAll(join(folder, 'shop', name));
    expect(await sample.graphAnswers(copy)).toMatchObject(ANSWERS.graph);
  }
});

test.runIf(canRun)('commits that are still in the write-ahead log are read too', async () => {
  const [live, dataDir, cwd] = [scratchTree(), scratchTree(), scratchTree()];
  await (await scratchMemory({ dataDir: live })).writeQuery("CREATE (:A {id: 'in the log'})");
  cpSync(live, dataDir, { recursive: true });
  rmSync(join(dataDir, 'graphs/default/default/graph.db-shm'));
  const clew = withoutWriteAccess(dataDir, cwd);
  expect(clew('cypher', 'MATCH (n) RETURN n.id').stdout).toContain('in the log');
  expect(clew('backup', 'backup').status).toBe(0);
  const copy = await scratchMemory();
  await copy.restoreAll(join(cwd, 'backup'));
  expect(await valuesOf(copy, 'MATCH (n) RETURN n.id')).toEqual([['in the log']]);
});

test('a read without locks is done again if the file changed meanwhile', () => {
  const file = join(scratchTree(), 'with #odd? 100%.db'.replace('?', process.platform === 'win32' ? '' : '?'));
  const writer = new Database(file);
  onTestFinished(() => writer.close());
  writer.exec('PRAGMA journal_mode = WAL; CREATE TABLE items (n); INSERT INTO items VALUES (1)');
  let reads = 0;
  const items = readUnlocked(file, (database) => {
    const found = database.tuples('n', 'items');
    if (reads++ === 0) writer.exec('INSERT INTO items VALUES (2)');
    return found;
  });
  expect(items).toEqual([[1], [2]]);
});
