import { UNKNOWN } from '../../../facts/expr.ts';
import { literal } from '../../../facts/forms.ts';
import type { Halves } from '../../halves.ts';
import { defineModel, type Model } from '../../model.ts';
import type { Call } from '../../reading/call.ts';
import type { Site } from '../../reading/site.ts';
import { combinations } from '../../reading/texts.ts';
import { namedRoute } from '../../routing/wiring.ts';
import { isRouter } from './http-handlers.ts';
import { callsOn } from './library.ts';
import { addRoute, makesBlankRouter, routerOf, usesMiddleware } from './routing.ts';

const onRouter = callsOn(/\/gorilla\/mux\.(?:NewRouter|Router|Route)$/);
const BUILDS_ROUTE = /^(?:NewRoute|Path|PathPrefix|Methods|Name|Host|Schemes|Queries|Headers\w*|MatcherFunc)$/;

/** The calls before this one that describe the same route, in order. */
function buildersBefore({ receiver: { chain } }: Site): Call[] {
  const end = chain.findIndex(({ name }) => !BUILDS_ROUTE.test(name));
  return chain.slice(0, end < 0 ? undefined : end).toReversed();
}

/** A route is described by a chain of calls in any order, one of which gives its handler. */
function handle(site: Site, out: Halves): void {
  const calls = [...buildersBefore(site), ...site.followers];
  const named = (pattern: RegExp): Call | undefined => calls.find(({ name }) => pattern.test(name));
  // Without a path of its own, it answers at its subrouter's.
  const own = site.args.length === 2 ? site.arg(0) : named(/^Path/)?.arg(0);
  const isBelow = site.receiver.chain.some(({ name }) => name === 'Subrouter');
  const path = own ?? (isBelow ? site.term.part(literal(UNKNOWN, '', site.reference.line)) : undefined);
  // A router that is a handler sees the whole path, so its routes need no prefix.
  if (!path || isRouter(site.arg(-1))) return;
  // A subrouter may be limited to some methods too.
  const methods = named(/^Methods$/) ?? site.receiver.chain.find(({ name }) => name === 'Methods');
  addRoute(site, out, { methods: methods?.args, path, handler: site.arg(-1), names: named(/^Name$/)?.arg(0) });
}

export const gorilla: Model = defineModel({
  libraries: ['github.com/gorilla/mux'],
  routers: { types: ['Router'] },
  rules: [
    onRouter(['NewRouter'], makesBlankRouter),
    onRouter(['Handle', 'HandleFunc', 'Handler', 'HandlerFunc'], handle),
    onRouter(['Subrouter'], (site, out) => {
      const paths = buildersBefore(site).filter(({ name }) => name.startsWith('Path'));
      out.group({ parent: routerOf(site), prefix: combinations(paths.map((call) => call.arg(0).texts)) });
    }),
    onRouter(['Path', 'PathPrefix'], (_, out) => out.understood()),
    onRouter(['Use'], usesMiddleware),
    onRouter(['Get', 'GetRoute'], (site, out) => out.request({ url: site.arg(0).exacts.map(namedRoute) })),
  ],
});
