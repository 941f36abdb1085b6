import { describe, expect, test } from 'vitest';
import { crossingsOf, refreshed, routesOf } from '../../../test/support/crossings.ts';
import { indexed } from '../../../test/support/indexed.ts';

const SERVER = {
  'server/app.js': `import express from 'express';
import { orders } from './orders.js';
import { BASE } from './paths.js';
const app = express();
app.use(BASE + '/orders', orders);`,
  'server/paths.js': "export const BASE = '/api';",
  'server/orders.js': `import express from 'express';
export const orders = express.Router();
orders.get('/:id', show);
orders.get('/latest', latest);
orders.post('/', (request) => save(request));
function show() {}
function latest() {}
function save(db) { db.run('INSERT INTO order_lines (sku) VALUES (?)'); }`,
  'schema.sql': 'CREATE TABLE order_lines (\n  sku text,\n  note text\n);',
};
const CLIENT = {
  'web/api.js': `function send(path, options) { return fetch('/api' + path, options); }
export const api = { read: (path) => send(path), create: (path) => send(path, { method: 'POST' }) };`,
  'web/page.js': `import { api } from './api.js';
export function submit() { api.create('/orders'); }
export function open(id) { api.read(\`/orders/\${id}?full=1\`); }
export function peek() { api.read('/orders/latest'); }`,
};
const isInferred = (graph, from) =>
  graph.edges.filter((edge) => edge.from.name === from && edge.kind !== 'contains').map(({ inferred }) => inferred);

describe('a wrapper of the project', () => {
  test('is a request for its callers, with its prefix and its method', async () => {
    const graph = await indexed({ ...SERVER, ...CLIENT });
    expect(crossingsOf(graph, 'submit')).toEqual(['request POST /api/orders']);
    expect(crossingsOf(graph, 'open')).toEqual(['request GET /api/orders/:id']);
    expect(crossingsOf(graph, 'peek')).toEqual(['request GET /api/orders/latest']);
    expect(crossingsOf(graph, 'send')).toEqual([]);
    expect(graph.reaches('submit', 'save')).toBe(true);
    expect(crossingsOf(graph, 'save')).toEqual(['writes order_lines', 'writes order_lines.sku']);
  });

  test.each([
    [3, ['request GET /api/orders/latest']],
    [200, []],
  ])('is not followed once it fans out too far: %i calls at each level', async (calls, crossings) => {
    const level = (name, next) => `function ${name}(path) {\n${`  ${next}(path);\n`.repeat(calls)}}\n`;
    const source = `function send(path) { return fetch('/api/orders/' + path); }
${level('inner', 'send')}${level('outer', 'inner')}export function start() { outer('latest'); }`;
    expect(crossingsOf(await indexed({ ...SERVER, 'web/fan.js': source }), 'start')).toEqual(crossings);
  });

  test('follows an edit of its body', async () => {
    const graph = await refreshed(
      { ...SERVER, ...CLIENT },
      { 'web/api.js': CLIENT['web/api.js'].replace('POST', 'DELETE') },
    );
    expect(crossingsOf(graph, 'submit')).toEqual([]);
  });
});

describe('a literal that no model reads', () => {
  const calling = (call) => indexed({ ...SERVER, 'web/other.py': `def run(tool):\n    tool.${call}\n` });

  test.each([
    ['visit("/api/orders/latest")', 'request GET /api/orders/latest'],
    ['truncate("order_lines")', 'references order_lines'],
  ])('is joined to the key that it equals, as inferred: %s', async (call, crossing) => {
    const graph = await calling(call);
    expect(crossingsOf(graph, 'run')).toEqual([crossing]);
    expect(isInferred(graph, 'run')).toEqual([true]);
  });

  test.each([
    'startswith("/api/orders")',
    'is_listed("/api/orders")',
    'visit("https://other.example.net/api/orders")',
    'say("Select a note from order_lines please")',
    'pick("sku")',
  ])('is left alone in %s', async (call) => expect(crossingsOf(await calling(call), 'run')).toEqual([]));
});

describe('routes', () => {
  test('follow a constant that changes, and take their requests along', async () => {
    const graph = await refreshed({ ...SERVER, ...CLIENT }, { 'server/paths.js': "export const BASE = '/shop';" });
    expect(routesOf(graph)).toContain('GET /shop/orders/:id show');
    expect(graph.keys().filter((key) => key.includes('/api/'))).toEqual([]);
  });

  test('are given twice by a router that is mounted twice, but not by a test that mounts it', async () => {
    const mount = (path) => SERVER['server/app.js'].replace("BASE + '/orders'", `'${path}'`);
    const graph = await refreshed(SERVER, { 'server/old.js': mount('/v1'), 'server/app.test.js': mount('/tried') });
    expect(routesOf(graph).filter((route) => route.endsWith(' show'))).toEqual([
      'GET /api/orders/:id show',
      'GET /v1/:id show',
    ]);
  });

  test('survive routers that are mounted in each other', async () => {
    const graph = await indexed({
      'loop.js': `import express from 'express';
const a = express.Router(), b = express.Router();
a.use('/b', b);
b.use('/a', a);
a.get('/x', handle);
function handle() {}`,
    });
    expect(routesOf(graph)).toEqual([expect.stringMatching(/^GET \/(?:\w\/)*x handle$/)]);
  });
});

test('a query follows a change of the schema', async () => {
  const graph = await refreshed(SERVER, { 'schema.sql': 'CREATE TABLE order_lines (\n  code text\n);' });
  expect(crossingsOf(graph, 'save')).toEqual(['writes order_lines']);
});

test('a call of the only method of its name, on an untyped value, is inferred', async () => {
  const graph = await indexed({
    'mail.py': `class Mailer:
    def send_message(self): pass
def queue(sqs):
    sqs.send_message()
def mail(mailer: Mailer):
    mailer.send_message()
`,
  });
  const calls = graph.edges.filter(({ kind }) => kind === 'calls').map(({ from, inferred }) => [from.name, inferred]);
  expect(calls).toEqual([
    ['queue', true],
    ['mail', undefined],
  ]);
});

test("a page among tests' data is referred to, and not rendered", async () => {
  const graph = await indexed({ 'tests/data/soup.html': '<p>Soup</p>', 'a.py': 'def run(): load("soup.html")\n' });
  expect(crossingsOf(graph, 'run')).toEqual([]);
  expect(graph.targets('run', 'references')).toEqual(['tests/data/soup.html']);
});

test('what a wrapper gives to a factory of requests is no request', async () => {
  const graph = await indexed({
    ...SERVER,
    'test_a.py': 'def build(url): return RequestFactory().get(url)\ndef run(): build("/api/orders/latest")\n',
  });
  expect(crossingsOf(graph, 'run')).toEqual([]);
});

test('a link needs more than one word in common with a longer route', async () => {
  const graph = await indexed({ ...SERVER, 'templates/a.html': '<a href="/latest">' });
  expect(crossingsOf(graph, 'templates/a.html')).toEqual([]);
});

test('a literal is no request to a route that takes everything below a prefix', async () => {
  const graph = await indexed({
    'app.js': `require('express')().all('/api/*', proxy);
      function label(tool) { tool.annotate('/api/notes'); }
      function load() { fetch('/api/notes'); }`,
  });
  expect(crossingsOf(graph, 'label')).toEqual([]);
  expect(crossingsOf(graph, 'load')).toEqual(['request ANY /api/*']);
});

test('a write reads the columns of its condition, but is no reader of its table', async () => {
  const update = 'UPDATE notes SET title = 1 WHERE id = 2';
  const graph = await indexed({
    'schema.sql': 'CREATE TABLE notes (id int, title text);',
    'fix.sql': `${update};`,
    'fix.py': `def fix(db): db.execute("${update}")`,
  });
  for (const writer of ['fix.sql', 'fix.py#fix'])
    expect(crossingsOf(graph, writer)).toEqual(['reads notes.id', 'writes notes', 'writes notes.title']);
});

test('a build script that names a template does not render it', async () => {
  const naming = "tool.add('home.html');";
  const graph = await indexed({ 'views/home.html': '<p>', 'vite.config.js': naming, 'serve.js': naming });
  expect(crossingsOf(graph, 'vite.config.js')).toEqual([]);
  expect(crossingsOf(graph, 'serve.js')).toEqual(['renders views/home.html']);
});

test('an event is inferred if only its name joins the two sides', async () => {
  const graph = await indexed({
    'bus.js': `export const bus = makeBus();
      function store() {}
      bus.on('note:saved', store);
      function near() { bus.emit('note:saved'); }`,
    'far.js': "function far(socket) { socket.emit('note:saved'); }",
  });
  const events = graph.edges.filter(({ reason }) => reason === 'event note:saved');
  expect(events.map(({ from, inferred }) => [from.name, Boolean(inferred)])).toEqual([
    ['near', false],
    ['far', true],
  ]);
});

test("a constant's value is not taken for the message of that name", async () => {
  const graph = await indexed({
    'locales/en.json': '{ "ROLE_ADMIN": "Admin", "menu.about": "About" }',
    'run.py': 'def run(tool):\n    tool.grant("ROLE_ADMIN")\n    tool.show("menu.about")\n',
  });
  expect(crossingsOf(graph, 'run')).toEqual(['references menu.about']);
});

test('a request with an unknown prefix goes nowhere if several routes end like it', async () => {
  const graph = await indexed({
    'app.js': `const app = require('express')();
      app.post('/api/search/movie', search); app.post('/api/order/movie', order); app.post('/api/order/book', order);
      function movie(base) { fetch(base + '/movie', { method: 'POST' }); }
      function book(base) { fetch(base + '/book', { method: 'POST' }); }`,
  });
  expect(crossingsOf(graph, 'movie')).toEqual([]);
  expect(crossingsOf(graph, 'book')).toEqual(['request POST /api/order/book']);
});

test("a route's name prefers the method that it was given to", async () => {
  const graph = await indexed({
    'app.py': `from flask import Flask
app = Flask(__name__)
@app.get("/files/<id>")
def show(id): pass
@app.delete("/files/<id>")
def destroy(id): pass
`,
    'templates/a.html': "<script>remove('{{ url_for('destroy') }}')</script>",
  });
  expect(crossingsOf(graph, 'templates/a.html')).toEqual(['request DELETE /files/<id>']);
});

test('a Go template renders what it defines only if that fills a slot', async () => {
  const page = '{{define "content"}}a{{end}}';
  const graph = await indexed({
    'views/a.tmpl': page,
    'views/b.tmpl': page,
    'views/foot.tmpl': '{{define "foot"}}a{{end}}',
  });
  expect(crossingsOf(graph, 'views/a.tmpl')).toEqual(['renders content']);
  expect(crossingsOf(graph, 'views/foot.tmpl')).toEqual([]);
});
