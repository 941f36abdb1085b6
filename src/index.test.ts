import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchTree, writeTree } from '../test/support/scratch-tree.ts';
import { SHOP } from '../test/support/shop.ts';
import { builtFile } from './base/package-files.ts';
import { ClewError, openProject } from './index.ts';

test('operations are methods that take required inputs, then options, and return data', async () => {
  const root = scratchTree(SHOP);
  const project = await openProject(root);
  expect(await project.index()).toMatchObject({ root, files: 5 });
  const { definitions } = await project.callers('checkout', { limit: 1 });
  expect(definitions[0].calls.sites).toMatchObject([{ file: 'test/cart.test.ts', line: 5 }]);
  writeTree(root, { 'src/refund.ts': 'export function refund() {}\n' });
  expect((await project.query('refund')).symbols).toMatchObject([{ file: 'src/refund.ts' }]);
  await project.close();
});

test('failures are thrown with their codes, and later calls still work', async () => {
  const root = scratchTree(SHOP);
  await expect(openProject(join(root, 'nowhere'))).rejects.toMatchObject({ code: 'NOT_FOUND' });
  const project = await openProject(root);
  await expect(project.callers('nobody')).rejects.toBeInstanceOf(ClewError);
  await expect(project.impact('pay', { depth: 0 })).rejects.toMatchObject({ code: 'INVALID_ARGUMENT' });
  await expect(project.impact('pay', 3)).rejects.toThrow('impact(symbol, { options })');
  const pending = project.status();
  await project.close();
  expect((await pending).files).toBe(5);
  await expect(project.status()).rejects.toThrow('after close');
});

test("indexing leaves V8's settings as the user's program had them", () => {
  // Enough files to start a worker, in a language whose grammar Clew's own programs compile under other settings.
  const root = scratchTree(Object.fromEntries(Array.from({ length: 150 }, (_, i) => [`b${i}.sh`, 'a() { b; }\n'])));
  // These are parsed in another process. Their names put them first, so that the calling thread takes them.
  writeTree(root, { 'a.swift': 'func pay() {}\nfunc buy() { pay() }\n', 'a.lua': 'function sell() pay() end\n' });
  const program = `
    const v8 = require('node:v8');
    const processes = require('node:child_process');
    const { fork } = processes;
    let children = 0;
    processes.fork = (...args) => (children++, fork(...args));
    const tags = [v8.cachedDataVersionTag()];
    require(process.argv[1]).openProject(process.argv[2]).then(async (project) => {
      await project.index();
      const { symbols } = await project.query('sell');
      const { definitions } = await project.callers('pay');
      await project.close();
      console.error(symbols[0].file, definitions[0].calls.sites[0].file, children > 0);
      tags.push(v8.cachedDataVersionTag());
      v8.setFlagsFromString('--no-wasm-tier-up');
      console.log(JSON.stringify([...tags, v8.cachedDataVersionTag()]));
    });`;
  const { stdout, stderr } = spawnSync(process.execPath, ['-e', program, builtFile('index.js'), root], {
    encoding: 'utf8',
  });
  expect(stderr).toBe('a.lua a.swift true\n');
  const [before, after, changed] = JSON.parse(stdout);
  expect(after).toBe(before);
  expect(changed).not.toBe(before);
});
