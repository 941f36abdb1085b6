import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { renderAnswer } from '../src/code/retrieval/render.ts';
import { commitAll, git, writeTree } from './support/scratch-tree.ts';
import { taughtProject } from './support/taught-project.ts';
import { startSite } from './ui/site.ts';

const SECRET = 'zqxsekret';
const database = (version: number): string => `production:\n  pool: 5\n  password: ${SECRET}${version}\n`;
const TREE = {
  'config/database.yml': database(1),
  'config/application.properties': `db.password=${SECRET}\ndb.url=mysql://shop:${SECRET}@db/shop\n`,
  'shop/settings.py': `SECRET_KEY = '${SECRET}'\ndef connect(): return open_database(password='${SECRET}')\n`,
  'shop/database.py': 'from shop.settings import SECRET_KEY\ndef sign(): return SECRET_KEY\n',
};

test('no form of answer holds a secret, nor tells whether a guess is one', async () => {
  const { root, project } = await taughtProject(TREE);
  writeTree(commitAll(root), { 'config/database.yml': database(2) });
  git(root, 'commit', '--all', '--message', `Rotate the password of mysql://shop:${SECRET}@db`);
  const hash = git(root, 'rev-parse', 'HEAD').trim();
  const { version } = await project.snapshotCreate();
  const explored = async (query: string) => renderAnswer(await project.explore(query));

  const questions = ['password', '/password/', 'rename password to phrase', 'config/database.yml:1-3', hash];
  const showing = [
    await project.search('password'),
    await project.search('password', { snapshot: version }),
    await project.snapshotRead(version, { file: 'config/database.yml' }),
    await project.node({ file: 'config/application.properties' }),
    await project.node({ symbol: 'SECRET_KEY', includeCode: true }),
  ].map((reply) => JSON.stringify(reply));
  for (const question of [...questions, 'Why is the production password set?']) showing.push(await explored(question));
  for (const reply of showing) expect(reply).toContain('[hidden]');

  const others = [await project.export(), await project.callers('SECRET_KEY'), await project.callees('connect')];
  expect(JSON.stringify([showing, others])).not.toContain(SECRET);
  expect(await explored(hash)).not.toContain('no longer there');
  expect(await explored(`/${SECRET}/`)).toContain('No results');
  expect(await project.search(SECRET)).toEqual([]);

  // Cypher over the code reads only the index.
  const stored = readdirSync(join(root, '.clew')).filter((name) => name.includes('.db'));
  expect(stored).not.toEqual([]);
  for (const name of stored) expect(readFileSync(join(root, '.clew', name), 'latin1')).not.toContain(SECRET);
});

test('a change to a secret alone still counts as a change', async () => {
  const { root, project } = await taughtProject(TREE);
  writeTree(commitAll(root), { 'config/database.yml': database(2) });
  const reply = JSON.stringify(await project.affected({ diff: 'HEAD' }));
  expect(reply).toContain('config/database.yml');
  expect(reply).not.toContain(SECRET);
});

test('the page shows no secret', async () => {
  const { view } = await startSite(TREE);
  const pages = [await view('file', { path: 'config/database.yml' }), await view('answer', { query: 'password' })];
  for (const page of pages) expect(JSON.stringify(page)).toContain('hidden');
  expect(JSON.stringify(pages)).not.toContain(SECRET);
});
