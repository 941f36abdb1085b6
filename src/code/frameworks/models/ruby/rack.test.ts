import { expect, test } from 'vitest';
import { refreshed } from '../../../../../test/support/crossings.ts';
import { indexed } from '../../../../../test/support/indexed.ts';

const routeNames = ({ symbols }) => symbols.flatMap(({ kind, name }) => (kind === 'route' ? name : [])).toSorted();

test('a classic Sinatra application runs its blocks, which render views', async () => {
  const graph = await indexed({
    'app.rb': "require 'sinatra'\ndef work; end\nget '/notes/:id' do\n  work\n  erb :note\nend\npost('/notes') { 1 }",
    'views/note.erb': 'Note',
  });
  expect(routeNames(graph)).toEqual(['GET /notes/:id', 'POST /notes']);
  expect([graph.reaches('GET /notes/:id', 'work'), graph.reaches('GET /notes/:id', 'views/note.erb')]).toEqual([
    true,
    true,
  ]);
  expect(graph.reaches('POST /notes', 'work')).toBe(false);
});

test('a modular one lies where Rack maps it', async () => {
  const files = {
    'base.rb': 'class Base < Sinatra::Base; end',
    'api.rb': "class Api < Base\nnamespace '/v1' do\nget('/a') { 1 }\nend\nend\nclass Cache\nget('/b') { 1 }\nend",
    'config.ru': 'run Api',
  };
  expect(routeNames(await refreshed(files, { 'config.ru': "map '/api' do\nrun Api.new\nend" }))).toEqual([
    'GET /api/v1/a',
  ]);
});

test('Grape’s routes have the prefixes of their groups, their class and its mounts', async () => {
  const graph = await indexed({
    'config/routes.rb': "Rails.application.routes.draw do\nmount API::Root => '/x'\nend",
    'app/api/root.rb': "class API::Root < Grape::API\nversion 'v2', using: :path\nprefix :api\nmount API::Notes\nend",
    'app/api/notes.rb':
      'class API::Notes < Grape::API\nresource :notes do\nget { 1 }\nroute_param :id do\npost(:pin) { 1 }\nend\nend\nend',
  });
  expect(routeNames(graph)).toEqual(['GET /x/api/v2/notes', 'POST /x/api/v2/notes/:id/pin']);
});
