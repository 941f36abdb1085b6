import { spawnSync } from 'node:child_process';
import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { CLI, clew, isolatedEnvironment } from '../support/clew-command.ts';
import { scratchMemory, valuesOf } from '../support/scratch-memory.ts';
import { scratchTree } from '../support/scratch-tree.ts';

const READ = ['cypher', '--csv', 'MATCH (n) RETURN n.id AS id'];
const WITHOUT_PRIVILEGE =
  process.getuid?.() === 0 ? ['setpriv', '--bounding-set=-dac_override', '--inh-caps=-dac_override'] : [];
/** A limit on the size of files makes writes fail as a full disk does. */
const WITHOUT_SPACE = ['sh', '-c', 'ulimit -f 0; exec "$@"', 'sh'];

function runThrough(launcher: string[], dataDir: string, args: string[]) {
  const [program, ...rest] = [...launcher, process.execPath, CLI, ...args, '--data-dir', dataDir];
  return spawnSync(program!, rest, { cwd: dataDir, env: isolatedEnvironment(), encoding: 'utf8' });
}

function closedGraph(): string {
  const dataDir = scratchTree();
  clew(dataDir, ['cypher', '--write', "CREATE ({id: 'kept'})", '--data-dir', dataDir]);
  return dataDir;
}

/** As a killed writer leaves it: the commit is only in the write-ahead log. */
async function abandonedGraph(): Promise<string> {
  const [live, dataDir] = [scratchTree(), scratchTree()];
  await (await scratchMemory({ dataDir: live })).writeQuery("CREATE ({id: 'kept'})");
  cpSync(live, dataDir, { recursive: true });
  rmSync(join(dataDir, 'graphs/default/default/graph.db-shm'));
  return dataDir;
}

describe.skipIf(process.platform === 'win32').each([
  ['closed', closedGraph],
  ['abandoned', abandonedGraph],
])('a graph that was %s', (_, make) => {
  test('is read and backed up with no write access', async () => {
    const dataDir = await make();
    spawnSync('chmod', ['-R', 'a-w', dataDir]);
    onTestFinished(() => void spawnSync('chmod', ['-R', 'u+w', dataDir]));
    const run = (...args: string[]) => runThrough(WITHOUT_PRIVILEGE, dataDir, args);
    expect(run(...READ)).toMatchObject({ stdout: 'id\nkept\n', stderr: '' });
    expect(run('cypher', '--write', 'CREATE ()').stderr).toMatch(/^STORAGE: /);
    const [backup, copy] = [join(scratchTree(), 'backup'), await scratchMemory()];
    expect(run('graph', 'backup', backup).status).toBe(0);
    await copy.restore(backup);
    expect(await valuesOf(copy, READ[2]!)).toEqual([['kept']]);
  });
});

test.skipIf(process.platform === 'win32')('a graph is read with no free space', () => {
  expect(runThrough(WITHOUT_SPACE, closedGraph(), READ)).toMatchObject({ stdout: 'id\nkept\n', stderr: '' });
});
