import { expect, test } from 'vitest';
import { startSite } from './site.ts';
import { openTab } from './tab.ts';

const NAMES = 'MATCH (s:Service) RETURN s.name AS name ORDER BY name';

async function openMemory() {
  const site = await startSite();
  site.run('cypher', '--write', "CREATE (:Service {name: 'cart'})");
  site.run('cypher', '--write', "MATCH (s:Service) CREATE (s)-[:CALLS]->(:Service {name: 'ledger'})");
  const tab = await openTab(`${site.url}#/memory`);
  const query = async (cypher: string) => {
    await tab.page.getByLabel('Cypher').fill(cypher);
    await tab.page.keyboard.press('Control+Enter');
  };
  return { site, ...tab, query };
}

test('results are a drawn graph or a table, and a node in the drawing shows its properties beside it', async () => {
  const { page, shows, query } = await openMemory();
  await shows('.legend', 'Service2 nodes, 1 relationship');
  await page.locator('.canvas canvas').first().waitFor();
  await page.getByRole('link', { name: 'Table' }).click();
  await shows('th', 'n', 'r', 'm');
  await query("MATCH (s {name: 'ledger'}) RETURN s");
  await shows('th', 's');
  await page.getByRole('link', { name: 'Graph' }).click();
  // A single node is drawn in the middle, above its caption.
  const clickMiddle = async () => {
    const { x, y, width, height } = (await page.locator('.canvas').boundingBox())!;
    await page.mouse.click(x + width / 2, y + height / 2 - 10);
    return page.locator('.drawing dd').allTextContents();
  };
  await expect.poll(clickMiddle).toEqual(['ledger']);
  const canvas = (await page.locator('.canvas').boundingBox())!;
  expect((await page.getByLabel('Properties').boundingBox())!.x).toBeGreaterThanOrEqual(canvas.x + canvas.width);
  await page.getByRole('button', { name: 'Close' }).click();
  await shows('.drawing dd');
  await page.setViewportSize({ width: 700, height: 720 });
  await expect.poll(clickMiddle).toEqual(['ledger']);
});

test('a snapshot gives the rows of its time, and is part of the address', async () => {
  const { page, shows, query } = await openMemory();
  await query(NAMES);
  await shows('td', 'cart', 'ledger');
  await page.getByLabel('Snapshot').selectOption({ index: 2 });
  await shows('td', 'cart');
  await shows('.starter', 'Service1');
  await (await openTab(page.url())).shows('td', 'cart');
  await page.goBack();
  await shows('td', 'cart', 'ledger');
  await page.getByLabel('Cypher').fill('MATCH (s) RETURN count(s)');
  await page.getByLabel('Snapshot').selectOption({ index: 2 });
  await shows('td', '1');
});

test('a write is refused, a mistake is explained, and running again shows what is new', async () => {
  const { site, page, shows, query } = await openMemory();
  await query('MATCH (n) DETACH DELETE n');
  await shows('[role="alert"]', expect.stringContaining('The page only reads'));
  await query('MATCH (n RETURN n');
  await shows('[role="alert"]', expect.stringContaining('RETURN'));
  await query(NAMES);
  await shows('td', 'cart', 'ledger');
  site.run('cypher', '--write', "CREATE (:Service {name: 'search'})");
  await query(NAMES);
  await shows('td', 'cart', 'ledger', 'search');
  site.run('cypher', '--write', 'CREATE (:Team)');
  await query('MATCH (t:Team) RETURN count(t)');
  await shows('[aria-label="Labels"] .starter', 'Service3', 'Team1');
  await shows('[aria-label="Snapshot"] option:nth-child(2)', expect.stringMatching(/^4 /));
  await page.getByLabel('Graph').selectOption('routing');
  await shows('[aria-label="Labels"] .starter');
  await query('CREATE (:Note)');
  await shows('[role="alert"]', expect.stringContaining('No query can change this graph'));
});

test("the code index's examples run, and its nodes lead to the code", async () => {
  const { page, shows, follow } = await openMemory();
  await page.getByLabel('Graph').selectOption('code');
  await shows('.legend', 'ClassInterface2 nodes, 1 relationship');
  await follow('Examples', 'Most called');
  await shows('th', 'name', 'file', 'callers');
  await follow('Examples', 'Longest functions');
  await shows('th', 'name', 'file', 'lines');
  await follow('Examples', 'Class hierarchy');
  await page.locator('.legend').waitFor();
  await page.getByRole('link', { name: 'Table' }).click();
  await follow('Rows', 'Stripe');
  await shows('h1', 'Stripe');
});
