import { expect, test } from 'vitest';
import { indexed } from '../../../../test/support/indexed.ts';

const sum = (operator, count) => Array.from({ length: count }, () => '"a"').join(` ${operator}\n`);
const chain = (count) => Array.from({ length: count }, (_, i) => `if (n == ${i}) { }`).join(' else ');
const java = (body) => `class A { void go(int n) { ${body} after(); } void deep() {} void after() {} }`;
const php = (body) => `<?php function go() { ${body} after(); } function deep() {} function after() {}`;
const go = (body) => `package a\nfunc Go() {\n${body}\nafter()\n}\nfunc after() {}`;
const callsOf = (graph, name) => graph.callees(name).map((key) => key.split(/[#.]/).at(-1));

test.each([
  ['a sum in Java', 'A.java', java(`String s = ${sum('+', 5000)};`), 'go'],
  ['an else-if chain in Java', 'A.java', java(chain(5000)), 'go'],
  ['nested calls in Java', 'A.java', java(`${'f('.repeat(5000)}${')'.repeat(5000)};`), 'go'],
  ['a concatenation in PHP', 'a.php', php(`$s = ${sum('.', 5000)};`), 'go'],
  ['an else-if chain in PHP', 'a.php', php(chain(5000)), 'go'],
  ['a sum in Go', 'a.go', go(`s := ${sum('+', 5000)}`), 'Go'],
])('%s that is too deep costs only itself', async (_, path, text, caller) => {
  const graph = await indexed({ [path]: text });
  expect(graph.skipped).toEqual({});
  expect(callsOf(graph, caller)).toEqual(['after']);
});

test.each([
  ['A.java', java(`${chain(900)} else { deep(); }`)],
  ['A.java', java(`String s = deep() + ${sum('+', 900)};`)],
  ['a.php', php(`$s = deep() . ${sum('.', 900)};`)],
])('a call at the far end of a long chain in %s counts for its function', async (path, text) => {
  expect(callsOf(await indexed({ [path]: text }), 'go').toSorted()).toEqual(['after', 'deep']);
});
