/** Candidates by a URL: its route, its handler, and what requests it. */
import { RouteMatcher } from '../../frameworks/routing/match.ts';
import { routeSegments } from '../../frameworks/routing/segments.ts';
import type { CodeGraph } from '../../store/code-graph.ts';
import type { CodeSymbol } from '../../store/graph-types.ts';
import type { RequestAddress } from '../question/forms.ts';
import type { Reading } from '../question/understand.ts';
import type { Pool } from './pool.ts';

const MAX_REQUESTS = 4;

const pathOf = ({ name }: CodeSymbol): string => name.slice(name.indexOf(' ') + 1);

function routesAt(graph: CodeGraph, { method, url }: RequestAddress): CodeSymbol[] {
  const routes = graph.symbolsOfKind('route').map((symbol) => {
    return { symbol, method: symbol.name.split(' ', 1)[0]!, path: pathOf(symbol), names: [], half: {} };
  });
  const request = { from: 0, line: 0, method, url, isLoose: false };
  const matches = new RouteMatcher(routes).match(request, ({ symbol }) => Number(symbol.role === 'product'));
  return matches.map(({ route }) => route.symbol);
}

export function routesOf({ graph, question: { address } }: Reading): CodeSymbol[] {
  return address ? routesAt(graph, address) : [];
}

/** As the end of a flow, a URL without a method stands for every route of its path, and the other end decides. */
export function routesOfAnyMethod(graph: CodeGraph, address: RequestAddress | undefined): CodeSymbol[] {
  const routes = address ? routesAt(graph, address) : [];
  if (routes.length === 0 || address?.method) return routes;
  const shapeOf = (route: CodeSymbol): string => `${route.role} ${JSON.stringify(routeSegments(pathOf(route)))}`;
  const shapes = new Set(routes.map(shapeOf));
  return graph.symbolsOfKind('route').filter((route) => shapes.has(shapeOf(route)));
}

/** Without a method it may as well be a file's path, and in a project without known routes nothing can be said. */
export function isUnknownRoute(graph: CodeGraph, address: RequestAddress | undefined): address is RequestAddress {
  return !!address?.method && graph.symbolsOfKind('route').length > 0 && routesAt(graph, address).length === 0;
}

export function handlersOf({ graph }: Reading, route: CodeSymbol): CodeSymbol[] {
  return graph.edgesFrom(route, ['dispatches']).flatMap(({ to, reason }) => (reason === 'route' ? to : []));
}

export function addAddress(pool: Pool, reading: Reading): void {
  for (const route of routesOf(reading)) {
    pool.mark(route.file, route.line, 'address', 1);
    for (const handler of handlersOf(reading, route)) {
      pool.mark(handler.file, handler.line, 'address', 1);
      for (const { marks } of pool.addSymbol(handler, 2)) marks.address ??= 0.7;
    }
    const requests = reading.graph.edgesTo(route, ['dispatches']).filter(({ from }) => from.role === 'product');
    for (const { from, line } of requests.slice(0, MAX_REQUESTS)) pool.mark(from.file, line, 'address', 0.3);
  }
}
