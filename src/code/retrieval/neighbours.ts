import { compareText, uniqueBy } from '../../base/collections.ts';
import type { CodeGraph } from '../store/code-graph.ts';
import type { Direction } from '../store/edge-table.ts';
import { compareEdges, FLOW_KINDS, type CodeSymbol, type Edge } from '../store/graph-types.ts';

/** The product's own code comes before its tests, examples and the like. */
export function productFirst(a: CodeSymbol, b: CodeSymbol): number {
  return Number(b.role === 'product') - Number(a.role === 'product');
}

/** The methods that `symbol` overrides (`in`) or that override it (`out`), at any remove. */
export function overrideChain(graph: CodeGraph, symbol: CodeSymbol, direction: Direction): CodeSymbol[] {
  const ids = new Set([symbol.id]);
  for (const id of ids) {
    for (const { kind, line, other } of graph.hops(id, direction))
      if (kind === 'dispatches' && line === 0) ids.add(other);
  }
  ids.delete(symbol.id);
  return graph.symbols.withIds([...ids]);
}

/** The calls of a symbol, then those of the methods that it overrides, since they may end in it too. */
export function callsTo(graph: CodeGraph, symbol: CodeSymbol): Edge[] {
  const bases = overrideChain(graph, symbol, 'in').toSorted((a, b) => compareText(a.key, b.key));
  const baseIds = new Set(bases.map((base) => base.id));
  const isOverride = ({ kind, from }: Edge): boolean => kind === 'dispatches' && baseIds.has(from.id);
  // What an override calls on its base, as with `super`, never comes back to an override.
  const family = new Set(bases.flatMap((base) => overrideChain(graph, base, 'out')).map((method) => method.id));
  const inherited = bases.flatMap((base) => graph.edgesTo(base, FLOW_KINDS)).filter(({ from }) => !family.has(from.id));
  const calls = [...graph.edgesTo(symbol, FLOW_KINDS), ...inherited].filter((edge) => !isOverride(edge));
  const isDynamic = ({ kind }: Edge): number => Number(kind === 'dispatches');
  const sites = uniqueBy(calls, ({ from, line }) => `${from.id} ${line}`);
  return sites.toSorted((a, b) => productFirst(a.from, b.from) || isDynamic(a) - isDynamic(b));
}

/** A line that reaches several places of one table or setting is one call. */
export function callsToAny(graph: CodeGraph, places: readonly CodeSymbol[]): Edge[] {
  const calls = places.flatMap((place) => callsTo(graph, place));
  return uniqueBy(calls, ({ from, line }) => `${from.id} ${line}`).toSorted((a, b) => productFirst(a.from, b.from));
}

/** The first call of each symbol that `symbol` calls. A class's calls are those of its members. */
export function callsFrom(graph: CodeGraph, symbol: CodeSymbol): Edge[] {
  const own = withMembers(graph, symbol);
  const memberIds = new Set(own.map((member) => member.id));
  const calls = own.flatMap((member) => graph.edgesFrom(member, FLOW_KINDS));
  const leaving = symbol.kind === 'class' ? calls.filter(({ to }) => !memberIds.has(to.id)) : calls;
  const inOrder = leaving.toSorted((a, b) => productFirst(a.to, b.to) || compareEdges(a, b));
  return uniqueBy(inOrder, ({ to }) => to.id);
}

/** The symbol, then all that it contains. */
export function withMembers(graph: CodeGraph, symbol: CodeSymbol): CodeSymbol[] {
  const symbols = [symbol];
  for (const each of symbols) symbols.push(...graph.edgesFrom(each, ['contains']).map(({ to }) => to));
  return symbols;
}
