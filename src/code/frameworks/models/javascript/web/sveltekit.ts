/** SvelteKit: endpoints, pages with their `load` functions, and form actions. */
import { folderOf, foldersUpFrom } from '../../../../linker/project-paths.ts';
import type { Halves } from '../../../halves.ts';
import type { Handlers } from '../../../handlers.ts';
import { defineModel, type Model } from '../../../model.ts';
import type { Definition } from '../../../reading/definition.ts';
import type { Site } from '../../../reading/site.ts';
import { ROOT } from '../../../routers.ts';
import { addEndpoints } from './endpoints.ts';
import { bracketedPath } from './file-paths.ts';
import { exportedHandlers, handlersOf, markExports } from './functions.ts';
import { dependsOn, exportOf, scriptAt } from './packages.ts';

const ROUTE_FILE = /(?:^|\/)routes\/((?:[^/]+\/)*)\+(page|layout|server|error)(?:@[^.]*)?(\.server)?\.(svelte|[jt]s)$/;

function loadsIn(from: Definition, folder: string, kind: string, out: Halves): Handlers {
  return ['', '.server'].map((side) => exportedHandlers(scriptAt(from, `${folder}/+${kind}${side}`), ['load'], out));
}

function addPage(file: Definition, path: string, out: Halves): void {
  const folder = folderOf(file.path);
  const around = foldersUpFrom(folder).filter((above) => /(?:^|\/)routes(?:\/|$)/.test(above));
  const handlers = [
    file.path.endsWith('.svelte') ? exportOf(file, 'default')?.value : undefined,
    loadsIn(file, folder, 'page', out),
  ];
  const middleware = around.map((above) => loadsIn(file, above, 'layout', out));
  out.route({ router: ROOT, methods: 'GET', path, handlers, middleware, isPage: true });
}

function readRouteFile(file: Definition, out: Halves): void {
  const [, folders, kind, , extension] = ROUTE_FILE.exec(file.path)!;
  const path = bracketedPath(folders!);
  markExports(file, out);
  if (kind === 'server') {
    addEndpoints(file, path, ROOT, out);
    const fallback = exportOf(file, 'fallback');
    if (fallback) out.at(fallback).route({ router: ROOT, path, handlers: handlersOf(fallback, out) });
  }
  if (kind !== 'page') return;
  const hasComponent = file.paths.filesIn(folderOf(file.path)).some((other) => /\/\+page[^/]*\.svelte$/.test(other));
  if (extension === 'svelte' || (!hasComponent && exportOf(file, 'load'))) addPage(file, path, out);
  const actions = exportOf(file, 'actions');
  if (actions)
    out.at(actions).route({ router: ROOT, methods: 'POST', path, handlers: [...out.heldBy(actions).fields.values()] });
}

/** `action="?/save"` names an action of the form's own page. */
function readForm(site: Site, out: Halves): void {
  const { author } = site;
  const given = site.keyword('action', 'formaction');
  const isPosted = site.name !== '<form>' || site.keyword('method').exact?.toUpperCase() === 'POST';
  if (!isPosted || (!given.exists && site.name !== '<form>') || !ROUTE_FILE.test(author.path)) return;
  const actions = exportOf(scriptAt(author, `${folderOf(author.path)}/+page.server`), 'actions');
  for (const address of given.exists ? given.texts : ['']) {
    const name = address === '' ? 'default' : /^\?\/(\w+)/.exec(address)?.[1];
    if (actions && name !== undefined) out.dispatch(actions.value.field(name), 'request');
  }
}

export const svelteKit: Model = defineModel({
  rules: [
    { on: 'declaration', kinds: ['file'], names: ROUTE_FILE, run: readRouteFile },
    { on: 'call', names: ['<form>', '<button>'], run: readForm },
    {
      on: 'declaration',
      kinds: ['file'],
      names: /(?:^|\/)src\/(?:hooks(?:\.\w+)?|params\/\w+|service-worker)\.[jt]s$/,
      run(file, out) {
        if (dependsOn(file, /^@sveltejs\/kit$/)) markExports(file, out);
      },
    },
  ],
});
