import { readdirSync, readFileSync } from 'node:fs';
import { stemmer } from 'stemmer';
import { expect, test } from 'vitest';
import { stemOfRare } from './terms.ts';

test('the words that are spared the stemmer are those that it leaves alone', () => {
  const pages = readdirSync('docs').filter((name) => name.endsWith('.md'));
  const words = new Set(pages.flatMap((name) => readFileSync(`docs/${name}`, 'utf8').match(/[a-z]{4,}/g) ?? []));
  const endings = 'enci anci izer bli alli entli ousli ator alism aliti iviti logi iciti ical ful ou ant ic ll'.split(
    ' ',
  );
  for (const ending of endings) words.add(`generat${ending}`);
  expect(words.size).toBeGreaterThan(1000);
  expect([...words].filter((word) => stemOfRare(word) !== stemmer(word))).toEqual([]);
});
