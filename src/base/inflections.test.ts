import { expect, test } from 'vitest';
import { pascalCase, plural, singular, snakeCase } from './inflections.ts';

test.each([
  ['story', 'stories'],
  ['api_key', 'api_keys'],
  ['address', 'addresses'],
  ['search', 'searches'],
  ['sales_person', 'sales_people'],
  ['bookshelf', 'bookshelves'],
  ['status', 'statuses'],
  ['database', 'databases'],
  ['series', 'series'],
])('%s and %s give each other, and stay as they are', (one, many) => {
  expect([plural(one), plural(many), singular(many), singular(one)]).toEqual([many, many, one, one]);
});

test('names change their case', () => {
  expect([snakeCase('APIToken2Use'), pascalCase('api_token-use')]).toEqual(['api_token2_use', 'ApiTokenUse']);
});
