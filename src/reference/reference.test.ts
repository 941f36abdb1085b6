import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { sourcesIn } from '../../scripts/sources.mjs';
import { PYTHON_METHODS_FILE, pythonMethods } from './python.ts';
import { referencePage } from './reference.ts';

const read = (path: string) => readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8');

test('the reference is up to date', async () => {
  expect(read('docs/reference.md'), 'Run "npm run docs"').toBe(await referencePage());
});

test("the Python client's methods are up to date", async () => {
  expect(read(PYTHON_METHODS_FILE), 'Run "npm run docs"').toBe(await pythonMethods());
});

test('the configuration page names every variable', () => {
  const sources = sourcesIn('src').map(read).join('\n');
  const variables = new Set(sources.match(/(?<=')CLEW_[A-Z_]+(?=')/g));
  expect(variables).toContain('CLEW_TOP_K');
  const page = read('docs/configuration.md');
  expect([...variables].filter((name) => !page.includes(`\`${name}\``))).toEqual([]);
});
