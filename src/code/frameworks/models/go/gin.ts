import type { Halves } from '../../halves.ts';
import { defineModel, type Model } from '../../model.ts';
import { simpleName } from '../../reading/names.ts';
import type { Site } from '../../reading/site.ts';
import { callsOn } from './library.ts';
import {
  addRoute,
  groupWithMiddleware,
  handlerLast,
  makesBlankRouter,
  UPPER_CASE_VERBS,
  usesMiddlewareFromHere,
} from './routing.ts';

const onRouter = callsOn(/\/gin\.(?:New|Default|Engine|RouterGroup|IRouter|IRoutes)$/);
const onContext = callsOn(/\/gin\.Context$/);

/** `attach(method, path, handler)`, where `attach` is a parameter that is given a router's `Handle`. */
function attachThroughParameter(site: Site, out: Halves): void {
  const { callee, args, place } = site;
  if (callee.expr.op !== 'parameter' || args.length < 3) return;
  const type = place.unit.declarations[callee.expr.at]!.parameters[callee.expr.position]?.type;
  if (type?.op !== 'signature' || simpleName(type.operands[0]!, place.unit) !== 'IRoutes') return;
  const middleware = args.slice(2, -1);
  addRoute(site, out, { router: callee, methods: args[0], path: args[1]!, handler: args.at(-1)!, middleware });
}

export const gin: Model = defineModel({
  libraries: ['github.com/gin-gonic/gin'],
  routers: { types: ['Engine', 'RouterGroup', 'IRouter', 'IRoutes'] },
  rules: [
    onRouter(['New', 'Default'], makesBlankRouter),
    onRouter([...UPPER_CASE_VERBS, 'Any'], handlerLast),
    onRouter(['Handle', 'Match'], (site, out) => {
      const middleware = site.args.slice(2, -1);
      addRoute(site, out, { methods: site.arg(0), path: site.arg(1), handler: site.arg(-1), middleware });
    }),
    { on: 'call', run: attachThroughParameter },
    onRouter(['Group'], groupWithMiddleware),
    onRouter(['Use'], usesMiddlewareFromHere),
    onContext(['HTML'], (site, out) => out.render(site.arg(1))),
  ],
});
