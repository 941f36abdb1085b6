/** What Go's routers have in common. */
import type { Halves } from '../../halves.ts';
import type { CallRule } from '../../model.ts';
import type { Call } from '../../reading/call.ts';
import type { Definition } from '../../reading/definition.ts';
import { simpleName } from '../../reading/names.ts';
import type { Site } from '../../reading/site.ts';
import { Term } from '../../reading/term.ts';
import { methodsIn, type Texts } from '../../route-halves.ts';
import type { Router } from '../../routers.ts';
import { handlersOf, unwrap } from './http-handlers.ts';
import { rowsOf } from './route-tables.ts';

export const UPPER_CASE_VERBS = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE', 'HEAD', 'OPTIONS', 'CONNECT', 'TRACE'];
export const CAPITALISED_VERBS = ['Get', 'Post', 'Put', 'Patch', 'Delete', 'Head', 'Options', 'Connect', 'Trace'];

const EMBEDDED_ROUTER = /^(?:ServeMux|Mux|Router|Engine|RouterGroup|Echo|Group|App)$/;
/** `[METHOD ][HOST]/PATH`, in which `{$}` only marks the end. */
const PATTERN = /^(?:([A-Z]+)\s+)?(?:[\w-]+(?:\.[\w-]+)+(?=\/))?(.*?)(?:\{\$\})?$/s;

/** These calls give a part of their router, or the router itself, and make no other. */
const FLUENT = /^(?:Use|NewRoute|Path|PathPrefix|Methods|Name|Host|Schemes|Queries|Headers|StrictSlash)$/;

function holderOf(router: Term): Term {
  const call = router.ownCall;
  return call && FLUENT.test(call.name) ? holderOf(call.receiver) : router;
}

export const MAKES_GROUP: RegExp = /Group$|^Sub[rR]outer$|Prefix$/;

/** Whether it is a method by which a project's struct around a router makes another of its kind, below a path. */
function isGroupMaker(method: Definition | undefined): boolean {
  const own = method && MAKES_GROUP.test(method.name) ? method.types[0]?.definition : undefined;
  if (!own || own.key !== method!.owner?.key) return false;
  return own.members.some(
    ({ kind, entity }) => kind === 'field' && EMBEDDED_ROUTER.test(simpleName(entity.declaration.type, entity.unit)),
  );
}

/** Whether it is a library's `Group`, whose prefix is a parameter of the function that returns it. */
const isGroupOfCaller = ({ ownCall }: Term): boolean =>
  ownCall?.name === 'Group' && !ownCall.isOwn && ownCall.arg(0).trail.some(({ expr }) => expr.op === 'parameter');

const returnsGroup = (maker: Definition): boolean => MAKES_GROUP.test(maker.name) && maker.values.some(isGroupOfCaller);

/** A call of the project's own function that makes a group. */
export const ownGroup: CallRule['run'] = (site, out) => {
  const made = site.functions.some(returnsGroup) ? site.results.find(isGroupOfCaller)?.ownCall : undefined;
  if (made) out.group({ parent: made.receiver, prefix: made.arg(0), middleware: allHandlersOf(site.args.slice(1)) });
  else if (makesOwnGroup(site)) groupWithMiddleware(site, out);
};

function makesOwnGroup(call: Call | undefined): boolean {
  return call !== undefined && MAKES_GROUP.test(call.name) && call.args.length > 0 && isGroupMaker(call.functions[0]);
}

/** The router that a call is made on. A struct that embeds one stands for that field, unless it is a group of its own. */
export function routerOf({ receiver, place: { frame } }: Site): Router {
  const isOnField = receiver.expr.op === 'member' && receiver.object.type?.key === frame?.receiver?.type?.key;
  const holder = (isOnField && frame?.receiver) || receiver;
  if (makesOwnGroup(holder.call)) return holder;
  const embedded = holderOf(receiver).type?.members.find(
    ({ kind, name, entity }) =>
      kind === 'field' && EMBEDDED_ROUTER.test(name) && simpleName(entity.declaration.type, entity.unit) === name,
  );
  return embedded?.key ?? receiver;
}

interface Registration {
  /** The default is the call's receiver. */
  router?: Router;
  methods?: Texts | readonly Term[];
  path: Term;
  handler: Term;
  middleware?: readonly Term[];
  names?: Texts;
}

export function addRoute(
  site: Site,
  out: Halves,
  { router, methods, path, handler, middleware = [], names }: Registration,
): void {
  if (!path.exists || !handler.exists) return;
  for (const [row, patterns] of rowsOf(path)) {
    const given = [methods ?? []].flat().flatMap((one) => methodsIn(one instanceof Term ? row(one) : one));
    for (const pattern of patterns) {
      const [, method, own] = PATTERN.exec(pattern)!;
      out.route({
        methods: method ?? given,
        path: own,
        router: router ?? routerOf(site),
        handlers: handlersOf(handler, row),
        middleware: middleware.map((term) => handlersOf(term, row)),
        names: names instanceof Term ? row(names) : names,
      });
    }
  }
}

/** Puts the routers that a handler may be or wrap below `parent`. */
export function mountHandler(out: Halves, parent: Router, handler: Term, prefix?: Texts): void {
  const { routers, middleware } = unwrap(handler);
  for (const child of routers) {
    out.mount({ parent, child, prefix });
    out.middleware(child, middleware);
  }
}

/** `router.GET(path, middleware…, handler)` */
export const handlerLast: CallRule['run'] = (site, out) => {
  const [path, ...handlers] = site.args;
  if (path && handlers.length > 0)
    addRoute(site, out, { methods: site.name, path, handler: handlers.at(-1)!, middleware: handlers.slice(0, -1) });
};

/** `router.GET(path, handler, middleware…)` */
export const handlerFirst: CallRule['run'] = (site, out) => {
  addRoute(site, out, { methods: site.name, path: site.arg(0), handler: site.arg(1), middleware: site.args.slice(2) });
};

const allHandlersOf = (terms: readonly Term[]): ReturnType<typeof handlersOf> =>
  terms.flatMap((term) => handlersOf(term));

/** `router.Group(prefix, middleware…)` */
export const groupWithMiddleware: CallRule['run'] = (site, out) => {
  // Each call of a maker is a group, so the one inside it would add every prefix to all of them.
  if (isGroupMaker(site.author) || returnsGroup(site.author)) return;
  out.group({ parent: routerOf(site), prefix: site.arg(0), middleware: allHandlersOf(site.args.slice(1)) });
};

/** `router.With(middleware…)` */
export const groupOfMiddleware: CallRule['run'] = (site, out) => {
  out.group({ parent: routerOf(site), middleware: allHandlersOf(site.args) });
};

/** `router.Route(prefix, fill)` and `router.Group(fill)`, where `fill` is given the new router. */
export const groupFilledBy: CallRule['run'] = (site, out) => {
  const [fill, prefix] = site.name === 'Group' ? [site.arg(0)] : [site.arg(1), site.arg(0)];
  out.group({ parent: routerOf(site), prefix });
  const fillers = fill.ownCall?.functions ?? fill.definitions.filter(({ entity }) => entity.isFunction);
  for (const child of fillers) out.mount({ parent: site, child });
  // Unlike a handler, it runs at once.
  if (!fill.ownCall) out.dispatch(fillers, 'callback');
};

/** `router.Use(middleware…)`, where it runs only for the routes that are added afterwards. */
export const usesMiddlewareFromHere: CallRule['run'] = (site, out) => {
  out.middleware(routerOf(site), allHandlersOf(site.args), { isOrdered: true });
};

/** `router.Use(middleware…)` */
export const usesMiddleware: CallRule['run'] = (site, out) => {
  out.middleware(routerOf(site), allHandlersOf(site.args));
};

export const makesBlankRouter: CallRule['run'] = (_, out) => out.router();
