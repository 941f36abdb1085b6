import { expect, test } from 'vitest';
import { refreshed } from '../../../../../../test/support/crossings.ts';
import { indexed } from '../../../../../../test/support/indexed.ts';
import { hopsFor } from '../../../../../../test/support/web.ts';

const SERVER = `const app = require('express')();
  app.get('/api/notes/:id', show);
  app.post('/api/notes/:id', save);`;

async function requestsOf(client: string, others: Record<string, string> = {}): Promise<string[]> {
  return hopsFor(await indexed({ 'server.js': SERVER, 'client.tsx': client, ...others }), 'request');
}

test.each([
  ['', 'fetch(`/api/notes/${id}`)', 'GET'],
  ['', "fetch(`/api/notes/${id}`, { ...init, method: 'post' })", 'POST'],
  ["import axios from 'axios'; const api = axios.create({ baseURL: '/api' });", 'api.post(`/notes/${id}`)', 'POST'],
  ["import axios from 'axios';", "axios({ url: '/api/notes/1', method: 'POST' })", 'POST'],
  ["import ky from 'ky'; const web = ky.create({ prefixUrl: '/api' });", "web.get('notes/1')", 'GET'],
  ["import got from 'got';", "got('http://localhost:3000/api/notes/1')", 'GET'],
  ['', "$.ajax({ url: '/api/notes/' + id, type: 'post' })", 'POST'],
  [
    "import ky from 'ky'; class Web { client = ky.create({ prefixUrl: '/api' }); send(method, url) { this.client(url, { method }); } }",
    "new Web().send('post', 'notes/1')",
    'POST',
  ],
  ['', "Restangular.one('api').one('notes', id).get({ full: true })", 'GET'],
  ['', "Restangular.one('api/notes').post(id, {})", 'POST'],
  ['', "Restangular.all('api/notes').customPOST({}, id)", 'POST'],
  ['', "$.getJSON('/api/notes/1')", 'GET'],
  ['', "new XMLHttpRequest().open('POST', '/api/notes/1')", 'POST'],
  ['', "new EventSource('/api/notes/1')", 'GET'],
  ["import useSWR from 'swr';", 'useSWR(`/api/notes/${id}`, fetcher)', 'GET'],
  ["import request from 'supertest';", "request(app).post('/api/notes/1')", 'POST'],
  ["import { hc } from 'hono/client'; const web = hc('/api');", "web.notes[':id'].$post()", 'POST'],
  ['', 'useSWRInfinite((page) => `/api/notes/${id}?page=${page}`)', 'GET'],
  ['', "app.inject({ method: 'POST', url: '/api/notes/1' })", 'POST'],
  [
    "import createClient from 'openapi-fetch'; const web = createClient({ baseUrl: '/api' });",
    "web.POST('/notes/{id}')",
    'POST',
  ],
  ['', "(options.client ?? client).post({ url: '/api/notes/{id}', ...options })", 'POST'],
  ['', "customInstance({ url: `/api/notes/${id}`, method: 'GET' })", 'GET'],
  [
    "import { HttpClient } from '@angular/common/http'; const web = inject(HttpClient);",
    "web.post('/api/notes/1', {})",
    'POST',
  ],
  [
    '',
    "const address = new URL('/api/notes/{id}'.replace('{id}', id), base); return { url: spell(address), options: { method: 'POST' } }",
    'POST',
  ],
])('%s %s', async (setup, code, method) => {
  expect(await requestsOf(`${setup}\nfunction run(id) { ${code}; }`)).toEqual([`run -> ${method} /api/notes/:id`]);
});

test('a request passes through the wrappers that a hook returns', async () => {
  const requests = await requestsOf(`
    const send = (method: string, url: string) => fetch(url, { method });
    function useApi() {
      const at = (path: string) => \`\${process.env.BASE || ''}/api\${path}\`;
      return { put: useCallback((path: string) => send('POST', at(path)), []) };
    }
    function useSave(path: string) { const { put } = useApi(); return useMutation({ mutationFn: () => put(path) }); }
    function Editor({ id }) { useSave(\`/notes/\${id}\`); }`);
  expect(requests).toEqual(['Editor -> POST /api/notes/:id']);
});

test('a wrapper is given an address that a function makes', async () => {
  const requests = await requestsOf(`const send = (url) => fetch(url, { method: 'POST' });
    const paths = { note: (id) => \`\${base}/api/notes/\${id}\` };
    function save(id) { send(paths.note(id)); }
    function copy() { send(window.siteUrl('/api/notes/1')); }`);
  expect(requests.filter((hop) => !hop.startsWith('note'))).toEqual([
    'copy -> POST /api/notes/:id',
    'save -> POST /api/notes/:id',
  ]);
});

test('a request is certain if any of its addresses is a route’s whole path', async () => {
  const requests = await requestsOf("function run(isRemote) { fetch(isRemote ? '/notes/1' : '/api/notes/1'); }");
  expect(requests).toEqual(['run -> GET /api/notes/:id']);
});

test('a link leads to a page, and a request for the same path does not', async () => {
  const requests = await requestsOf(
    `function load() { fetch(\`\${base}/notes/1\`); }
    function Row() { return <a href="/notes/1" />; }
    function Up() { return <a href=".." />; }`,
    {
      'app/notes/[id]/page.tsx': 'export default function Note() {}',
      'app/page.tsx': 'export default function Home() {}',
    },
  );
  expect(requests).toEqual(['Row -> GET /notes/:id', 'load -> GET /api/notes/:id?']);
});

test('a script requests the address that an element keeps for it', async () => {
  const requests = await requestsOf(
    `const send = (url) => fetch(url, { method: 'POST' });
    function save(button) { send(button.dataset.saveUrl); }`,
    { 'templates/note.html': '<button data-save-url="/api/notes/1"></button>' },
  );
  expect(requests).toContain('save -> POST /api/notes/:id?');
});

test('a refresh equals a new index when an element keeps another address', async () => {
  const files = { 'server.js': SERVER, 'page.js': 'function load(button) { fetch(button.dataset.noteUrl); }' };
  const graph = await refreshed(
    { ...files, 'templates/note.html': '<button data-note-url="/gone"></button>' },
    { 'templates/note.html': '<button data-note-url="/api/notes/1"></button>' },
  );
  expect(hopsFor(graph, 'request')).toContain('load -> GET /api/notes/:id?');
});

test('an answer’s headers and another site are not asked for a route', async () => {
  const requests = await requestsOf(`import axios from 'axios';
    async function run() {
      (await axios.get('https://notes.example.net/api/notes/1')).headers.get('api/notes/1');
    }`);
  expect(requests).toEqual([]);
});
