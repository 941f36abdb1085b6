/** Remix, and React Router as a framework: a module's `loader` and `action` answer for its path. */
import { folderOf, joinPath } from '../../../../linker/project-paths.ts';
import type { Halves } from '../../../halves.ts';
import { defineModel, type Model } from '../../../model.ts';
import type { Definition } from '../../../reading/definition.ts';
import { Site } from '../../../reading/site.ts';
import type { Term } from '../../../reading/term.ts';
import { ROOT } from '../../../routers.ts';
import { dottedPath } from './file-paths.ts';
import { exportedHandlers, handlersOf, markExports } from './functions.ts';
import { dependsOn, exportOf, placeInApplication, scriptAt } from './packages.ts';

const FRAMEWORK = /^@(?:remix-run|react-router)\/(?:dev|node|react|cloudflare)$/;
const FILE_ROUTING = [/fs-routes|flat-routes|auto-routes|routes-option-adapter/];
const ROUTE_FILE = /^app\/routes\/(.*)(?<!\.(?:server|client|test|spec|d))\.[jt]sx?$/;
const MAX_NESTING = 8;

function addModule(file: Definition, path: string, out: Halves): void {
  const [loader, page, action] = ['loader', 'default', 'action'].map((name) => exportOf(file, name));
  if (loader ?? page) {
    const handlers = exportedHandlers(file, ['loader', 'clientLoader', 'default'], out);
    out.at(loader ?? page).route({ router: ROOT, methods: 'GET', path, handlers, isPage: page !== undefined });
  }
  // An action takes every method but GET.
  if (action) out.at(action).route({ router: ROOT, methods: 'POST', path, handlers: handlersOf(action, out) });
}

/** Beside a folder's `route` module, and in a folder that begins with `+`, lies only what modules import. */
function isColocated(file: Definition, stem: string): boolean {
  if (/(?:^|\/)(?:\+|__)/.test(stem) || /(?:^|\/)_layout$/.test(stem)) return true;
  return stem.includes('/') && !stem.endsWith('/route') && scriptAt(file, `${folderOf(file.path)}/route`) !== undefined;
}

function readFile(file: Definition, out: Halves): void {
  if (!dependsOn(file, FRAMEWORK)) return;
  const { root, path } = placeInApplication(file);
  const stem = ROUTE_FILE.exec(path)?.[1];
  if (/^app\/(?:root|routes|entry\.\w+)\.[jt]sx?$/.test(path)) return markExports(file, out);
  const config = scriptAt(file, joinPath(root, 'app/routes'));
  if (stem === undefined || (config && !config.imports(FILE_ROUTING))) return;
  if (!isColocated(file, stem)) addModule(file, dottedPath(stem), out);
  if (['default', 'loader', 'action'].some((name) => exportOf(file, name))) markExports(file, out);
}

/** `route(path, file, children)`, `index(file)`, `layout(file, children)` and `...prefix(path, children)`. */
function readConfig(entries: Term, outer: string, config: Definition, out: Halves, depth = 0): void {
  for (const entry of depth > MAX_NESTING ? [] : entries.items) {
    const call = (entry.expr.op === 'element' ? entry.part(entry.expr.operands[0]) : entry).call;
    if (!call) continue;
    const hasPath = call.name === 'route' || call.name === 'prefix';
    const path = hasPath ? `${outer}/${call.arg(0).exact ?? ''}` : outer;
    const module = call.arg(Number(hasPath)).exact;
    const file = module === undefined ? undefined : config.fileAt(joinPath(folderOf(config.path), module));
    const here = out.at(Site.of(call));
    if (file && call.name !== 'layout') addModule(file, path, here);
    if (file)
      here.link('references', [
        file,
        file.members.flatMap((member) => exportOf(file, member.name) ?? []).map((member) => handlersOf(member, out)),
      ]);
    readConfig(call.arg(-1), path, config, out, depth + 1);
  }
}

export const routeModules: Model = defineModel({
  rules: [
    { on: 'declaration', kinds: ['file'], names: /(?:^|\/)app\/(?:routes|root|entry)[./]/, run: readFile },
    {
      on: 'declaration',
      kinds: ['file'],
      names: /(?:^|\/)routes\.[jt]s$/,
      run(file, out) {
        const routes = file.imports(['@react-router/dev']) ? exportOf(file, 'default') : undefined;
        if (routes) readConfig(out.heldBy(routes), '', file, out);
      },
    },
    {
      on: 'call',
      names: ['<Form>'],
      run(site, out) {
        const isSentHome = !site.keyword('action').exists && !/^get$/i.test(site.keyword('method').exact ?? 'get');
        if (isSentHome) out.dispatch(exportedHandlers(site.author.file, ['action', 'clientAction'], out), 'request');
      },
    },
  ],
});
