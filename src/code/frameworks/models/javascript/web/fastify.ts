/** Fastify's plugins, each of which has a router of its own. */
import { preferring } from '../../../../../base/collections.ts';
import { fileNameOf, folderOf, joinPath } from '../../../../linker/project-paths.ts';
import type { Halves } from '../../../halves.ts';
import { defineModel, type Model } from '../../../model.ts';
import type { Call } from '../../../reading/call.ts';
import type { Definition } from '../../../reading/definition.ts';
import type { Site } from '../../../reading/site.ts';
import type { Term } from '../../../reading/term.ts';
import { withoutHoles } from '../../../reading/texts.ts';
import { textsIn } from '../../../route-halves.ts';
import { parameterId } from '../../../routers.ts';
import { importedFile } from './functions.ts';
import { exportOf } from './packages.ts';
import { rowsOf } from './router-calls.ts';
import { isRouter, seemsOnRouter } from './servers.ts';

const AUTOLOAD = /^(?:@fastify\/|fastify-)autoload/;
const LOADED_SCRIPT = /(?<!\.d|\.test|\.spec)\.[cm]?[jt]s$/;
const HOOKS_SCRIPT = /\/[_.]?auto_?hooks\.\w+$/i;
const REQUEST_HOOK = /^(?:onRequest|pre\w+|onSend|onResponse|onError)$/;

const sharesRouter = ({ callee }: Call): boolean => callee.origin.startsWith('fastify-plugin');

/** A plugin that shares its parent's router has no use for a prefix. */
function takesPrefix({ call }: Term): boolean {
  return !call || !sharesRouter(call) || call.option('encapsulate').exact === 'true';
}

function mountExport(file: Definition, prefix: readonly string[], out: Halves, parent?: string): void {
  const plugin = exportOf(file, 'default');
  if (!plugin) return;
  const child = plugin.value.call ? plugin : plugin.value;
  out.mount({ parent, child, prefix: takesPrefix(plugin.value) ? prefix : '' });
  out.dispatch([file, plugin.value.named], 'plugin');
}

/** The router to which a file's plugin adds its hooks. */
function routerIn(file: Definition): string | undefined {
  const plugin = exportOf(file, 'default');
  const declared = plugin?.value.named.find(({ entity }) => entity.isFunction);
  return declared ? parameterId(declared.entity, 0) : plugin?.key;
}

/** A folder's index, or else each of its scripts, is a plugin below the folder's name and behind the folder's hooks. */
function loadFolder(site: Site, out: Halves, folder: string, folders: readonly string[], outer?: string): void {
  const [{ author }, options] = [site, site.arg(1)];
  const option = (name: string): string | undefined => options.field(name).exact;
  const scripts = author.paths
    .filesIn(folder)
    .flatMap((path) => (LOADED_SCRIPT.test(path) && author.fileAt(path)) || []);
  const hooks = option('autoHooks') === 'true' ? scripts.find(({ path }) => HOOKS_SCRIPT.test(path)) : undefined;
  if (hooks) mountExport(hooks, [], out, outer);
  const parent = hooks ? routerIn(hooks) : outer;

  const base = options.field('options').field('prefix').exact ?? '';
  const named = option('dirNameRoutePrefix') === 'false' ? '' : `/${folders.join('/')}`;
  const below = option('routeParams') === 'true' ? named.replaceAll('__', ':').replaceAll('/_', '/:') : named;
  for (const file of preferring(
    scripts.filter((script) => script !== hooks),
    ({ path }) => fileNameOf(path).startsWith('index.'),
  )) {
    const exported = (name: string): string | undefined => exportOf(file, name)?.value.exact;
    mountExport(file, [exported('prefixOverride') ?? `${base}/${exported('autoPrefix') ?? below}`], out, parent);
  }
  for (const inner of author.paths.foldersIn(folder))
    loadFolder(site, out, inner, [...folders, fileNameOf(inner)], option('cascadeHooks') === 'true' ? parent : outer);
}

function register(site: Site, out: Halves, plugin: Term, prefix: Term): void {
  const file = importedFile(plugin.isLambda ? plugin.part(undefined) : plugin);
  if (file) mountExport(file, textsIn(prefix), out);
  else if (plugin.expr.op === 'lambda') out.group({ prefix });
  else if (AUTOLOAD.test(plugin.origin)) {
    const folder = withoutHoles(site.arg(1).field('dir').texts[0]!);
    if (folder !== '') loadFolder(site, out, joinPath(folderOf(site.author.path), folder), []);
  } else {
    out.mount({ child: plugin, prefix: takesPrefix(plugin) ? prefix : '' });
    if (!plugin.ownCall) out.dispatch(plugin, 'plugin');
  }
}

export const fastify: Model = defineModel({
  rules: [
    {
      on: 'call',
      names: ['register'],
      run(site, out) {
        if (site.args.length === 0 || !(isRouter(site.receiver) || seemsOnRouter(site))) return;
        for (const [plugin, prefix] of rowsOf([site.arg(0), site.arg(1).field('prefix')]))
          register(site, out, plugin!, prefix!);
      },
    },
    {
      on: 'call',
      names: /^fp$|[pP]lugin$/,
      run(site, out) {
        if (!sharesRouter(site)) return;
        out.router();
        if (site.arg(0).expr.op !== 'lambda') out.mount({ parent: site, child: site.arg(0) });
      },
    },
    {
      on: 'call',
      names: ['addHook'],
      run(site, out) {
        if (!REQUEST_HOOK.test(site.arg(0).exact ?? '')) return;
        out.middleware(site.receiver, site.arg(1));
        out.dispatch(site.arg(1), 'middleware');
      },
    },
  ],
});
