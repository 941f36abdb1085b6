import { describe, expect, test } from 'vitest';
import { indexed } from '../../../../../../test/support/indexed.ts';

const manifest = (...libraries) => ({
  'package.json': JSON.stringify({ dependencies: Object.fromEntries(libraries.map((name) => [name, '1'])) }),
});
const namesIn = (keys) => keys.map((key) => key.slice(key.indexOf('#') + 1));

test.each([
  'inject(Rota).store()',
  'inject(ROTA).store()',
  'TestBed.inject(Rota).store()',
  'moduleRef.get<Rota>(token).store()',
  '(await container.resolve(Rota)).store()',
  'TestBed.createComponent(Rota).componentInstance.store()',
])('%s calls the class that is injected', async (code) => {
  const graph = await indexed({
    'main.ts': `import { inject, InjectionToken } from '@angular/core';
class Rota { store() {} }
class Cellar { store() {} }
const ROTA = new InjectionToken<Rota>('rota');
async function run(TestBed, moduleRef, container) { ${code}; }`,
  });
  expect(graph.callees('run')).toEqual(['main.ts#Rota.store']);
});

describe('queries', () => {
  test('mutate reaches the mutation’s function, and what that does with the arguments of its hook', async () => {
    const graph = await indexed({
      ...manifest('@tanstack/react-query'),
      'hooks.ts': `import { useMutation } from '@tanstack/react-query';
export function useSave(name) {
  const mutation = useMutation({ mutationFn: () => log(name), onSuccess() {} });
  return { ...mutation };
}
function log(key) { t(key); }`,
      'locales/en.json': '{ "first": "1", "second": "2" }',
      'form.ts': `import { useSave } from './hooks';
export function Form() { const { mutate: save } = useSave('first'); function submit() { save(); } }`,
    });
    expect(namesIn(graph.dispatches('submit'))).toEqual([
      'useSave.mutationFn (mutation)',
      'useSave.onSuccess (callback)',
    ]);
    expect(namesIn(graph.targets('submit', 'references'))).toContain('first');
  });

  test('mutate reaches the procedure that the options were made from', async () => {
    const graph = await indexed({
      ...manifest('@tanstack/react-query'),
      'router.ts': `import { router, procedure } from '@trpc/server';
function store() {}
export const app = router({ save: procedure.mutation(() => store()) });`,
      'form.ts': `import { createTRPCClient } from '@trpc/client';
import { app } from './router';
const api = createTRPCClient<typeof app>();
function Form() { const saving = useMutation(api.save.mutationOptions()); function submit() { saving.mutate(); } }`,
    });
    expect(graph.reaches('submit', 'store')).toBe(true);
  });

  test('an action reaches its reducer, and a thunk the reducers that wait for it', async () => {
    const graph = await indexed({
      'slice.ts': `import { createAsyncThunk, createSlice } from '@reduxjs/toolkit';
export const load = createAsyncThunk('cart/load', async () => {});
function total() {}
const slice = createSlice({ reducers: { add() {} }, extraReducers: (builder) => { builder.addCase(load.fulfilled, () => { total(); }); } });
export const { add } = slice.actions;`,
      'page.ts': `import { add, load } from './slice';\nfunction buy(dispatch) { dispatch(add()); }\nfunction open(dispatch) { dispatch(load()); }`,
    });
    expect(graph.callees('buy')).toEqual(['slice.ts#slice.add']);
    expect(graph.reaches('open', 'total')).toBe(true);
  });

  test('a hook of RTK Query reaches its endpoint', async () => {
    const graph = await indexed({
      ...manifest('@reduxjs/toolkit'),
      'api.ts': `import { createApi } from '@reduxjs/toolkit/query';
export const api = createApi({ endpoints: (build) => ({
  getPosts: build.query({ query: () => 'posts' }),
  addPost: build.mutation({ query: (body) => ({ url: 'posts', method: 'POST', body }) }),
}) });
export const { useLazyGetPostsQuery } = api;`,
      'page.ts': `import { api, useLazyGetPostsQuery } from './api';
function list() { useLazyGetPostsQuery(); }
function add() { api.endpoints.addPost.initiate(); }`,
    });
    expect(graph.dispatches('list')).toEqual(['api.ts#getPosts (query)']);
    expect(graph.dispatches('add')).toEqual(['api.ts#addPost (query)']);
    expect(graph.symbol('addPost').line).toBe(4);
  });
});

describe('jobs and events', () => {
  test('a job reaches the worker of its queue', async () => {
    const graph = await indexed({
      ...manifest('bullmq'),
      'queues.ts': `import { Queue } from 'bullmq';\nexport const MAIL = 'mail';\nexport const mail = new Queue(MAIL), video = new Queue('video');`,
      'workers.ts': `import { Worker } from 'bullmq';
import { MAIL, video } from './queues';
function deliver() {}
function encode() {}
new Worker(MAIL, async () => { deliver(); });
new Worker(video.name, encode);`,
      'use.ts': `import { mail, video } from './queues';\nfunction greet() { mail.add('hi'); new Set().add('video'); }\nfunction upload() { video.addBulk([]); }`,
    });
    expect(graph.dispatches('greet')).toEqual(['workers.ts#mail worker (job)']);
    expect(graph.reaches('greet', 'deliver')).toBe(true);
    expect(graph.dispatches('upload')).toEqual(['workers.ts#encode (job)']);
  });

  test('a named job of Bull reaches only its own processor', async () => {
    const graph = await indexed({
      'plain.js': `const Jobs = require('bull');
const queue = new Jobs('files');
function zip() {}
function unzip() {}
queue.process('zip', 2, zip);
queue.process('unzip', unzip);
function pack() { queue.add('zip', {}); }`,
      'nest.ts': `import { InjectQueue, Process, Processor } from '@nestjs/bull';
@Processor('audio') class Audio { @Process('cut') cut() {} @Process({ name: 'mix' }) mix() {} }
class Studio { constructor(@InjectQueue('audio') private queue) {} record() { this.queue.add('mix'); } run(name) { this.queue.add(name); } }
export { Studio };`,
      'use.ts': `import { Studio } from './nest';\nfunction edit(studio: Studio) { studio.run('cut'); }`,
    });
    expect(graph.dispatches('pack')).toEqual(['plain.js#zip (job)']);
    expect(graph.dispatches('record')).toEqual(['nest.ts#Audio.mix (job)']);
    expect(graph.dispatches('edit')).toEqual(['nest.ts#Audio.cut (job)']);
    expect(graph.dispatches('run')).toEqual(['nest.ts#Audio.cut (job)', 'nest.ts#Audio.mix (job)']);
  });

  test('a job reaches a processor that is given by its path', async () => {
    const graph = await indexed({
      'jobs/queue.js': `const Queue = require('bull');
let visits;
if (live) visits = new Queue('visits');
visits.process(4, path.resolve(__dirname, 'count.js'));
function visit() { visits.add({}); }`,
      'jobs/count.js': 'module.exports = function count() {};',
    });
    expect(graph.reaches('visit', 'count')).toBe(true);
  });

  test('the events and commands of NestJS reach their handlers', async () => {
    const graph = await indexed({
      'main.ts': `import { EventEmitter2, OnEvent } from '@nestjs/event-emitter';
import { CommandBus, CommandHandler } from '@nestjs/cqrs';
class Ship {}
@CommandHandler(Ship) class Shipper { execute() {} }
class Listeners { @OnEvent('order.paid') paid() {} @OnEvent('order.*') any() {} @OnEvent('user.*') user() {} }
function pay(events: EventEmitter2, bus: CommandBus) { events.emit('order.paid'); bus.execute(new Ship()); }`,
    });
    expect(namesIn(graph.dispatches('pay'))).toEqual([
      'Listeners.any (event order.paid)',
      'Listeners.paid (event order.paid)',
      'Shipper.execute (event Ship)',
    ]);
  });
});

test.each([
  ['process.env.PORT', ['PORT']],
  [`process.env['PORT']`, ['PORT']],
  ['import.meta.env.PORT', ['PORT']],
  ['const { PORT } = process.env', ['PORT']],
  [`config.getOrThrow('PORT')`, ['PORT']],
  [`config.get('mail.from.name')`, ['mail.from.name']],
  [`other['PORT']; other.env.port; other.get('PORT')`, []],
])('%s reads %j', async (code, expected) => {
  const graph = await indexed({
    ...manifest('@nestjs/config'),
    '.env.example': 'PORT=80\n',
    'mail.ts': `import { registerAs } from '@nestjs/config';\nexport default registerAs('mail', () => { return { from: { name: 'Shop' } }; });`,
    'main.ts': `export function run(config, other) { ${code}; }`,
  });
  expect(namesIn(graph.targets('run', 'reads'))).toEqual(expected);
});

test.each([
  [`const { t } = useTranslation('shop'); t('save')`, ['shop.json#save']],
  [`const [t] = useTranslation('shop', { keyPrefix: 'cart' }); t('title')`, ['shop.json#cart.title']],
  [`i18n.t('admin:save')`, ['admin.json#save']],
  [`t('item', { count: 2 })`, ['shop.json#item_one', 'shop.json#item_other']],
  [`const say = await getTranslations({ namespace: 'cart' }); say('title')`, ['shop.json#cart.title']],
  [`const t = useTranslations('cart'); t.rich('title')`, ['shop.json#cart.title']],
  [`const t = useTranslations('cart'); t('save')`, []],
  [`intl.formatMessage({ id: 'item_one' })`, ['shop.json#item_one']],
  [`return <Trans i18nKey="save" ns="admin" />`, ['admin.json#save']],
])('%s uses %j', async (code, expected) => {
  const graph = await indexed({
    ...manifest('react-i18next'),
    'locales/en/shop.json': JSON.stringify({ save: 'Save', cart: { title: 'Cart' }, item_one: 'a', item_other: 'b' }),
    'locales/en/admin.json': JSON.stringify({ save: 'Save' }),
    'main.tsx': `export async function run() { ${code}; }`,
  });
  expect(graph.targets('run', 'references').map((key) => key.slice('locales/en/'.length))).toEqual(expected);
});

test('the markup of Vue and of Angular uses messages', async () => {
  const graph = await indexed({
    'locales/en.json': '{ "save": "Save", "close": "Close" }',
    'Form.vue': `<template><b>{{ $t('save') }}</b></template>`,
    'form.html': `<b [title]="'close' | translate"></b>`,
  });
  expect(graph.targets('Form', 'references')).toEqual(['locales/en.json#save']);
  expect(graph.targets('form.html', 'references')).toEqual(['locales/en.json#close']);
});
