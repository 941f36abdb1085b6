// What was taught belongs to the project, wherever its checkouts are.
import { cpSync, existsSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test, vi } from 'vitest';
import { openProject, type Project, type ProjectConfig } from '../../src/index.ts';
import { identityOf } from '../../src/operations/checkout.ts';
import { nameOf } from '../../src/tuning/known-projects.ts';
import { mayBeTuned } from '../../src/tuning/locations.ts';
import { releasedData } from '../release/released.ts';
import { clew } from '../support/clew-command.ts';
import { scratchMemory } from '../support/scratch-memory.ts';
import { commitAll, git, scratchTree, writeTree } from '../support/scratch-tree.ts';
import { activeRule, exploredFiles, STORE } from '../support/taught-project.ts';

/** A folder with the repository `shop` in it, and a data folder. */
function workspace(folder = scratchTree()) {
  const at = (name: string) => join(folder, name);
  const dataDir = at('data');
  if (!existsSync(at('shop'))) {
    writeTree(at('shop'), STORE);
    commitAll(at('shop'));
  }
  return {
    at,
    dataDir,
    move: (from: string, to: string) => renameSync(at(from), at(to)),
    clone: (name: string, ...flags: string[]) => git(folder, 'clone', ...flags, pathToFileURL(at('shop')).href, name),
    async within<Result>(name: string, work: (project: Project) => Promise<Result>, config: ProjectConfig = {}) {
      const project = await openProject(at(name), { dataDir, ...config });
      return work(project).finally(() => project.close());
    },
    /** As the release leaves it: under the folder's name, with no record of the project. */
    leave(name: string, kind: string, content: object) {
      writeTree(dataDir, { [`tuning/${nameOf(at(name))}.${kind}.json`]: JSON.stringify({ version: 1, ...content }) });
    },
  };
}

const termsOf = async (project: Project) => (await project.synonymList()).synonyms.map(({ cn_term }) => cn_term);
const teach = (term: string) => (project: Project) => project.synonymAdd(term, ['reconcile']);

test('rules, synonyms, settings and pins follow a moved project', async () => {
  const { within, move } = workspace();
  await within('shop', async (shop) => {
    await activeRule(shop, 'pattern', 'month end', 'src/ledger.ts');
    await shop.synonymAdd('tally', ['reconcile']);
    await shop.adminUpdateConfig('max_hops', 1);
    await shop.snapshotCreate();
    await shop.uninit();
  });
  move('shop', 'store');
  await within('store', async (store) => {
    expect(await exploredFiles(store, 'tally')).toContain('src/ledger.ts');
    expect(await exploredFiles(store, 'month end')).toContain('src/ledger.ts');
    expect(await store.adminConfig()).toMatchObject({ max_hops: 1 });
    expect(await store.snapshotCreate()).toMatchObject({ version: 2 });
  });
});

test('a clone, a worktree and a shallow clone share them, and another folder of the repository does not', async () => {
  const { at, within, clone } = workspace();
  git(at('shop'), 'commit', '--allow-empty', '--message', 'Second');
  git(at('shop'), 'worktree', 'add', at('worktree'));
  clone('clone');
  clone('shallow', '--depth', '1');
  await within('shop', teach('first'));
  await within('shallow', teach('second'));
  // Only the full clone has both the root commit of the one and the origin of the other.
  await within('clone', teach('third'));
  for (const name of ['shop', 'worktree', 'clone', 'shallow']) {
    expect(await within(name, termsOf)).toEqual(['first', 'second', 'third']);
  }
  expect(await within('shop/src', termsOf)).toEqual([]);
});

test('outside git they stay with the path, and the first commit and an amended one keep them', async () => {
  const { at, within, move } = workspace();
  writeTree(at('plain'), { 'a.ts': 'export const a = 1;' });
  await within('plain', teach('kept'));
  cpSync(at('plain'), at('copy'), { recursive: true });
  expect(await within('copy', termsOf)).toEqual([]);
  commitAll(at('plain'));
  expect(await within('plain', termsOf)).toEqual(['kept']);
  git(at('plain'), 'commit', '--amend', '--message', 'Reworded');
  rmSync(at('plain/.clew'), { recursive: true, force: true });
  expect(await within('plain', termsOf)).toEqual(['kept']);
  move('plain', 'moved');
  expect(await within('moved', termsOf)).toEqual(['kept']);
});

test('another repository in the place of one that moved has its own', async () => {
  const { at, within, move } = workspace();
  await within('shop', teach('old'));
  move('shop', 'store');
  writeTree(at('shop'), { 'other.ts': 'export const other = 1;' });
  commitAll(at('shop'));
  expect(await within('shop', termsOf)).toEqual([]);
  await within('shop', teach('new'));
  expect([await within('shop', termsOf), await within('store', termsOf)]).toEqual([['new'], ['old']]);
});

test('checkouts that were taught apart lose nothing, and what is then removed stays away', async () => {
  const { within, clone, leave, dataDir } = workspace();
  clone('clone');
  const rule = (rule_id: string, condition: string, more = {}) => ({
    rule_id,
    rule_type: 'pattern',
    condition,
    ...more,
  });
  leave('shop', 'rules', { rules: [rule('same', 'month end'), rule('mine', 'tax rate')] });
  leave('clone', 'rules', { rules: [rule('same', 'month end', { verified: 2 }), rule('mine', 'late fees')] });
  leave('shop', 'synonyms', { synonyms: [{ cn_term: 'basket', en_terms: ['cart'] }] });
  leave('clone', 'synonyms', { synonyms: [{ cn_term: 'Basket', en_terms: ['bag'] }] });
  leave('shop', 'config', { config: { max_hops: 1 } });
  leave('clone', 'config', { config: { max_hops: 3, max_snapshots: 4 } });
  leave('clone', 'pins', { highest: 7 });
  await within('shop', termsOf);

  const rulesOf = async (project: Project) =>
    (await project.rulesList()).rules.map(({ rule_id, condition, verified }) => [rule_id, condition, verified]);
  const all = [
    ['same', 'month end', 2],
    ['mine', 'tax rate', 0],
    ['mine-2', 'late fees', 0],
  ];
  expect(await within('clone', rulesOf, { readOnly: true })).toEqual(all);
  expect(await within('clone', rulesOf)).toEqual(all);
  await within('shop', async (shop) => {
    expect((await shop.synonymList()).synonyms).toEqual([{ cn_term: 'basket', en_terms: ['cart', 'bag'] }]);
    expect(await shop.adminConfig()).toMatchObject({ max_hops: 1, max_snapshots: 4 });
    expect(await shop.snapshotCreate()).toMatchObject({ version: 8 });
    await shop.rulesRemove('mine-2');
  });
  expect(await within('clone', rulesOf)).toEqual(all.slice(0, 2));
  expect(readdirSync(join(dataDir, 'tuning'))).toContainEqual(expect.stringMatching(/^clone-.*rules\.json\.merged$/));
});

test('a damaged list of projects is left intact, and a folder keeps the files under its own name', async () => {
  const { within, dataDir } = workspace();
  await within('shop', teach('first'));
  writeFileSync(join(dataDir, 'projects.json'), '{');
  await within('shop', teach('second'));
  expect(await within('shop', termsOf)).toEqual(['first', 'second']);
  expect(await within('shop', (shop) => shop.adminHealth())).toMatchObject({ status: 'degraded' });
  expect(readFileSync(join(dataDir, 'projects.json'), 'utf8')).toBe('{');
});

test('a project is identified only if another was taught something', async () => {
  const { at, within, clone, dataDir } = workspace();
  clone('clone');
  const storage = { dataDir, rulesPath: undefined, scopesPath: undefined };
  const identify = vi.fn(identityOf);
  await within('shop', (shop) => shop.init());
  expect(existsSync(join(dataDir, 'tuning'))).toBe(false);
  await within('shop', (shop) => shop.snapshotCreate());
  expect(mayBeTuned(storage, at('clone'), identify)).toBe(false);
  expect(identify).not.toHaveBeenCalled();
  await within('shop', teach('tally'));
  expect(mayBeTuned(storage, at('clone'), identify)).toBe(true);
  expect(mayBeTuned(storage, scratchTree(), identify)).toBe(false);
});

test('routing follows a move at the next question about the code, with tasks and aliases', async () => {
  const { at, dataDir, move, clone } = workspace();
  const env = { CLEW_DATA_DIR: dataDir, CLEW_MACHINE: 'desktop' };
  const memory = await scratchMemory({ dataDir, machine: 'desktop' });
  clew(at('shop'), ['init'], { env });
  const { id } = (await memory.routeRequest('Open shop')).project!;
  await memory.teachAlias(id, 'the till');
  await memory.recordTask(id, 'Fix the cart', 'running');

  clone('clone');
  clew(at('clone'), ['init'], { env });
  move('shop', 'store');
  expect(clew(at('store'), ['explore', 'reconcile'], { env })).toMatchObject({ status: 0, stderr: '' });
  for (const name of ['store', 'shop', 'the till']) {
    expect((await memory.routeRequest(`Open ${name}`)).project).toMatchObject({ workspaceRoot: at('store') });
  }
  expect((await memory.whatsRunning()).rows).toMatchObject([{ task: 'Fix the cart', project: 'store' }]);
  expect((await memory.routeRequest('Open clone')).project).toMatchObject({ workspaceRoot: at('clone') });
});

test('init in a new clone takes over the project of one that is gone, and keeps a title that was chosen', async () => {
  const { at, dataDir, within, clone } = workspace();
  const memory = await scratchMemory({ dataDir });
  await within('shop', (shop) => shop.init());
  await memory.registerProject('Corner Shop', at('shop'));
  clone('clone');
  rmSync(at('shop'), { recursive: true });
  await within('clone', (project) => project.init());
  const { rows } = await memory.readQuery('MATCH (p:Project) RETURN p.title, p.workspaceRoot', { routing: true });
  expect(rows.map(Object.values)).toEqual([['Corner Shop', at('clone')]]);
});

test('what the release stored follows a project that was used once before its move', async () => {
  const released = releasedData();
  const { at, within, move } = workspace(released.folder);
  vi.stubEnv('CLEW_MACHINE', 'desktop');
  onTestFinished(() => void vi.unstubAllEnvs());
  const memory = await released.memory();
  await memory.registerProject('Corner Shop', at('shop'));
  await within('shop', (shop) => shop.callers('addTax'));
  move('shop', 'store');
  await within('store', async (store) => {
    // The last is the linked project's, which takes the scope to have moved too.
    expect(await termsOf(store)).toEqual(['basket', '对账', 'bill']);
    await store.callers('addTax');
  });
  expect((await memory.routeRequest('Open Corner Shop')).project).toMatchObject({ workspaceRoot: at('store') });
});
