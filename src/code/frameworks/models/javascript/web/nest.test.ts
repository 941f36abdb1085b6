import { expect, test } from 'vitest';
import { refreshed } from '../../../../../../test/support/crossings.ts';
import { indexed } from '../../../../../../test/support/indexed.ts';
import { manifest, routeTargets } from '../../../../../../test/support/web.ts';

const COMMON = "import { Controller, Get, Module, Post, UseGuards, Version } from '@nestjs/common';\n";
const main = (setup: string): string => `import { NestFactory } from '@nestjs/core';
  import { App } from './app';
  async function start() { const app = await NestFactory.create(App); ${setup} }`;

test('a controller has its own routes and those that it inherits, behind its guards', async () => {
  const graph = await indexed({
    'base.ts': `${COMMON}export class Crud { @Get() list() {} @Post() hidden() {} }`,
    'cats.ts': `${COMMON}import { Crud } from './base';
      enum Area { Cats = 'cats' }
      class Owner { canActivate() {} }
      @Controller(Area.Cats)
      export class Cats extends Crud {
        @UseGuards(Owner) @Get([':id', 'by-name/:name']) find() {}
        hidden() {}
      }`,
  });
  expect(routeTargets(graph)).toEqual({
    'GET /cats': 'Crud.list',
    'GET /cats/:id': 'Cats.find',
    'GET /cats/by-name/:name': 'Cats.find',
  });
  expect(routeTargets(graph, 'middleware')['GET /cats/:id']).toBe('Owner.canActivate');
});

const APPLICATION = {
  'package.json': manifest('@nestjs/core'),
  'src/app.ts': `${COMMON}import { RouterModule } from '@nestjs/core';
    import { ConfigModule, registerAs } from '@nestjs/config';
    const settings = registerAs('http', () => ({ prefix: process.env.PREFIX || 'rest' }));
    @Controller('cats') class Cats { @Get() list() {} @Version('2') @Post() add() {} }
    @Controller({ path: 'health', version: VERSION_NEUTRAL }) class Health { @Get() check() {} }
    @Module({ controllers: [Cats] }) class Pets {}
    @Module({ imports: [
      ConfigModule.forRoot({ load: [settings] }),
      RouterModule.register([{ path: 'shop', children: [{ path: 'pets', module: Pets }] }]),
    ] })
    export class App {}`,
};

test.each([
  [
    "app.setGlobalPrefix('api', { exclude: ['health'] }); app.enableVersioning({ type: VersioningType.URI, defaultVersion: '1' });",
    ['GET /api/v1/shop/pets/cats', 'GET /health', 'POST /api/v2/shop/pets/cats'],
  ],
  [
    "app.setGlobalPrefix(config.get('http.prefix')); app.enableVersioning({ type: VersioningType.HEADER, defaultVersion: '1' });",
    ['GET /rest/health', 'GET /rest/shop/pets/cats', 'POST /rest/shop/pets/cats'],
  ],
])('paths follow %s', async (setup, routes) => {
  const graph = await indexed({ ...APPLICATION, 'src/main.ts': main(setup) });
  expect(Object.keys(routeTargets(graph)).toSorted()).toEqual(routes);
});

test('a refresh equals a new index when the global prefix and the kind of versions change', async () => {
  const graph = await refreshed(
    { ...APPLICATION, 'src/main.ts': main("app.setGlobalPrefix('a'); app.enableVersioning();") },
    { 'src/main.ts': main("app.setGlobalPrefix('b'); app.enableVersioning({ type: VersioningType.HEADER });") },
  );
  expect(routeTargets(graph)).toHaveProperty(['POST /b/shop/pets/cats']);
});
