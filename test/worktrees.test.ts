import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { Database } from '../src/base/sqlite.ts';
import { Project } from '../src/code/project.ts';
import { sealOf } from '../src/code/store/pointer.ts';
import { readMeta } from '../src/code/store/schema.ts';
import { BOOKSHOP } from './support/bookshop.ts';
import { clew } from './support/clew-command.ts';
import { graphOf, graphText } from './support/indexed.ts';
import { currentDatabase } from './support/scratch-project.ts';
import { commitAll, git, scratchTree, writeTree } from './support/scratch-tree.ts';

function opened(root) {
  const project = new Project(root);
  onTestFinished(() => project.close());
  return project;
}

async function indexedCheckout(tree = BOOKSHOP, folder = '') {
  const top = commitAll(scratchTree(tree));
  await opened(join(top, folder)).refresh();
  return top;
}

function worktreeOf(top, commit = 'HEAD') {
  const worktree = join(scratchTree(), 'branch');
  git(top, 'worktree', 'add', '--detach', worktree, commit);
  return worktree;
}

async function expectEqualToFresh(project) {
  const refreshed = graphText(await graphOf(project));
  await project.rebuild();
  expect(refreshed).toBe(graphText(await graphOf(project)));
}

describe('a new worktree', () => {
  test('indexes only what differs from another, and gets the graph of a fresh index', async () => {
    const top = await indexedCheckout();
    writeTree(top, { 'src/private.ts': 'export function neverCommitted() {}\n' });
    await opened(top).refresh();
    const worktree = worktreeOf(top);
    writeTree(worktree, {
      'src/money.ts': BOOKSHOP['src/money.ts'].replace('roundCents', 'roundPence'),
      'src/tips.ts': "import { roundPence } from './money';\nexport const tip = () => roundPence(1);\n",
    });
    const project = opened(worktree);
    expect(await project.refresh()).toEqual({ changed: 2, removed: 1, rebuilt: false });
    expect(graphText(await graphOf(project))).not.toContain('neverCommitted');
    await expectEqualToFresh(project);
  });

  test('leaves the index that it started from as it was', async () => {
    const top = await indexedCheckout();
    const before = readFileSync(currentDatabase({ root: top }));
    const worktree = worktreeOf(top);
    rmSync(join(worktree, 'src/money.ts'));
    await opened(worktree).refresh();
    expect(readFileSync(currentDatabase({ root: top })).equals(before)).toBe(true);
  });

  test('starts from the worktree that is at its commit', async () => {
    const top = await indexedCheckout();
    await opened(worktreeOf(top)).refresh();
    writeTree(top, { 'src/later.ts': 'export function later() {}\n' });
    await opened(commitAll(top)).refresh();
    expect(await opened(worktreeOf(top, 'HEAD~1')).refresh()).toEqual({ changed: 0, removed: 0, rebuilt: false });
  });

  test('finds the same folder, where the project is a part of the repository', async () => {
    const top = await indexedCheckout(BOOKSHOP, 'src');
    expect(await opened(join(worktreeOf(top), 'src')).refresh()).toEqual({ changed: 0, removed: 0, rebuilt: false });
  });

  test.each([
    ['is being written', { seal: '' }],
    ['was changed by something else', { seal: '1 1' }],
    ['was made by another version', { indexer: 'other' }],
    ['has lost its database', { database: 'index-gone.db' }],
  ])('is indexed from nothing if the other index %s', async (_, change) => {
    const top = await indexedCheckout();
    const pointer = join(top, '.clew/current.json');
    writeFileSync(pointer, JSON.stringify({ ...JSON.parse(readFileSync(pointer, 'utf8')), ...change }));
    expect(await opened(worktreeOf(top)).refresh()).toMatchObject({ rebuilt: true });
  });

  test('is indexed from nothing if the copy turns out to be damaged', async () => {
    const top = await indexedCheckout();
    const [database, pointer] = [currentDatabase({ root: top }), join(top, '.clew/current.json')];
    writeFileSync(database, Buffer.alloc(8192, 7));
    const content = JSON.parse(readFileSync(pointer, 'utf8'));
    writeFileSync(pointer, JSON.stringify({ ...content, seal: sealOf(join(top, '.clew'), content.database) }));
    expect(await opened(worktreeOf(top)).refresh()).toMatchObject({ rebuilt: true });
  });
});

test('init starts a clone from the index of another, and an unrelated project from nothing', () => {
  const env = { CLEW_DATA_DIR: scratchTree() };
  const isBuiltFromNothing = (root) => {
    expect(clew(root, ['init'], { env }).status).toBe(0);
    const database = new Database(currentDatabase({ root }));
    onTestFinished(() => database.close());
    return readMeta(database, 'state').contentGeneration === 1;
  };
  const first = commitAll(scratchTree(BOOKSHOP));
  const clone = join(scratchTree(), 'clone');
  git(first, 'clone', '--quiet', first, clone);
  writeTree(clone, { 'src/tips.ts': 'export function tip() {}\n' });
  const unrelated = commitAll(scratchTree({ 'main.ts': 'export function main() {}\n' }));
  expect([first, clone, unrelated].map(isBuiltFromNothing)).toEqual([true, false, true]);
  expect(clew(clone, ['explore', 'tip'], { env }).stdout).toContain('export function tip()');
});
