import { describe, expect, test } from 'vitest';
import { indexed } from '../../../../test/support/indexed.ts';
import { decodeBodies, encodeBodies } from '../../facts/codec.ts';
import { FactsBuilder } from '../../facts/facts-builder.ts';
import { loadExtractor } from './extractor.ts';
import { outlineModule, parseModule } from './syntax/parse-module.ts';

const extract = await loadExtractor();
const ARGUMENTS = Array.from({ length: 20 }, (_, i) => `a${i}`).join(', ');
const SUM = Array.from({ length: 8 }, () => 'x*S(2)/root(y)').join(' + ');

function referencesIn(text, kind) {
  const facts = new FactsBuilder(text.split('\n').length);
  extract('m.py', text, facts);
  const { references } = decodeBodies(encodeBodies({ references: facts.references, declarationLines: [] }));
  return references.filter((reference) => reference.kind === kind);
}

const placesOf = (calls) => calls.map(({ expr, line }) => `${expr.operands[0].text}@${line}`).join(' ');

describe('a long statement', () => {
  test.each([
    `x = f(${ARGUMENTS})`,
    `assert f(${ARGUMENTS},\n  k=lambda: [g(i) for i in a]), 'text'`,
    `return f(${ARGUMENTS} b, $) c`,
    `f(${ARGUMENTS}`,
  ])('is parsed when it is read, to the same tree: %s', (line) => {
    const text = `before()\n${line}\nafter()\n`;
    const outline = outlineModule(text);
    expect(outline.map(({ type }) => type)).toEqual(['call', 'deferred', 'call']);
    expect(outline.flatMap((node) => node.expand?.() ?? node)).toEqual(parseModule(text).statements);
  });

  test.each([
    `work = f(${ARGUMENTS})`,
    `a = work = f(${ARGUMENTS})`,
    `a, work = f(${ARGUMENTS})`,
    `f(${ARGUMENTS}); work = 1`,
  ])('makes its target local to the whole function: %s', async (line) => {
    const graph = await indexed({
      'm.py': `def work(): pass\ndef other(): pass\ndef run():\n  work()\n  other()\n  ${line}\n`,
    });
    expect(graph.callees('run')).toEqual(['m.py#other']);
  });
});

test.each([
  ['[', (i) => `row${i}()`, ']'],
  ['{', (i) => `'k${i}': row${i}()`, '}'],
])('every row of a long table in %s is read', (opener, rowAt, closer) => {
  const indexes = [...Array(1200).keys()];
  const text = `TABLE = ${opener}${indexes.map(rowAt).join(',\n')}${closer}\n`;
  expect(placesOf(referencesIn(text, 'call'))).toBe(indexes.map((i) => `row${i}@${i + 1}`).join(' '));
  const [assignment] = outlineModule(text)[0].expand();
  expect(assignment.children[1].children.at(-1).type).toBe('deferred');
});

test('the last row of a long table counts for its type, if it is of another kind', async () => {
  const rows = Array.from({ length: 500 }, (_, i) => `Row(${i})`).join(', ');
  const graph = await indexed({
    'm.py': `class Row: pass\nclass Total:\n  def show(self): pass\nTABLE = [${rows}, Total(1)]\ndef run():\n  for row in TABLE: row.show()\n`,
  });
  expect(graph.callees('run')).toEqual(['m.py#Total.show']);
});

describe('a formula', () => {
  test('records a repeated call once for each line, and stores it once', () => {
    const calls = referencesIn(`a = (${SUM} +\n  ${SUM})\nb = ${SUM}\n`, 'call');
    expect(placesOf(calls)).toBe('S@1 root@1 S@2 root@2 S@3 root@3');
    expect(new Set(calls.map(({ expr }) => expr)).size).toBe(2);
  });

  test('reads the same text anew in a lambda', () => {
    const calls = referencesIn(`f(${SUM}, lambda y: root(y))\n`, 'call');
    const roots = calls.filter(({ expr }) => expr.operands[0].text === 'root');
    expect(roots.map(({ expr }) => expr.operands[1].op)).toEqual(['name', 'parameterOf']);
  });

  test('keeps the value of a simple argument, but not of nested arithmetic', () => {
    const { expr } = referencesIn(`f(x*y, ${SUM})\n`, 'call').at(-1);
    expect(expr.operands.map(({ op }) => op)).toEqual(['name', 'call', 'unknown']);
  });

  test('keeps a text that is put together in it', () => {
    const { expr } = referencesIn(`f('/items/' + key, ${SUM})\n`, 'call').at(-1);
    expect(expr.operands.map(({ form }) => form?.op)).toEqual([undefined, 'joined', undefined]);
  });

  test('has the type that its operators give', async () => {
    const graph = await indexed({
      'm.py': `class V:
  def __mul__(self, other) -> 'V': ...
  def __truediv__(self, other) -> 'V': ...
  def __add__(self, other) -> 'V': ...
  def norm(self): ...
def run(x: V, y):
  return (${SUM}).norm()
`,
    });
    expect(graph.callees('run')).toEqual(['m.py#V.norm']);
  });
});

test('a name is mentioned once for a function, and again in each lambda', () => {
  const uses = referencesIn('LIMIT = 1\ndef f():\n  g(LIMIT)\n  g(LIMIT)\n  g(lambda: LIMIT)\n', 'use');
  expect(uses.map(({ line }) => line)).toEqual([3, 5]);
});
