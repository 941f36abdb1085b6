import fc from 'fast-check';
import { readdirSync, readFileSync } from 'node:fs';
import { stemmer } from 'stemmer';
import { expect, test } from 'vitest';
import { forEachWord, MAX_WORD_LENGTH, stemOfRare, wordsOf } from './terms.ts';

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

test('the list of words is what visiting them gives', () => {
  const piece = fc.constantFrom('a', 'Z', '_', '7', ' ', '.', '$', 'é', '用户', 'x'.repeat(MAX_WORD_LENGTH - 1));
  const property = fc.property(fc.array(piece), (pieces) => {
    const visited = [];
    forEachWord(pieces.join(''), (word) => visited.push(word));
    expect(wordsOf(pieces.join(''))).toEqual(visited);
  });
  fc.assert(property, { seed: 18, numRuns: 500 });
});
