import { expect, test } from 'vitest';
import { globMatcher } from './glob.ts';

const PATHS = [
  'a.ts',
  'src/a.ts',
  'src/a.tsx',
  'src/deep/b.ts',
  'app/[id]/page.ts',
  'app/(shop)/[...all]/+page.js',
  '.github/ci.yml',
  'notes/{draft.md',
];

test.each([
  ['*.ts', ['a.ts', 'src/a.ts', 'src/deep/b.ts', 'app/[id]/page.ts']],
  ['src/*.ts', ['src/a.ts']],
  ['./src/**/*.ts', ['src/a.ts', 'src/deep/b.ts']],
  ['src/?.{ts,tsx}', ['src/a.ts', 'src/a.tsx']],
  ['app/[id]/**', ['app/[id]/page.ts']],
  ['app/(shop)/[...all]/+*', ['app/(shop)/[...all]/+page.js']],
  ['src/**/[b-z].ts', ['src/deep/b.ts']],
  ['src/**/[!b].ts', ['src/a.ts']],
  ['src/**.ts', ['src/a.ts', 'src/deep/b.ts']],
  ['*.yml', ['.github/ci.yml']],
  ['!*.ts', []],
  ['{(', []],
  ['{draft.*', ['notes/{draft.md']],
])('%s', (glob, matches) => {
  expect(PATHS.filter(globMatcher(glob))).toEqual(matches);
});

test('a pattern that could take very long is refused', () => {
  expect(() => globMatcher('*a'.repeat(30))).toThrow('wildcards');
});
