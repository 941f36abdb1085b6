/** The flow of a question that names one end by a URL, and describes the other or leaves it open. */
import type { CodeSymbol, Edge } from '../../store/graph-types.ts';
import { handlersOf, isUnknownRoute, routesOfAnyMethod } from '../candidates/addresses.ts';
import type { Reading } from '../question/understand.ts';
import type { Ranking } from '../scorer/rank.ts';
import { endsOf, hasWordsOfEnd, startsOf } from './anchored-flow.ts';
import { type Chain, edgesOf } from './chains.ts';
import { findPath, leadsToPage, type Terminal, terminalsAt } from './find-path.ts';
import { productTables } from './named-tables.ts';
import { endOf } from './trace-flow.ts';

const DATABASE = /\b(?:database|db|tables?|sql|rows?)\b/i;
/** How many hops longer a path may be in order to end at what the question describes, and not at just any table. */
const ANY_TABLE_COST = 8;

const isAmong = (symbols: readonly CodeSymbol[], { id }: CodeSymbol): boolean => symbols.some((own) => own.id === id);

/** A chain that passes one of the routes or its handler, from that route on. */
function fromRoute({ graph }: Reading, routes: readonly CodeSymbol[], chain: readonly Edge[]): Edge[] {
  const handovers = routes
    .flatMap((route) => graph.edgesFrom(route, ['dispatches']))
    .filter(({ reason }) => reason === 'route');
  for (const [i, { from }] of chain.entries()) {
    if (isAmong(routes, from)) return chain.slice(i);
    const handover = handovers.find(({ to }) => to.id === from.id);
    if (handover) return [handover, ...chain.slice(i)];
  }
  return [];
}

function flowFrom(reading: Reading, ranking: Ranking, routes: readonly CodeSymbol[], chains: readonly Chain[]): Edge[] {
  const { graph, question } = reading;
  const asksDatabase = DATABASE.test(question.ends?.[1].text ?? question.text);
  const likely = chains
    .map((chain) => ({ chain, path: fromRoute(reading, routes, edgesOf(chain)) }))
    .filter(({ path }) => path.length > 0 && !path.some(leadsToPage));
  const whole = likely.find(({ chain, path }) =>
    asksDatabase
      ? path.at(-1)!.kind === 'writes'
      : path.length > 1 && hasWordsOfEnd(reading, ranking, chain.arcs.at(-1)!.to.mask),
  );
  if (whole) return whole.path;
  const tables: Terminal[] = asksDatabase || !question.ends ? terminalsAt(productTables(graph), ANY_TABLE_COST) : [];
  // A handler often has the words of all that it sets off, and the question is about what comes after it.
  const starts = [...routes, ...routes.flatMap((route) => handlersOf(reading, route))];
  const described = endsOf(reading, ranking, starts).filter(({ symbol }) => !asksDatabase || symbol.kind === 'table');
  const path = findPath(graph, terminalsAt(routes), [...described, ...tables]);
  return path.length > 0 ? path : (likely[0]?.path ?? []);
}

function flowTo(reading: Reading, ranking: Ranking, routes: readonly CodeSymbol[], chains: readonly Chain[]): Edge[] {
  const { graph, question } = reading;
  const marked = findPath(graph, terminalsAt(startsOf(reading, ranking.passages)), terminalsAt(routes));
  if (marked.length > 0) return marked;
  for (const chain of chains.map(edgesOf)) {
    const arrival = chain.findIndex(({ to }) => isAmong(routes, to));
    if (arrival >= 0) return chain.slice(0, arrival + 1);
  }
  return findPath(graph, endOf(graph, question.ends![0]).terminals, terminalsAt(routes));
}

/** Undefined if no end is a route. Empty if one is, and nothing that was found joins it. `chains` are the likely ones. */
export function routeFlow(reading: Reading, ranking: Ranking, chains: readonly Chain[]): Edge[] | undefined {
  const { graph, question } = reading;
  if (question.ends?.some(({ address }) => isUnknownRoute(graph, address))) return [];
  const [from, to] = (question.ends ?? [question]).map(({ address }) => routesOfAnyMethod(graph, address));
  // In "what happens when I click Save and it sends PUT /notes/7", the route is only on the way.
  const startsEarlier = !question.ends && question.phrases.some(({ isQuoted }) => isQuoted);
  if (from?.length && !startsEarlier) return flowFrom(reading, ranking, from, chains);
  return to?.length ? flowTo(reading, ranking, to, chains) : undefined;
}
