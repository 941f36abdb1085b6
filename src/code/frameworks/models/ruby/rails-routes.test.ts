import { expect, test } from 'vitest';
import { crossingsOf, refreshed, routesOf } from '../../../../../test/support/crossings.ts';
import { indexed } from '../../../../../test/support/indexed.ts';

const ACTIONS = 'index show new create edit update destroy pin'
  .split(' ')
  .map((name) => `def ${name}; end`)
  .join('\n');
const CONTROLLERS = {
  'app/controllers/all.rb': ['Notes', 'Tags', 'Profiles', 'Admin::Notes', 'Notes::Tags']
    .map((name) => `class ${name}Controller\n${ACTIONS}\nend`)
    .join('\n'),
};
const drawn = (routes) => ({ 'config/routes.rb': `Rails.application.routes.draw do\n${routes}\nend` });
const shortRoutes = (graph) => routesOf(graph).map((route) => route.replace('Controller', ''));

test.each([
  [
    'resources :notes',
    [
      'GET /notes Notes.index',
      'POST /notes Notes.create',
      'GET /notes/new Notes.new',
      'GET /notes/:id Notes.show',
      'GET /notes/:id/edit Notes.edit',
      'PATCH /notes/:id Notes.update',
      'PUT /notes/:id Notes.update',
      'DELETE /notes/:id Notes.destroy',
    ],
  ],
  [
    'resource :profile, except: %i[new edit update destroy] do post :pin end',
    ['GET /profile Profiles.show', 'POST /profile Profiles.create', 'POST /profile/pin Profiles.pin'],
  ],
  ['resources :memos, only: :show, controller: "notes", path: "m", param: :slug', ['GET /m/:slug Notes.show']],
  [
    'resources :notes, only: [] do\nmember { put :pin }\nget :pin, on: :collection\npost :pin\nresources :tags, only: :index, module: :notes\nend',
    [
      'PUT /notes/:id/pin Notes.pin',
      'GET /notes/pin Notes.pin',
      'POST /notes/:note_id/pin Notes.pin',
      'GET /notes/:note_id/tags Notes.Tags.index',
    ],
  ],
  [
    'scope "v1" do resources :notes, only: [], shallow: true do resources :tags, only: %i[index show] end end',
    ['GET /v1/notes/:note_id/tags Tags.index', 'GET /v1/tags/:id Tags.show'],
  ],
  [
    'namespace :admin, path: "staff" do\nroot "notes#index"\nget "notes/pin"\nget "t", to: "/tags#index"\nend',
    ['GET /staff Admin.Notes.index', 'GET /staff/notes/pin Admin.Notes.pin', 'GET /staff/t Tags.index'],
  ],
  [
    'scope module: :admin do match "n" => "notes#pin", via: [:get, :post] end',
    ['GET /n Admin.Notes.pin', 'POST /n Admin.Notes.pin'],
  ],
  ['authenticate :user do controller :notes do get "a", action: :show end end', ['GET /a Notes.show']],
  [
    'concern :tagged do resources :tags, only: :index end\nresources :notes, only: [], concerns: :tagged\nscope "all" do concerns :tagged end',
    ['GET /notes/:note_id/tags Tags.index', 'GET /all/tags Tags.index'],
  ],
  [
    '%w[show pin].each { |page| get "p/#{page}", to: "notes##{page}" }',
    ['GET /p/show Notes.show', 'GET /p/pin Notes.pin'],
  ],
  [
    'devise_for :users, controllers: { sessions: "notes" }',
    ['GET /users/sign_in Notes.new', 'POST /users/sign_in Notes.create', 'DELETE /users/sign_out Notes.destroy'],
  ],
  ['scope to: "notes#pin" do put "a/b" end', ['PUT /a/b Notes.pin']],
  ['get "old", to: redirect("/notes")\nresources :ghosts', []],
])('%s', async (routes, expected) => {
  expect(shortRoutes(await indexed({ ...CONTROLLERS, ...drawn(routes) }))).toEqual(expected.toSorted());
});

test('an action is inherited or only a template, and runs its filters', async () => {
  const graph = await indexed({
    ...drawn('resources :pages'),
    'app/controllers/base_controller.rb':
      'class BaseController; before_action :sign_in; def sign_in; end; def index; end; end',
    'app/controllers/pages_controller.rb':
      'class PagesController < BaseController\nskip_before_action :sign_in, only: :show\nbefore_action :find, except: :index\ndef find; end; end',
    'app/views/pages/show.html.erb': 'Hello',
  });
  expect(routesOf(graph)).toEqual(['GET /pages BaseController.index', 'GET /pages/:id app/views/pages/show.html.erb']);
  expect(crossingsOf(graph, 'GET /pages')).toEqual(['middleware BaseController.sign_in', 'route BaseController.index']);
  expect(crossingsOf(graph, 'GET /pages/:id')).toContain('middleware PagesController.find');
});

test('a drawn file and an engine follow the place where they are mounted', async () => {
  const files = {
    ...CONTROLLERS,
    ...drawn('draw :more'),
    'config/routes/more.rb': 'resources :notes, only: :index',
    'shop/config/routes.rb': 'Shop::Engine.routes.draw do resources :notes, only: :index end',
    'shop/app/controllers/shop/notes_controller.rb': 'class Shop::NotesController; def index; end; end',
  };
  const graph = await refreshed(files, drawn('namespace :admin do draw :more end\nmount Shop::Engine => "/buy"'));
  expect(shortRoutes(graph)).toEqual(['GET /admin/notes Admin.Notes.index', 'GET /buy/notes Shop.Notes.index']);
});

test.each([
  ['link_to "Edit", edit_admin_note_path(1)', ['GET /admin/notes/:id/edit']],
  ['link_to "Drop", note_url(1), data: { turbo_method: :delete }', ['DELETE /notes/:id']],
  ['link_to note_tags_path(1) do end', ['GET /notes/:note_id/tags']],
  ['button_to "Pin", pin_note_path(1)', ['POST /notes/:id/pin']],
  ['form_with url: login_path', ['POST /in']],
  ['form_with model: [:admin, @note]', ['PATCH /admin/notes/:id', 'POST /admin/notes']],
  ['link_to "See", @note', ['GET /notes/:id']],
  ['picture.notes_path', []],
])('%s is a request', async (code, routes) => {
  const graph = await indexed({
    ...CONTROLLERS,
    ...drawn(`resources :notes do\npost :pin, on: :member\nresources :tags\nend\nnamespace :admin do resources :notes end
      get "in", to: "notes#new", as: :login\npost "in", to: "notes#create"`),
    'app/views/a/b.html.erb': `<%= ${code} %>`,
  });
  expect(crossingsOf(graph, 'app/views/a/b.html.erb')).toEqual(routes.map((route) => `request ${route}`));
});

test('forms in markup and tests make requests', async () => {
  const graph = await indexed({
    ...CONTROLLERS,
    ...drawn('resources :notes'),
    'app/views/a/b.html.erb': '<form action="<%= notes_path %>" method="post"></form>',
    'spec/notes_spec.rb':
      'describe NotesController do\nit("a") { delete "/notes/#{id}"; put note_path(1); get :pin }\nend',
  });
  expect(crossingsOf(graph, 'app/views/a/b.html.erb')).toEqual(['request POST /notes']);
  expect(crossingsOf(graph, 'spec/notes_spec.rb')).toEqual([
    'request DELETE /notes/:id',
    'request NotesController.pin',
    'request PUT /notes/:id',
  ]);
});
