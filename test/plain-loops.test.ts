import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { HELPERS, withPlainLoops } from '../scripts/plain-loops.mjs';

const run = (code: string): string =>
  runInNewContext(`${HELPERS.replaceAll('export ', '')}; const out = []; ${code}; JSON.stringify(out)`) as string;

test.each([
  'const list = [1]; for (const x of list) if (out.push(x) < 4) list.push(x + 1);',
  'const set = new Set([1]); for (const x of set) if (out.push(x) < 4) set.add(x + 1);',
  'for (const [key, { a = 2 }] of new Map([[1, {}]])) out.push(key, a);',
  "for (const letter of 'a😀') out.push(letter);",
  'outer: for (const a of [1, 2, 3]) for (const b of [1, 2]) { if (a === 3) break outer; if (b > 1) continue outer; out.push(a); }',
  'const calls = []; for (let x of [1, 2]) calls.push(() => x++); out.push(calls.map((call) => call()));',
  'if (out.length) for (const x of [1]) out.push(x); else out.push(0);',
  'for (const x of [1]) { const x = 2; out.push(x); }',
  'function* count() { for (let i = 0; ; i++) yield out.push(i); } const [, second] = count(); out.push(second);',
  'const [a, b = 5, [c] = [6]] = [1]; const [d, ...rest] = new Set([1, 2]); out.push({ a, b, c, d, rest });',
  "const [a, b] = [out.push('é'), out.push(2)]; for (let [i, j] = [0, 2]; i < j; i++) out.push(a, b);",
  'out.push([1, , 2].flatMap((x, i) => (i ? [[x], , undefined] : x)), undefined?.list.flatMap(String));',
  'out.push([[1], [2]].flatMap((xs) => xs.flatMap((x) => [x, x])).flatMap((x) => (x > 1 ? undefined : [])));',
  'const own = { flatMap: (map) => map(1) }; out.push(own.flatMap((x) => x + 1));',
])('the rewritten code does what it did: %s', (code) => {
  const rewritten = withPlainLoops('sample.js', code);
  expect(rewritten).not.toBe(code);
  expect(run(rewritten)).toBe(run(code));
});
