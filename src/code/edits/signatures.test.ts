import { expect, test } from 'vitest';
import { changedSignatures } from './signatures.ts';

async function changed(path: string, text: string, from: string, to: string): Promise<string[]> {
  const changes = await changedSignatures(path, text.split('\n'), text.replace(from, to).split('\n'));
  return changes.map(({ qualifiedName, isGone }) => (isGone ? `-${qualifiedName}` : qualifiedName));
}

const TS = 'function pay(a: number): string {\n  return f(1);\n}\nconst twice = (x) => g(2);';
const WRAPPED = 'export const save = debounce((a) => {\n  write(1);\n}, 100);';
const RUBY = 'def pay a, b\n  send(1)\nend';
const PYTHON = 'class A:\n    def pay(self, a=")"): return 1';
const GO = 'package p\nfunc (s *S) Pay(a int) error {\n\treturn nil\n}';
const JAVA = 'class A {\n  int pay(int a) { return 1; }\n}';

test.each([
  ['a.ts', TS, 'a: number', 'a: string', ['pay']],
  ['a.ts', TS, '): string', '): void', ['pay']],
  ['a.ts', TS, 'function', 'async function', ['pay']],
  ['a.ts', TS, '(x)', '(x, y)', ['twice']],
  ['a.ts', TS, 'pay', 'charge', ['-pay']],
  ['a.ts', TS, 'f(1)', 'f(2)', []],
  ['a.ts', TS, 'g(2)', 'g(3)', []],
  ['a.ts', TS, 'function', 'export function', []],
  ['a.ts', TS, 'a: number', '\n  a: number, // cents :)\n', []],
  ['a.ts', WRAPPED, '(a)', '(a, b)', ['save']],
  ['a.ts', WRAPPED, 'write(1)', 'write(2)', []],
  ['a.rb', RUBY, 'a, b', 'a', ['pay']],
  ['a.rb', RUBY, 'send(1)', 'send(2)', []],
  ['a.py', PYTHON, '")"', '")", *, b', ['A.pay']],
  ['a.py', PYTHON, 'return 1', 'return 2', []],
  ['a.go', GO, 'a int', 'a, b int', ['S.Pay']],
  ['A.java', JAVA, 'int pay', 'long pay', ['A.pay']],
  ['A.java', JAVA, '  int pay', '  void pay() {}\n  int pay', []],
])('%s, case %#', async (path, text, from, to, names) => {
  expect(await changed(path, text, from, to)).toEqual(names);
});
