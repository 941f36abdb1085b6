import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isReadSoundly } from '../../../../test/support/declared.ts';

const DATA = [
  'a',
  'b: ',
  '- ',
  ' = ',
  '"',
  "'",
  '[',
  ']',
  '{',
  '}',
  ':',
  ',',
  '\n',
  '\n  ',
  '#',
  '\\',
  '*x',
  '&x ',
  '---',
];
const XML = ['<data name="a">', '</data>', '<unit', ' id="', '"', '>', '<source>', '<sql>', '<!--', '\n', 'a'];
const CODE = [
  '{{',
  '}}',
  '{%',
  '%}',
  '{#',
  '"',
  "'",
  '(',
  ')',
  '[',
  '|',
  '.',
  ':',
  '=',
  ',',
  ' a',
  ' $b',
  '\n',
  '<form ',
  '>',
];
const words = (text) => text.split(' ').map((word) => ` ${word} `);

const PIECES = {
  'config.yml': DATA,
  'compose.yml': [...DATA, 'environment:', 'A=1'],
  'config.toml': DATA,
  'config.json': DATA,
  'config.ini': DATA,
  'application.properties': DATA,
  '.env.example': [...DATA, 'A='],
  Dockerfile: [...DATA, 'ENV ', 'A='],
  'lang/en/a.php': [...DATA, "'k'", '=>', '(', ')', '/*'],
  'en.po': [...DATA, '\nmsgid "a"', '\nmsgstr ""'],
  'en.xlf': XML,
  'db/changelog.xml': [...XML, '<databaseChangeLog>', '<createTable tableName="a">', 'CREATE TABLE a (b)'],
  'a.sql': [...words('CREATE TABLE FUNCTION ALTER ADD a ( ) , ; $$ SELECT FROM'), '\n', '\n-- name: A', "'"],
  'a.twig': [...CODE, ...words('block endblock macro for in set as from import trans endtrans raw if else')],
  'a.gohtml': [...CODE, ...words('define range with else end template := printf /* */ "a"')],
  'a.hbs': [...CODE, ...words('# / > * inline each as ! "a"')],
  'a.html': [
    ...CODE,
    ...words('${ *{ #{ @{ ~{ } :: ? </form>'),
    ' th:each="',
    ' th:fragment="',
    ' th:with="',
    ' th:href="',
  ],
};

test.each(Object.entries(PIECES))('any text in %s is read', async (path, pieces) => {
  const texts = fc.array(fc.constantFrom(...pieces), { maxLength: 40, size: 'max' }).map((parts) => parts.join(''));
  await fc.assert(
    fc.asyncProperty(texts, (text) => isReadSoundly(path, text)),
    { seed: 1, numRuns: 500 },
  );
});

test.each([
  ['a.twig', '{{ ('],
  ['a.twig', '{% block a %}'],
  ['a.twig', '{% raw %}'],
  ['a.gohtml', '{{ if ( }}'],
  ['a.hbs', '{{#a}}'],
  ['a.html', '<p th:text="${'],
  ['a.html', '<form><a href="/a">'],
  ['config.yml', '{a: '],
])('%s is read with "%s" many times over', async (path, piece) => {
  expect(await isReadSoundly(path, piece.repeat(10_000))).toBe(true);
});
