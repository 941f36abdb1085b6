import { defineModel, type Model } from '../../model.ts';
import { handlersOf } from './http-handlers.ts';
import { callsOn, isFrom } from './library.ts';
import {
  addRoute,
  CAPITALISED_VERBS,
  groupFilledBy,
  groupWithMiddleware,
  handlerLast,
  makesBlankRouter,
  routerOf,
} from './routing.ts';

const ROUTER = /\/gofiber\/fiber\.(?:New|App|Router|Group)$/;
const onRouter = callsOn(ROUTER);
const onContext = callsOn(/\/gofiber\/fiber\.Ctx$/);

export const fiber: Model = defineModel({
  libraries: ['github.com/gofiber/fiber'],
  routers: { types: ['App', 'Router', 'Group'] },
  rules: [
    onRouter(['New'], makesBlankRouter),
    onRouter([...CAPITALISED_VERBS, 'All'], handlerLast),
    onRouter(['Add'], (site, out) => {
      const middleware = site.args.slice(2, -1);
      addRoute(site, out, { methods: site.arg(0), path: site.arg(1), handler: site.arg(-1), middleware });
    }),
    onRouter(['Group'], groupWithMiddleware),
    onRouter(['Route'], groupFilledBy),
    onRouter(['Mount', 'Use'], (site, out) => {
      const [parent, last] = [routerOf(site), site.arg(-1)];
      const hasPrefix = site.args.length > 1 && site.arg(0).exacts.length > 0;
      if (site.name === 'Mount' || isFrom(last, ROUTER))
        out.mount({ parent, prefix: hasPrefix ? site.arg(0) : '', child: last });
      else
        out.middleware(
          parent,
          site.args.map((argument) => handlersOf(argument)),
          { under: hasPrefix ? site.arg(0) : undefined, isOrdered: true },
        );
    }),
    onContext(['Render'], (site, out) => out.render(site.arg(0))),
  ],
});
