import { defineModel, type Model } from '../../model.ts';
import type { Site } from '../../reading/site.ts';
import type { Halves } from '../../halves.ts';
import { resultId } from '../../routers.ts';
import { isRouter, returnsHandler, unwrap } from './http-handlers.ts';
import { callsOn } from './library.ts';
import { addRoute, makesBlankRouter, mountHandler, routerOf } from './routing.ts';

const DEFAULT_MUX = 'go:default mux';

const onMux = callsOn(/^net\/http\.(?:NewServeMux|ServeMux|DefaultServeMux|Handle|HandleFunc|StripPrefix)$/);
const onClient = callsOn(
  /^net\/http(?:\/httptest)?\.(?:Get|Head|Post|PostForm|Client|DefaultClient|NewRequest\w*|Server|New\w*Server)$/,
);

/** A mux that is a handler sees the whole path, but for what `StripPrefix` takes away. */
function handle(site: Site, out: Halves): void {
  const [path, handler] = [site.arg(0), site.arg(1)];
  mountHandler(out, site.receiver.value.kind === 'namespace' ? DEFAULT_MUX : routerOf(site), handler);
  if (!isRouter(handler)) addRoute(site, out, { path, handler });
}

export const netHttp: Model = defineModel({
  libraries: ['net/http'],
  routers: { types: ['ServeMux'] },
  rules: [
    onMux(['NewServeMux'], makesBlankRouter),
    onMux(['Handle', 'HandleFunc'], handle),
    onMux(['StripPrefix'], (site, out) => {
      out.router({ prefix: site.arg(0) });
      mountHandler(out, site, site.arg(1));
    }),
    {
      on: 'result',
      run(value, owner, out) {
        // The engine follows a router that is returned as it is, but not one in middleware.
        if (!returnsHandler(owner) || !isRouter(value)) return;
        const { routers, middleware } = unwrap(value);
        for (const router of routers) {
          out.hold(resultId(owner.entity), router);
          out.middleware(router, middleware);
        }
      },
    },
    onClient(['Get', 'Head', 'Post', 'PostForm'], (site, out) =>
      out.request({ method: site.name.replace(/Form$/, ''), url: site.arg(0) }),
    ),
    onClient(['NewRequest', 'NewRequestWithContext'], (site, out) =>
      out.request({ method: site.arg(-3), url: site.arg(-2) }),
    ),
  ],
});
