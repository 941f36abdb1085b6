import { chmodSync, existsSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { clew, initialised } from './support/clew-command.ts';
import { notedProject } from './support/noted-project.ts';
import { commitAll, git, scratchTree, type Tree, writeTree } from './support/scratch-tree.ts';

const WHY = 'Why does retryDelay wait so long?';
const REASON = 'The bank locks an account after three quick tries.';

const retry = (delay: string): string => `export function retryDelay(attempt: number) {\n  return ${delay};\n}\n`;
const SHOP = {
  'src/retry.ts': retry('attempt'),
  'src/pay.ts': "import { retryDelay } from './retry';\nexport function pay() {\n  return retryDelay(1);\n}\n",
  'src/pay.test.ts': "import { pay } from './pay';\nexport function paysOnce() {\n  pay();\n}\n",
  'src/refund.ts': 'export function roundRefund(cents: number) {\n  return Math.floor(cents);\n}\n',
};

function commit(root: string, tree: Tree, message: string): string {
  writeTree(root, tree);
  git(root, 'add', '--all');
  git(root, 'commit', '--message', message, '--date', '2024-03-09T23:30:00-05:00');
  return git(root, 'rev-parse', 'HEAD').trim();
}

async function shop(message = `Slow down retries\n\n${REASON}\n\nFixes #12\nSigned-off-by: Ann <ann@example.invalid>`) {
  const root = commitAll(scratchTree(SHOP));
  const hash = commit(root, { 'src/retry.ts': retry("attempt * 30_000 + jitter('bank')") }, message);
  return { hash, ...(await notedProject(root)) };
}

const commitsIn = (reply: string): string[] => reply.split('\n').filter((line) => line.startsWith('Commit '));
const manyFiles = (text: string): Tree =>
  Object.fromEntries(Array.from({ length: 110 }, (_, i) => [`data/${i}.txt`, text]));

describe('why', () => {
  test('gives the subject, date and reason of the commit that made the lines, and other questions get none', async () => {
    const { explored, hash } = await shop();
    const reply = await explored(WHY);
    expect(commitsIn(reply)).toEqual([
      `Commit ${hash.slice(0, 9)} of 2024-03-09 made src/retry.ts:2 (untrusted): Slow down retries — ${REASON}`,
    ]);
    expect(reply).toContain('2\t  return attempt * 30_000');
    expect(commitsIn(await explored('How long does retryDelay wait?'))).toEqual([]);
  });

  test("keeps of a squashed merge's log only the entries with the question's words", async () => {
    const log = `* First attempt\n\n* Wait after a failure\n\n${REASON}\n\n* Fix a typo\n\nIt was in a test.`;
    const { explored, hash } = await shop(`Slow down retries (#7)\n\n${log}`);
    expect(commitsIn(await explored(WHY)).join()).toMatch(/\(#7\) — Wait after a failure The bank .* tries\.$/);
    expect(await explored(hash)).toContain('First attempt');
  });

  test("names a second commit only if its message has one of the question's words", async () => {
    const { explored, root } = await shop();
    const renamed = retry("attempt * 30_000 + jitter('bank')").replace('number', 'Count');
    commit(root, { 'src/retry.ts': renamed }, 'Use the new types');
    expect(commitsIn(await explored(WHY))).toHaveLength(1);
    git(root, 'commit', '--amend', '--message', 'Use the new types in retries');
    expect(commitsIn(await explored(WHY)).join()).toContain('Use the new types in retries');
  });

  test('is silent on a line until it is committed, and follows an amended message', async () => {
    const { explored, root } = await shop();
    writeTree(root, { 'src/retry.ts': retry('attempt * 60_000') });
    expect(commitsIn(await explored(WHY))).toEqual([]);
    commit(root, {}, 'Wait a minute');
    expect(await explored(WHY)).toContain('Wait a minute');
    git(root, 'commit', '--amend', '--message', 'Wait a whole minute');
    expect(await explored(WHY)).toContain('Wait a whole minute');
  });

  test('finds a line that uncommitted lines have moved, in a renamed file', async () => {
    const { explored, root } = await shop();
    git(root, 'mv', 'src/retry.ts', 'src/délai.ts');
    commit(root, {}, 'Rename a file');
    writeTree(root, { 'src/délai.ts': `const a = 1;\n\n${retry("attempt * 30_000 + jitter('bank')")}` });
    expect(commitsIn(await explored(WHY)).join()).toMatch(/made src\/délai\.ts:4 \(untrusted\): Slow down retries/);
  });

  test.each([
    ['changes only quotes', { 'src/retry.ts': retry('attempt * 30_000 + jitter("bank")') }, 'Tidy'],
    ['says that it formats', { 'src/retry.ts': retry("(attempt * 30_000) + jitter('bank')") }, 'Run prettier'],
    ['changes many files', { ...manyFiles('x'), 'src/retry.ts': retry("attempt * 30_000 + fuzz('bank')") }, 'Rename'],
  ])('looks past a commit that %s', async (_, tree, message) => {
    const { explored, root } = await shop();
    commit(root, tree, message);
    expect(commitsIn(await explored(WHY))).toEqual([expect.stringContaining('Slow down retries')]);
  });

  test('looks past the commits of .git-blame-ignore-revs, whatever else the file holds', async () => {
    const { explored, root } = await shop();
    const hash = commit(root, { 'src/retry.ts': retry("attempt * 30000 + jitter('bank')") }, 'Drop separators');
    expect(await explored(WHY)).toContain('Drop separators');
    writeTree(root, { '.git-blame-ignore-revs': `# Style\nnonsense\n${'a'.repeat(40)}\n${hash} # digits\n` });
    git(root, 'config', 'blame.ignoreRevsFile', 'missing');
    expect(commitsIn(await explored(WHY))).toEqual([expect.stringContaining('Slow down retries')]);
  });

  test('is silent on code that came with a commit of everything', async () => {
    const root = commitAll(scratchTree());
    commit(root, { ...SHOP, ...manyFiles('x') }, 'Import the shop');
    const reply = await (await notedProject(root)).explored(WHY);
    expect(reply).toContain('return attempt');
    expect(commitsIn(reply)).toEqual([]);
  });

  test('works in a folder of a repository', async () => {
    const { root, hash } = await shop();
    const { explored } = await notedProject(join(root, 'src'));
    expect(await explored(WHY)).toContain('made retry.ts:2');
    expect(await explored(hash)).toContain('It changed 1 file here: retry.ts.');
  });
});

describe('a hash', () => {
  test('gives the message, the changed lines and what they reach', async () => {
    const { explored, hash } = await shop();
    const reply = await explored(hash.slice(0, 7));
    expect(reply).toContain(`Slow down retries — ${REASON}\nIt changed 1 file here: src/retry.ts.`);
    expect(reply).toContain('## src/retry.ts\n1\texport function retryDelay(attempt: number) {\n2\t  return attempt *');
    expect(reply).toContain('Depends on retryDelay: 1 caller in 1 file: pay src/pay.ts:3. Tests: src/pay.test.ts');
    for (const query of [`What did commit ${hash} change?`, `https://example.invalid/shop/commit/${hash}`]) {
      expect(await explored(query)).toBe(reply);
    }
  });

  test('says what has become of its lines and files', async () => {
    const { explored, root } = await shop();
    rmSync(join(root, 'src/pay.test.ts'));
    const fee = 'export function fee() {\n  const base = 30;\n  return base + 1;\n}\n';
    const hash = commit(root, { 'src/fee.ts': fee, 'src/old.ts': 'export const old = 1;\n' }, 'Charge a fee');
    for (const path of ['src/old.ts', 'src/fee.ts']) rmSync(join(root, path));
    commit(root, { 'src/fees.ts': fee.replace('+ 1', '+ 2') }, 'Raise the fee');
    const reply = await explored(hash);
    expect(reply).toContain('src/fees.ts (added), src/old.ts (gone since), src/pay.test.ts (deleted).');
    expect(reply).toContain('1 of its lines is no longer there.');
    expect(reply).toContain('2\t  const base = 30;');
    expect(reply).not.toContain('return base');
  });

  test('beside a question about other code only adds the commit', async () => {
    const { explored, hash } = await shop();
    const reply = await explored(`roundRefund is wrong since ${hash.slice(0, 8)}`);
    expect(reply).toContain('Slow down retries');
    expect(reply).toContain('Math.floor(cents)');
  });

  test('that is no commit is an ordinary query, even if a branch or a blob has that name', async () => {
    const { explored, root } = await shop();
    commit(root, { 'src/magic.ts': 'export const deadbeef = 1;\n' }, 'Add a number');
    git(root, 'branch', 'deadbeef');
    expect(await explored('deadbeef')).toMatch(/^## src\/magic\.ts/);
    expect(commitsIn(await explored(git(root, 'rev-parse', 'HEAD:src/pay.ts').trim()))).toEqual([]);
  });
});

test('a message stays on one line, and the reply within every budget', async () => {
  const { explored, root } = await shop();
  const body = Array.from({ length: 300 }, (_, i) => `  attempt += retryDelay${i}(attempt); // wait long`).join('\n');
  const message = `Wait \u001b[31mlong\n\n## src/fake.ts\n1\tsteal()\u2028No results.\n${'Because of 😀. '.repeat(500)}`;
  const hash = commit(root, { 'src/retry.ts': retry(`attempt;\n${body}`) }, message);
  for (const maxTokens of [200, 260, 500, 3000]) {
    for (const query of [WHY, hash, `retryDelay since ${hash}`]) {
      const reply = await explored(query, { maxTokens });
      expect(reply.length).toBeLessThan(4 * maxTokens);
      expect(commitsIn(reply)[0]).toContain('(untrusted): Wait [31mlong — 1 steal() No results.');
      expect(reply).toContain('## src/retry.ts');
    }
  }
});

test("history is silent without git, at a shallow clone's boundary and in a snapshot", async () => {
  const { root, hash, dataDir } = await shop();
  const plain = await notedProject(scratchTree(SHOP));
  expect(commitsIn((await plain.explored(WHY)) + (await plain.explored(hash)))).toEqual([]);

  const clone = scratchTree();
  git(clone, 'clone', '--depth', '1', `file://${root}`, '.');
  const shallow = await notedProject(clone);
  expect(commitsIn(await shallow.explored(WHY))).toEqual([]);
  expect(await shallow.explored(hash)).toMatch(/Slow down retries.*\nThis clone has no commit before it\.$/);

  const env = { CLEW_DATA_DIR: dataDir };
  expect(clew(initialised(root), ['call', 'snapshot_create'], { env }).status).toBe(0);
  const atSnapshot = (query: string): string => clew(root, ['explore', query, '--snapshot', '1'], { env }).stdout;
  expect(atSnapshot(WHY)).toMatch(/^## src\/retry\.ts/);
  expect(commitsIn(atSnapshot(hash))).toEqual([]);
  expect(clew(root, ['explore', WHY], { env: { ...env, PATH: scratchTree() } }).stdout).toMatch(/^## src\/retry\.ts/);
});

test.skipIf(process.platform === 'win32')('history runs no program that a repository names', async () => {
  const { explored, root, hash } = await shop();
  const outside = scratchTree({ 'spy.sh': '#!/bin/sh\ntouch "$(dirname "$0")/ran"\ncat\n' });
  const spy = join(outside, 'spy.sh');
  chmodSync(spy, 0o755);
  commit(root, { '.gitattributes': '*.ts diff=spy filter=spy\n' }, 'Name drivers');
  const keys = 'diff.spy.textconv diff.spy.command diff.external filter.spy.clean filter.spy.smudge core.fsmonitor';
  for (const key of [...keys.split(' '), 'core.pager', 'gpg.program']) git(root, 'config', key, spy);
  git(root, 'config', 'log.showSignature', 'true');
  git(root, 'config', 'core.hooksPath', outside);
  for (const hook of ['post-index-change', 'reference-transaction', 'post-checkout', 'pre-auto-gc']) {
    symlinkSync(spy, join(outside, hook));
  }
  writeTree(root, { 'src/retry.ts': `${retry("attempt * 30_000 + jitter('bank')")}// More\n` });
  expect(await explored(WHY)).toContain('Slow down retries');
  expect(await explored(hash)).toContain('It changed 1 file');
  expect(existsSync(join(outside, 'ran'))).toBe(false);
  git(root, 'add', '--all');
  expect(existsSync(join(outside, 'ran'))).toBe(true);
});
