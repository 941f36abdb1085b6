import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Lexicon } from '../operations/search/lexicon.ts';
import { RuleIndex } from './rule-index.ts';
import { RULE_DEFAULTS, termsMatch } from './rule.ts';

test('the first query and later ones find just what reading every condition does', async () => {
  // Any prose will do, and this never changes.
  const prose = readFileSync(new URL('../../LICENSE', import.meta.url), 'utf8');
  const sentences = prose.split(/[.,|\n]/).filter((text) => text.trim().split(' ').length > 2);
  const conditions = [...sentences, 'dying happily', 'hoping sensibility', 'parseHTTPHeader', '用户登录'];
  const rules = conditions.map((condition) => ({
    ...RULE_DEFAULTS,
    rule_id: condition,
    rule_type: 'pattern',
    condition,
  }));
  const { termsOf } = await Lexicon.for([], rules);
  let matches = 0;
  for (const query of [...conditions, 'user login', 'sensible hopes']) {
    const terms = new Set(termsOf(query));
    const expected = rules.filter(({ condition }) => termsMatch(termsOf(condition), terms));
    const index = RuleIndex.of([...rules]);
    expect([index.matching(terms, termsOf), index.matching(terms, termsOf)]).toEqual([expected, expected]);
    matches += expected.length;
  }
  expect(matches).toBeGreaterThan(conditions.length);
});
