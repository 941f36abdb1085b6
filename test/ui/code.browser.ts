import { expect, test } from 'vitest';
import { writeTree } from '../support/scratch-tree.ts';
import { SHOP } from '../support/shop.ts';
import { startSite } from './site.ts';
import { openTab } from './tab.ts';

const FLOW_QUESTION = 'how does checkout reach toReceipt';

test('the map opens down to a symbol, and the back button retraces the way', async () => {
  const { url } = await startSite({ ...SHOP, 'lib/tax.ts': 'export const RATE = 1;\n' });
  const { page, shows, follow } = await openTab(url);
  await page.locator('.tile[aria-label="src"]').click({ position: { x: 12, y: 10 } });
  await shows('[aria-label="Contents"] .name', 'cart.ts', 'gateway.ts', 'stripe.ts');
  await page.locator('.tile[aria-label="src/stripe.ts"]').hover();
  await shows('.caption', expect.stringContaining('uses gateway.ts'));
  await follow('Map', 'src/stripe.ts');
  await shows('[aria-label="Symbols"] .name', 'Stripe', 'pay', 'toReceipt');
  await follow('Symbols', 'toReceipt');
  await shows('h1', 'toReceipt');
  await page.goBack();
  await shows('h1', 'src/stripe.ts');
  await page.goBack();
  await shows('[aria-label="Contents"] .name', 'cart.ts', 'gateway.ts', 'stripe.ts');
  await page.goForward();
  await shows('h1', 'src/stripe.ts');
});

test('the map shows tests and docs when asked, in every folder from then on', async () => {
  const { page, shows } = await openTab((await startSite()).url);
  await shows('.tile span', 'stripe.ts', 'cart.ts', 'gateway.ts');
  await page.getByRole('checkbox').click();
  await page.locator('.tile[aria-label="test/cart.test.ts"]').waitFor();
  await page.locator('[aria-label="Contents"] a').first().click();
  await shows('h1', expect.stringMatching(/\/src$/));
  await page.locator('h1 a').last().click();
  expect(page.url()).toContain('all=1');
  expect(await page.getByRole('checkbox').isChecked()).toBe(true);
});

test("a symbol's callers, callees, tests and notes are links, and its address opens it in another tab", async () => {
  const { url, remember } = await startSite();
  remember('Amounts are in cents.', 'Stripe.pay');
  const { page, shows, follow, section } = await openTab(`${url}#/symbol?key=src/stripe.ts%23toReceipt`);
  await follow('Callers', 'Stripe.pay');
  await shows('h1', 'Stripe.pay');
  await shows('.line.current', '    return toReceipt(amount);');
  await shows('.note p', 'Amounts are in cents.');

  const other = await openTab(page.url());
  await other.follow('Tests', 'paysInFull');
  await other.follow('Callees', 'checkout');
  await other.shows('h1', 'checkout');
  await other.follow('Source', 'TAX');
  await other.shows('h1', 'TAX');

  await section('Notes').getByTitle('This note in the memory').click();
  await page.locator('td dd', { hasText: 'Amounts are in cents.' }).waitFor();
});

test('a question is answered by a flow, whose steps the keys walk through in the source', async () => {
  const { url, remember } = await startSite();
  remember('Receipts are never stored.', 'toReceipt');
  const { page, shows } = await openTab(url);
  await page.getByRole('combobox').fill(FLOW_QUESTION);
  await page.keyboard.press('Enter');
  await shows('.step .name', 'checkout', 'Gateway.pay', 'Stripe.pay', 'toReceipt');
  await shows('.flow .dynamic .name', 'Stripe.pay');
  await shows('.line[data-step="1"] .keyword', 'return');
  await shows('.source .note p', 'Receipts are never stored.');
  await page.keyboard.press('j');
  await shows('.line.current', '  return gateway.pay(total * TAX);');
  await page.locator('.step button').last().click();
  await shows('.step[aria-current] .name', 'toReceipt');
  await page.keyboard.press('k');
  await shows('.line.current', '    return toReceipt(amount);');
  await page.reload();
  await shows('.step[aria-current] .name', 'Stripe.pay');
  expect(await page.getByRole('combobox').inputValue()).toBe(FLOW_QUESTION);
  // Steps make no entries of their own in the history. In Firefox, goBack() never returns after a reload.
  await page.evaluate(() => history.back());
  await page.locator('.tile').first().waitFor();
});

test('the keyboard alone gets from the map to a file, a symbol and its caller', async () => {
  const { page, shows, tabTo } = await openTab((await startSite()).url);
  await tabTo('.tile[aria-label="src/cart.ts"]');
  await page.keyboard.press('Enter');
  await shows('h1', 'src/cart.ts');
  await page.keyboard.press('/');
  await page.keyboard.type('toRec');
  await shows('[role="option"] .name', 'toReceipt');
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await shows('h1', 'toReceipt');
  await tabTo('[aria-label="Callers"] a');
  await page.keyboard.press('Enter');
  await shows('h1', 'Stripe.pay');
});

test('a long file comes in pages, and going back returns to where it was scrolled', async () => {
  const source = Array.from({ length: 2500 }, (_, index) => `export const c${index + 1} = 0;\n`).join('');
  const { url } = await startSite({ 'long.ts': source });
  const { page, shows, section } = await openTab(`${url}#/file?path=long.ts&line=2400`);
  const linkTo = (name: string) => section('Source').getByText(name, { exact: true });
  const topOf = (name: string) => linkTo(name).evaluate((link) => link.getBoundingClientRect().top);
  await shows('.line.current', 'export const c2400 = 0;');
  expect(await topOf('c2400')).toSatisfy((top: number) => top > 200 && top < 600);
  await linkTo('c2100').evaluate((link) => {
    link.addEventListener('click', () => sessionStorage.setItem('top', String(link.getBoundingClientRect().top)));
  });
  await linkTo('c2100').click();
  await shows('h1', 'c2100');
  await page.goBack();
  await shows('h1', 'long.ts');
  expect(await topOf('c2100')).toBe(Number(await page.evaluate(() => sessionStorage.getItem('top'))));
  await page.getByText('Earlier lines').click();
  await shows('.line.current', 'export const c2000 = 0;');
});

test('markup in source, names, notes, questions and stored values stays text', async () => {
  const markup = '<img src=x onerror=alert(1)><script>alert(2)</script>';
  const line = `export const banner = '${markup}';`;
  const path = 'a&b #1%/<img src=x>.ts';
  const { url, remember, run } = await startSite({ [path]: `${line}\n` });
  remember(markup, 'banner');
  run('cypher', '--write', `CREATE (:\`${markup}\` {name: '${markup}'})`);
  const { page, shows, follow } = await openTab(url);
  const isInert = async () => expect(await page.locator('main img, main script').count()).toBe(0);
  await follow('Map', path);
  await shows('h1', path);
  await follow('Symbols', 'banner');
  await shows('h1', 'banner');
  await shows('.line, .note p', line, markup);
  await isInert();
  await page.getByRole('combobox').fill(`banner ${markup}`);
  await page.keyboard.press('Enter');
  await shows('.excerpt .line', line);
  await isInert();
  await page.getByRole('link', { name: 'Memory', exact: true }).click();
  await follow('Labels', markup);
  await shows('td', `${markup}name${markup}`);
  await isInert();
});

test("the theme is the system's until the other is chosen, which is then kept", async () => {
  const { page } = await openTab((await startSite()).url, { colorScheme: 'dark' });
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  await expect.poll(background).toBe('rgb(21, 23, 28)');
  await page.getByRole('button', { name: 'Switch to the light theme' }).click();
  await expect.poll(background).toBe('rgb(255, 255, 255)');
  await page.reload();
  await expect.poll(background).toBe('rgb(255, 255, 255)');
});

test('a renamed symbol, an unknown page and a stopped server are each explained', async () => {
  const { url, root, child, closed } = await startSite();
  const { page, shows } = await openTab(`${url}#/symbol?key=src/cart.ts%23checkout`);
  await shows('h1', 'checkout');
  writeTree(root, { 'src/cart.ts': 'export function buy() {}\n' });
  await page.reload();
  await shows('[role="alert"]', expect.stringContaining('renamed or moved'));
  await page.goto(`${url}#/nowhere`);
  await shows('[role="alert"]', expect.stringContaining('no such page'));
  child.kill();
  await closed;
  await page.getByRole('link', { name: 'Map', exact: true }).click();
  await shows('[role="alert"]', expect.stringContaining('Start "clew ui" again'));
});
