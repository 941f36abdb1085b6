import { expect, test } from 'vitest';
import { LIBRARY_APP } from '../support/library-app.ts';
import { commitAll, writeTree } from '../support/scratch-tree.ts';
import { SHOP } from '../support/shop.ts';
import { startSite } from './site.ts';
import { openTab } from './tab.ts';

const APPLICATION = {
  ...LIBRARY_APP,
  'package.json': LIBRARY_APP['package.json'].replace('"pg"', '"node-cron": "4", "pg"'),
  'server/nightly.ts': `import cron from 'node-cron';
import { extendLoan } from './loan-store';

function renewAll() {
  return extendLoan(0);
}
cron.schedule('0 3 * * *', renewAll);
`,
  'web/renew.ts': "export function onRenew(send) {\n  return send('/api/loans/3/renewal');\n}\n",
};

test('the application lists its routes, jobs and tables, and each opens its flow from the client to the table', async () => {
  const { page, shows, follow } = await openTab((await startSite(APPLICATION)).url);
  await page.getByRole('link', { name: 'Application' }).click();
  await shows('.inventory .name', 'POST /api/loans', 'POST /api/loans/:id/renewal', 'renewAll', 'loans');
  await page.getByLabel('Find a route').fill('post createloan');
  await shows('.inventory .name', 'POST /api/loans');
  await follow('Routes', 'POST /api/loans');
  await shows('.step .name', 'BookPage.onBorrow', 'POST /api/loans', 'createLoan', 'insertLoan', 'loans');
  await shows('.thread', 'request ', 'route ', ' ', 'writes ');
  await page.keyboard.press('j');
  await shows('.line.current', "    return post('/loans', { bookId: book.id });");

  await page.getByLabel('Find a route').fill('');
  await follow('Jobs', 'renewAll');
  await shows('.step .name', 'nightly.ts', 'renewAll', 'extendLoan', 'loans');
  await follow('Tables', 'loans');
  await follow('Reached from', '/renewal');
  await shows('.step .name', 'onRenew', 'POST /api/loans/:id/renewal', 'renewLoan', 'extendLoan', 'loans');
  await shows('.flow li:has(.inferred) .name', 'POST /api/loans/:id/renewal');
  await page.getByLabel('Open POST /api/loans/:id/renewal').click();
  await shows('[aria-label="Callers"] a:has(.inferred) .name', 'onRenew');
});

test('a change shows its lines, the routes, jobs and tables that it reaches, and the tests to run', async () => {
  const { url, root } = await startSite(APPLICATION);
  const { page, shows, follow } = await openTab(`${url}#/change`);
  await shows('[role="alert"]', expect.stringContaining('no repository'));
  commitAll(root);
  await page.getByRole('button', { name: 'Compare' }).click();
  await shows('.questions h2', 'The working tree is the same as HEAD.');
  writeTree(root, {
    'server/loan-store.ts': APPLICATION['server/loan-store.ts'].replace('[id, LOAN_DAYS]', '[id, 7]'),
  });
  await page.getByRole('button', { name: 'Compare' }).click();
  await shows('[data-change]', expect.stringContaining('[id, 7]'));
  await shows(
    '[aria-label="What it reaches"] .name',
    'extendLoan',
    'POST /api/loans/:id/renewal',
    'renewAll',
    'loans',
    'loan-routes.ts',
    'renewLoan',
    'nightly.ts',
    'renewAll',
  );
  await follow('Tests to run', 'loans.test.ts');
  await shows('.line.current', expect.stringContaining("test('renews'"));
  await page.goBack();
  await follow('Routes', 'renewal');
  await shows('.step .name', 'onRenew', 'POST /api/loans/:id/renewal', 'renewLoan', 'extendLoan', 'loans');
});

test('the notes page starts with those whose code has changed', async () => {
  const { url, root, remember } = await startSite();
  remember('Rounds down.', 'toReceipt');
  remember('Charges once.', 'Stripe.pay');
  remember('Includes tax.', 'checkout');
  writeTree(root, { 'src/stripe.ts': 'export function toReceipt() {}\n', 'src/gateway.ts': SHOP['src/gateway.ts'] });
  const { page, shows } = await openTab(`${url}#/notes`);
  await shows('[aria-label="Status"] a', 'stale 1', 'orphaned 1', 'elsewhere 0', 'fresh 1');
  await shows('.note p', 'Rounds down.');
  await page.getByRole('link', { name: 'orphaned' }).click();
  await shows('.note p, .note .name', 'Charges once.', 'src/stripe.ts#Stripe.pay');
});

test('at 700 px, a flow stays in view beside its source, and the list comes back while it is searched', async () => {
  const { page, shows, follow, isInView } = await openTab(`${(await startSite(APPLICATION)).url}#/app`, { width: 700 });
  await follow('Routes', 'createLoan');
  await page.locator('.step button').last().click();
  await shows('.line.current', 'CREATE TABLE loans (');
  expect([await isInView('.step[aria-current]'), await isInView('.line.current')]).toEqual([true, true]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(700);
  await page.getByLabel('Find a route').fill('renewAll');
  await follow('Jobs', 'renewAll');
  await shows('.step .name', 'nightly.ts', 'renewAll', 'extendLoan', 'loans');
});
