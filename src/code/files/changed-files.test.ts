import { appendFileSync, existsSync, renameSync, rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { commitAll, git, scratchTree, writeTree } from '../../../test/support/scratch-tree.ts';
import { changedFiles } from './changed-files.ts';

const FILES = { 'a.ts': 'a\n', 'b.ts': 'b\n', 'lib/c "é".ts': 'c\n' };
const pathsOf = (root: string, revision = 'HEAD') => changedFiles(root, revision).map(({ path }) => path);

test('edited, new, deleted and renamed files come with what they held', () => {
  const root = commitAll(scratchTree(FILES));
  writeTree(root, { 'lib/c "é".ts': 'd\n', 'new.ts': '', 'node_modules/x/index.js': '' });
  rmSync(join(root, 'a.ts'));
  git(root, 'mv', 'b.ts', 'moved.ts');
  expect(changedFiles(root, 'HEAD')).toEqual([
    { path: 'a.ts', isDeleted: true, before: 'a\n' },
    { path: 'b.ts', isDeleted: true, before: 'b\n' },
    { path: 'lib/c "é".ts', isDeleted: false, before: 'c\n' },
    { path: 'moved.ts', isDeleted: false, before: undefined },
    { path: 'new.ts', isDeleted: false, before: undefined },
  ]);
  expect(pathsOf(join(root, 'lib'))).toEqual(['c "é".ts']);
});

test('neither attributes, settings nor flags in the index hide an edit or invent one', () => {
  const root = commitAll(scratchTree({ ...FILES, '.gitattributes': '*.ts -diff\n', 'crlf.ts': 'x\n' }));
  for (const setting of [
    'diff.autoRefreshIndex=false',
    'diff.noprefix=true',
    'diff.orderFile=none',
    'core.quotePath=true',
  ])
    git(root, 'config', ...setting.split('='));
  git(root, 'update-index', '--assume-unchanged', 'b.ts');
  utimesSync(join(root, 'a.ts'), 1, 1);
  writeTree(root, { 'b.ts': 'B\n', 'crlf.ts': 'x\r\n' });
  expect(changedFiles(root, 'HEAD')).toEqual([{ path: 'b.ts', isDeleted: false, before: 'b\n' }]);
});

test('what a sparse checkout leaves out is not deleted', () => {
  const root = commitAll(scratchTree(FILES));
  git(root, 'sparse-checkout', 'set', 'other');
  expect(existsSync(join(root, 'lib'))).toBe(false);
  expect(pathsOf(root)).toEqual([]);
});

test('a submodule is compared with the commit that its parent recorded', () => {
  const root = commitAll(scratchTree(FILES));
  git(root, 'submodule', 'add', commitAll(scratchTree({ 'x.ts': 'x\n', 'y.ts': 'y\n' })), 'shared');
  commitAll(root);
  git(root, 'config', 'diff.ignoreSubmodules', 'all');
  expect(pathsOf(root)).toEqual([]);
  writeTree(root, { 'shared/x.ts': 'X\n' });
  commitAll(join(root, 'shared'));
  writeTree(root, { 'shared/y.ts': 'Y\n' });
  expect(changedFiles(root, 'HEAD').map(({ path, before }) => [path, before])).toEqual([
    ['shared/x.ts', 'x\n'],
    ['shared/y.ts', 'y\n'],
  ]);
});

test('a range starts where its branches part', () => {
  const root = commitAll(scratchTree(FILES));
  git(root, 'checkout', '-b', 'trunk');
  writeTree(root, { 'a.ts': 'trunk\n' });
  commitAll(root);
  git(root, 'checkout', '-b', 'topic', 'HEAD~');
  writeTree(root, { 'b.ts': 'topic\n' });
  commitAll(root);
  expect(pathsOf(root, 'trunk...HEAD')).toEqual(['b.ts']);
  expect(pathsOf(root, 'trunk')).toEqual(['a.ts', 'b.ts']);
});

test.skipIf(process.platform === 'win32')('no command that the repository names is run', () => {
  const root = commitAll(scratchTree({ ...FILES, '.gitattributes': '* filter=a=b diff=x\n' }));
  const witness = join(scratchTree(), 'ran');
  const commands = [
    '[filter "a=b"] clean smudge process',
    '[diff "x"] textconv command',
    '[diff] external',
    '[core] fsmonitor pager',
    '[pager] ls-files ls-tree',
  ];
  for (const [, section, keys] of commands.map((each) => /(.*\]) (.*)/.exec(each)!))
    appendFileSync(
      join(root, '.git/config'),
      `${section}\n${keys
        .split(' ')
        .map((key) => `${key} = touch ${witness}\n`)
        .join('')}`,
    );
  renameSync(join(root, 'a.ts'), join(root, 'moved.ts'));
  writeTree(root, { 'b.ts': 'B\n' });
  expect(pathsOf(root)).toEqual(['a.ts', 'b.ts', 'moved.ts']);
  expect(existsSync(witness)).toBe(false);
});

test('a refusal names its cause', () => {
  const root = commitAll(scratchTree(FILES));
  expect(() => pathsOf(root, 'nowhere')).toThrow('Name a commit or a branch');
  expect(() => pathsOf(root, '--output=x')).toThrow('Name a commit or a branch');
  expect(() => pathsOf(scratchTree(FILES))).toThrow('It is in no repository');
  onTestFinished(() => void vi.unstubAllEnvs());
  vi.stubEnv('GIT_TEST_ASSUME_DIFFERENT_OWNER', '1');
  vi.stubEnv('GIT_CONFIG_GLOBAL', join(root, 'none'));
  vi.stubEnv('GIT_CONFIG_NOSYSTEM', '1');
  expect(() => pathsOf(root)).toThrow(`safe.directory ${root}`);
});
