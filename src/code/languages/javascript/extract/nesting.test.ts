import { expect, test } from 'vitest';
import { withoutDeepParts } from './nesting.ts';

const isTooDeep = (text) => withoutDeepParts(text) !== text;

const SEPARATORS = [' ', '\n', ' // why\n'];
const NESTING = ['(', 'a =', 'a =>', 'a ? b :', '!', '-', 'a **', 'new', 'yield', 'typeof', 'keyof', 'class extends'];
const STATEMENTS = ['if (a)', 'if (a) b; else', 'while (a())', 'for (;;)', 'do', 'label:'];

test.each([...NESTING, ...STATEMENTS])('%s, over and over, is too deep for the parser', (opening) => {
  for (const separator of SEPARATORS.slice(0, /[-:>]$/.test(opening) ? 2 : 3)) {
    expect(isTooDeep(`${(opening + separator).repeat(2000)}x`)).toBe(true);
  }
});

test.each(['(")" +', "(')' +", '(/* ) */', '( // )\n'])('%j hides its closing bracket', (opening) => {
  expect(isTooDeep(`${opening.repeat(2000)}x`)).toBe(true);
});

test('a namespace with a very long name is too deep', () => {
  expect(isTooDeep(`namespace ${'a.'.repeat(2000)}b {}`)).toBe(true);
});

test.each([
  'if (a) { b() }',
  'if (a) b()',
  'const a = await new B()',
  'do { a++ } while (b);',
  'a++',
  'case 1:',
  'a: void',
  'readonly a: typeof b',
  '<p>wait for it, if need be</p>',
])('%s, line after line, is not', (line) => {
  expect(isTooDeep(`${line}\n`.repeat(2000))).toBe(false);
});
