import { defineModel, type Model } from '../../model.ts';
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
    onRouter(['Group'], groupWithMiddleware),
    onRouter(['Use'], usesMiddlewareFromHere),
    onContext(['HTML'], (site, out) => out.render(site.arg(1))),
  ],
});
