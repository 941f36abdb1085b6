import { checkpoint } from '../../base/checkpoint.ts';
import type { SymbolKind } from '../facts/declaration.ts';
import type { CodeGraph } from '../store/code-graph.ts';
import type { Hop } from '../store/edge-table.ts';
import { type CodeSymbol, compareSymbols } from '../store/graph-types.ts';
import { overrideChain, withMembers } from './neighbours.ts';

export interface Dependent {
  symbol: CodeSymbol;
  /** Where it uses a changed symbol, or a dependent that is one step nearer. */
  line: number;
  /** 1 for what uses a changed symbol itself. */
  distance: number;
  /** Whether every shortest way to it has an edge that rests on a name or a literal alone. */
  isInferred: boolean;
}

export interface DependentLimits {
  depth: number;
  /** The search ends with the first level that is wider than this. */
  maxWidth?: number;
}

/** As far as an answer looks when dependents are what was asked for. */
export const FAR: DependentLimits = { depth: 5, maxWidth: 1000 };

/** The reasons of hops from code that runs whatever it is given. */
export const RUNS_MANY: ReadonlySet<string> = new Set(['callback', 'handler table', 'function pointer']);

/** A test file's code, or a test module inside a source file. */
export function isTest({ role, qualifiedName }: CodeSymbol): boolean {
  return role === 'test' || /(?:^|\.)tests\./.test(qualifiedName);
}

/** Who runs a callback runs many, so its callers are not followed. A request, a job or an event has a known sender. */
function passesOn({ kind, reason }: Hop): boolean {
  return kind !== 'imports' && (kind !== 'dispatches' || !RUNS_MANY.has(reason ?? ''));
}

const HOLDS_MEMBERS: ReadonlySet<SymbolKind> = new Set([
  'file',
  'class',
  'interface',
  'enum',
  'namespace',
  'type',
  'table',
]);

/** The uses of some symbols. A call of a base method is as near as one of the override itself. */
function usesOfAll(graph: CodeGraph, symbols: readonly number[], followed: Set<number>, inferred: Set<number>): Hop[] {
  const pending = [...symbols];
  const uses: Hop[] = [];
  for (const symbol of pending) {
    checkpoint();
    for (const hop of graph.hops(symbol, 'in')) {
      if (hop.line > 0) uses.push(inferred.has(symbol) ? { ...hop, isInferred: true } : hop);
      else if (followed.size < followed.add(hop.other).size) {
        pending.push(hop.other);
        if (inferred.has(symbol)) inferred.add(hop.other);
      }
    }
  }
  return uses;
}

/** What may behave differently if these symbols change, nearest first. */
export function dependentsOf(
  graph: CodeGraph,
  changed: readonly CodeSymbol[],
  { depth, maxWidth = Infinity }: DependentLimits,
): Dependent[] {
  const roots = changed.flatMap((symbol) => (HOLDS_MEMBERS.has(symbol.kind) ? withMembers(graph, symbol) : [symbol]));
  const listed = new Set(roots.map(({ id }) => id));
  const followed = new Set(listed);
  // A change of signature breaks the overrides, though they never use the method.
  const overrides = roots.flatMap((root) => (root.kind === 'method' ? overrideChain(graph, root, 'out') : []));
  const dependents: Dependent[] = [];
  const inferred = new Set<number>();
  let frontier = [...listed];
  for (let distance = 1; distance <= depth && frontier.length > 0; distance++) {
    const uses = usesOfAll(graph, frontier, followed, inferred).filter(
      ({ kind }) => kind !== 'imports' || distance === 1,
    );
    const firstLines = new Map(distance === 1 ? overrides.map(({ id, line }) => [id, line]) : []);
    for (const { other, line } of uses) firstLines.set(other, Math.min(line, firstLines.get(other) ?? line));
    const found = [...firstLines.keys()].filter((id) => !listed.has(id));
    const certain = new Set([
      ...overrides.map(({ id }) => id),
      ...uses.flatMap(({ other, isInferred }) => (isInferred ? [] : other)),
    ]);
    for (const id of found) if (!certain.has(id)) inferred.add(id);
    for (const symbol of graph.symbols.withIds(found).toSorted(compareSymbols)) {
      listed.add(symbol.id);
      dependents.push({ symbol, line: firstLines.get(symbol.id)!, distance, isInferred: inferred.has(symbol.id) });
    }
    frontier = [...new Set(uses.filter(passesOn).map(({ other }) => other))].filter((id) => !followed.has(id));
    for (const id of frontier) followed.add(id);
    if (frontier.length > maxWidth) break;
  }
  return dependents;
}

/** The files of the tests among these, nearest first. */
export function testFilesAmong(dependents: readonly Dependent[]): string[] {
  return [...new Set(dependents.filter(({ symbol }) => isTest(symbol)).map(({ symbol }) => symbol.file))];
}
