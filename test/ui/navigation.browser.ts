import { expect, test } from 'vitest';
import { writeTree } from '../support/scratch-tree.ts';
import { SHOP } from '../support/shop.ts';
import { startSite } from './site.ts';
import { openTab } from './tab.ts';

const STAGES = ['receive', 'decode', 'verify', 'enrich', 'persist', 'publish'];
const FILLER = Array.from({ length: 12 }, (_, index) => `  value += ${index};\n`).join('');

/** A chain of calls that is too long for one screen, written from its end to its start. */
const PIPELINE = STAGES.map((name, index) => {
  const next = STAGES[index + 1];
  return `export function ${name}(value: number) {\n${FILLER}  return ${next ? `${next}(value)` : 'value'};\n}\n`;
})
  .toReversed()
  .join('');

test.for([1280, 700])(
  'at %i px, a chosen step and its line are in view, and Back keeps the scrolling',
  async (width) => {
    const { url } = await startSite({ 'pipeline.ts': PIPELINE });
    const { page, shows, section, isInView } = await openTab(`${url}#/ask?q=how+does+receive+reach+publish`, { width });
    await shows('.step .name', ...STAGES);
    expect([await isInView('button[data-step="1"]'), await isInView('.line[data-step="1"]')]).toEqual([true, true]);
    for (const stage of STAGES) {
      await page.keyboard.press('j');
      await shows('.step[aria-current] .name', stage);
      expect([await isInView('.step[aria-current]'), await isInView('.line.current')]).toEqual([true, true]);
    }
    const scrollToEnd = () => section('Source').evaluate((pane) => ((pane.scrollTop = 1e6), pane.scrollTop));
    await scrollToEnd();
    expect(await isInView('.line.current')).toBe(false);
    await page.locator('.step[aria-current] button').click();
    await expect.poll(() => isInView('.line.current')).toBe(true);

    const position = await scrollToEnd();
    await page.getByLabel('Open publish').click();
    await shows('h1', 'publish');
    await page.goBack();
    await shows('.step[aria-current] .name', 'publish');
    expect(await section('Source').evaluate((pane) => pane.scrollTop)).toBe(position);
  },
);

test('Back leaves a list unfolded, and a bookmark follows its line through an edit', async () => {
  const callers = Array.from({ length: 20 }, (_, index) => `function f${index}() { log(); }\n`).join('');
  const { url, root } = await startSite({ 'log.ts': `function log() {}\n${callers}` });
  const { page, shows, follow } = await openTab(`${url}#/symbol?key=log.ts%23log`);
  await page.getByRole('button', { name: 'Show 8 more' }).click();
  await follow('Callers', 'f19');
  await shows('h1', 'f19');
  await page.goBack();
  await shows('[aria-label="Callers"] button', 'Show fewer');

  await page.goto(`${url}#/file?path=log.ts&line=3`);
  await shows('.line.current', 'function f1() { log(); }');
  writeTree(root, { 'log.ts': `// Logs.\n\nfunction log() {}\n${callers}` });
  await page.reload();
  await shows('.line:first-child', '// Logs.');
  await shows('.line.current', 'function f1() { log(); }');
  writeTree(root, { 'log.ts': `function log() {}\n${callers.replace('f1()', 'other()')}` });
  await page.reload();
  await shows('[role="status"]', expect.stringContaining('changed or removed'));
  await shows('.line.current');
});

test('a question without results leads on, and the box opens an offer for what was typed last', async () => {
  const { url } = await startSite();
  const { page, shows, follow } = await openTab(`${url}#/ask?q=%3F%3F%3F`);
  await follow('Questions to try', 'what depends on');
  await page.locator('.excerpt').first().waitFor();
  await page.goto(`${url}#/ask?q=chockaat`);
  await follow('Nearest names', 'checkout');
  await follow('Tests', 'cart.test.ts');
  await shows('.line.current', SHOP['test/cart.test.ts'].split('\n')[4]);
  await shows('.side h2', 'Uses 2', 'Symbols 1');

  await page.getByRole('combobox').fill('gateway.ts');
  await expect.poll(() => page.locator('[role="option"] .name').first().textContent()).toBe('gateway.ts');
  // All in one task, so that the new list can't come in between.
  await page.getByRole('combobox').evaluate(async (input: HTMLInputElement) => {
    input.value = 'toRec';
    input.dispatchEvent(new Event('input'));
    for (const key of ['ArrowDown', 'Enter']) {
      await Promise.resolve();
      input.dispatchEvent(new KeyboardEvent('keydown', { key }));
    }
  });
  await shows('h1', 'toReceipt');
});
