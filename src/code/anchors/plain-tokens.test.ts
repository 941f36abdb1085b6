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
  ['a.ts', 'x = a && b || c % 2 + 1', 'x = (a && b) || (c % 2) + 1'],
  ['a.js', 'return ((a < b) && !c) ? (d + 1) : e', 'return a < b && !c ? d + 1 : e;'],
  ['a.ts', 'const f = (a: A): B => a', 'const f = (\n  a: A,\n): B => a;'],
  ['a.ts', 'type A<B> = B | C', 'type A<\n  B,\n> =\n  | B\n  | C;'],
  ['a.js', "f({ 'a': .50, b: 0XAB // Why.\n}, new C)", 'f({ a: 0.5, b: 0xab, // Why.\n}, new C());'],
  ['a.js', 'x = `https://${host}`', 'x = `https://${host}`;'],
  ['a.tsx', '<p>{a && <B c="d" />} e</p>', '<p>\n  {a && (\n    <B c="d" />\n  )}{" "}\n  e\n</p>'],
  ['a.py', 'class A():\n  if a: b; c\n  d', 'class A:\n    if a:\n        b\n        c\n    d'],
  [
    'a.py',
    'f()\n(a, b) = g()\nfor (c, d) in e: return c, d',
    'f()\na, b = g()\nfor c, d in e:\n  return (\n c,\n d,\n)',
  ],
  ['a.py', "x = a.b()\nif x: f(u'a' 'b', BR'c')", 'x = (\n  a.b()\n)\nif x:\n  f("ab", rb"c")'],
  ['a.py', 'with a as b, c as d: pass', 'with (\n  a as b,\n  c as d,\n):\n  pass'],
  ['a.js', "'f': function() { a ? (b ? 1 : 2) : 3 }", 'f: function () {\n  a ? b ? 1 : 2 : 3;\n},'],
  ['a.go', 'func f() (int) {}', 'func f() int {}'],
  ['a.go', 'if (a > b) {\n}', 'if a > b {\n}'],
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
  ['a.ts', 'x == (a || b)', 'x == a || b'],
  ['a.ts', 'x = a - (b - c)', 'x = a - b - c'],
  ['a.ts', 'x = a && (b || c)', 'x = a && b || c'],
  ['a.ts', 'x = !(a && b)', 'x = !a && b'],
  ['a.ts', 'x = (await a).b', 'x = await a.b'],
  ['a.ts', 'x = (a ? b : c) ? d : e', 'x = a ? b : c ? d : e'],
  ['a.ts', 'x = (a || b)(c)', 'x = a || b(c)'],
  ['a.ts', 'x = f<T>(a).b', 'x = f<T>(a.b)'],
  ['a.ts', 'x = f?.(a).b', 'x = f?.(a.b)'],
  ['a.ts', 'x = y.or(a).b', 'x = y.or(a.b)'],
  ['a.ts', 'x = 1.05', 'x = 1.5'],
  ['a.go', 'x := (a + b) << 1', 'x := a + b << 1'],
  ['a.c', 'x = (a & b) == c', 'x = a & b == c'],
  ['a.c', 'x = (*a)->b', 'x = *a->b'],
  ['a.py', 'x = y % (a,)', 'x = y % (a)'],
  ['a.py', 'x = (a < b) == c', 'x = a < b == c'],
  ['a.py', 'x = not (a or b)', 'x = not a or b'],
  ['a.py', 'assert (a, b)', 'assert a, b'],
  ['a.py', 'if a: b\nc', 'if a:\n  b\n  c'],
  ['a.py', "x = {'a': 1}", 'x = {a: 1}'],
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
