import { execFile, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { CLI, clew, initialised, isolatedEnvironment } from './support/clew-command.ts';
import { graphOf, graphText, indexed } from './support/indexed.ts';
import { currentDatabase, scratchProject, writeFiles } from './support/scratch-project.ts';

const isWindows = process.platform === 'win32';

/** A chain of modules, each calling the one before, in which `version` shows in every file. */
function chain(length, version) {
  const module = (i) =>
    `import { step${i - 1} } from './m${i - 1}';\nexport function step${i}() { return step${i - 1}() + extra${version}(); }\n` +
    `function extra${version}() { return ${version}; }\n`;
  return Object.fromEntries(Array.from({ length }, (_, i) => [`m${i}.ts`, module(i)]));
}

async function expectRight(project, files) {
  expect(graphText(await graphOf(project))).toBe(graphText(await indexed(files)));
  project.close();
}

/** Starts a command, and kills it `delay` ms after `hasBegun` first holds. */
async function killMidway(root, command, hasBegun, delay) {
  const child = spawn(process.execPath, [CLI, command], { cwd: root, env: isolatedEnvironment(), stdio: 'ignore' });
  const exit = once(child, 'exit');
  while (child.exitCode === null && !hasBegun()) await sleep(1);
  await sleep(delay);
  child.kill('SIGKILL');
  return (await exit)[1] === 'SIGKILL';
}

describe('kill -9', () => {
  const delays = fc.sample(fc.noBias(fc.nat(150)), { seed: 3, numRuns: 5 }).concat(0);

  test('during a refresh leaves an index whose next answer is right', async () => {
    const project = scratchProject(chain(150, 0));
    await project.refresh();
    const isWriting = () => fs.readFileSync(join(project.root, '.clew/current.json'), 'utf8').includes('"seal":""');
    let kills = 0;
    for (const [round, delay] of delays.entries()) {
      const files = chain(150, round + 1);
      writeFiles(project.root, files);
      kills += await killMidway(project.root, 'sync', isWriting, delay);
      await expectRight(project, files);
    }
    expect(kills).toBeGreaterThan(0);
  }, 180_000);

  test('during a full build keeps the old index, and the next build clears up', async () => {
    const files = chain(150, 0);
    const project = scratchProject(files);
    await project.refresh();
    const databases = () => fs.readdirSync(join(project.root, '.clew')).filter((name) => name.endsWith('.db'));
    let kills = 0;
    for (const delay of delays) {
      const before = databases();
      kills += await killMidway(project.root, 'index', () => databases().some((name) => !before.includes(name)), delay);
      await expectRight(project, files);
    }
    expect(kills).toBeGreaterThan(0);
    await project.rebuild();
    expect(databases()).toHaveLength(1);
  }, 180_000);
});

describe('a damaged index is rebuilt, with a line on stderr', () => {
  const overwrite = (file, at, bytes) => {
    const content = fs.readFileSync(file);
    content.set(bytes, at);
    fs.writeFileSync(file, content);
  };

  test.each([
    ['emptied', (file) => fs.truncateSync(file)],
    ['cut in half', (file) => fs.truncateSync(file, fs.statSync(file).size >> 1)],
    ['overwritten with text', (file) => fs.writeFileSync(file, 'not a database'.repeat(500))],
    ['with one name changed', (file) => overwrite(file, fs.readFileSync(file).indexOf('step7'), Buffer.from('stop'))],
    ['deleted', (file) => fs.rmSync(file)],
    [
      'with every file overwritten',
      (file) => {
        for (const name of fs.readdirSync(join(file, '..'))) fs.writeFileSync(join(file, '..', name), 'x'.repeat(5000));
      },
    ],
  ])('%s', (_, damage) => {
    const root = initialised(scratchProject(chain(12, 0)).root);
    damage(currentDatabase({ root }));
    const { status, stdout, stderr } = clew(root, ['callers', 'step7']);
    expect({ status, stderr }).toEqual({ status: 0, stderr: expect.stringContaining('is damaged') });
    expect(stdout).toContain('m8.ts:2 step8');
  });

  test('even where a killed writer left it unsealed', async () => {
    const files = chain(12, 0);
    const project = scratchProject(files);
    await project.refresh();
    project.close();
    const pointer = join(project.root, '.clew/current.json');
    fs.writeFileSync(pointer, JSON.stringify({ ...JSON.parse(fs.readFileSync(pointer, 'utf8')), seal: '' }));
    overwrite(currentDatabase(project), 4096, Buffer.alloc(16_384, 7));
    await expectRight(project, files);
  });
});

test.skipIf(isWindows)('an index that is deleted while it is open is made again', async () => {
  const project = scratchProject(chain(5, 0));
  await project.refresh();
  fs.rmSync(join(project.root, '.clew'), { recursive: true });
  writeFiles(project.root, chain(5, 1));
  await expectRight(project, chain(5, 1));
});

test('an index from another version is rebuilt', () => {
  const root = initialised(scratchProject(chain(3, 0)).root);
  const pointer = join(root, '.clew/current.json');
  fs.writeFileSync(pointer, JSON.stringify({ ...JSON.parse(fs.readFileSync(pointer, 'utf8')), indexer: 'older' }));
  expect(clew(root, ['callers', 'step1'])).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('another version'),
  });
});

// A limit on the size of files makes writes fail as a full disk does, and needs no privileges.
test.skipIf(isWindows).each(['sync', 'index'])(
  'a full disk during %s gives a clear error, and then a right answer',
  async (command) => {
    const project = scratchProject(chain(150, 0));
    initialised(project.root);
    writeFiles(project.root, chain(150, 1));
    const script = ['-c', 'ulimit -f 80; exec "$@"', 'sh', process.execPath, CLI, command];
    const { status, stderr } = spawnSync('sh', script, {
      cwd: project.root,
      env: isolatedEnvironment(),
      encoding: 'utf8',
    });
    expect({ status, stderr }).toEqual({ status: 1, stderr: expect.stringMatching(/^STORAGE: .*disk.*\n$/) });
    await expectRight(project, chain(150, 1));
  },
);

test.skipIf(isWindows)('a project that cannot be written to is answered from the cache folder', () => {
  const { root } = scratchProject(chain(3, 0));
  fs.chmodSync(root, 0o555);
  onTestFinished(() => fs.chmodSync(root, 0o755));
  const asUser =
    process.getuid?.() === 0 ? ['setpriv', '--bounding-set=-dac_override', '--inh-caps=-dac_override'] : [];
  const env = isolatedEnvironment();
  const explore = (...args) => {
    const [program, ...rest] = [...asUser, process.execPath, CLI, 'explore', ...args];
    return spawnSync(program, rest, { cwd: root, env, encoding: 'utf8' }).stdout;
  };
  expect(explore('--init', 'step1')).toContain('export function step1');
  fs.appendFileSync(join(root, 'm2.ts'), 'export function added() {}\n');
  expect(explore('added')).toContain('4\texport function added() {}');
  expect(fs.existsSync(join(root, '.clew'))).toBe(false);
});

test('eight processes that edit and ask at once each see their own edit', async () => {
  const files = chain(40, 0);
  const project = scratchProject(files);
  const env = isolatedEnvironment();
  const editAndAsk = async (_, worker) => {
    for (let round = 0; round < 3; round++) {
      const line = `export function fresh${worker}x${round}() { step${worker}(); }`;
      fs.appendFileSync(join(project.root, `m${worker}.ts`), `${line}\n`);
      files[`m${worker}.ts`] += `${line}\n`;
      if (worker === 0 && round === 1)
        await promisify(execFile)(process.execPath, [CLI, 'index'], { cwd: project.root, env });
      const args = [CLI, 'explore', '--init', `fresh${worker}x${round}`];
      const { stdout, stderr } = await promisify(execFile)(process.execPath, args, { cwd: project.root, env });
      expect(stdout).toContain(line);
      expect(stderr).not.toMatch(/lock|damaged|busy/i);
    }
  };
  await Promise.all(Array.from({ length: 8 }, editAndAsk));
  await expectRight(project, files);
}, 180_000);

test('an edit that keeps the size and the mtime shows', async () => {
  const project = scratchProject({ 'a.py': 'def before(): pass\n' });
  const file = join(project.root, 'a.py');
  fs.utimesSync(file, 1_000_000, 1_000_000);
  // Only a file that has settled is trusted by its stamp.
  await sleep(2100);
  await project.refresh();
  fs.writeFileSync(file, 'def latter(): pass\n');
  fs.utimesSync(file, 1_000_000, 1_000_000);
  expect((await graphOf(project)).keys()).toEqual(['a.py#latter']);
});

test('source that a watcher failed to report is not shown stale', async () => {
  const project = scratchProject({ 'a.py': 'def before(): pass\n' });
  await project.refresh();
  writeFiles(project.root, { 'a.py': '\ndef latter(): pass\n' });
  const read = (graph) => [graph.lines('a.py'), graph.symbolsNamed('latter').length];
  expect(await project.read(read, { changedPaths: [] })).toEqual([['', 'def latter(): pass'], 1]);
});

test('files that cannot be indexed are named with the reason, and stop no other', async () => {
  const graph = await indexed({
    'fine.ts': 'export function fine() {}\n',
    'huge.ts': 'export const a = 1;\n'.repeat(300_000),
    'binary.py': Uint8Array.from({ length: 4000 }, (_, i) => (i * 7) % 256),
    'packed.js': 'var a=function(b){return b+1};'.repeat(4000),
    'deep.ts': `export const x = ${'[\n'.repeat(50_000)}${']\n'.repeat(50_000)};\n`,
    'deep.py': `x = ${'f(\n'.repeat(50_000)}${')\n'.repeat(50_000)}\n`,
  });
  expect(graph.keys()).toEqual(['deep.py#x', 'deep.ts#x', 'fine.ts#fine']);
  expect(graph.skipped).toEqual({
    'huge.ts': expect.stringContaining('5 MB'),
    'binary.py': expect.stringContaining('binary'),
    'packed.js': expect.stringContaining('minified'),
  });
});
