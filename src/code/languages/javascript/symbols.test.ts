import { describe, expect, test } from 'vitest';
import { indexed } from '../../../../test/support/indexed.ts';

const described = ({ symbols }) =>
  symbols
    .filter(({ kind }) => kind !== 'file')
    .map(({ kind, qualifiedName }) => `${kind} ${qualifiedName}`)
    .toSorted();

test('each kind of definition is a symbol, and locals are none', async () => {
  const graph = await indexed({
    'all.tsx': `import { memo, useCallback } from 'react';
      export const LIMIT = 3;
      enum Side { Left }
      type Options = { depth: number; visit(): void };
      interface Shape { area(): number }
      namespace Geometry { export function scale() {} }
      class Box { size = 1; grow = () => {}; #shrink() {} constructor(private label: string) {} }
      const api = { load() {}, save: async () => {}, retries: 2 };
      const Badge = memo(() => {
        const local = 1;
        const press = useCallback(() => {}, []);
        return <b onClick={press}>{local}</b>;
      });`,
  });
  expect(described(graph)).toEqual([
    'class Box',
    'component Badge',
    'constant LIMIT',
    'constant Side.Left',
    'constant api',
    'enum Side',
    'field Box.label',
    'field Box.size',
    'field Options.depth',
    'function Badge.press',
    'function Geometry.scale',
    'interface Shape',
    'method Box.#shrink',
    'method Box.constructor',
    'method Box.grow',
    'method Options.visit',
    'method Shape.area',
    'method api.load',
    'method api.save',
    'namespace Geometry',
    'type Options',
  ]);
});

test('overloads are one symbol, and a call has the result of the one that it picks', async () => {
  const graph = await indexed({
    'find.ts': `class One { read() {} }
      class Many { read() {} }
      export function find(id: string): One;
      export function find(from: string, to: string): Many;
      export function find(...ids: string[]): unknown {
        return ids;
      }
      function main() { find('a', 'z').read(); }`,
  });
  expect(graph.symbol('find')).toMatchObject({ startLine: 3, endLine: 7 });
  expect(graph.callees('main')).toEqual(['find.ts#Many.read', 'find.ts#find']);
});

test('a decorator belongs to what it decorates', async () => {
  const graph = await indexed({
    'job.ts': 'function logged() {}\n@logged\nexport class Job {\n  @logged()\n  run() {}\n}',
  });
  expect(graph.symbol('Job')).toMatchObject({ startLine: 2, line: 3 });
  expect(graph.symbol('run')).toMatchObject({ startLine: 4, line: 5 });
  expect(graph.callees('Job')).toEqual(['job.ts#logged']);
  expect(graph.callees('run')).toEqual(['job.ts#logged']);
});

test('lines stay right after text outside ASCII', async () => {
  const graph = await indexed({
    'wide.ts': `const greeting = '${'😀é'.repeat(50)}';\nfunction a() {}\n\nfunction b() {}`,
  });
  expect(graph.symbol('a').line).toBe(2);
});

describe('a broken file', () => {
  const around = (broken) => `function before() { after(); }\n${broken}\nfunction after() {}\n`;

  test.each([
    ['an unfinished call', 'function middle() {\n  before(1, ;\n}'],
    ['an unfinished member', 'function middle() {\n  const x = before.\n  const y = 2;\n}'],
    ['a broken condition', 'function middle() {\n  if (a ===) {\n    before();\n  }\n}'],
    ['an unclosed string', 'function middle() {\n  before("oops);\n}'],
    ['a conflict', 'function middle() {\n<<<<<<< ours\n  if (a) {\n=======\n  if (b) {\n>>>>>>> theirs\n  }\n}'],
    ['a missing brace', 'function middle() {\n  if (a) {\n    before();\n}'],
  ])('with %s keeps all its functions', async (_, broken) => {
    const graph = await indexed({ 'broken.ts': around(broken) });
    expect(graph.keys()).toEqual(['broken.ts#before', 'broken.ts#middle', 'broken.ts#after']);
    expect(graph.callees('before')).toEqual(['broken.ts#after']);
    expect(graph.symbol('after').line).toBe(broken.split('\n').length + 2);
  });

  test('with several faults keeps what lies between them', async () => {
    const graph = await indexed({ 'broken.ts': `${around('class {{ ) ]')}) ( @@\nfunction last() {}` });
    expect(graph.keys()).toEqual(['broken.ts#before', 'broken.ts#after', 'broken.ts#last']);
  });
});

test('Flow’s annotations are read', async () => {
  const graph = await indexed({
    'flow.js': 'class Cart { total(): number {} }\nfunction sum(cart: Cart) { cart.total(); }',
  });
  expect(graph.callees('sum')).toEqual(['flow.js#Cart.total']);
});

test.each([
  ['brackets', `${'[\n'.repeat(50_000)}${']\n'.repeat(50_000)}`],
  ['objects', `${'{ a:\n'.repeat(50_000)}1${'}\n'.repeat(50_000)}`],
  ['elements', `${'<a>\n'.repeat(50_000)}${'</a>\n'.repeat(50_000)}`],
  ['arrows', `${'a =>\n'.repeat(100_000)}1`],
  ['negations', `${'!\n'.repeat(200_000)}1`],
  ['conditions', `${'a ? b :\n'.repeat(100_000)}1`],
  ['texts with a plus after each', `${"'a' +\n".repeat(50_000)}'b'`],
  ['calls with a plus before each', `'a'\n${'+ f(a)\n'.repeat(50_000)}`],
  ['alternatives', `a\n${'|| b && c\n'.repeat(50_000)}`],
  ['methods', `a\n${'.b()\n'.repeat(50_000)}`],
])('an endless run of %s costs only itself', async (_, deep) => {
  const text = `function first() {}\nfunction main() {\nfirst();\nconst x = ${deep};\nlast();\n}\nconst y = ${deep};\nfunction last() {}`;
  const graph = await indexed({ 'deep.tsx': text });
  expect(graph.keys()).toEqual(['first', 'main', 'y', 'last'].map((name) => `deep.tsx#${name}`));
  expect(graph.callees('main')).toEqual(['deep.tsx#first', 'deep.tsx#last']);
  expect(graph.symbol('last').line).toBe(text.split('\n').length);
});

test.each(['if (a) { b(); }\nelse ', 'if (a) b();\nelse ', 'if (a) {\nb();\n} else '])(
  'a long chain of %j loses nothing',
  async (link) => {
    const graph = await indexed({ 'long.js': `function main() {\n${link.repeat(5000)}last();\n}\nfunction last() {}` });
    expect(graph.callees('main')).toEqual(['long.js#last']);
  },
);

test('long code that doesn’t nest is not taken for deep', async () => {
  const statements = Array.from(
    { length: 1000 },
    (_, i) => `const a${i} = !b ? '((' : c // ((\ntype T${i} = A<B>\n`,
  ).join('');
  const drawing = `const Map = () => <svg>\n${'<g><path d="M0" fill={red} /></g>\n'.repeat(1000)}</svg>\n`;
  const graph = await indexed({ 'long.tsx': statements + drawing });
  expect(graph.skipped).toEqual({});
  expect(graph.symbol('Map').line).toBe(2001);
});
