/** `@router.get('/path')`, which Flask, FastAPI, Starlette, Quart, Sanic, aiohttp and Django Ninja all spell alike. */
import type { Halves } from '../../halves.ts';
import { defineModel, type Model } from '../../model.ts';
import type { Call } from '../../reading/call.ts';
import { Definition } from '../../reading/definition.ts';
import type { Term } from '../../reading/term.ts';
import { methodsIn, type Route } from '../../route-halves.ts';
import { inheritsFromLibrary, VERBS, verbsOf, viewClassOf } from './class-views.ts';

const ROUTER_TYPES =
  /^(?:Flask|Quart|Sanic|Bottle|Blueprint|APIBlueprint|APIFlask|FastAPI|APIRouter|Starlette|Router|NinjaAPI|RouteTableDef|Api|Namespace)$/;
const ROUTER_NAMES = /(?:^|_)(?:app|application|api|router|bp|blp|blueprint|ns|routes)$/;
const DECORATORS = [...VERBS, 'route', 'api_route', 'api_operation', 'websocket', 'websocket_route'];
const ADDERS = ['add_url_rule', 'add_api_route', 'add_route', 'add_api_websocket_route', 'add_websocket_route'];

/** One that the project doesn't make in sight, such as a parameter, is known by its name. */
export function isRouter(term: Term): boolean {
  const { type } = term;
  if (type) return inheritsFromLibrary(type, ROUTER_TYPES);
  if (ROUTER_NAMES.test(term.name) || term.isA(ROUTER_TYPES)) return true;
  return term.calls.some(({ name }) => ROUTER_TYPES.test(name) || name === 'namespace');
}

function verbsGivenTo(call: Call): string[] {
  if (VERBS.includes(call.name)) return [call.name];
  const listed = call.name === 'api_operation' ? call.arg(0, 'methods') : call.keyword('methods', 'method');
  return listed.exists ? methodsIn(listed) : ['GET'];
}

/** Adds the routes of a function, or of a class with a method for each verb. */
export function addRoutes(
  call: Call,
  handler: Term | Definition,
  route: Pick<Route, 'path' | 'router' | 'names'>,
  out: Halves,
): void {
  const view = handler instanceof Definition ? handler : viewClassOf(handler);
  if (view?.kind !== 'class')
    return out.route({ ...route, methods: verbsGivenTo(call), handlers: handler, middleware: dependenciesIn(call) });
  const allowed = methodsIn(call.keyword('methods'));
  for (const [methods, steps] of verbsOf(view)) {
    if (methods === 'ANY') out.route({ ...route, methods: verbsGivenTo(call), ...steps });
    else if (allowed.length === 0 || allowed.includes(methods.toUpperCase()))
      out.route({ ...route, methods, ...steps });
  }
}

/** A class is run by constructing it, and an instance by calling it. */
export function runBy(dependency: Term): (Term | Definition | undefined)[] {
  const { type, types } = dependency;
  return type ? [types[0]!.isStatic ? (type.member('__init__') ?? type) : type.member('__call__')] : [dependency];
}

/** What `dependencies=[Depends(check)]` runs before a route. */
export function dependenciesIn(call: Call): (Term | Definition | undefined)[] {
  return call
    .keyword('dependencies')
    .items.flatMap(({ call: depends }) => (depends ? runBy(depends.arg(0, 'dependency')) : []));
}

function readDecorator(call: Call, handler: Term | Definition, out: Halves): void {
  const path = call.arg(call.name === 'api_operation' ? 1 : 0, 'path', 'rule', 'uri');
  if (!path.exists || !call.receiver.exists || !isRouter(call.receiver)) return;
  const names = call.keyword('endpoint', 'name', 'url_name').exact ?? handler.name;
  // A resource may be given several paths.
  const paths = call.name === 'route' && call.args.length > 1 ? call.args.flatMap(({ exacts }) => exacts) : path;
  addRoutes(call, handler, { path: paths, router: call.receiver, names }, out);
}

export const decoratedRoutes: Model = defineModel({
  routers: { types: ROUTER_TYPES, names: ROUTER_NAMES },
  rules: [
    { on: 'annotation', names: DECORATORS, run: (site, out) => readDecorator(site, site.author, out) },
    {
      // `router.get('/path')(handler)`
      on: 'call',
      names: [''],
      run(site, out) {
        const decorator = site.callee.ownCall;
        if (!decorator || !DECORATORS.includes(decorator.name)) return;
        if (site.arg(0).named[0]?.key !== site.author.key) readDecorator(decorator, site.arg(0), out);
      },
    },
    {
      on: 'call',
      names: ADDERS,
      run(site, out) {
        const handler = site.name === 'add_url_rule' ? site.arg(2, 'view_func') : site.arg(1, 'endpoint', 'route');
        if (!handler.exists || !isRouter(site.receiver)) return;
        const named = site.name === 'add_url_rule' ? site.arg(1, 'endpoint') : site.keyword('name');
        const names = named.exact ?? handler.call?.arg(0, 'name').exact ?? handler.name;
        addRoutes(site, handler, { path: site.arg(0, 'path', 'rule'), names }, out);
      },
    },
  ],
});
