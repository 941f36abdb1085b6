import fc from 'fast-check';
import { expect, test } from 'vitest';
import { encodeSurface } from '../../facts/codec.ts';
import { FactsBuilder } from '../../facts/facts-builder.ts';
import { loadExtractor } from './extractor.ts';

const TOKENS =
  `( ) ( ) { } [ ] ; ; , * & < > :: : = . -> ~ ? ... a b T API int auto const static extern typedef struct class
  enum namespace using template operator friend public new this if for else return typeof "s" 1 ## \n#define \n#if \n#else \n`
    .replaceAll('\n  ', ' ')
    .split(' ');

test.each(['c', 'cpp'])('any tokens are read to their end as %s, and the function after them is kept', (dialect) => {
  const extract = loadExtractor(dialect);
  const tokens = fc.array(fc.constantFrom(...TOKENS), { maxLength: 40, size: 'max' });
  const property = fc.property(tokens, (chosen) => {
    const text = `${chosen.join(' ')}\n#endif\n;\nint last(void) {}\n`;
    const facts = new FactsBuilder(text.split('\n').length);
    extract('a.h', text, facts);
    expect(encodeSurface(facts.declarations).length).toBeGreaterThan(0);
    expect(facts.declarations.filter(({ parent }, index) => parent > index)).toEqual([]);
    if (!text.includes('#if')) expect(facts.declarations.map(({ name }) => name)).toContain('last');
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});

test.each(['c', 'cpp'] as const)('%s keeps the strings that may be keys or queries', (dialect) => {
  const facts = new FactsBuilder(1);
  const code = String.raw`void f() { const char *q = "SELECT \"a\" " "FROM t"; use(q, "HOME", "no such %s"); }`;
  void loadExtractor(dialect)('a.c', code, facts);
  const { operands } = facts.references.find(({ kind }) => kind === 'call').expr;
  expect(operands.slice(1).map(({ form }) => form?.text)).toEqual(['SELECT "a" FROM t', 'HOME', undefined]);
});
