import { append, compareText } from '../../../base/collections.ts';
import { checkpoint } from '../../../base/checkpoint.ts';
import type { CodeGraph } from '../../store/code-graph.ts';
import type { Direction } from '../../store/edge-table.ts';
import { type CodeSymbol, type Edge, FLOW_KINDS } from '../../store/graph-types.ts';
import { fileOfSymbol } from '../../store/schema.ts';

/** A possible end of a path, and what choosing it adds to the path's cost. */
export interface Terminal {
  symbol: CodeSymbol;
  cost: number;
}

export const terminalsAt = (symbols: readonly CodeSymbol[], cost = 0): Terminal[] =>
  symbols.map((symbol) => ({ symbol, cost }));

const MAX_HOPS = 20;
/** A side of the search stops growing when its frontier is wider than this. */
const MAX_FRONTIER = 2500;
/** A dynamic hop is one of several that may be taken, so the more there are, the less any one explains. */
const DISPATCH_COST = 1.2;
const FAN_OUT_COST = 0.35;
/** Whoever follows a flow to a table wants to see it changed, and not the look-ups on the way. */
const READ_COST = 2.5;

interface Arc {
  to: number;
  kind: Edge['kind'];
}

/** Grows a search from both ends, a whole level at a time, so that what it finds depends on no order of ids. */
class Neighbourhood {
  readonly arcs: Map<number, Arc[]> = new Map();
  readonly #graph: CodeGraph;
  readonly #avoided: readonly string[];
  readonly #terminals: ReadonlySet<number>;
  readonly #seen: Record<Direction, Set<number>>;
  readonly #frontier: Record<Direction, number[]>;
  #haveMet = false;

  /** Hops with one of the reasons in `avoided` are not taken. */
  constructor(graph: CodeGraph, sources: readonly number[], targets: readonly number[], avoided: readonly string[]) {
    this.#avoided = avoided;
    this.#graph = graph;
    this.#terminals = new Set([...sources, ...targets]);
    this.#seen = { out: new Set(sources), in: new Set(targets) };
    this.#frontier = { out: [...sources], in: [...targets] };
  }

  /** Goes on for `slack` levels after the sides meet, since a longer path may be a better one. */
  grow(slack: number): void {
    for (let level = 0, levelsLeft = slack; level < MAX_HOPS && levelsLeft >= 0; level++) {
      const open = (['out', 'in'] as const).filter((side) => this.#frontier[side].length > 0);
      const [side] = open.toSorted((a, b) => this.#frontier[a].length - this.#frontier[b].length);
      if (!side || this.#frontier[side].length > MAX_FRONTIER || (open.length < 2 && !this.#haveMet)) return;
      this.#expand(side);
      if (this.#haveMet) levelsLeft--;
    }
  }

  #expand(side: Direction): void {
    const next: number[] = [];
    const [seen, opposite] = side === 'out' ? [this.#seen.out, this.#seen.in] : [this.#seen.in, this.#seen.out];
    for (const near of this.#frontier[side]) {
      checkpoint();
      for (const { kind, other, reason } of this.#graph.hops(near, side)) {
        if (!FLOW_KINDS.includes(kind) || other === near || !this.#isOnProductPath(other)) continue;
        if (reason !== undefined && this.#avoided.includes(reason)) continue;
        const [from, to] = side === 'out' ? [near, other] : [other, near];
        append(this.arcs, from, { to, kind });
        this.#haveMet ||= opposite.has(other);
        if (!seen.has(other)) next.push(other);
        seen.add(other);
      }
    }
    this.#frontier[side] = next;
  }

  /** A path through a test or a mock explains nothing about the product. */
  #isOnProductPath(symbol: number): boolean {
    const { role } = this.#graph.catalog.byId[fileOfSymbol(symbol)]!;
    return (role !== 'test' && role !== 'example') || this.#terminals.has(symbol);
  }
}

function hopCost(graph: CodeGraph, from: number, kind: Edge['kind']): number {
  if (kind !== 'dispatches') return kind === 'reads' ? READ_COST : 1;
  const choices = graph.hops(from, 'out').filter((hop) => hop.kind === 'dispatches').length;
  return DISPATCH_COST + FAN_OUT_COST * Math.log2(choices);
}

interface Arrival {
  cost: number;
  /** Every predecessor on a cheapest path. */
  from: number[];
}

/** The cheapest way into each symbol by at least one hop. Costs are in thousandths, so that ties are exact. */
function cheapestArrivals(
  graph: CodeGraph,
  arcs: ReadonlyMap<number, Arc[]>,
  starts: ReadonlyMap<number, number>,
): Map<number, Arrival> {
  const arrivals = new Map<number, Arrival>();
  const costOf = (symbol: number): number =>
    Math.min(starts.get(symbol) ?? Infinity, arrivals.get(symbol)?.cost ?? Infinity);
  for (let changed = new Set(starts.keys()); changed.size > 0;) {
    const next = new Set<number>();
    for (const from of changed) {
      for (const { to, kind } of arcs.get(from) ?? []) {
        const cost = costOf(from) + Math.round(1000 * hopCost(graph, from, kind));
        const known = arrivals.get(to);
        if (known?.cost === cost) known.from.push(from);
        if (known && known.cost <= cost) continue;
        arrivals.set(to, { cost, from: [from] });
        next.add(to);
      }
    }
    changed = next;
  }
  return arrivals;
}

function cheapestPath(
  graph: CodeGraph,
  sources: readonly Terminal[],
  targets: readonly Terminal[],
  avoided: readonly string[],
): Edge[] {
  const idsOf = (terminals: readonly Terminal[]): number[] => terminals.map(({ symbol }) => symbol.id);
  const neighbourhood = new Neighbourhood(graph, idsOf(sources), idsOf(targets), avoided);
  neighbourhood.grow([...sources, ...targets].some(({ cost }) => cost > 0) ? 3 : 1);
  const starts = new Map(sources.map(({ symbol, cost }) => [symbol.id, Math.round(1000 * cost)]));
  const arrivals = cheapestArrivals(graph, neighbourhood.arcs, starts);

  const totalOf = ({ symbol, cost }: Terminal): number => arrivals.get(symbol.id)!.cost + 1000 * cost;
  const [end] = targets.filter(({ symbol }) => arrivals.has(symbol.id)).toSorted((a, b) => totalOf(a) - totalOf(b));
  const path: Edge[] = [];
  for (let to = end?.symbol; to;) {
    const predecessors = graph.symbols.withIds(arrivals.get(to.id)!.from);
    const from = predecessors.toSorted((a, b) => compareText(a.key, b.key))[0]!;
    const edges = graph.edgesFrom(from, FLOW_KINDS).filter((edge) => edge.to.id === to!.id);
    path.unshift(edges.find(({ kind }) => kind !== 'dispatches' && kind !== 'reads') ?? edges[0]!);
    to = (starts.get(from.id) ?? Infinity) <= (arrivals.get(from.id)?.cost ?? Infinity) ? undefined : from;
  }
  return path;
}

/** A redirect or a link leads from a route's handler to what is most often another visit. */
export const leadsToPage = ({ reason, to }: Edge): boolean => reason === 'request' && /^(?:GET|ANY) /.test(to.name);

/** Hops that leave what a route itself does. Middleware does the same for every route. */
function detoursOf(path: readonly Edge[]): string[] {
  const isDetour = (edge: Edge): boolean =>
    edge.reason === 'middleware' || (path[0]!.from.kind === 'route' && leadsToPage(edge));
  return path.slice(0, -1).flatMap((edge) => (isDetour(edge) ? edge.reason! : []));
}

/**
 * The cheapest chain of calls and dynamic hops from one of `sources` to one of `targets`, or an empty one.
 * It takes a detour only if it must.
 */
export function findPath(graph: CodeGraph, sources: readonly Terminal[], targets: readonly Terminal[]): Edge[] {
  const avoided: string[] = [];
  let path = cheapestPath(graph, sources, targets, avoided);
  for (let detours = detoursOf(path); detours.length > 0; detours = detoursOf(path)) {
    avoided.push(...detours);
    const direct = cheapestPath(graph, sources, targets, avoided);
    if (direct.length === 0) break;
    path = direct;
  }
  return path;
}
