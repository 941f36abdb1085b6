import { expect, test } from 'vitest';
import { refreshed } from '../../../../../../test/support/crossings.ts';
import { indexed } from '../../../../../../test/support/indexed.ts';
import { hopsFor, manifest, routeTargets } from '../../../../../../test/support/web.ts';

test('Next.js', async () => {
  const graph = await indexed({
    'package.json': manifest('next'),
    'next.config.js': "module.exports = { basePath: '/shop' };",
    'src/app/(main)/items/[id]/route.ts': `export async function GET() {}
      function update() {}
      export { update as PUT };
      export const DELETE = guarded(async () => {});`,
    'src/app/layout.tsx': 'export default function Frame() { return <p />; }',
    'src/app/docs/[...slug]/page.tsx': 'export default function Docs() { return <p />; }',
    'src/app/_drafts/page.tsx': 'export default function Draft() { return <p />; }',
    'pages/api/login.js': 'export default limited(() => {});',
    'pages/about/index.js': 'export default function About() {}\nexport function getStaticProps() {}',
    'pages/_app.js': 'export default function App() {}',
  });
  expect(routeTargets(graph)).toEqual({
    'GET /shop/items/:id': 'GET',
    'PUT /shop/items/:id': 'update',
    'DELETE /shop/items/:id': 'DELETE',
    'GET /shop/docs/*slug': 'Docs',
    'ANY /shop/api/login': 'ANY /api/login handler',
    'GET /shop/about': 'About, getStaticProps',
  });
  expect(routeTargets(graph, 'middleware')['GET /shop/docs/*slug']).toBe('Frame');
});

test.each([
  ['a workspace’s manifest', 'apps/web', { 'package.json': manifest('next'), 'apps/web/package.json': '{}' }],
  ['no manifest', 'web', {}],
])('an application with %s begins at its own folder', async (_, folder, others) => {
  const graph = await indexed({ ...others, [`${folder}/src/app/ping/route.ts`]: 'export function GET() {}' });
  expect(routeTargets(graph)).toEqual({ 'GET /ping': 'GET' });
});

test('a refresh equals a new index when a manifest changes and a layout appears', async () => {
  const graph = await refreshed(
    { 'package.json': manifest('react'), 'app/a/page.tsx': 'export default function Page() {}' },
    { 'package.json': manifest('next'), 'app/layout.tsx': 'export default function Frame() {}' },
  );
  expect(routeTargets(graph, 'middleware')).toEqual({ 'GET /a': 'Frame' });
});

test('a folder of pages is no router in another kind of application', async () => {
  const graph = await indexed({
    'package.json': manifest('react'),
    'src/pages/home.tsx': 'export default function Home() {}',
  });
  expect(routeTargets(graph)).toEqual({});
});

test('a form and a hook reach a server action', async () => {
  const graph = await indexed({
    'actions.ts': "'use server';\nexport async function save() {}\nexport async function remove(id) {}",
    'forms.tsx': `import { remove, save } from './actions';
      export function Edit() { useActionState(save); }
      export function Row() { return <form action={remove.bind(null, 1)} />; }`,
  });
  expect(hopsFor(graph, 'rpc')).toEqual(['Edit -> save', 'Row -> remove']);
});

test('Nuxt', async () => {
  const graph = await indexed({
    'package.json': manifest('nuxt'),
    'server/api/todos/[id].patch.ts': 'function save() {}\nexport default defineEventHandler(() => save());',
    'server/routes/feed/index.ts': 'function feed() {}\nexport default eventHandler(feed);',
    'app/pages/todos/[[tab]].vue': "<script setup>\n$fetch(`/api/todos/${id}`, { method: 'PATCH' });\n</script>",
  });
  expect(routeTargets(graph)).toEqual({
    'PATCH /api/todos/:id': 'PATCH /api/todos/:id handler',
    'ANY /feed': 'feed',
    'GET /todos/:tab?': 'Tab',
  });
  expect(graph.reaches('Tab', 'save')).toBe(true);
});

test('SvelteKit', async () => {
  const graph = await indexed({
    'src/routes/api/[id=integer]/+server.ts': 'export const POST = async () => {};',
    'src/routes/(app)/login/+page.server.ts': `export function load() {}
      export const actions = { enter: async () => {}, leave: async () => {} };`,
    'src/routes/(app)/login/+page.svelte': '<form method="POST" action="?/enter"></form>',
  });
  expect(routeTargets(graph)).toEqual({
    'POST /api/:id': 'POST',
    'GET /login': 'Page, load',
    'POST /login': 'actions.enter, actions.leave',
  });
  expect(hopsFor(graph, 'request')).toEqual(['Page -> enter']);
});

const MODULE = `export function loader() {}
  export function action() {}
  export default function Page() { return <Form method="post" />; }`;

test('Remix reads paths from the names of files', async () => {
  const graph = await indexed({
    'package.json': manifest('@remix-run/react'),
    'app/routes/_index.tsx': 'export default function Home() {}',
    'app/routes/_site.($lang).notes_.$id/route.tsx': MODULE,
    'app/routes/_site.($lang).notes_.$id/editor.tsx': 'export default function Editor() {}',
    'app/routes/robots[.]txt.ts': 'export function loader() {}',
  });
  expect(routeTargets(graph)).toEqual({
    'GET /': 'Home',
    'GET /:lang?/notes/:id': 'Page, loader',
    'POST /:lang?/notes/:id': 'action',
    'GET /robots.txt': 'loader',
  });
  expect(hopsFor(graph, 'request')).toEqual(['Page -> action']);
});

test('React Router reads them from its configuration', async () => {
  const graph = await indexed({
    'package.json': manifest('@react-router/dev'),
    'app/routes.ts': `import { index, layout, prefix, route } from '@react-router/dev/routes';
      export default [index('routes/home.tsx'), layout('frame.tsx', [...prefix('notes', [route(':id', 'routes/note.tsx')])])];`,
    'app/routes/home.tsx': 'export default function Home() {}',
    'app/routes/note.tsx': MODULE,
  });
  expect(routeTargets(graph)).toEqual({
    'GET /': 'Home',
    'GET /notes/:id': 'Page, loader',
    'POST /notes/:id': 'action',
  });
});

test('a browser’s router lists pages as objects or as elements', async () => {
  const graph = await indexed({
    'about.tsx': 'export default function About() {}\nexport function Team() {}',
    'react.tsx': `import { createBrowserRouter, Route, Routes } from 'react-router-dom';
      function List() {} function Note() {} function Guard() {}
      createBrowserRouter([{ path: '/notes', children: [{ index: true, Component: List }, { path: ':id', element: <Note /> }] }]);
      const App = () => <Routes><Route path="/admin"><Route path="notes" element={<Guard><List /></Guard>} /></Route></Routes>;`,
    'vue.ts': `import { createRouter } from 'vue-router';
      const routes = [{ path: '/about', component: () => import('./about') }];
      createRouter({ routes });`,
    'angular.ts': `import { provideRouter } from '@angular/router';
      provideRouter([{ path: 'team', loadComponent: () => import('./about').then((module) => module.Team) }]);`,
    'tanstack.tsx': `import { createFileRoute } from '@tanstack/react-router';
      function Item() {}
      export const Route = createFileRoute('/_frame/items/$id')({ component: Item });`,
  });
  expect(routeTargets(graph)).toEqual({
    'GET /notes': 'List',
    'GET /notes/:id': 'Note',
    'GET /admin/notes': 'Guard, List',
    'GET /about': 'About',
    'GET /team': 'Team',
    'GET /items/:id': 'Item',
  });
});

test('a nested Route element declares its path, and does not request it', async () => {
  const graph = await indexed({
    'a.tsx': `import { Route } from 'react-router-dom';
export const App = () => <Route element={<div />}><Route path="/auth" element={<div />} /></Route>;`,
  });
  expect(graph.symbols.filter(({ kind }) => kind === 'route').map(({ name }) => name)).toEqual(['GET /auth']);
  expect(graph.edges.filter(({ reason }) => reason === 'request')).toEqual([]);
});
