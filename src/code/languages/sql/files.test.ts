import { expect, test } from 'vitest';
import { declaredIn, factsOf } from '../../../../test/support/declared.ts';
import { indexed } from '../../../../test/support/indexed.ts';

test('a table has its columns as members, in each place that adds some', async () => {
  const graph = await indexed({
    'db/V1__init.sql': 'create table users (\n  id int\n);\nalter table users add email text;\n',
  });
  expect(graph.keys().map((key) => key.split('#')[1])).toEqual(['users', 'users.id', 'users.email', 'users~2']);
  expect(graph.symbol('email')).toMatchObject({ kind: 'column', line: 4, role: 'product' });
});

test('what undoes a migration declares nothing', async () => {
  const undo = 'ALTER TABLE a RENAME COLUMN new TO old;\n';
  expect(await declaredIn('db/1_rename.down.sql', undo)).toEqual([]);
  expect(await declaredIn('db/1.sql', `-- +goose Up\nCREATE TABLE b (c int);\n-- +goose Down\n${undo}`)).toEqual([
    'b 2',
    'c 2',
  ]);
});

test('named queries and stored routines are functions', async () => {
  const queries = '-- name: GetUser :one\nSELECT * FROM users;\n\n-- name: Purge :exec\nDELETE FROM users;\n';
  expect(await declaredIn('query.sql', queries)).toEqual(['GetUser 1-2', 'Purge 4-5']);
  const routine = 'CREATE OR REPLACE FUNCTION app.touch() AS $$\n UPDATE a SET b = 1;\n$$ LANGUAGE sql;\nSELECT 1;\n';
  expect(await declaredIn('touch.sql', routine)).toEqual(['touch 1-3']);
});

test('the rows of a dump are one access', async () => {
  const { references } = await factsOf('seed.sql', "INSERT INTO users (name) VALUES ('a');\n".repeat(5000));
  expect(references).toHaveLength(1);
});

test.each([
  [
    'src/main/resources/db/changelog/1.xml',
    `<databaseChangeLog><changeSet id="1">
      <createTable tableName="users">
        <column name="id"><constraints primaryKey="true"/></column>
      </createTable>
      <renameColumn tableName="users" oldColumnName="id" newColumnName="uid"/>
      <sql><![CDATA[ALTER TABLE users ADD age int]]></sql>
      <rollback><createTable tableName="old"/></rollback>
    </changeSet></databaseChangeLog>`,
    ['users 2-4', 'id 3', 'users 5', 'uid 5', 'users 6', 'age 6'],
  ],
  [
    'db/changelog.yaml',
    `databaseChangeLog:
  - changeSet:
      changes:
        - addColumn:
            tableName: users
            columns:
              - column:
                  name: email
`,
    ['users 4-8', 'email 8'],
  ],
])('the changelog %s declares tables', async (path, text, expected) => {
  expect(await declaredIn(path, text)).toEqual(expected);
});
