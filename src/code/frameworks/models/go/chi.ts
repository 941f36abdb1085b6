import { defineModel, type Model } from '../../model.ts';
import { joinRoutePath } from '../../routing/paths.ts';
import { handlersOf, isRouter } from './http-handlers.ts';
import { callsOn } from './library.ts';
import {
  addRoute,
  CAPITALISED_VERBS,
  groupFilledBy,
  groupOfMiddleware,
  handlerLast,
  makesBlankRouter,
  mountHandler,
  routerOf,
  usesMiddleware,
} from './routing.ts';

const onRouter = callsOn(/\/chi\.(?:NewRouter|NewMux|Router|Mux)$/);

export const chi: Model = defineModel({
  libraries: ['github.com/go-chi/chi'],
  routers: { types: ['Router', 'Mux'] },
  rules: [
    onRouter(['NewRouter', 'NewMux'], makesBlankRouter),
    onRouter([...CAPITALISED_VERBS, 'Handle', 'HandleFunc'], handlerLast),
    onRouter(['Method', 'MethodFunc'], (site, out) =>
      addRoute(site, out, { methods: site.arg(0), path: site.arg(1), handler: site.arg(2) }),
    ),
    onRouter(['Route', 'Group'], groupFilledBy),
    onRouter(['With'], groupOfMiddleware),
    onRouter(['Use'], usesMiddleware),
    onRouter(['Mount'], (site, out) => {
      const [prefix, handler, router] = [site.arg(0), site.arg(1), routerOf(site)];
      // Mounting leaves the URL as it is, so `StripPrefix` has to name the whole prefix itself.
      if (handler.call?.name !== 'StripPrefix') mountHandler(out, router, handler, prefix);
      const handlers = isRouter(handler) ? [] : handlersOf(handler).flat().filter(Boolean);
      if (handlers.length > 0)
        out.route({ path: prefix.texts.map((text) => joinRoutePath([text, '*'])), router, handlers });
    }),
  ],
});
