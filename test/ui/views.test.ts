import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openProject } from '../../src/index.ts';
import { initialised } from '../support/clew-command.ts';
import { scratchTree, writeTree } from '../support/scratch-tree.ts';
import { SHOP } from '../support/shop.ts';
import { startSite } from './site.ts';

const textOf = ({ tokens }) => tokens.map(([text]) => text).join('');

test('a listing is exactly the source, and a name links to the symbol that it means there', async () => {
  const source = [
    'from pay import charge',
    'def retry(times):',
    '\t"""Calls charge',
    '\tagain: 再试 🙂"""',
    '\treturn charge(times)  # charge',
  ];
  const { view } = await startSite({ 'pay.py': 'def charge(n):\n    pass\n', 'retry.py': source.join('\r\n') });
  const { lines } = (await view('file', { path: 'retry.py' })).listing;
  expect(lines.map(textOf)).toEqual(source);
  expect(lines[3].tokens).toEqual([[source[3], 'string']]);
  expect(lines[4].tokens.filter(([, , key]) => key)).toEqual([['charge', 'plain', 'pay.py#charge']]);
});

test('views follow edits, and notes say when their code has changed or gone', async () => {
  const { view, root, remember } = await startSite();
  remember('Rounds down.', 'toReceipt');
  remember('Charges once.', 'Stripe.pay');
  remember('Prices include tax.');
  const notesOf = ({ notes }) => notes.notes.map(({ text, status, about }) => [text, status, about?.name]);
  expect(notesOf(await view('symbol', { key: 'src/stripe.ts#Stripe' }))).toEqual([
    ['Charges once.', 'fresh', 'Stripe.pay'],
  ]);
  writeTree(root, { 'src/stripe.ts': 'export function toReceipt() {}\n' });
  const changed = await view('symbol', { key: 'src/stripe.ts#toReceipt' });
  expect(changed.listing.lines.map(textOf)).toEqual(['export function toReceipt() {}']);
  expect(notesOf(changed)).toEqual([['Rounds down.', 'stale', 'toReceipt']]);
  rmSync(join(root, 'src/stripe.ts'));
  expect(notesOf(await view('folder', { path: 'src' }))).toEqual([
    ['Charges once.', 'orphaned', undefined],
    ['Rounds down.', 'orphaned', undefined],
  ]);
  expect(notesOf(await view('folder'))[0]).toEqual(['Prices include tax.', 'fresh', undefined]);
});

test("a file's own note is on the file, and on none of its symbols", async () => {
  const { view, remember } = await startSite();
  remember('Shared with the till.', 'src/gateway.ts');
  expect((await view('file', { path: 'src/gateway.ts' })).notes).toMatchObject([{ about: { kind: 'file' } }]);
  expect((await view('symbol', { key: 'src/gateway.ts#Gateway' })).notes.notes).toEqual([]);
});

test('with linked projects, an answer is of this one and says so', async () => {
  const { view, root, dataDir } = await startSite();
  const project = await openProject(root, { dataDir });
  await project.scopeCreate('shop', '.', { isolation: 'shared' });
  await project.scopeCreate('lib', initialised(scratchTree(SHOP)), { isolation: 'shared' });
  await project.scopeLink('shop', 'lib');
  await project.close();
  const { excerpts, notices } = await view('answer', { query: 'toReceipt' });
  expect(excerpts[0].path).toBe('src/stripe.ts');
  expect(notices).toEqual([expect.stringContaining('Linked projects')]);
});

test('long lists and results are cut, and say by how much', async () => {
  const callers = Array.from({ length: 230 }, (_, index) => `function f${index}() { log(); }\n`).join('');
  const { view } = await startSite({ 'log.ts': `function log() {}\n${callers}` });
  const [list] = (await view('symbol', { key: 'log.ts#log' })).incoming;
  expect([list.label, list.mentions.length, list.omitted]).toEqual(['Callers', 200, 30]);
  const { rows, total } = await view('rows', { cypher: 'UNWIND range(1, 600) AS n RETURN n' });
  expect([rows.length, total]).toEqual([500, 600]);
});

test('a command counts as one job, and so does a task that nothing starts', async () => {
  const { view, root } = await startSite({
    'requirements.txt': 'django\ncelery\n',
    'shop/tasks.py':
      'from celery import shared_task\n\n@shared_task\ndef remind():\n    pass\n\ndef tidy():\n    pass\n',
    'shop/management/commands/prune.py': [
      'from django.core.management.base import BaseCommand',
      'from shop.tasks import tidy',
      'class Command(BaseCommand):',
      '    def handle(self):',
      '        tidy()',
      '    def add_arguments(self, parser):',
      '        pass',
    ].join('\n'),
  });
  expect((await view('application')).Jobs.map(({ name }) => name)).toEqual(['Command.handle', 'remind']);
  cpSync(join(root, 'shop/management/commands/prune.py'), join(root, 'shop/management/commands/sweep.py'));
  expect((await view('application')).Jobs.map(({ name }) => name)).toEqual(['prune.py', 'sweep.py', 'remind']);
});
