/** Next.js: the app router, the pages router and server actions. */
import { foldersUpFrom, folderOf, joinPath } from '../../../../linker/project-paths.ts';
import type { Halves } from '../../../halves.ts';
import { defineModel, type Model } from '../../../model.ts';
import type { Definition } from '../../../reading/definition.ts';
import { addEndpoints } from './endpoints.ts';
import { bracketedPath, withoutIndex } from './file-paths.ts';
import { exportedHandlers, handlersOf, markExports } from './functions.ts';
import { dependsOn, exportOf, packageOf, placeInApplication, scriptAt } from './packages.ts';

const APP_FILE =
  /^((?:src\/)?app)\/((?:[^/]+\/)*)(route|page|layout|template|loading|error|global-error|not-found|forbidden|unauthorized|default|sitemap|robots|manifest|(?:apple-)?icon|(?:opengraph|twitter)-image)\.[jt]sx?$/;
const PAGES_FILE = /^(?:src\/)?pages\/(.*)(?<!\.test|\.spec|\.d)\.[jt]sx?$/;
const ROOT_FILE = /^(?:src\/)?(?:middleware|proxy|instrumentation(?:-client)?|mdx-components)\.[jt]sx?$/;
/** A private folder, or one that intercepts another page. */
const UNROUTED_FOLDER = /(?:^|\/)(?:_|\(\.+\))/;
const PAGE_EXPORTS = ['default', 'generateMetadata', 'getServerSideProps', 'getStaticProps'];

const routerOf = (file: Definition): string => `next ${placeInApplication(file).root}`;

/** A project without a manifest is given the benefit of the doubt. */
function isNext(file: Definition): boolean {
  return dependsOn(file, /^next$/) || !file.paths.has(joinPath(packageOf(file), 'package.json'));
}

function addPage(file: Definition, path: string, layouts: readonly (Definition | undefined)[], out: Halves): void {
  const page = exportOf(file, 'default');
  if (!page) return;
  const handlers = exportedHandlers(file, PAGE_EXPORTS, out.at(page));
  const middleware = layouts.map((layout) => exportedHandlers(layout, ['default'], out));
  out.at(page).route({ router: routerOf(file), methods: 'GET', path, handlers, middleware, isPage: true });
}

function readAppFile(file: Definition, [, app, folders, kind]: readonly string[], out: Halves): void {
  markExports(file, out);
  if (UNROUTED_FOLDER.test(folders!)) return;
  // A slot is no part of the address.
  const path = bracketedPath(folders!.replaceAll(/(?<=^|\/)@[^/]*/g, ''));
  if (kind === 'route') addEndpoints(file, path, routerOf(file), out);
  if (kind !== 'page') return;
  const top = joinPath(placeInApplication(file).root, app!);
  const around = foldersUpFrom(folderOf(file.path)).filter((folder) => folder.startsWith(top));
  addPage(
    file,
    path,
    around.map((folder) => scriptAt(file, `${folder}/layout`)),
    out,
  );
}

function readPagesFile(file: Definition, stem: string, out: Halves): void {
  const [path, handler] = [bracketedPath(withoutIndex(stem)), exportOf(file, 'default')];
  const isApi = /^api(?:\/|$)/.test(stem);
  if (!isApi && !dependsOn(file, /^next$/)) return;
  markExports(file, out);
  if (!isApi && !stem.startsWith('_')) addPage(file, path, [], out);
  else if (isApi && handler)
    out.at(handler).route({ router: routerOf(file), path, handlers: handlersOf(handler, out) });
}

export const next: Model = defineModel({
  rules: [
    {
      on: 'declaration',
      kinds: ['file'],
      names: /(?:^|\/)(?:(?:app|pages)\/.*|middleware|proxy|instrumentation[^/]*|mdx-components)\.[jt]sx?$/,
      run(file, out) {
        if (!isNext(file)) return;
        const { path } = placeInApplication(file);
        const [inApp, inPages] = [APP_FILE.exec(path), PAGES_FILE.exec(path)];
        if (inApp) readAppFile(file, inApp, out);
        else if (inPages) readPagesFile(file, inPages[1]!, out);
        else if (ROOT_FILE.test(path) && dependsOn(file, /^next$/)) markExports(file, out);
      },
    },
    {
      on: 'declaration',
      kinds: ['file'],
      names: /(?:^|\/)next\.config\.[cm]?[jt]s$/,
      run(file, out) {
        const config = exportOf(file, 'default')?.value;
        const options = config ? [config, ...config.chain.flatMap(({ args }) => args)] : [];
        out.prefix(routerOf(file), {
          prefix: options.flatMap((option) => option.field('basePath').exacts).slice(0, 1),
        });
      },
    },
  ],
});

const isServerAction = (definition: Definition): boolean => definition.imports(['use server']);

export const serverActions: Model = defineModel({
  rules: [
    {
      on: 'call',
      names: ['<use server>'],
      run: ({ author }, out) => (author.kind === 'file' ? markExports(author, out) : out.entry(author)),
    },
    {
      on: 'call',
      names: /^(?:<[^>]+>|useActionState|useFormState|use(?:Optimistic|State)?Action)$/,
      run(site, out) {
        const action = site.name.startsWith('<') ? site.keyword('action', 'formAction') : site.arg(0);
        out.dispatch(action.definitions.filter(isServerAction), 'rpc');
      },
    },
  ],
});
