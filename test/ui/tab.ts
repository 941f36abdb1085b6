import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { launchChromium, launchFirefox } from '../../scripts/browsers.mjs';

const IS_FIREFOX = process.env['CLEW_TEST_BROWSER'] === 'firefox';
/** Firefox can't emulate a colour scheme for one tab, so all of its tabs are dark. */
const DARK_FIREFOX = { 'layout.css.prefers-color-scheme.content-override': 0 };

let browser: Browser;

beforeAll(async () => {
  browser = await (IS_FIREFOX ? launchFirefox(DARK_FIREFOX) : launchChromium());
});
afterAll(() => browser?.close());

interface TabOptions {
  colorScheme?: 'dark';
  width?: number;
}

/** Every test fails if its page throws, breaks its content policy, opens a dialog or asks anything of another origin. */
export async function openTab(url: string, { colorScheme, width = 1280 }: TabOptions = {}) {
  const page = await browser.newPage({ viewport: { width, height: 720 }, ...(!IS_FIREFOX && { colorScheme }) });
  const faults: string[] = [];
  const { origin } = new URL(url);
  await page.route(
    (requested) => requested.origin !== origin,
    (route) => {
      faults.push(route.request().url());
      return route.abort();
    },
  );
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('dialog', (dialog) => faults.push(dialog.message()));
  page.on('console', (message) => {
    // The page shows a refused request's message, which its own test checks.
    if (!message.text().startsWith('Failed to load resource')) faults.push(message.text());
  });
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  await page.goto(url);
  const section = (name: string) => page.getByRole('region', { name, exact: true });
  return {
    page,
    section,
    /** Waits for what matches to have these texts. */
    shows: (selector: string, ...texts: unknown[]) =>
      expect.poll(() => page.locator(selector).allTextContents()).toEqual(texts),
    /** Whether a reader sees the start of it: it is neither scrolled away nor covered. */
    isInView: (selector: string) =>
      page.locator(selector).evaluate((element) => {
        const { left, top, height } = element.getBoundingClientRect();
        return element.contains(document.elementFromPoint(left + 40, top + height / 2));
      }),
    async follow(sectionName: string, name: string) {
      await section(sectionName).getByRole('link', { name }).first().click();
    },
    async tabTo(selector: string) {
      await page.locator(selector).first().waitFor();
      for (let presses = 0; (await page.locator(`${selector}:focus`).count()) === 0; presses++) {
        if (presses > 50) throw new Error(`The Tab key never reaches ${selector}.`);
        await page.keyboard.press('Tab');
      }
    },
  };
}
