// The ways along which control passes through an application, from a client down to a table.
import { checkpoint } from '../../base/checkpoint.ts';
import { append } from '../../base/collections.ts';
import { isTest, RUNS_MANY } from '../retrieval/dependents.ts';
import { productFirst } from '../retrieval/neighbours.ts';
import type { CodeGraph } from '../store/code-graph.ts';
import type { Direction } from '../store/edge-table.ts';
import { type CodeSymbol, type Edge, type EdgeKind, FLOW_KINDS } from '../store/graph-types.ts';

const MAX_VISITED = 4000;
/** A way with an inferred edge is taken only if it is much shorter than a certain one. */
const INFERRED_COST = 4;
const MAX_CLIENT_CALLERS = 3;

/** Edges in the order in which control passes along them. */
export type Path = readonly Edge[];

export function flowEdges(graph: CodeGraph, symbol: CodeSymbol, direction: Direction): Edge[] {
  const edges = direction === 'out' ? graph.edgesFrom(symbol, FLOW_KINDS) : graph.edgesTo(symbol, FLOW_KINDS);
  return edges.filter(({ from, to, reason }) => !isTest(from) && !isTest(to) && !RUNS_MANY.has(reason ?? ''));
}

/**
 * The shortest way between `origin` and each symbol that it reaches (`out`) or that reaches it (`in`), nearest first.
 * A way ends at a route, since what lies beyond belongs to another request. `firstKinds` are the edges at the origin.
 */
export function pathsAround(
  graph: CodeGraph,
  origin: CodeSymbol,
  direction: Direction,
  firstKinds: readonly EdgeKind[] = FLOW_KINDS,
): [CodeSymbol, Path][] {
  const found = new Map<number, [CodeSymbol, Path]>();
  const pending = new Map<number, [CodeSymbol, Path][]>([[0, [[origin, []]]]]);
  for (let cost = 0; pending.size > 0 && found.size < MAX_VISITED; pending.delete(cost++)) {
    for (const [symbol, path] of pending.get(cost) ?? []) {
      if (found.has(symbol.id) || found.size === MAX_VISITED) continue;
      checkpoint();
      found.set(symbol.id, [symbol, path]);
      if (symbol.kind === 'route' && path.length > 0) continue;
      for (const edge of flowEdges(graph, symbol, direction)) {
        if (path.length === 0 && !firstKinds.includes(edge.kind)) continue;
        const next: [CodeSymbol, Path] =
          direction === 'out' ? [edge.to, [...path, edge]] : [edge.from, [edge, ...path]];
        append(pending, cost + (edge.inferred ? INFERRED_COST : 1), next);
      }
    }
  }
  return [...found.values()].slice(1);
}

function bestFirst(edges: readonly Edge[]): Edge[] {
  return edges.toSorted(
    (a, b) => productFirst(a.from, b.from) || Number(a.inferred ?? false) - Number(b.inferred ?? false),
  );
}

/** The requests that go to a route, the surest first. */
export function requestsTo(graph: CodeGraph, route: CodeSymbol): Edge[] {
  return bestFirst(flowEdges(graph, route, 'in'));
}

/** A request is often made by a client's method, so the way is led back to the component or the handler that calls it. */
export function fromItsCaller(graph: CodeGraph, request: Edge): Path {
  const path = [request];
  while (path.length <= MAX_CLIENT_CALLERS && path[0]!.from.kind !== 'component') {
    const isNew = ({ from }: Edge): boolean => path.every((edge) => edge.from.id !== from.id);
    const [call] = bestFirst(flowEdges(graph, path[0]!.from, 'in')).filter(
      (edge) => edge.kind === 'calls' && isNew(edge),
    );
    if (!call) break;
    path.unshift(call);
  }
  return path;
}

/** Of all that a route runs, the handler is the one that lies around it, or else the last that it names. */
export function handlerOf(graph: CodeGraph, route: CodeSymbol): Edge | undefined {
  const edges = graph.edgesFrom(route, FLOW_KINDS);
  const isAround = ({ to }: Edge): boolean =>
    to.file === route.file && to.startLine <= route.endLine && route.startLine <= to.endLine;
  const named = graph
    .lines(route.file)
    .slice(route.startLine - 1, route.endLine)
    .join('\n');
  const position = ({ to }: Edge): number => named.lastIndexOf(to.name);
  return edges.findLast(isAround) ?? edges.toSorted((a, b) => position(a) - position(b)).at(-1);
}
