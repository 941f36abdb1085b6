import { expect, test } from 'vitest';
import { FactsBuilder } from '../../facts/facts-builder.ts';
import { loadExtractor } from './extractor.ts';

function spelled(value) {
  const { op, text, operands } = value.form ?? value;
  return op === 'literal' ? text : op === 'joined' ? operands.map(spelled).join('') : '?';
}

test.each([
  [String.raw`x = 'a\tb\x41\d' "c"`, 'a\tbA\\dc'],
  [String.raw`x = r'^a\.b$'`, String.raw`^a\.b$`],
  ['x = f"/a/{p}/{{b}}"', '/a/?/{b}'],
  ['x = "/a/%s/%d%%" % (p, 3)', '/a/?/3%'],
  ['x = "/a/%(k)s" % {"k": "b"}', '/a/b'],
  ['x = "/{}/{k}/{0.id}".format("a", k="b")', '/a/b/?'],
  ['x = "/".join(["a", p])', 'a/?'],
  ['y = ["a"]; y.append(p); x = "/".join(y)', '?'],
  ['x = p - 1 + p', '?'],
  ['x = p / "a" + "/b"', '?/b'],
  ['x: str = p + "/a"; x += "/b"', '?/a/b'],
])('the text of %s is kept', async (code, text) => {
  const facts = new FactsBuilder(3);
  (await loadExtractor())('a.py', `def f(p):\n  ${code}\n  use(x)\n`, facts);
  expect(spelled(facts.references.findLast(({ kind }) => kind === 'call').expr.operands[1])).toBe(text);
});
