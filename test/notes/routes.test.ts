import { expect, test } from 'vitest';
import { notedProject } from '../support/noted-project.ts';
import { scratchTree, writeTree } from '../support/scratch-tree.ts';

const USERS = `import express from 'express';
export const users = express.Router();
users.get('/:id', (request) => request);
users.delete('/:id', (request) => request);
`;
const mountedAt = (prefix: string) => `import express from 'express';
import { users } from './users.js';
express().use('${prefix}', users);
`;

// Without its mount, a route has the key that version 1 of the notes stored for it.
test('a note on a route stays with it when its path gains or changes a prefix', async () => {
  const { root, remember, notes } = await notedProject(scratchTree({ 'users.js': USERS }));
  await remember('Admins see deleted users too.', { about: 'users.js#GET /:id' });

  writeTree(root, { 'app.js': mountedAt('/api/users') });
  expect(await notes({ about: 'GET /api/users/:id' })).toMatchObject([
    { status: 'fresh', symbol: 'GET /api/users/:id' },
  ]);
  expect(await notes({ about: 'users.js#GET /:id' })).toHaveLength(1);
  expect(await notes({ about: 'DELETE /api/users/:id' })).toEqual([]);

  writeTree(root, { 'app.js': mountedAt('/v2'), 'users.js': USERS.replace('=> request', '=> request.user') });
  expect(await notes()).toMatchObject([{ status: 'stale', symbol: 'GET /v2/:id' }]);
});

test('such a note is shown with the route', async () => {
  const { root, remember, explored } = await notedProject(scratchTree({ 'users.js': USERS }));
  await remember('Admins see deleted users too.', { about: 'GET /:id' });
  writeTree(root, { 'app.js': mountedAt('/api/users') });
  expect(await explored('users.js:3-3')).toContain('Admins see deleted users too.');
});
