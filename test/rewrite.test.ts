import { expect, test } from 'vitest';
import { plainExports } from '../scripts/plain-exports.mjs';
import { replaceOnce } from '../scripts/rewrite.mjs';

test('the build stops when what it rewrites is missing or repeated', () => {
  expect(replaceOnce('a b c', 'b', '$&', 'A library')).toBe('a $& c');
  expect(() => replaceOnce('a c', 'b', 'd', 'A library')).toThrow('A library has "b" 0 times');
  expect(() => replaceOnce('b b', 'b', 'd', 'A library')).toThrow('A library has "b" 2 times');
  expect(() => plainExports.generateBundle({}, { a: { type: 'chunk', code: 'exports.a = 1;' } })).toThrow('no longer');
});
