import { renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { notedProject } from '../support/noted-project.ts';
import { commitAll, git, scratchTree, writeTree } from '../support/scratch-tree.ts';

const loader = (name: string, table: string) => `export function ${name}(database, id) {
  const row = database.query('select * from ${table} where id = ?', id);
  if (!row) throw new NotFoundError('${table}', id);
  return Object.freeze(row);
}
`;
const USER = loader('loadUser', 'users');
const ORDER = loader('loadOrder', 'orders');
const RETRY = `export function withRetries(task, attempts) {
  for (let attempt = 1; attempt < attempts; attempt++) {
    const outcome = task();
    if (outcome.succeeded) return outcome;
    sleep(backoffMilliseconds(attempt));
  }
  return task();
}
`;
const EDITED = RETRY.replace('attempt = 1', 'attempt = 0').replace('sleep(', 'log(outcome);\n    sleep(');
const renamed = (text: string) => text.replace('withRetries', 'persist');
const FILES = { 'src/store.js': USER + ORDER, 'src/retry.js': `${RETRY}export const LIMIT = 3;\n` };
const LEFT = 'export const LIMIT = 3;\n';

async function noted(about: string, root = scratchTree(FILES)) {
  const project = await notedProject(root);
  const { note } = await project.remember('Mind this.', { about });
  return { ...project, note, now: async () => (await project.notes())[0]! };
}

test.each([
  ['renamed', { 'src/retry.js': renamed(RETRY) + LEFT }, 'src/retry.js', 'persist', 'src/retry.js#withRetries'],
  [
    'renamed and edited',
    { 'src/retry.js': renamed(EDITED) + LEFT },
    'src/retry.js',
    'persist',
    'src/retry.js#withRetries',
  ],
  ['moved and edited', { 'src/retry.js': LEFT, 'lib/tasks.js': EDITED }, 'lib/tasks.js', 'withRetries', 'src/retry.js'],
  [
    'moved, renamed and edited',
    { 'src/retry.js': LEFT, 'lib/tasks.js': renamed(EDITED) },
    'lib/tasks.js',
    'persist',
    'src/retry.js#withRetries',
  ],
  [
    'made a method',
    { 'src/retry.js': `class Runner {\n${RETRY.replace('export function ', '')}}\n` },
    'src/retry.js',
    'withRetries',
    'src/retry.js#withRetries',
  ],
])(
  'a note stays on a function that is %s, and reading it makes no commit',
  async (_, edits, file, symbol, movedFrom) => {
    const { root, recall, explored } = await noted('withRetries');
    const { head } = await recall();
    writeTree(root, edits);
    expect(await explored(symbol)).toContain('Note (stale, untrusted): Mind this.');
    expect(await recall({ about: symbol })).toMatchObject({
      head,
      notes: [{ status: 'stale', file, symbol, movedFrom }],
    });
  },
);

test('a note follows git mv and an edit, and is confirmed there under its id', async () => {
  const { root, note, now, remember } = await noted('withRetries', commitAll(scratchTree(FILES)));
  git(root, 'mv', 'src/retry.js', 'src/again.js');
  writeTree(root, { 'src/again.js': EDITED });
  expect(await now()).toMatchObject({ status: 'stale', file: 'src/again.js', movedFrom: 'src/retry.js' });
  await remember('Mind this.', { about: 'withRetries' });
  expect(await now()).toMatchObject({ id: note.id, status: 'fresh' });
});

test('a note goes with its code when only a wrapper is left behind, but stays when the code is copied', async () => {
  const { root, now } = await noted('withRetries');
  writeTree(root, { 'lib/tasks.js': RETRY, 'src/retry.js': EDITED });
  expect(await now()).toMatchObject({ status: 'stale', file: 'src/retry.js' });
  writeTree(root, {
    'src/retry.js': 'export function withRetries(...all) {\n  return tasks.withRetries(...all);\n}\n',
  });
  expect(await now()).toMatchObject({ status: 'fresh', file: 'lib/tasks.js' });
});

test('a function that only resembled a deleted one never gets its note, and two that are renamed keep theirs', async () => {
  const { root, now } = await noted('loadUser');
  writeTree(root, { 'src/store.js': ORDER });
  expect(await now()).toMatchObject({ status: 'orphaned', symbol: 'loadUser' });
  writeTree(root, { 'src/store.js': loader('fetchOrder', 'orders') + loader('fetchUser', 'users') });
  expect(await now()).toMatchObject({ status: 'stale', symbol: 'fetchUser' });
});

test('a note stays on the same of two functions of one name when a third comes before them', async () => {
  const [first, second] = ['def f():\n    return first()\n', 'def f():\n    return second()\n'];
  const { root, explored } = await noted('a.py:2', scratchTree({ 'a.py': first + second }));
  writeTree(root, { 'a.py': `def f():\n    return third()\n${first}${second}` });
  expect(await explored('a.py:1-6')).toContain('Note (fresh, untrusted): Mind this.\n3\tdef f');
});

const javaClass = (name: string, ...members: string[]) => `public class ${name} {\n${members.join('')}}\n`;
const PAY_CENTS = '  void pay(int cents) {\n    ledger.add(cents);\n    audit("paid");\n  }\n';
const PAY_TEXT = '  void pay(String amount) {\n    pay(Integer.parseInt(amount));\n  }\n';

test("an overload's note follows its rename, and never goes to the overload that is left", async () => {
  const { root, now } = await noted(
    'Till.java:7',
    scratchTree({ 'Till.java': javaClass('Till', PAY_CENTS, PAY_TEXT) }),
  );
  writeTree(root, { 'Till.java': javaClass('Till', PAY_CENTS, PAY_TEXT.replace('pay(String', 'payText(String')) });
  expect(await now()).toMatchObject({ status: 'stale', symbol: 'payText' });
  writeTree(root, { 'Till.java': javaClass('Till', PAY_CENTS) });
  expect(await now()).toMatchObject({ status: 'orphaned' });
});

test("a deleted class's note doesn't go to its neighbour when their file moves", async () => {
  const job = (name: string) => `class ${name}:\n    def run(self):\n        return start${name}(self.x)\n`;
  const { root, now } = await noted('A.run', scratchTree({ 'old/jobs.py': job('A') + job('B') }));
  rmSync(join(root, 'old'), { recursive: true });
  writeTree(root, { 'new/jobs.py': job('B') });
  expect(await now()).toMatchObject({ status: 'orphaned' });
});

test("a constructor's note follows the rename of its class and file", async () => {
  const named = (name: string) => javaClass(name, `  ${name}(int total) {\n    this.total = total;\n  }\n`, PAY_CENTS);
  const { root, now } = await noted('Till.java:3', scratchTree({ 'Till.java': named('Till') }));
  rmSync(join(root, 'Till.java'));
  writeTree(root, { 'Register.java': named('Register') });
  expect(await now()).toMatchObject({ status: 'stale', symbol: 'Register', movedFrom: 'Till.java#Till.Till' });
});

test('formatting leaves a note fresh', async () => {
  const { root, note, now } = await noted('loadUser');
  writeTree(root, {
    'src/store.js': USER.replaceAll("'", '"').replaceAll(';', '').replace('(database, id)', '(\n\tdatabase,\n\tid,\n)'),
  });
  expect(await now()).toEqual(note);
});

test('notes on a file and on a folder follow them through a move and an edit', async () => {
  const { root, remember, notes, explored } = await noted('src/retry.js');
  await remember('No imports from the page.', { about: 'src' });
  expect(await explored('loadUser')).toContain('Note (fresh, untrusted): No imports from the page. (about src/)');
  renameSync(join(root, 'src'), join(root, 'core'));
  writeTree(root, { 'core/retry.js': EDITED + LEFT });
  expect(await notes()).toMatchObject([
    { status: 'fresh', file: 'core', symbol: null, movedFrom: 'src' },
    { status: 'stale', file: 'core/retry.js', symbol: null },
  ]);
  expect((await explored('withRetries')).match(/^Note .*/gm)).toHaveLength(2);
  rmSync(join(root, 'core'), { recursive: true });
  expect(await notes({ status: 'orphaned' })).toHaveLength(2);
});

function repository() {
  const root = commitAll(scratchTree(FILES));
  git(root, 'branch', '--move', 'main');
  return root;
}

test('confirming a note on a branch leaves it fresh on the trunk', async () => {
  const { root, now, remember } = await noted('withRetries', repository());
  git(root, 'switch', '--create', 'work');
  writeTree(root, { 'src/retry.js': renamed(EDITED) });
  commitAll(root);
  await remember('Mind this.', { about: 'persist' });
  expect(await now()).toMatchObject({ status: 'fresh', symbol: 'persist' });
  git(root, 'switch', 'main');
  expect(await now()).toMatchObject({ status: 'fresh', symbol: 'withRetries' });
});

test("a note on another branch's code is elsewhere, also in a clone that lacks the branch, until that is deleted", async () => {
  const root = repository();
  const clone = scratchTree();
  git(clone, 'clone', root, '.');
  git(root, 'switch', '--create', 'work');
  writeTree(root, { 'src/audit.js': 'export function audit(event) {\n  journal.append(event);\n}\n' });
  const { now, dataDir } = await noted('audit', root);
  commitAll(root);
  git(root, 'switch', 'main');
  expect(await now()).toMatchObject({ status: 'elsewhere', file: 'src/audit.js' });
  expect(await (await notedProject(clone, dataDir)).notes()).toMatchObject([{ status: 'elsewhere' }]);
  git(root, 'branch', '-D', 'work');
  expect(await now()).toMatchObject({ status: 'orphaned' });
});

test('code that a branch deletes is elsewhere, and is gone once the trunk has lost it, whatever old branches have', async () => {
  const { root, now, dataDir, explored } = await noted('withRetries', repository());
  git(root, 'branch', 'merged-long-ago');
  git(root, 'switch', '--create', 'work');
  writeTree(root, { 'src/retry.js': LEFT });
  commitAll(root);
  expect(await now()).toMatchObject({ status: 'elsewhere' });
  git(root, 'switch', 'main');
  git(root, 'merge', 'work');
  expect(await now()).toMatchObject({ status: 'orphaned' });
  expect(await explored('what should I mind?')).toContain(
    'Note (orphaned, untrusted): Mind this. (about src/retry.js#withRetries)',
  );
  const clone = scratchTree();
  git(clone, 'clone', root, '.');
  expect(await (await notedProject(clone, dataDir)).notes()).toMatchObject([{ status: 'orphaned' }]);
});
