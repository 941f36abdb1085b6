import { existsSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { renderAnswer } from '../../src/code/retrieval/render.ts';
import { clew } from '../support/clew-command.ts';
import { scratchTree } from '../support/scratch-tree.ts';
import { activeRule, searchedFiles, taughtProject } from '../support/taught-project.ts';

const REFUNDS = { 'refund.ts': 'export function refundReceipt(amount: number) {\n  return `refunded ${amount}`;\n}\n' };

async function linkedShop() {
  const shop = await taughtProject();
  const lib = await taughtProject(REFUNDS, { dataDir: shop.dataDir });
  await shop.project.scopeCreate('shop', '.', { isolation: 'shared' });
  await shop.project.scopeCreate('lib', lib.root, { isolation: 'shared' });
  await shop.project.scopeLink('shop', 'lib');
  return { shop, lib };
}

test('linked results are labelled and ranked together, and strict projects never appear', async () => {
  const { shop, lib } = await linkedShop();
  const { project, root, env } = shop;
  await project.scopeCreate('vault', scratchTree(REFUNDS));
  await expect(project.scopeLink('shop', 'vault')).rejects.toThrow('"vault" is strict');
  const projectsFor = async (query: string) => [...new Set((await project.search(query)).map((each) => each.project))];
  expect(await projectsFor('refund the amount on a receipt')).toEqual(['lib', 'shop']);
  expect(await projectsFor('pay the amount through the gateway')).toEqual(['shop', 'lib']);
  expect(clew(root, ['search', 'refundReceipt'], { env }).stdout).toMatch(/^### \[lib\] refund.ts:1-3/);
  expect((await project.explore('refundReceipt')).files[0].path).toBe('[lib] refund.ts');
  for (const maxTokens of [200, 260, 3000]) {
    const text = renderAnswer(await project.explore('the amount on a receipt', { maxTokens }));
    expect(text).toContain('## [shop] src/stripe.ts');
    expect(text.length).toBeLessThan(4 * maxTokens);
  }
  expect(await searchedFiles(lib.project, 'checkout')).toEqual([]);
  const { version } = await project.snapshotCreate();
  expect(await project.search('refunded', { snapshot: version })).toEqual([]);

  await project.scopeCreate('lib', lib.root, { isolation: 'strict' });
  expect(await projectsFor('refund the amount on a receipt')).toEqual(['shop']);
  await project.scopeCreate('lib', lib.root, { isolation: 'shared' });
  expect(await projectsFor('refunded')).toEqual(['lib']);
  await project.scopeLink('shop', 'lib', { linkType: 'none' });
  expect(await projectsFor('refunded')).toEqual([]);
});

test('only a shared link shares rules and synonyms', async () => {
  const { shop, lib } = await linkedShop();
  await lib.project.synonymAdd('clawback', 'refund');
  await activeRule(lib.project, 'pattern', 'money back', 'refundReceipt');
  const found = async () => [
    await searchedFiles(shop.project, 'clawback'),
    await searchedFiles(shop.project, 'money back'),
  ];
  await shop.project.scopeLink('shop', 'lib', { linkType: 'bidirectional' });
  expect(await searchedFiles(lib.project, 'reconcile')).toEqual(['src/ledger.ts']);
  expect(await found()).toEqual([[], []]);
  await shop.project.scopeLink('shop', 'lib', { linkType: 'shared' });
  expect(await found()).toEqual([['refund.ts'], ['refund.ts']]);
});

test('an unregistered project is named after its folder, and an unreachable link is skipped with a warning', async () => {
  const { root, project } = await taughtProject();
  const other = scratchTree(REFUNDS);
  await project.scopeCreate('lib', other, { isolation: 'shared' });
  await project.scopeLink(basename(root), 'lib');
  expect(await searchedFiles(project, 'refunded')).toEqual(['refund.ts']);
  // Windows can't remove a database that is open.
  if (process.platform === 'win32') return;
  rmSync(other, { recursive: true });
  expect(await searchedFiles(project, 'reconcile')).toEqual(['src/ledger.ts']);
  expect(await project.adminHealth()).toMatchObject({
    status: 'degraded',
    warnings: [expect.stringContaining('"lib"')],
  });
});

test('a refused scope changes nothing', async () => {
  const { root, project, env } = await taughtProject();
  const [other, home] = [scratchTree(REFUNDS), scratchTree(REFUNDS)];
  await project.scopeCreate('shop', root);
  await expect(project.scopeCreate('shop', other)).rejects.toMatchObject({ code: 'CONFLICT' });
  await expect(project.scopeCreate('alias', root, { isolation: 'shared' })).rejects.toMatchObject({ code: 'CONFLICT' });
  const atHome = clew(root, ['scopes', 'add', 'home', home], { env: { ...env, HOME: home, USERPROFILE: home } });
  expect(atHome.stderr).toContain('is a home or root folder');
  expect([other, home].some((folder) => existsSync(join(folder, '.clew')))).toBe(false);
  expect((await project.scopeList()).total).toBe(1);
});
