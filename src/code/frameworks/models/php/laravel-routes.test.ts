import { expect, test } from 'vitest';
import { crossingsOf, refreshed, routesOf } from '../../../../../test/support/crossings.ts';
import { indexed } from '../../../../../test/support/indexed.ts';

const ACTIONS = 'index create store show edit update destroy __invoke'
  .split(' ')
  .map((name) => `function ${name}() {}`)
  .join('\n');
const CONTROLLERS = {
  'app/Http/Controllers/Notes.php': `<?php namespace App\\Http\\Controllers; class Notes { ${ACTIONS} }`,
  'app/Http/Controllers/Admin/Notes.php':
    '<?php namespace App\\Http\\Controllers\\Admin; class Notes { function pin() {} }',
};
const routes = (text) => `<?php use Illuminate\\Support\\Facades\\Route; use App\\Http\\Controllers\\Notes;\n${text}`;

test.each([
  [
    "Route::get('/a', [Notes::class, 'show']); Route::post('b', Notes::class);",
    ['GET /a Notes.show', 'POST /b Notes.__invoke'],
  ],
  ["Route::match(['get', 'put'], 'a', 'Notes@show');", ['GET /a Notes.show', 'PUT /a Notes.show']],
  [
    "Route::group(['prefix' => 'x', 'namespace' => 'Admin'], function ($r) { $r->any('a', ['uses' => 'Notes@pin']); });",
    ['ANY /x/a Notes.pin'],
  ],
  [
    "Route::prefix('x')->controller(Notes::class)->group(function () { Route::prefix('y')->get('/', 'index'); });",
    ['GET /x/y Notes.index'],
  ],
  [
    "Route::resource('notes', Notes::class)->except('index', 'update');",
    [
      'GET /notes/create Notes.create',
      'POST /notes Notes.store',
      'GET /notes/{note} Notes.show',
      'GET /notes/{note}/edit Notes.edit',
      'DELETE /notes/{note} Notes.destroy',
    ],
  ],
  [
    "Route::apiResource('books.notes', Notes::class, ['only' => ['index', 'show', 'edit']])->shallow();",
    ['GET /books/{book}/notes Notes.index', 'GET /notes/{note} Notes.show'],
  ],
  [
    "Route::apiSingleton('profile', Notes::class);",
    ['GET /profile Notes.show', 'PUT /profile Notes.update', 'PATCH /profile Notes.update'],
  ],
  ["Route::get('a', fn () => work());", ['GET /a GET /a handler']],
  [
    "Cache::get('a', Notes::class); Route::get('b', fn () => $cache->get('c', Notes::class));",
    ['GET /b GET /b handler'],
  ],
])('%s', async (text, expected) => {
  expect(routesOf(await indexed({ ...CONTROLLERS, 'routes/web.php': routes(text) }))).toEqual(expected.toSorted());
});

test.each([
  ['bootstrap/app.php', "return Application::configure()->withRouting(api: __DIR__.'/../routes/api.php');", '/api/a'],
  [
    'bootstrap/app.php',
    "return Application::configure()->withRouting(api: __DIR__.'/../routes/api.php', apiPrefix: 'v1');",
    '/v1/a',
  ],
  [
    'app/Providers/Routes.php',
    "class P { function boot() { Route::prefix('v2')->group(base_path('routes/api.php')); } }",
    '/v2/a',
  ],
  ['routes/web.php', "Route::group(['prefix' => 'v3'], function () { require __DIR__ . '/api.php'; });", '/v3/a'],
])('a file of routes follows its mount in %s: %s', async (path, text, full) => {
  const files = { ...CONTROLLERS, 'routes/api.php': routes("Route::get('a', Notes::class);"), [path]: '<?php' };
  expect(routesOf(await refreshed(files, { [path]: routes(text) }))).toEqual([`GET ${full} Notes.__invoke`]);
});

test('a route runs its middleware and its form request', async () => {
  const graph = await indexed({
    'app/Http/Kernel.php': "<?php class Kernel { protected $middlewareAliases = ['role' => Role::class]; }",
    'app/a.php': `<?php class Role { function handle() {} }
      class Form extends Illuminate\\Foundation\\Http\\FormRequest { function rules() {} }
      class Save { function __invoke(Form $form) {} }`,
    'routes/web.php': routes(
      "Route::middleware(['role:admin'])->group(function () { Route::post('a', Save::class); });",
    ),
  });
  expect(crossingsOf(graph, 'POST /a')).toEqual([
    'middleware Form.rules',
    'middleware Role.handle',
    'route Save.__invoke',
  ]);
});

const NAMED = {
  ...CONTROLLERS,
  'routes/web.php': routes("Route::name('my.')->group(function () { Route::resource('notes', Notes::class); });"),
  'app/Note.php': "<?php class Note { function url($end = '') { return url('/notes/' . $this->id . '/' . $end); } }",
  'app/show.php': "<?php function show(Note $note) { return view('page', compact('note')); }",
  'resources/views/page.blade.php': "@include('part')",
};

test.each([
  [`<form action="{{ route('my.notes.update', 1) }}" method="post">@method('PUT')</form>`, 'PUT /notes/{note}'],
  [`<form action="{{ $note->url() }}" method="post">{{ method_field('delete') }}</form>`, 'DELETE /notes/{note}'],
  [`<form action="{{ url('notes') }}" method="post"></form>`, 'POST /notes'],
  [`<a href="{{ $note->url('edit') }}">`, 'GET /notes/{note}/edit'],
])('%s is a request', async (text, route) => {
  const graph = await indexed({ ...NAMED, 'resources/views/part.blade.php': text });
  expect(crossingsOf(graph, 'resources/views/part.blade.php')).toEqual([`request ${route}`]);
});

test.each([
  ["$this->actingAs(1)->postJson('notes/')", ['request POST /notes']],
  ["$this->delete(route('my.notes.destroy', 1))", ['request DELETE /notes/{note}']],
  ['$this->json(\'PATCH\', "/notes/$id")', ['request PATCH /notes/{note}']],
  ["redirect()->route('my.notes.index')", ['request GET /notes']],
  ["$request->route('my.notes.index')", []],
])('%s in a test', async (code, expected) => {
  const graph = await indexed({ ...NAMED, 'tests/ATest.php': `<?php class ATest { function run() { ${code}; } }` });
  expect(crossingsOf(graph, 'ATest.run')).toEqual(expected);
});
