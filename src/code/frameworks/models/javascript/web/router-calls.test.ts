import { expect, test } from 'vitest';
import { refreshed, routesOf } from '../../../../../../test/support/crossings.ts';
import { indexed } from '../../../../../../test/support/indexed.ts';
import { manifest, routeTargets } from '../../../../../../test/support/web.ts';

const SHOP = {
  'paths.js': "module.exports = { API: '/api' };",
  'users.js': `const catching = require('./catching');
    exports.list = () => {};
    exports.show = catching(async () => {});`,
  'catching.js': 'module.exports = function catching(run) { return (...all) => run(...all); };',
  'user-routes.js': `const router = require('express').Router();
    const users = require('./users');
    function erase() {}
    router.get('/', users.list);
    router.delete('/:id', (request, response) => erase());
    router.route('/me').get(users.show).put(erase);
    module.exports = router;`,
  'server.js': `const express = require('express');
    const { API } = require('./paths');
    const app = express();
    app.use(API + '/users', require('./user-routes'));
    require('./ping')(app);`,
  'ping.js': "module.exports = (app) => app.all('/ping', (req, res) => res.end());",
};

test('Express follows mounts, constants and chains across files', async () => {
  const graph = await indexed(SHOP);
  expect(routeTargets(graph)).toEqual({
    'GET /api/users': 'list',
    'DELETE /api/users/:id': 'DELETE /:id handler',
    'GET /api/users/me': 'catching, show',
    'PUT /api/users/me': 'erase',
    'ANY /ping': 'ANY /ping handler',
  });
  expect(graph.reaches('DELETE /api/users/:id', 'erase')).toBe(true);
});

test.each([
  ['a constant', { 'paths.js': "module.exports = { API: '/v2' };" }],
  ['a mount', { 'server.js': SHOP['server.js'].replace("API + '/users'", "'/v2/users'") }],
])('a refresh equals a new index when %s changes', async (_, edit) => {
  expect(routeTargets(await refreshed(SHOP, edit))).toHaveProperty(['GET /v2/users']);
});

test('routers are mounted from a table, a factory, a class and an unnamed export', async () => {
  const graph = await indexed({
    'parts.ts': `import { Router } from 'express';
      function list() {}
      export const books = Router().get('/', list);
      export function makeShelves() { const router = Router(); router.get('/top', list); return router; }
      export class Loans { router: Router; constructor() { this.router = Router(); this.router.post('/new', list); } routes() { return this.router; } }
      export default Router().get('/open', list);`,
    'app.ts': `import express from 'express';
      import hours, { books, Loans, makeShelves } from './parts';
      const app = express();
      const table = [{ path: '/books', router: books }, { path: '/hours', router: hours }];
      table.forEach(({ path, router }) => app.use(path, router));
      app.use('/shelves', makeShelves());
      app.use('/loans', new Loans().routes());`,
  });
  expect(Object.keys(routeTargets(graph)).toSorted()).toEqual([
    'GET /books',
    'GET /hours/open',
    'GET /shelves/top',
    'POST /loans/new',
  ]);
});

test('each subclass of a controller has its own router, to which a method with a computed name adds', async () => {
  const graph = await indexed({
    'base.ts': `import { Router } from 'express';
      export class Controller {
        app = Router();
        add(options) { this.app[options.method](options.path, options.handler.bind(this)); }
        use(path: string, router: Router) { this.app.use(path, router); }
        get router(): Router { return this.app; }
      }`,
    'api.ts': `import { Controller } from './base';
      class Tags extends Controller { constructor() { this.add({ method: 'get', path: '/:id', handler: this.show }); } show() {} }
      class Users extends Controller { constructor() { this.app.post('/', this.create); } create() {} }
      class Api extends Controller { constructor() { this.use('/tags', new Tags().router); this.use('/users', new Users().router); } }`,
  });
  expect(routeTargets(graph)).toEqual({ 'GET /tags/:id': 'Tags.show', 'POST /users': 'Users.create' });
});

test('a table gives each route its method', async () => {
  const graph = await indexed({
    'app.js': `const app = require('express')();
      function list() {} function add() {}
      for (const [method, path, run] of [['GET', '/a', list], ['POST', '/b', add]]) app[method.toLowerCase()](path, run);`,
  });
  expect(routeTargets(graph)).toEqual({ 'GET /a': 'list', 'POST /b': 'add' });
});

test('a route runs the middleware that comes before it and covers its path', async () => {
  const graph = await indexed({
    'app.js': `const app = require('express')();
      function show() {} function signedIn() {} function isAdmin() {} function limit() {} function fail(error, a, b, c) {}
      app.get('/login', limit, show);
      app.use(signedIn);
      app.use('/admin', isAdmin);
      app.get('/me', show);
      app.get('/admin/users', show);
      app.use(fail);`,
  });
  expect(routeTargets(graph, 'middleware')).toEqual({
    'GET /login': 'fail, limit',
    'GET /me': 'fail, signedIn',
    'GET /admin/users': 'fail, isAdmin, signedIn',
  });
});

test('Hono', async () => {
  const graph = await indexed({
    'books.ts': `import { createRoute, OpenAPIHono } from '@hono/zod-openapi';
      const one = createRoute({ method: 'get', path: '/{id}' });
      function read() {} function list() {} function add() {}
      const make = () => new OpenAPIHono();
      export default make().openapi(one, read).get('/', list).post(add);`,
    'app.ts': `import { Hono } from 'hono';
      import books from './books';
      function purge() {}
      const app = new Hono().basePath('/api');
      app.route('/books', books).on(['PUT', 'DELETE'], '/cache', purge);`,
  });
  expect(routeTargets(graph)).toEqual({
    'GET /api/books/{id}': 'read',
    'GET /api/books': 'list',
    'POST /api/books': 'add',
    'PUT /api/cache': 'purge',
    'DELETE /api/cache': 'purge',
  });
});

test('Hono’s factory makes routers and lists of handlers', async () => {
  const graph = await indexed({
    'app.ts': `import { createFactory } from 'hono/factory';
      function show() {}
      const factory = createFactory();
      const handlers = factory.createHandlers(show);
      factory.createApp().route('/notes', factory.createApp().get('/:id', ...handlers));`,
  });
  expect(routeTargets(graph)).toEqual({ 'GET /notes/:id': 'show' });
});

test('Koa', async () => {
  const graph = await indexed({
    'app.ts': `import Koa from 'koa';
      import mount from 'koa-mount';
      import Router from '@koa/router';
      function show() {}
      const users = new Router({ prefix: '/users' });
      users.get('user', '/:id', show).del('/:id', show);
      const v1 = new Router();
      v1.use('/v1', users.routes());
      const api = new Koa();
      api.use(v1.routes()).use(v1.allowedMethods());
      new Koa().use(mount('/api', api));`,
  });
  expect(routeTargets(graph)).toEqual({ 'GET /api/v1/users/:id': 'show', 'DELETE /api/v1/users/:id': 'show' });
});

test('routers that a function fills and returns in a list are mounted in a loop', async () => {
  const graph = await indexed({
    'app.ts': `import Koa from 'koa';
      import mount from 'koa-mount';
      import Router from 'koa-router';
      function show() {}
      function addUsers(...[router, tenant]: Setup) { router.get('/users', show); }
      function addAll(...all: Setup) { addUsers(...all); }
      function makeRouters() { const admin = new Router(); addAll(admin); return [admin, new Router()]; }
      function makeApi() { const api = new Koa(); for (const one of makeRouters()) api.use(one.routes()); return api; }
      new Koa().use(mount('/api', makeApi()));`,
  });
  expect(routeTargets(graph)).toEqual({ 'GET /api/users': 'show' });
});

test('Fastify puts a plugin below its prefix, unless the plugin shares its parent', async () => {
  const graph = await indexed({
    'notes.ts': `import type { FastifyInstance } from 'fastify';
      function create() {} function read() {} function check() {}
      export default async function notes(server: FastifyInstance) {
        server.post('/', { preHandler: [check] }, create);
        server.route({ method: ['GET', 'HEAD'], url: '/:id', handler: read });
      }`,
    'health.ts': `import fp from 'fastify-plugin';
      function alive() {}
      export default fp(async (instance) => { instance.get('/health', { handler: alive }); });`,
    'app.ts': `import Fastify from 'fastify';
      import health from './health';
      const app = Fastify();
      app.register(async (v1) => {
        v1.register(import('./notes'), { prefix: '/notes' });
        v1.register(health, { prefix: '/ignored' });
      }, { prefix: '/v1' });`,
  });
  expect(routeTargets(graph)).toEqual({
    'POST /v1/notes': 'create',
    'GET /v1/notes/:id': 'read',
    'HEAD /v1/notes/:id': 'read',
    'GET /v1/health': 'alive',
  });
  expect(routeTargets(graph, 'middleware')['POST /v1/notes']).toBe('check');
});

test('Fastify loads a folder of plugins', async () => {
  const plugin = "function show() {}\nmodule.exports = async function (f) { f.get('/', show); };";
  const graph = await indexed({
    'package.json': manifest('fastify'),
    'app.js': `const autoload = require('@fastify/autoload');
      module.exports = async (fastify) =>
        fastify.register(autoload, { dir: path.join(__dirname, 'routes'), routeParams: true, autoHooks: true, cascadeHooks: true, options: { prefix: '/api' } });`,
    'routes/users/autohooks.js':
      "function check() {}\nmodule.exports = async (fastify) => fastify.addHook('onRequest', check);",
    'routes/users/_id/index.js': plugin,
    'routes/misc/old.js': `${plugin}\nmodule.exports.autoPrefix = '/legacy';`,
  });
  expect(routeTargets(graph, 'middleware')).toEqual({ 'GET /api/legacy': '', 'GET /api/users/:id': 'check' });
});

test('a client’s requests, a setting and a cache are no routes', async () => {
  const graph = await indexed({
    'client.js': `const express = require('express');
      const axios = require('axios');
      const request = require('supertest');
      const app = express();
      const api = axios.create();
      axios.get('/users', (error, body) => {});
      api.post('/users', () => {});
      request(app).post('/users', done);
      app.get('port');
      cache.get('/users', () => {});`,
  });
  expect(routeTargets(graph)).toEqual({});
});

test('a response renders a template', async () => {
  const graph = await indexed({
    'views/users/show.html': '<p></p>',
    'users.js': "exports.show = (req, res) => res.render('users/show');",
  });
  expect(graph.dispatches('users.js#show')).toEqual(['views/users/show.html (renders)']);
});

test.each(['typeof users', 'App', 'ReturnType<typeof newApp>'])(
  'a router is passed to a parameter of the type %s',
  async (type) => {
    const graph = await indexed({
      'app.ts': `import { OpenAPIHono } from '@hono/zod-openapi';
        import { addList } from './list';
        export type App = OpenAPIHono<{}>;
        export function newApp() { return new OpenAPIHono(); }
        export const users = new OpenAPIHono();
        addList(users);
        newApp().route('/users', users);`,
      'list.ts': `import { createRoute } from '@hono/zod-openapi';
        import type { App, newApp, users } from './app';
        function list() {}
        export function addList(into: ${type}) { into.openapi(createRoute({ method: 'get', path: '/all' }), list); }`,
    });
    expect(routesOf(graph)).toEqual(['GET /users/all list']);
  },
);
