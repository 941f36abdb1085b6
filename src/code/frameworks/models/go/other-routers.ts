import { defineModel, type Model } from '../../model.ts';
import type { Site } from '../../reading/site.ts';
import { methodsIn } from '../../route-halves.ts';
import { handlersOf } from './http-handlers.ts';
import { rootsOf } from './library.ts';
import {
  addRoute,
  CAPITALISED_VERBS,
  groupWithMiddleware,
  handlerLast,
  MAKES_GROUP,
  ownGroup,
  UPPER_CASE_VERBS,
} from './routing.ts';

const MODELLED = /^(?:net\/http|.*\/(?:gin|echo|chi|gorilla\/mux|gofiber\/fiber))\.\w+$/;

/** The standard library has no other router, and its paths have no dot in their first part. */
function isOnOtherLibrary(site: Site, path = site.arg(0)): boolean {
  if (!path.texts[0]!.startsWith('/')) return false;
  const roots = rootsOf(site.callee);
  return roots.some((root) => /^[^/]+\..*\//.test(root)) && !roots.some((root) => MODELLED.test(root));
}

/** Most routers without a model, such as httprouter and Hertz, still read `router.GET("/path", handler)`. */
export const otherRouters: Model = defineModel({
  rules: [
    {
      on: 'call',
      names: [...UPPER_CASE_VERBS, ...CAPITALISED_VERBS],
      run(site, out) {
        const last = site.arg(-1);
        const mayBeFunction = site.args.length > 1 && !last.expr.form;
        if (mayBeFunction && isOnOtherLibrary(site) && handlersOf(last).flat().some(Boolean)) handlerLast(site, out);
      },
    },
    {
      on: 'call',
      names: ['Handle', 'Handler', 'HandlerFunc', 'HandleFunc'],
      run(site, out) {
        const [methods, path, handler] = [site.arg(0), site.arg(1), site.arg(-1)];
        if (site.args.length > 2 && methodsIn(methods).length > 0 && isOnOtherLibrary(site, path))
          addRoute(site, out, { methods, path, handler, middleware: site.args.slice(2, -1) });
      },
    },
    {
      on: 'call',
      names: ['Group', 'NewGroup', 'Party'],
      run(site, out) {
        if (isOnOtherLibrary(site)) groupWithMiddleware(site, out);
      },
    },
    { on: 'call', names: MAKES_GROUP, includesOwn: true, run: ownGroup },
  ],
});
