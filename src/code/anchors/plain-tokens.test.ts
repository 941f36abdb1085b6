import fc from 'fast-check';
import { expect, test } from 'vitest';
import { plainTokens } from './plain-tokens.ts';

const tokensOf = (path: string, text: string) => plainTokens(path, text.split('\n'));

test.each([
  ['a.ts', "function f(a,b){return g('x',b)}", 'function f(\n\ta,\n\tb,\n) {\n  return g("x", b);\n}'],
  ['a.ts', 'const f = x => { return a && b }', 'const f = (x) => {\n  return (\n    a &&\n    b\n  );\n};'],
  ['a.ts', `say('it\\'s')`, `say("it's")`],
  ['a.ts', '// one two\n// three\nf()', '// one\n// two three\nf()'],
  ['a.java', '/** One two. */ int f() {}', '/**\n * One\n * two.\n */\nint f() {\n}'],
  ['a.tsx', "<p>It's here, isn't it</p>", "<p>\n  It's here,\n  isn't it\n</p>"],
  [
    'a.py',
    "def f(a):\n  '''One two.'''\n  if a: \n    return f'{a}'",
    '    def f(\n        a,\n    ):\n        """\n        One two.\n        """\n\n        if a:\n            return f"{a}"',
  ],
  ['a.py', 'x = a + \\\n  b\ny = 1', 'x = (\n    a + b\n)\ny = 1'],
  ['a.rs', "fn f<'a, 'b>(x: &'a T) {}", "fn f<'a,\n    'b>(\n    x: &'a T,\n) {}"],
  ['a.md', "It's one line, isn't it", "It's one\nline, isn't it"],
])('formatting changes nothing in %s: %s', (path, before, after) => {
  expect(tokensOf(path, after)).toEqual(tokensOf(path, before));
});

test.each([
  ['a.ts', 'return (a + b) * c', 'return a + b * c'],
  ['a.ts', 'x = (a || b).c', 'x = a || b.c'],
  ['a.ts', "f('a b')", "f('a  b')"],
  ['a.ts', '// Why.\nf()', '// Why.\n// f()'],
  ['a.ts', 'f(a)', "f('a')"],
  ['a.py', 'if a:\n  f()\n  g()', 'if a:\n  f()\ng()'],
  ['a.py', 'x = (a,)', 'x = (a)'],
  ['a.py', 'x = (a or b) and c', 'x = a or b and c'],
  ['a.py', 'f((a, b))', 'f(a, b)'],
  ['a.yml', 'a:\n  b: 1\n  c: 2', 'a:\n  b: 1\nc: 2'],
])('another meaning is kept apart in %s: %s', (path, before, after) => {
  expect(tokensOf(path, after)).not.toEqual(tokensOf(path, before));
});

test('any text gives tokens, and no word of it is lost', () => {
  const piece = fc.constantFrom(...'()[]{},;\'"#\\\n\t :=', '//', '/*', '*/', '"""', '=>', 'return', '😀', ' word ');
  fc.assert(
    fc.property(fc.constantFrom('a.ts', 'a.py', 'a.rs', 'a.md'), fc.array(piece, { maxLength: 40 }), (path, pieces) => {
      const text = `${pieces.join('')}    `;
      expect(tokensOf(path, text).join(' ').split('word').length).toBe(text.split('word').length);
    }),
    { seed: 14, numRuns: 1000 },
  );
});
