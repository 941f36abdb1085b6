import { type Expr, instance, member } from '../../facts/expr.ts';
import { declareRoute, joinRoutePath } from '../route.ts';
import type { SyntaxNode } from '../tree-sitter/syntax-node.ts';
import { argumentOf } from './calls.ts';
import { dottedPath } from './expressions.ts';
import type { Frame } from './frame.ts';
import { originOf } from './imports.ts';
import { stringValue } from './strings.ts';

const METHODS = ['get', 'post', 'put', 'patch', 'delete', 'head', 'options'];
const TAKES_METHODS = new Set(['route', 'api_route', 'add_url_rule', 'add_api_route']);
const FRAMEWORK = /^(?:flask|quart|fastapi)\b/;
const ROUTER_CLASS = /\.(?:Flask|Quart|Blueprint|FastAPI|APIRouter)$/;
const ROUTER_NAME = /(?:^|_)(?:app|api|router|bp|blueprint)$/;
const DJANGO_ROUTE = /^django\.(?:conf\.)?urls\.(?:conf\.)?(?:path|re_path|url)$/;

/** Remembers a variable that is given a Flask or FastAPI application or router. */
export function noteRouter(frame: Frame, variable: string, call: SyntaxNode): void {
  if (!ROUTER_CLASS.test(`.${(call.children[0]!.children[1] ?? call.children[0]!).text}`)) return;
  if (!FRAMEWORK.test(originOf(frame, call.children[0]) ?? '')) return;
  const prefix = argumentOf(call, 'prefix') ?? argumentOf(call, 'url_prefix');
  frame.file.routers.set(variable, stringValue(prefix) ?? '');
}

/** The prefix of the router that a node names. One from elsewhere is known by the file's imports or by its own name. */
function prefixOf(frame: Frame, router: SyntaxNode, path: string): string | undefined {
  const { routers, origins } = frame.file;
  const known = routers.get(router.text);
  if (known !== undefined || !path.startsWith('/')) return known;
  const name = (router.children[1] ?? router).text;
  const usesFramework = [...origins.values()].some((origin) => FRAMEWORK.test(origin));
  const isImported = originOf(frame, router) !== undefined;
  const hasRouterName = ROUTER_NAME.test(name);
  return (isImported ? usesFramework || hasRouterName : usesFramework && hasRouterName) ? '' : undefined;
}

function methodsOf(call: SyntaxNode, verb: string): (string | undefined)[] {
  if (METHODS.includes(verb)) return [verb];
  if (verb === 'websocket') return ['get'];
  const listed = argumentOf(call, 'methods');
  if (listed) return listed.children.length > 0 ? listed.children.map(stringValue) : [undefined];
  return TAKES_METHODS.has(verb) ? ['get'] : [];
}

/** Declares the routes of a call such as `app.get('/users')`, if it registers any. */
export function declareRouterRoutes(frame: Frame, call: SyntaxNode, handlers: readonly Expr[]): void {
  const callee = call.field('function');
  const [router, verb] = callee?.type === 'attribute' ? callee.children : [];
  const path = stringValue(argumentOf(call, 'path', 0) ?? argumentOf(call, 'rule'));
  if (!router || !verb || path === undefined) return;
  const methods = methodsOf(call, verb.text);
  const prefix = methods.length > 0 ? prefixOf(frame, router, path) : undefined;
  if (prefix === undefined) return;
  for (const method of methods) declare(frame, call, method, joinRoutePath(prefix, path), handlers);
}

function declare(
  frame: Frame,
  call: SyntaxNode,
  method: string | undefined,
  path: string,
  handlers: readonly Expr[],
): void {
  declareRoute(frame.facts, { method, path, startLine: call.line, endLine: call.endLine }, handlers);
}

/** A view function, perhaps inside decorators, or a class-based view and its method for each verb. */
function handlersOf(frame: Frame, view: SyntaxNode | undefined): Expr[] {
  if (view?.type !== 'call') return [dottedPath(frame, view)];
  const [type, method] = view.children[0]!.children;
  if (method?.text !== 'as_view') return handlersOf(frame, argumentOf(view, '', 0));
  const viewClass = dottedPath(frame, type);
  return [viewClass, ...METHODS.map((verb) => member(instance(viewClass), verb))];
}

function declareDjangoRoute(frame: Frame, call: SyntaxNode): void {
  const pattern = stringValue(argumentOf(call, 'route', 0));
  const view = argumentOf(call, 'view', 1);
  if (pattern === undefined || !view || !DJANGO_ROUTE.test(originOf(frame, call.children[0]) ?? '')) return;
  if (view.type === 'call' && view.children[0]!.text.endsWith('include')) return;
  declare(frame, call, undefined, joinRoutePath(pattern.replaceAll(/^\^|\$$/g, '')), handlersOf(frame, view));
}

/** Declares the route that a call of a function with this name registers, if it registers one. */
export function readRouteCall(frame: Frame, name: string, call: SyntaxNode): void {
  if (name === 'path' || name === 're_path' || name === 'url') declareDjangoRoute(frame, call);
  if (name === 'add_url_rule') declareRouterRoutes(frame, call, handlersOf(frame, argumentOf(call, 'view_func', 2)));
  if (name === 'add_api_route') declareRouterRoutes(frame, call, handlersOf(frame, argumentOf(call, 'endpoint', 1)));
}
