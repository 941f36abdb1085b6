import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseExactJson, stringifyExactly, tagLongIntegers } from './exact-json.ts';

test.each([
  ['9007199254740993', { $int: '9007199254740993' }],
  ['[-9223372036854775808, 1767225600000000]', [{ $int: '-9223372036854775808' }, 1767225600000000]],
  ['[9223372036854775808, 9007199254740993.5, 0.12345678901234567]', [2 ** 63, 2 ** 53 + 2, 0.12345678901234566]],
  ['{"a\\\\":"\\":9007199254740993"}', { 'a\\': '":9007199254740993' }],
  ['{"$int" : 9007199254740993}', { $int: '9007199254740993' }],
  ['{"$float":10000000000000000}', { $float: '10000000000000000' }],
  ['["$int",9007199254740993]', ['$int', { $int: '9007199254740993' }]],
])('%s is read without rounding a 64-bit integer', (json, value) => {
  expect(parseExactJson(json)).toEqual(value);
});

test('any 64-bit integer comes back among any texts', () => {
  const piece = fc.constantFrom('"', '\\', ':', ',', '[', '\n', 'é', '9007199254740993', '{"$int":"9007199254740993"}');
  const text = fc.array(piece).map((pieces) => JSON.stringify(pieces.join('')));
  const integer = fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n).map(String);
  const property = fc.property(fc.array(fc.oneof(text, integer)), (items) => {
    const json = `[${items.join()}]`;
    expect(stringifyExactly(parseExactJson(json))).toBe(json);
  });
  fc.assert(property, { seed: 14, numRuns: 500 });
});

test('a long string that never ends is left as it is', () => {
  const broken = `[1234567890123456,"${'ab\\"'.repeat(100_000)}`;
  expect(tagLongIntegers(broken)).toBe(broken);
});
