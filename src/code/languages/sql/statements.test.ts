import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readSql } from './statements.ts';

function listed(columns) {
  return columns.map(({ name }) => name).join(' ');
}

function summary(text: string): string {
  const { definitions, accesses } = readSql(text);
  return [
    ...definitions.map(
      ({ table, isCreation, columns }) => `${isCreation ? 'creates' : 'alters'} ${table}(${listed(columns)})`,
    ),
    ...accesses.map(({ table, kind, columns }) => `${kind} ${table}(${listed(columns)})`),
  ].join(', ');
}

test.each([
  ['SELECT id, name AS n, count(*) c FROM public."users" WHERE age > $1', 'reads users(id name age)'],
  ['select id from users', 'reads users(id)'],
  ['Select * From [dbo].[Order Lines] (NOLOCK) Where Id = @id', 'reads Order Lines(Id)'],
  [
    'SELECT u.id, o.total FROM users u LEFT JOIN `orders` AS o ON o.user_id = u.id, tags t ORDER BY t.a, t.b',
    'reads users(id), reads orders(total user_id), reads tags(a b)',
  ],
  [
    'SELECT (SELECT max(o.at) FROM orders o WHERE o.owner = u.id) FROM users u',
    'reads orders(at owner), reads users(id)',
  ],
  ['SELECT x.n FROM (SELECT n FROM counts) x JOIN unnest(?) y ON true', 'reads counts(n)'],
  ['SELECT a.x FROM (a JOIN b ON a.id = b.id)', 'reads a(id), reads b(id)'],
  ['SELECT extract(year FROM born), kind::text FROM pets WHERE a IS DISTINCT FROM b', 'reads pets(born kind a b)'],
  ["SELECT 1 FROM logs WHERE t LIKE 'from x' ESCAPE '\\' -- from y\n FOR UPDATE", 'reads logs(t)'],
  ['(SELECT a FROM one_table) UNION ALL SELECT b FROM two', 'reads one_table(a), reads two(b)'],
  ['WITH users AS (SELECT id FROM users), b AS (SELECT 1 FROM users) SELECT * FROM b', 'reads users(id)'],
  ['WITH t(n) AS (SELECT id FROM tree UNION SELECT n FROM t) SELECT n FROM t', 'reads tree(id)'],
  ['WITH gone AS (DELETE FROM jobs) INSERT INTO log SELECT * FROM gone', 'writes jobs(), writes log()'],
  ['SELECT DISTINCT o FROM Owner o LEFT JOIN FETCH o.pets WHERE o.id = :id', 'reads Owner(pets id)'],
  ['INSERT OR REPLACE INTO feeds (url, title) VALUES (?, ?)', 'writes feeds(url title)'],
  [
    'INSERT INTO a (x) SELECT y FROM b ON CONFLICT (x) DO UPDATE SET z = EXCLUDED.z RETURNING id',
    'reads b(y), writes a(x z), reads a(x id)',
  ],
  ['INSERT INTO a (x) VALUES (1) ON DUPLICATE KEY UPDATE y = 2, z = 3', 'writes a(x y z)'],
  ['UPDATE users SET a = CASE WHEN b THEN 1 END, c = now() WHERE id = %s', 'writes users(a c), reads users(b id)'],
  ['UPDATE u SET a = o.b FROM users u JOIN orders o ON 1 = 1', 'writes users(a), reads orders(b)'],
  ['DELETE FROM sessions s USING users u WHERE u.banned', 'writes sessions(), reads users(banned)'],
  ['DELETE s FROM sessions s JOIN users u ON u.banned', 'writes sessions(), reads users(banned)'],
  [
    'MERGE INTO a USING b ON b.k = 1 WHEN MATCHED THEN UPDATE SET x = 1 WHEN NOT MATCHED THEN INSERT (y) VALUES (2)',
    'writes a(x y), reads b(k)',
  ],
  ['TRUNCATE TABLE a, b', 'writes a(), writes b()'],
  ["COPY a (x) FROM stdin;\nit's\n\\.\nDELETE FROM b", 'writes a(x), writes b()'],
  ['SELECT \0 FROM users\0 JOIN log_\0 l ON l.a JOIN \0.orders o ON o.b', 'reads users(), reads orders(b)'],
  ['UPDATE \0 SET a = 1', ''],
  ['UPDATE users SET \0 WHERE \0', 'writes users()'],
  ['FROM entries e WHERE e.id = ?', 'reads entries(id)'],
  ['\0 left join feeds f on f.id = e.feed_id', 'reads feeds(id)'],
])('%s', (text, expected) => {
  expect(summary(text)).toBe(expected);
});

test.each([
  [
    `CREATE TABLE IF NOT EXISTS app.users (id int PRIMARY KEY, "order" numeric(4, 2), key varchar(9),
      team int REFERENCES teams (id) ON DELETE CASCADE ON UPDATE SET NULL, KEY by_team (team), UNIQUE (id))`,
    'creates users(id order key team)',
  ],
  ['create table a (x int) create table b (y int)', 'creates a(x), creates b(y)'],
  ['CREATE VIRTUAL TABLE f USING fts5(body, tokenize = "porter")', 'creates f(body)'],
  ['CREATE TEMP TABLE scratch (x int); CREATE INDEX i ON a (x)', ''],
  ['CREATE OR REPLACE VIEW v AS SELECT u.id, 1 AS n FROM users u', 'creates v(id n), reads users(id)'],
  [
    'ALTER TABLE ONLY a ADD COLUMN IF NOT EXISTS x int, DROP y, ADD z text, ADD CONSTRAINT c UNIQUE (z)',
    'alters a(x z)',
  ],
  ['ALTER TABLE a ADD x int, y int ALTER TABLE b CHANGE p q int', 'alters a(x y), alters b(q)'],
  ['ALTER TABLE a RENAME COLUMN x TO y; ALTER TABLE a RENAME TO b', 'alters a(y), creates b()'],
  ['CREATE TABLE new_a (x int); DROP TABLE a; ALTER TABLE new_a RENAME TO a', 'creates a(x)'],
  ['RENAME TABLE a TO b', 'creates b()'],
  ['CREATE TRIGGER t AFTER INSERT OR UPDATE ON a FOR EACH ROW BEGIN UPDATE b SET n = 1; END', 'writes b(n)'],
  ['CREATE FUNCTION f() RETURNS void AS $$ DELETE FROM a $$ LANGUAGE sql', 'writes a()'],
])('%s', (text, expected) => {
  expect(summary(text)).toBe(expected);
});

test.each([
  'Select a file from the list',
  'select a file from the list',
  'select one from your saved items',
  'Select users from groups',
  'Update failed',
  'update failed: \0',
  'Update settings and set a password',
  'Delete from favorites',
  'Delete from favorites?',
  'delete from users failed with status \0',
  'insert into users: \0',
  'Insert into document',
  'Create table',
  'create table failed',
  'from users import models',
  'Join teams',
  'copy files to folder',
  'truncate logs',
  '\0 from users',
  'unable to select id from users',
])('"%s" is prose', (text) => {
  expect(summary(text)).toBe('');
});

test('lines count from the start of the text', () => {
  expect(readSql("\nCREATE TABLE a (\n x text DEFAULT 'a\nb',\n y int\n);\nSELECT\n x\nFROM a")).toEqual({
    definitions: [
      {
        table: 'a',
        line: 1,
        endLine: 5,
        isCreation: true,
        columns: [
          { name: 'x', line: 2 },
          { name: 'y', line: 4 },
        ],
      },
    ],
    accesses: [{ table: 'a', kind: 'reads', line: 8, columns: [{ name: 'x', line: 7 }] }],
  });
});

test('any text gives names and lines that lie within it', () => {
  const words =
    'SELECT FROM JOIN UPDATE SET INSERT INTO DELETE WITH AS CREATE ALTER TABLE VIEW ADD RENAME TO ON CONFLICT USING MERGE THEN COPY UNION a b . , ; ( ( ) = \' " /* \0 \n';
  const texts = fc.array(fc.constantFrom(...words.split(' ')), { maxLength: 25, size: 'max' });
  const isSound = (pieces) => {
    const text = `SELECT * ${pieces.join(' ')}`;
    const { definitions, accesses } = readSql(text);
    const lines = text.split('\n');
    return (
      accesses.every(({ table, line }) => lines[line].includes(table)) &&
      definitions.every(({ line, endLine }) => line <= endLine && endLine < lines.length)
    );
  };
  fc.assert(fc.property(texts, isSound), { seed: 1, numRuns: 5000 });
});

test.each(['(', 'SELECT (', 'WITH a AS (SELECT 1), ', 'UPDATE a ', 'CREATE TABLE a ', 'a_', '{'])(
  'many of "%s" take no deep stack and little time',
  (piece) => {
    expect(summary(`SELECT * FROM first;${piece.repeat(20_000)}`)).toContain('reads first()');
  },
);
