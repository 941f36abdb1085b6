import { cpSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { plainOrigin } from '../../src/operations/checkout.ts';
import { clew } from '../support/clew-command.ts';
import { notedProject } from '../support/noted-project.ts';
import { commitAll, git, scratchTree, writeTree } from '../support/scratch-tree.ts';
import { SHOP } from '../support/shop.ts';

const STRIPE = SHOP['src/stripe.ts'];
const EDITED = STRIPE.replace('paid', 'settled');
const textsOf = (notes) => notes.map(({ text }) => text);

function cloneOf(root: string, ...flags: string[]) {
  const clone = scratchTree();
  git(clone, 'clone', ...flags, `file://${root}`, '.');
  return clone;
}

test('a note goes stale on an edit, follows a move, is orphaned by deletion and shows in a clone', async () => {
  const { root, dataDir, remember, recall, notes } = await notedProject(commitAll(scratchTree(SHOP)));
  const { note, head } = await remember('Auditors parse this text.', { about: 'toReceipt' });
  expect(note).toEqual({ ...note, status: 'fresh', file: 'src/stripe.ts', symbol: 'toReceipt' });

  writeTree(root, { 'src/stripe.ts': `// Elsewhere.\n${STRIPE}`.replaceAll('\n', '\r\n') });
  expect(await notes()).toEqual([note]);
  writeTree(root, { 'src/stripe.ts': EDITED });
  expect(await notes()).toEqual([{ ...note, status: 'stale' }]);

  rmSync(join(root, 'src/stripe.ts'));
  writeTree(root, { 'src/card.ts': STRIPE });
  expect(await recall()).toMatchObject({ head, notes: [{ ...note, file: 'src/card.ts', movedFrom: 'src/stripe.ts' }] });

  rmSync(join(root, 'src/card.ts'));
  expect(await notes({ about: 'toReceipt' })).toEqual([{ ...note, status: 'orphaned' }]);
  expect(await (await notedProject(cloneOf(root), dataDir)).notes()).toEqual([note]);
});

test('repeating a note keeps its id and renews it, and records where it has moved', async () => {
  const { root, remember, notes } = await notedProject(scratchTree(SHOP));
  const repeat = () => remember('Auditors parse this text.', { about: 'toReceipt' });
  const { note, head } = await repeat();
  expect(await repeat()).toMatchObject({ note, head });
  renameSync(join(root, 'src/stripe.ts'), join(root, 'src/card.ts'));
  expect((await repeat()).note).toMatchObject({ id: note.id, movedFrom: 'src/stripe.ts' });
  writeTree(root, { 'src/card.ts': EDITED });
  expect(await notes()).toMatchObject([{ status: 'stale', file: 'src/card.ts' }]);
  await repeat();
  expect(await notes()).toMatchObject([{ id: note.id, status: 'fresh' }]);
});

test("a file's note follows a rename, but no note guesses between two copies", async () => {
  const { root, remember, notes } = await notedProject(scratchTree(SHOP));
  await remember('Of the symbol.', { about: 'stripe.ts#Stripe.pay' });
  await remember('Of the file.', { about: 'src/stripe.ts' });
  renameSync(join(root, 'src/stripe.ts'), join(root, 'src/card.ts'));
  expect(await notes()).toMatchObject([
    { file: 'src/card.ts', symbol: null },
    { file: 'src/card.ts', symbol: 'pay' },
  ]);
  writeTree(root, { 'src/bank.ts': STRIPE });
  expect(await notes({ status: 'orphaned' })).toHaveLength(2);
});

test('an anchor must be exactly one file or symbol', async () => {
  const { remember, notes } = await notedProject(scratchTree({ ...SHOP, 'lib/pay/a.ts': 'export const b = 1;\n' }));
  await expect(remember('A', { about: 'pay' })).rejects.toMatchObject({
    code: 'CONFLICT',
    message: expect.stringContaining('src/gateway.ts#Gateway.pay, src/stripe.ts#Stripe.pay'),
  });
  for (const about of ['toReciept', 'src/none.ts', 'src/cart.ts#toReceipt', 'src/cart.ts:99', 'lib/none']) {
    await expect(remember('A', { about })).rejects.toMatchObject({ code: 'NOT_FOUND' });
  }
  await expect(remember('x'.repeat(4001))).rejects.toMatchObject({ code: 'INVALID_ARGUMENT' });
  expect(await notes()).toEqual([]);
  expect((await remember('A', { about: 'src/stripe.ts:10' })).note.symbol).toBe('toReceipt');
});

test('recall filters by words and place, newest first, and forget deletes', async () => {
  const { remember, notes, forget } = await notedProject(scratchTree(SHOP));
  const { note } = await remember('Deploy on Mondays.');
  await remember('The tax is British.', { about: 'TAX' });
  await remember('Tests skip the tax.', { about: 'test/cart.test.ts' });
  expect(note).toMatchObject({ status: 'fresh', file: null, symbol: null });
  expect(textsOf(await notes({ query: 'TAX the' }))).toEqual(['Tests skip the tax.', 'The tax is British.']);
  expect(textsOf(await notes({ limit: 1 }))).toEqual(['Tests skip the tax.']);
  for (const about of ['TAX', 'src/cart.ts', 'src'])
    expect(textsOf(await notes({ about }))).toEqual(['The tax is British.']);
  await forget(note.id);
  expect(await notes({ query: 'deploy' })).toEqual([]);
  await expect(forget(note.id)).rejects.toMatchObject({ code: 'NOT_FOUND' });
});

test('a question finds the notes that have some of its words, after those that have all', async () => {
  const { remember, recall } = await notedProject(scratchTree(SHOP));
  await remember('Run the tests with: uv run pytest');
  await remember('Tests skip the tax.', { about: 'TAX' });
  await remember('Deploy with make.');
  const relatedTo = async (query: string, options = {}) => textsOf((await recall({ query, ...options })).related ?? []);
  const question = 'how do I run the tests?';
  expect(await relatedTo(question)).toEqual(['Run the tests with: uv run pytest', 'Tests skip the tax.']);
  expect(await relatedTo(question, { about: 'TAX' })).toEqual(['Tests skip the tax.']);
  expect(await relatedTo('tests tax')).toEqual(['Run the tests with: uv run pytest']);
  expect(await relatedTo('tests tax', { limit: 1 })).toEqual([]);
  expect(await relatedTo('where is the logo?')).toEqual([]);
});

test('notes are shared by history or origin, with the same folder of the repository only', async () => {
  const root = commitAll(scratchTree(SHOP));
  git(root, 'commit', '--allow-empty', '--message', 'Second');
  const { dataDir, remember } = await notedProject(cloneOf(root));
  await remember('Shared.');
  const countIn = async (folder: string) => (await (await notedProject(folder, dataDir)).notes()).length;
  expect(await countIn(root)).toBe(1);
  expect(await countIn(cloneOf(root, '--depth', '1'))).toBe(1);
  expect(await countIn(join(root, 'src'))).toBe(0);
  expect(await countIn(commitAll(scratchTree({ 'other.ts': '' })))).toBe(0);
});

test('outside git notes belong to the folder, and they outlast its first commit', async () => {
  const { root, dataDir, remember, notes } = await notedProject(scratchTree(SHOP));
  await remember('Early.');
  const copy = scratchTree();
  cpSync(join(root, 'src'), join(copy, 'src'), { recursive: true });
  expect(await (await notedProject(copy, dataDir)).notes()).toEqual([]);
  commitAll(root);
  expect(await notes()).toHaveLength(1);
  await remember('Early.');
  expect(await (await notedProject(cloneOf(root), dataDir)).notes()).toHaveLength(1);
});

test.each([
  'https://user:secret@Example.com/team/shop.git',
  'git@example.com:team/shop.git',
  'ssh://git@example.com:2222/team/shop/',
])('an origin is the same however it is reached: %s', (url) => {
  expect(plainOrigin(url)).toBe('example.com/team/shop');
});

test('the commands take relative paths, print no control character, and keep notes over uninit', () => {
  const root = scratchTree(SHOP);
  const env = { CLEW_DATA_DIR: scratchTree() };
  const run = (...args: string[]) => clew(root, args, { env });
  run('init');
  const added = clew(join(root, 'test'), ['remember', 'In \u001B[31mcents', '--about', '../src/cart.ts#checkout'], {
    env,
  });
  const [id] = /note-\w+/.exec(added.stdout)!;
  run('uninit');
  run('init');
  expect(run('recall', 'cents').stdout).toMatch(/ {2}fresh .* src\/cart.ts#checkout\n {2}In {2}\[31mcents\n$/);
  expect(run('forget', id).status).toBe(0);
  expect(run('forget', id)).toMatchObject({ status: 1, stderr: expect.stringMatching(/^NOT_FOUND/) });
});

test('a note on a Python function that ends in a comment stays fresh when newer syntax is appended', async () => {
  const source = 'def total(items):\n    return sum(items)\n    # Rounding comes later.\n';
  const { root, remember, notes } = await notedProject(scratchTree({ 'cart.py': source }));
  const { note } = await remember('Prices are in cents.', { about: 'total' });
  writeTree(root, { 'cart.py': `${source}\nmatch total([]):\n    case 0:\n        pass\n` });
  expect(await notes()).toEqual([{ ...note, status: 'fresh' }]);
});
