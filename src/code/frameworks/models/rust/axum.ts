import type { Halves } from '../../halves.ts';
import { defineModel, type Model } from '../../model.ts';
import type { Call } from '../../reading/call.ts';
import { Site } from '../../reading/site.ts';
import type { Term } from '../../reading/term.ts';
import { startingTypeOf, startOf } from './chains.ts';

const ROUTER_TYPE = /Router$/;
const METHOD = /^(get|post|put|patch|delete|head|options|trace|connect|any|on)(?:_with|_service)?$/;

/** `Router::new()` is named by too common a word to have a rule, so each call on the router says what made it. */
function markStart(router: Term, out: Halves): void {
  const start = startOf(router).ownCall;
  const given = start?.isOwn ? returnedRouter(start) : undefined;
  if (given) return markStart(given, out);
  const site = start && !start.isOwn ? Site.of(start) : undefined;
  if (site) out.at(site).router();
}

/** The functions of `.layer(from_fn(check))` among these calls. */
function middlewareAmong(calls: readonly Call[]): Term[] {
  return calls
    .filter(({ name }) => name === 'layer' || name === 'route_layer')
    .flatMap((layer) => [layer.arg(0), ...layer.arg(0).chain.map((inner) => inner.arg(0))])
    .flatMap(({ call }) => (call?.name.startsWith('from_fn') ? [call.arg(-1)] : []));
}

/** A layer wraps only what was added before it. */
const layersAfter = (site: Site): Term[] => middlewareAmong(site.followers);

function filteredMethods(filter: Term): string[] {
  return filter.call
    ? [...filteredMethods(filter.call.receiver), ...filteredMethods(filter.call.arg(0))]
    : [filter.name];
}

/** `get(list).post(create)`, also where one of the project's functions returns it. */
function methodCallsOf(methods: Term): Call[] {
  const { call } = methods;
  if (!call?.isOwn) return methods.chain.toReversed();
  return call.results.flatMap((result) => result.chain.toReversed());
}

function route(site: Site, out: Halves): void {
  const calls = methodCallsOf(site.arg(1));
  for (const [position, call] of calls.entries()) {
    const method = METHOD.exec(call.name)?.[1];
    if (method === undefined || call.args.length === 0) continue;
    markStart(site.receiver, out);
    const handler = call.arg(method === 'on' ? 1 : 0);
    out.at(Site.of(call)).route({
      methods: method === 'on' ? filteredMethods(call.arg(0)) : method,
      path: site.arg(0),
      router: site.receiver,
      handlers: handler,
      middleware: [layersAfter(site), middlewareAmong([...calls.slice(position), ...handler.chain])],
    });
  }
}

function nest(site: Site, out: Halves): void {
  const [child, prefix] = site.args.toReversed();
  if (!child || ![site.receiver, child].some((term) => ROUTER_TYPE.test(startingTypeOf(term)))) return;
  markStart(site.receiver, out);
  markStart(child, out);
  out.mount({ prefix, child });
  out.middleware(child, layersAfter(site));
}

/** `fn with_pages(router: Router) -> Router` adds to the router that it is given. */
function returnedRouter(call: Call): Term | undefined {
  for (const result of call.results) {
    const start = startOf(result);
    const { op, position } = start.expr;
    if (op === 'parameter' && ROUTER_TYPE.test(startingTypeOf(start))) return start.place.frame?.args[position];
  }
  return undefined;
}

/** Also aide's and utoipa's routers, which wrap it. They are known by their shape, since a prelude often hides the import. */
export const axum: Model = defineModel({
  routers: { types: ['Router', 'ApiRouter', 'OpenApiRouter'] },
  returnedRouter,
  rules: [
    { on: 'call', names: ['route', 'api_route', 'api_route_with', 'route_with_tsr', 'api_route_with_tsr'], run: route },
    { on: 'call', names: ['nest', 'nest_service', 'nest_api_service', 'merge', 'routes'], run: nest },
  ],
});
