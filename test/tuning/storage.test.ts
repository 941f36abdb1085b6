import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { builtFile } from '../../src/base/package-files.ts';
import { clew, isolatedEnvironment } from '../support/clew-command.ts';
import { connect } from '../support/mcp-server.ts';
import { scratchTree } from '../support/scratch-tree.ts';
import { searchedFiles, STORE, taughtProject } from '../support/taught-project.ts';

const WRITER = `
  const [library, root, name, shared] = process.argv.slice(1);
  require(library).openProject(root).then(async (project) => {
    for (let round = 0; round < 5; round++) {
      await project.rulesAdd('pattern', 'month end', { relatedFiles: name + round });
      await project.rulesApply(shared);
      await project.synonymAdd('basket', name + round);
    }
    await project.close();
  });`;

test('parallel writers lose nothing, and it all outlives the index', async () => {
  const { root, project, env } = await taughtProject();
  const { rule_id } = await project.rulesAdd('pattern', 'shared counter');
  const write = (name: string) =>
    promisify(execFile)(process.execPath, ['-e', WRITER, builtFile('index.js'), root, name, rule_id], {
      env: isolatedEnvironment(env),
    });
  await Promise.all(['a', 'b', 'c', 'd'].map(write));
  await project.index();
  await project.uninit();
  await project.init();
  const { count, rules } = await project.rulesList();
  expect([count, rules[0].hits]).toEqual([21, 20]);
  expect((await project.synonymList()).synonyms[0].en_terms).toHaveLength(20);
});

const ENDLESS_WRITER = `
  require(process.argv[1]).openProject(process.argv[2]).then(async (project) => {
    for (let round = 0; ; round++) {
      const { rule_id } = await project.rulesAdd('pattern', 'month end', { relatedFiles: process.pid + '-' + round });
      require('node:fs').writeSync(1, rule_id + ' ');
    }
  });`;

test('a writer that is killed loses no rule that it acknowledged, and leaves no lock', async () => {
  const { root, project, env } = await taughtProject();
  let acknowledged = '';
  for (const wanted of [3, 10, 20]) {
    const args = ['-e', ENDLESS_WRITER, builtFile('index.js'), root];
    const writer = spawn(process.execPath, args, { env: isolatedEnvironment(env) });
    writer.stdout.on('data', (ids) => (acknowledged += ids).split(' ').length > wanted && writer.kill('SIGKILL'));
    await once(writer, 'close');
  }
  const { rule_id } = await project.rulesAdd('pattern', 'after the crash');
  const ids = [...acknowledged.trim().split(' '), rule_id];
  expect(ids.length).toBeGreaterThan(20);
  expect((await project.rulesList()).rules.map((rule) => rule.rule_id)).toEqual(expect.arrayContaining(ids));
});

test('an update outranks the environment, which outranks the .env file, which outranks a saved value', async () => {
  const { root, project, env } = await taughtProject();
  await project.init();
  expect((await project.adminConfig()).max_hops).toBe(2);
  for (const key of ['max_hops', 'memory_top_k', 'cache_max_size']) await project.adminUpdateConfig(key, '1');
  const XDG_CONFIG_HOME = scratchTree({ 'clew/.env': 'MCP_TOP_K=2\nMCP_MAX_HOPS=3\n' });
  const { call } = await connect(root, { env: { ...env, XDG_CONFIG_HOME, MCP_MAX_HOPS: '4' } });
  const json = async (name: string, input = {}) => JSON.parse((await call(name, input)).text);
  expect(await json('admin_config')).toMatchObject({
    cache_max_size: 1,
    memory_top_k: 2,
    max_hops: 4,
    project_root: root,
  });
  expect(await json('admin_update_config', { key: 'max_hops', value: '0' })).toEqual({ key: 'max_hops', value: 0 });
  expect((await json('admin_config')).max_hops).toBe(0);
  const query = 'checkout total gateway amount';
  expect((await json('search', { query, format: 'json' })).results).toHaveLength(2);
  expect((await json('search', { query, format: 'json', top_k: 3 })).results).toHaveLength(3);

  await expect(project.adminUpdateConfig('max_hops', 6)).rejects.toThrow('from 0 to 5');
  await expect(project.adminUpdateConfig('data_dir', '/')).rejects.toThrow("can't be updated");
  const invalid = clew(root, ['serve', '--mcp'], { env: { MCP_CACHE_SIZE: 'lots' } });
  expect(invalid).toMatchObject({ status: 1, stderr: expect.stringContaining('MCP_CACHE_SIZE is "lots"') });
});

test.each(['{"version": 1, "rules": [{"rule_id"', '{"version": 2, "rules": []}', '{"version": 1, "rules": [{}]}'])(
  'a file that holds %s is left intact, and searches go on',
  async (text) => {
    const { root, project } = await taughtProject(
      { ...STORE, 'team/rules.json': text },
      { rulesPath: 'team/rules.json' },
    );
    const file = join(root, 'team/rules.json');
    await expect(project.rulesAdd('pattern', 'month end')).rejects.toThrow(`${file} can't be read`);
    await expect(project.rulesDiscover()).rejects.toMatchObject({ code: 'STORAGE' });
    expect(readFileSync(file, 'utf8')).toBe(text);
    expect(await searchedFiles(project, 'reconcile')).toEqual(['src/ledger.ts']);
    expect(await project.adminHealth()).toMatchObject({
      status: 'degraded',
      warnings: [expect.stringContaining(file)],
    });

    const rule = { rule_id: 'mine', rule_type: 'pattern', condition: 'month end', targets: ['TAX'], status: 'active' };
    writeFileSync(file, JSON.stringify({ version: 1, rules: [rule] }));
    expect(await project.search('month end')).toMatchObject([{ name: 'TAX' }]);
  },
);

test('MCP_PERSIST_PATH keeps the index out of the project, and uninit removes only that', async () => {
  const [root, store] = [scratchTree(STORE), scratchTree({ 'mine.txt': 'Keep me.' })];
  const env = { MCP_PERSIST_PATH: store };
  const { call } = await connect(scratchTree(), { env: { ...env, PROJECT_ROOT: root } });
  expect((await call('search', { query: 'reconcile' })).text).toContain('src/ledger.ts');
  expect(existsSync(join(root, '.clew'))).toBe(false);
  expect(clew(store, ['status', root], { env }).stdout).toContain(store);
  // Windows can't remove a database that is open.
  if (process.platform === 'win32') return;
  expect(clew(store, ['uninit', root], { env }).stdout).toMatch(/^Removed/);
  expect(readdirSync(store)).toContain('mine.txt');
});

test('MCP_PERSIST_PATH alone takes each new index, and leaves a project the one that it has', async () => {
  const [root, indexed, store] = [scratchTree(STORE), scratchTree(STORE), scratchTree()];
  const env = { MCP_PERSIST_PATH: store };
  expect(clew(root, ['init'], { env }).status).toBe(0);
  expect(existsSync(join(root, '.clew'))).toBe(false);
  expect(clew(store, ['explore', 'reconcile', '-p', join(root, 'src')], { env }).stdout).toContain('src/ledger.ts');
  clew(indexed, ['init']);
  for (const folder of [join(root, 'src'), indexed]) {
    const { call } = await connect(folder, { env });
    expect((await call('search', { query: 'reconcile' })).text).toContain('src/ledger.ts');
  }
  expect(readdirSync(store)).toHaveLength(1);
});

test('a variable outside its range is clamped, with a warning', () => {
  const env = { MCP_MAX_TOKENS: '12000', MCP_TOP_K: '30', MCP_MAX_HOPS: '-1', MCP_CACHE_SIZE: '64' };
  const { stdout, stderr } = clew(scratchTree(), ['call', 'admin_config'], { env });
  const config = { max_context_tokens: 9000, memory_top_k: 20, max_hops: 0, cache_max_size: 64 };
  expect(JSON.parse(stdout)).toMatchObject(config);
  expect(stderr.match(/MCP_\w+/g)).toEqual(['MCP_MAX_TOKENS', 'MCP_TOP_K', 'MCP_MAX_HOPS']);
});

test('a synonyms file that an editor saved as UTF-16 is read', () => {
  const [root, env] = [scratchTree(STORE), { CLEW_DATA_DIR: scratchTree() }];
  clew(root, ['init'], { env });
  clew(root, ['synonyms', 'add', '对账单', 'reconcile'], { env });
  const folder = join(env.CLEW_DATA_DIR, 'tuning');
  const file = join(
    folder,
    readdirSync(folder).find((name) => name.endsWith('.synonyms.json'))!,
  );
  writeFileSync(file, Buffer.from(`\ufeff${readFileSync(file, 'utf8')}`, 'utf16le'));
  expect(clew(root, ['synonyms', 'list'], { env }).stdout).toContain('对账单');
});

test('an answer that rests on a secondary locale sees an edit to it', async () => {
  const root = scratchTree({
    'pay.html': '{% trans "pay.failed" %}\n',
    'locales/en.json': '{\n"pay.failed": "It failed"\n}',
    'locales/de.json': '{\n"pay.failed": "Abgelehnt"\n}',
  });
  expect(clew(root, ['init']).status).toBe(0);
  const { call } = await connect(root);
  const query = 'Die Zahlung ist fehlgeschlagen';
  expect((await call('codegraph_explore', { query })).text).not.toContain('pay.failed');
  writeFileSync(join(root, 'locales/de.json'), `{\n"pay.failed": "${query}"\n}`);
  expect((await call('codegraph_explore', { query })).text).toContain('pay.failed');
});
