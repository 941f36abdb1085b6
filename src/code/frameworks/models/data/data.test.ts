import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { graphOf, graphText, indexed } from '../../../../../test/support/indexed.ts';
import { scratchProject, writeFiles } from '../../../../../test/support/scratch-project.ts';

const SCHEMA = {
  'db/1.sql': 'CREATE TABLE users (id int, name text);\n',
  'db/2.sql': 'ALTER TABLE users ADD COLUMN email text;\n',
};

test('a named query leads to the creation of its table, and to each column where that is added', async () => {
  const graph = await indexed({
    ...SCHEMA,
    'query.sql': '-- name: Rename :exec\nUPDATE users SET name = $1\nWHERE email = $2;\n',
  });
  expect(graph.targets('Rename', 'writes')).toEqual(['db/1.sql#users', 'db/1.sql#users.name']);
  expect(graph.targets('Rename', 'reads')).toEqual(['db/2.sql#users.email']);
  expect(graph.edges.find(({ kind, to }) => kind === 'reads' && to.name === 'email').line).toBe(3);
});

test('a setting reads those that its value names', async () => {
  const graph = await indexed({
    '.env.example': 'DB_URL=\nMAIL_HOST=\n',
    'application.yml': 'source: ${DB_URL:none}\nmail.host: ${MAIL_HOST}\n',
  });
  expect(graph.targets('source', 'reads')).toEqual(['.env.example#DB_URL']);
  expect(graph.targets('mail.host', 'reads')).not.toContain('application.yml#mail.host');
});

test('a message is found with its namespace, and without its plural form', async () => {
  const graph = await indexed({
    'locales/en/cart.json': '{ "item_one": "1", "item_other": "n", "empty": "None" }',
    'a.hbs': '{{t "cart:item"}} {{t "cart.empty"}}',
  });
  expect(graph.targets('a.hbs', 'references')).toEqual(
    ['empty', 'item_one', 'item_other'].map((key) => `locales/en/cart.json#${key}`),
  );
});

test('incremental equals fresh when the schema changes, and when the primary locale comes and goes', async () => {
  const files = { ...SCHEMA, 'seed.sql': 'INSERT INTO users (age) VALUES (1);', 'locales/de.json': '{ "a": "b" }' };
  const project = scratchProject(files);
  await graphOf(project);
  const edits = { 'db/2.sql': 'ALTER TABLE users ADD age int;', 'locales/en.json': '{ "a": "c" }' };
  writeFiles(project.root, edits);
  const graph = await graphOf(project);
  expect(graph.targets('seed.sql', 'writes')).toContain('db/2.sql#users.age');
  expect(graph.symbol('a').file).toBe('locales/en.json');
  expect(graphText(graph)).toBe(graphText(await indexed({ ...files, ...edits })));
  rmSync(`${project.root}/locales/en.json`);
  expect((await graphOf(project)).symbol('a').file).toBe('locales/de.json');
});
