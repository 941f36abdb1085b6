import { existsSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { join, parse } from 'node:path';
import { expect, test, vi } from 'vitest';
import { clew, initialised } from '../../test/support/clew-command.ts';
import { connect } from '../../test/support/mcp-server.ts';
import { commitAll, git, scratchTree, writeTree } from '../../test/support/scratch-tree.ts';
import { SHOP } from '../../test/support/shop.ts';

const shop = () => initialised(scratchTree(SHOP));

test.each(['legacy', 'modern'] as const)('a %s client is told to explore, and gets source', async (era) => {
  const { client, call } = await connect(shop(), { era });
  const { tools } = await client.listTools();
  expect(tools).toMatchObject([
    { name: 'codegraph_explore', annotations: { readOnlyHint: true }, _meta: { 'anthropic/alwaysLoad': true } },
    { name: 'tools', annotations: { readOnlyHint: false } },
  ]);
  expect(JSON.stringify(tools).length).toBeLessThanOrEqual(1100);
  expect(client.getServerVersion()?.name).toBe('clew');
  expect(client.getInstructions()?.slice(0, 250)).toContain('call codegraph_explore before grep');
  expect((await call('codegraph_explore', { query: 'checkout' })).text).toContain('6\t  return gateway.pay(');
});

test('without an index it is inactive and makes nothing, until one appears', async () => {
  const root = scratchTree(SHOP);
  const { client, toolNames, call } = await connect(root);
  const onListChanged = vi.fn();
  client.setNotificationHandler('notifications/tools/list_changed', onListChanged);
  expect(client.getInstructions()).toMatch(/^Clew is inactive.*clew init/);
  expect(await toolNames()).toEqual([]);
  expect(await call('codegraph_status')).toEqual({
    isError: true,
    text: expect.stringMatching(/^NO_INDEX.*clew init/),
  });
  expect(readdirSync(root)).not.toContain('.clew');

  initialised(root);
  await vi.waitUntil(() => onListChanged.mock.calls.length > 0, { timeout: 30_000 });
  expect(await toolNames()).toEqual(['codegraph_explore', 'tools']);
});

test('PROJECT_ROOT is indexed by the first call, which reports progress', async () => {
  const root = scratchTree(SHOP);
  const { toolNames, call } = await connect(scratchTree(), { env: { PROJECT_ROOT: root } });
  expect(await toolNames()).toEqual(['codegraph_explore', 'tools']);
  expect(existsSync(join(root, '.clew'))).toBe(false);
  const onprogress = vi.fn();
  expect((await call('codegraph_search', { query: 'checkout' }, { onprogress })).text).toContain('src/cart.ts:5');
  expect(onprogress).toHaveBeenCalled();
});

test('a worktree inside an indexed checkout answers from its own files', async () => {
  const main = initialised(commitAll(scratchTree(SHOP)));
  git(main, 'worktree', 'add', 'trees/next');
  writeTree(main, { 'trees/next/src/cart.ts': 'export function checkoutLater() {}\n' });
  const { call } = await connect(join(main, 'trees/next'));
  expect((await call('codegraph_search', { query: 'checkout' })).text).toBe('function checkoutLater src/cart.ts:1');
});

test("the project is the client's first root with an index, unless --path names one", async () => {
  const [first, second, empty] = [shop(), shop(), scratchTree()];
  const projectOf = async (args: string[]) =>
    (await (await connect(empty, { args, roots: [empty, first] })).call('codegraph_status')).text;
  expect(await projectOf([])).toContain(first);
  expect(await projectOf(['--path', '${workspaceFolder}'])).toContain(first);
  expect(await projectOf(['--path', join(second, 'src')])).toContain(second);
});

test.each(['legacy', 'modern'] as const)('a %s client with roots is not told that Clew is inactive', async (era) => {
  const root = shop();
  const { client, toolNames, call } = await connect(scratchTree(), { era, roots: [scratchTree(), root] });
  expect(client.getInstructions()?.slice(0, 250)).toContain('call codegraph_explore before grep');
  expect(await toolNames()).toEqual(['codegraph_explore', 'tools']);
  expect((await call('codegraph_status')).text).toContain(root);
});

test('on the new revision, roots outrank the current folder, and each call follows them', async () => {
  const [here, there] = [shop(), shop()];
  const roots = [there];
  const { call } = await connect(here, { era: 'modern', roots });
  expect((await call('tools', { action: 'call', name: 'codegraph_status' })).text).toContain(there);
  roots.pop();
  expect((await call('codegraph_status')).text).toContain(here);
});

test('a server in a root or home folder lists the code tools, and names the projects for projectPath', async () => {
  const [root, givenUp, home, unindexed] = [scratchTree(SHOP), scratchTree(SHOP), scratchTree(), scratchTree()];
  const env = { HOME: home, USERPROFILE: home, CLEW_DATA_DIR: scratchTree() };
  expect(await (await connect(home, { env })).toolNames()).toEqual([]);
  expect(readdirSync(env.CLEW_DATA_DIR)).toEqual([]);
  for (const folder of [root, givenUp]) clew(folder, ['init'], { env });
  clew(givenUp, ['uninit'], { env });

  for (const folder of [parse(home).root, home]) {
    const { client, toolNames, call } = await connect(folder, { env });
    expect(client.getInstructions()).toMatch(/^For any question.*projectPath/);
    expect(await toolNames()).toEqual(['codegraph_explore', 'tools']);
    expect(await call('codegraph_explore', { query: 'checkout' })).toEqual({
      isError: true,
      text: `NO_INDEX: Clew was started outside any project. Pass projectPath, one of: ${root}.`,
    });
    expect((await call('codegraph_explore', { query: 'checkout', projectPath: root })).text).toContain('gateway.pay(');
  }

  expect(await (await connect(unindexed, { env })).toolNames()).toEqual([]);
  const withFolderOpen = await connect(home, { env, roots: [unindexed] });
  expect(await withFolderOpen.toolNames()).toEqual([]);
  expect((await withFolderOpen.call('codegraph_status')).text).toContain(`No index in ${unindexed}`);
});

test('the instructions say how to remember, unless that is refused', async () => {
  const root = shop();
  const { client, call } = await connect(root);
  expect(client.getInstructions()).toContain('through tools, call remember with text and about');
  const note = { text: 'Paying twice is safe.', about: 'checkout' };
  expect(await call('tools', { action: 'call', name: 'remember', arguments: note })).toMatchObject({ isError: false });
  expect((await connect(root, { args: ['--read-only'] })).client.getInstructions()).not.toContain('remember');
});

test('Codex, which keeps its first list of tools, is not told that a module is native', async () => {
  const { toolNames, call } = await connect(shop(), { name: 'codex-mcp-client' });
  expect(JSON.parse((await call('tools', { action: 'load', module: 'notes' })).text).native).toBe(false);
  expect(await toolNames()).toEqual(['codegraph_explore', 'tools']);
});

test('projectPath reaches another indexed project, and indexes none', async () => {
  const [other, bare] = [shop(), scratchTree(SHOP)];
  const { call } = await connect(scratchTree());
  expect((await call('codegraph_status', { projectPath: other })).text).toContain(other);
  expect((await call('codegraph_status', { projectPath: bare })).text).toMatch(/^NO_INDEX/);
  expect(existsSync(join(bare, '.clew'))).toBe(false);
});

test('every answer shows the edits made before it', async () => {
  const root = shop();
  const { toolNames, call } = await connect(root);
  const find = async (query: string) => (await call('codegraph_search', { query })).text;
  await toolNames();
  for (let round = 0; round < 5; round++) {
    const path = `src/round${round >> 1}/added.ts`;
    writeTree(root, { [path]: `export function added${round}() {}\n` });
    expect(await find(`added${round}`)).toBe(`function added${round} ${path}:1`);
  }
  renameSync(join(root, 'src/round2'), join(root, 'moved'));
  expect(await find('added4')).toBe('function added4 moved/added.ts:1');
});

test.skipIf(process.platform === 'win32')('an index that is deleted under the server is built again', async () => {
  const root = shop();
  const { call } = await connect(root);
  for (let round = 0; round < 3; round++) {
    if (round > 0) rmSync(join(root, '.clew'), { recursive: true });
    writeTree(root, { 'added.ts': `export function added${round}() {}\n` });
    expect((await call('codegraph_explore', { query: `added${round}` })).text).toContain(`function added${round}`);
  }
  clew(root, ['uninit']);
  expect((await call('codegraph_status')).text).toMatch(/^NO_INDEX/);
});

test('an index that uninit removes under the server stays removed', async () => {
  const root = shop();
  const { call } = await connect(root);
  expect((await call('codegraph_status')).isError).toBe(false);
  // Windows can't remove a database that is open.
  if (process.platform === 'win32') return;
  clew(root, ['uninit']);
  expect((await call('codegraph_status')).text).toMatch(/^NO_INDEX/);
  expect(existsSync(join(root, '.clew'))).toBe(false);
});

test('calls made at once all get their own answers', async () => {
  const { call } = await connect(shop());
  const names = ['checkout', 'toReceipt', 'Stripe', 'TAX', 'paysInFull'];
  const replies = await Promise.all(names.map((query) => call('codegraph_search', { query, limit: 1 })));
  expect(replies.map(({ text }) => text.split(' ')[1])).toEqual(names);
});

test('CODEGRAPH_MCP_TOOLS is an allowlist, which only --modules widens', async () => {
  const root = shop();
  const env = { CODEGRAPH_MCP_TOOLS: 'search, callers' };
  const narrow = await connect(root, { env });
  expect(await narrow.toolNames()).toEqual(['codegraph_search', 'codegraph_callers']);
  await expect(narrow.call('codegraph_status')).rejects.toMatchObject({ code: -32602 });
  const wide = await connect(root, { env, args: ['--modules', 'code'] });
  expect(await wide.toolNames()).toHaveLength(9);
  const misspelt = clew(root, ['serve', '--mcp'], { env: { CODEGRAPH_MCP_TOOLS: 'serch' } });
  expect(misspelt).toMatchObject({ status: 1, stdout: '', stderr: expect.stringContaining('"serch"') });
});

test('bad arguments give the remedy, and what is no tool is a protocol error', async () => {
  const { call } = await connect(shop());
  expect(await call('codegraph_callers')).toEqual({ isError: true, text: 'INVALID_ARGUMENT: symbol is required.' });
  expect((await call('codegraph_callers', { name: 'pay' })).text).toContain('It takes: symbol, file, limit');
  expect((await call('codegraph_callers', { symbol: 'pay', file: null, limit: '3' })).isError).toBe(false);
  await expect(call('uninit')).rejects.toMatchObject({ code: -32602 });
});

test('a reply that would be too long is cut, and says by how much', async () => {
  const notes = Array.from({ length: 450 }, (_, at) => [`notes/${'long-name-'.repeat(8)}${at}.md`, 'A note.\n']);
  const { call } = await connect(initialised(scratchTree(Object.fromEntries(notes))));
  const { text } = await call('codegraph_files', { format: 'flat' });
  const lines = text.split('\n');
  expect(text.length).toBeLessThan(36_000);
  expect(lines.at(-1)).toContain(`… ${450 - (lines.length - 1)} more lines`);
});
