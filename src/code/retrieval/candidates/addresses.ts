/** Candidates by a URL: its route, its handler, and what requests it. */
import { RouteMatcher } from '../../frameworks/routing/match.ts';
import type { CodeSymbol } from '../../store/graph-types.ts';
import type { Reading } from '../question/understand.ts';
import type { Pool } from './pool.ts';

const MAX_REQUESTS = 4;

export function routesOf({ graph, question: { address } }: Reading): CodeSymbol[] {
  if (!address) return [];
  const routes = graph.symbolsOfKind('route').map((symbol) => {
    const space = symbol.name.indexOf(' ');
    return { symbol, method: symbol.name.slice(0, space), path: symbol.name.slice(space + 1), names: [], half: {} };
  });
  const request = {
    from: 0,
    line: 0,
    method: address.method,
    url: address.url.replace(/^https?:\/\/[^/]+/, ''),
    isLoose: false,
  };
  const matches = new RouteMatcher(routes).match(request, ({ symbol }) => Number(symbol.role === 'product'));
  return matches.map(({ route }) => route.symbol);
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
