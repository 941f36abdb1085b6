import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import { isRemoteFuse, isRemoteOnMac } from '../src/base/network-folder.ts';
import { Database } from '../src/base/sqlite.ts';
import { CLI, clew, isolatedEnvironment } from './support/clew-command.ts';
import { scratchTree, writeTree } from './support/scratch-tree.ts';

const PRELOAD = fileURLToPath(new URL('support/as-network.cjs', import.meta.url));
const COUNT = ['cypher', '--csv', 'MATCH (n) RETURN count(n) AS n'];
const CREATE = ['cypher', '--write', 'CREATE (:Item)'];

const mounted = (folder: string) => ({ NODE_OPTIONS: `--require "${PRELOAD}"`, NETWORK_FOLDER: folder });
const indexesIn = (folder: string) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((path) => /index-\w+\.db$/.test(path));
/** SQLite's header says so in the version of its format. */
const usesLog = (dataDir: string) => readFileSync(join(dataDir, 'graphs/default/default/graph.db'))[18] === 2;

describe.runIf(process.platform === 'linux')('on a network folder', () => {
  test('the index lies in the local cache, snapshots are kept, and uninit removes all', () => {
    const [root, cache] = [scratchTree({ 'a.ts': 'export function before() {}\n' }), scratchTree()];
    const local = { XDG_CACHE_HOME: cache, CLEW_DATA_DIR: scratchTree() };
    clew(root, ['init'], { env: local });
    const { version } = JSON.parse(clew(root, ['call', 'snapshot_create'], { env: local }).stdout);
    const run = (...args: string[]) => clew(root, args, { env: { ...local, ...mounted(root) } }).stdout;

    writeTree(root, { 'a.ts': 'export function after() {}\n' });
    expect(run('explore', 'after')).toContain('function after');
    expect(indexesIn(cache)).toHaveLength(1);
    expect(run('search', 'before', '--snapshot', String(version))).toContain('function before');

    rmSync(join(root, '.clew'), { recursive: true });
    run('init');
    expect(existsSync(join(root, '.clew'))).toBe(true);
    expect(indexesIn(root)).toEqual([]);
    run('uninit');
    expect(existsSync(join(root, '.clew'))).toBe(false);
    expect(indexesIn(cache)).toEqual([]);
  });

  test('with the cache there too, the index lies in the temporary folder', () => {
    const [home, temporary] = [scratchTree({ 'p/a.ts': 'export function pay() {}\n' }), scratchTree()];
    const env = { ...mounted(home), XDG_CACHE_HOME: join(home, 'cache'), TMPDIR: temporary };
    expect(clew(join(home, 'p'), ['explore', 'pay', '--init'], { env }).stdout).toContain('function pay');
    expect([indexesIn(home).length, indexesIn(temporary).length]).toEqual([0, 1]);
    mkdirSync(join(home, 'tmp'));
    expect(clew(join(home, 'p'), ['explore', 'pay'], { env: { ...env, TMPDIR: join(home, 'tmp') } })).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('XDG_CACHE_HOME'),
    });
  });

  test('a memory gives up its write-ahead log once nobody else has it open, and loses nothing', async () => {
    const dataDir = scratchTree();
    clew(dataDir, CREATE, { env: { CLEW_DATA_DIR: dataDir } });
    const env = { CLEW_DATA_DIR: dataDir, ...mounted(dataDir) };
    const other = new Database(join(dataDir, 'graphs/default/default/graph.db'));
    other.exec('PRAGMA schema_version');
    expect(clew(dataDir, CREATE, { env })).toMatchObject({ status: 0, stderr: expect.stringContaining('network') });
    const backup = join(scratchTree(), 'backup');
    expect(clew(dataDir, ['backup', backup], { env }).status).toBe(0);
    expect(clew(dataDir, ['restore', backup, '--force'], { env }).status).toBe(0);
    other.close();
    expect(usesLog(dataDir)).toBe(true);

    const options = { env: isolatedEnvironment(env) };
    await Promise.all([1, 2, 3].map(() => promisify(execFile)(process.execPath, [CLI, ...CREATE], options)));
    expect(clew(dataDir, COUNT, { env })).toMatchObject({ stdout: expect.stringMatching(/^n\s+5\s*$/), stderr: '' });
    expect(usesLog(dataDir)).toBe(false);
  });

  test('a new memory never has one', () => {
    const dataDir = scratchTree();
    expect(clew(dataDir, CREATE, { env: { CLEW_DATA_DIR: dataDir, ...mounted(dataDir) } }).status).toBe(0);
    expect(usesLog(dataDir)).toBe(false);
  });
});

test("Linux's table tells a remote FUSE mount from a local one", () => {
  const table = '/dev/sda / ext4 rw 0 0\nme@box: /mnt/my\\040box fuse.sshfs rw 0 0\nx /mnt/my fuse.gocryptfs rw 0 0\n';
  const paths = ['/mnt/my box', '/mnt/my box/a', '/mnt/my boxes', '/mnt/my/a'];
  expect(paths.map((path) => isRemoteFuse(path, table))).toEqual([true, true, false, false]);
});

test("macOS's table tells a share from a disk", () => {
  const table = [
    '/dev/disk3s1s1 on / (apfs, sealed, local, read-only, journaled)',
    '//me@nas/code on /Volumes/code (old) (smbfs, nodev, nosuid, mounted by me)',
    '/dev/disk4s1 on /Volumes/code (exfat, local, nodev, nosuid)',
  ].join('\n');
  const paths = ['/Volumes/code (old)/a', '/Volumes/code/a', '/Users/me'];
  expect(paths.map((path) => isRemoteOnMac(path, table))).toEqual([true, false, false]);
});
