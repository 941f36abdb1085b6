import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { CLI, clew, initialised, isolatedEnvironment } from './support/clew-command.ts';
import { connect } from './support/mcp-server.ts';
import { scratchTree, writeTree } from './support/scratch-tree.ts';

const rows = (count: number, row: (i: number) => string): string =>
  Array.from({ length: count }, (_, i) => row(i)).join('\n');

test('tables of megabytes are indexed in a small heap, and the code around them keeps its lines', () => {
  const root = scratchTree({
    'data.py': `DATA = {\n${rows(100_000, (i) => `u"k${i}": [${i}, None, {"a": -${i}}],`)}\n}\ndef after(): pass\n`,
    'data.go': `package a\nvar Data = []byte{\n${rows(99_999, () => '0x1, 2, 3, 4, 5, 6, 7, 8, 9,')}\n}\nfunc after() {}\n`,
    'data.js': `const data = [\n${rows(100_000, (i) => `{ a: ${i}, b: ['x', true] }, // row`)}\n];\nfunction after() {}\n`,
  });
  expect(clew(root, ['init'], { env: { NODE_OPTIONS: '--max-old-space-size=256' } }).status).toBe(0);
  const { stdout } = clew(root, ['query', 'after']);
  for (const extension of ['py', 'go', 'js']) expect(stdout).toContain(`data.${extension}:100003`);
});

test.runIf(process.platform === 'linux')('every parser works under a limit on addresses', () => {
  const root = scratchTree({ 'a.go': 'package a\nfunc one() {}\n', 'a.ts': 'function one() {}\n' });
  const run = (...args: string[]) =>
    spawnSync('sh', ['-c', 'ulimit -v 4000000; exec "$@"', 'sh', process.execPath, CLI, ...args], {
      cwd: root,
      env: isolatedEnvironment(),
      encoding: 'utf8',
    });
  expect(run('init')).toMatchObject({ status: 0 });
  expect(run('query', 'one').stdout).toMatch(/a\.go:2[^]*a\.ts:1/);
  expect(run('query').status).toBe(2);
});

test("a server's thread and a command, whose stacks differ, make the same graph of deep code", async () => {
  const root = initialised(scratchTree({ 'first.py': 'def first(): pass\n' }));
  const sum = rows(8000, (i) => `"line ${i}" +`);
  writeTree(root, {
    'a.ts': `export const s = ${sum} "";\nexport function after() {}\n`,
    'a.py': `s = (${sum} "")\ndef after(): pass\n`,
    'a.go': `package a\nconst s = ${sum} ""\nfunc after() {}\n`,
    'a.cpp': `auto s = ${sum} "";\nvoid after() {}\n`,
  });
  const { call } = await connect(root);
  expect((await call('codegraph_search', { query: 'after' })).text.match(/function after/g)).toHaveLength(4);
  const served = clew(root, ['export']).stdout;
  clew(root, ['index']);
  expect(clew(root, ['export']).stdout).toBe(served);
});
