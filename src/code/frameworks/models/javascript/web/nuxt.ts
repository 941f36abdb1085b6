/** Nuxt's pages, and the server routes of Nitro, with or without Nuxt. */
import type { Halves } from '../../../halves.ts';
import { defineModel, type Model } from '../../../model.ts';
import type { Definition } from '../../../reading/definition.ts';
import { ROOT } from '../../../routers.ts';
import { bracketedPath, withoutIndex } from './file-paths.ts';
import { handlersOf, markExports } from './functions.ts';
import { dependsOn, exportOf, placeInApplication } from './packages.ts';

const SERVER_ROUTE =
  /(?:^|(?:^|\/)server\/)(?:routes\/|(?=api\/))(.*?)(?:\.(get|post|put|patch|delete|head|options))?(?:\.(?:dev|prod))?\.[cm]?[jt]s$/;
const HANDLER_MAKER = /(?:[eE]vent|WebSocket|^define)Handler$/;
const PAGE = /^(?:layers\/[^/]+\/)?(?:app\/|src\/)?pages\/(.*?)(?:\.(?:client|server))?\.vue$/;
/** Before version 3, a parameter was `_id`. */
const OLDER_PARAMETER = /(?<=^|\/)_(\w+)/g;
const LOADED =
  /^(?:layers\/[^/]+\/)?(?:app\/|src\/|server\/)?(?:(?:middleware|plugins|layouts|tasks|modules)\/|(?:app|error)\.vue$|app\.config\.)/;

function readFile(file: Definition, out: Halves): void {
  const exported = exportOf(file, 'default');
  if (!exported) return;
  const { path } = placeInApplication(file);
  const isNuxt = dependsOn(file, /^nuxt3?$/);
  const [route, page] = [SERVER_ROUTE.exec(path), PAGE.exec(path)];
  const isNitro = isNuxt ? path.includes('server/') : dependsOn(file, /^nitro(?:pack)?$/);
  if (route && (isNitro || HANDLER_MAKER.test(exported.value.call?.name ?? ''))) {
    const address = bracketedPath(withoutIndex(route[1]!));
    out.at(exported).route({ router: ROOT, methods: route[2], path: address, handlers: handlersOf(exported, out) });
  } else if (page && isNuxt) {
    const address = bracketedPath(withoutIndex(page[1]!).replaceAll(OLDER_PARAMETER, '[$1]'));
    out.route({ router: ROOT, methods: 'GET', path: address, handlers: exported.value, isPage: true });
  } else if (!isNuxt || !LOADED.test(path)) return;
  markExports(file, out);
}

export const nuxt: Model = defineModel({
  rules: [
    {
      on: 'declaration',
      kinds: ['file'],
      names:
        /(?:^|\/)(?:(?:api|routes|pages|middleware|plugins|layouts|tasks|modules)\/|(?:app|error)\.vue$|app\.config\.)/,
      run: readFile,
    },
  ],
});
