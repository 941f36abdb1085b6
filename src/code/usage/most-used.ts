import { preferring } from '../../base/collections.ts';
import { isProgram } from '../languages/registry.ts';
import type { IndexedFile } from '../store/catalog.ts';
import type { CodeGraph } from '../store/code-graph.ts';
import { type CodeSymbol, compareSymbols } from '../store/graph-types.ts';
import { fileOfSymbol } from '../store/schema.ts';

const MAX_CANDIDATES = 100;
/** Whoever uses one of these uses its class, which is listed. */
const CONSTRUCTOR_NAMES = new Set(['constructor', '__init__', '__construct', 'initialize']);

const rankings = new WeakMap<CodeGraph, [symbol: number, users: number][]>();

export function productAmong(files: readonly IndexedFile[]): readonly IndexedFile[] {
  const code = preferring(files, isProgram);
  return preferring(code, ({ role }) => role === 'product');
}

/** The symbols of these files that the most other files of the product use, each with the number of those. */
export function mostUsedIn(graph: CodeGraph, files: readonly IndexedFile[]): { symbol: CodeSymbol; users: number }[] {
  const ranking =
    rankings.get(graph) ?? graph.userCounts(productAmong(graph.files())).toSorted(([, a], [, b]) => b - a);
  rankings.set(graph, ranking);
  const fileIds = new Set(files.map(({ id }) => id));
  const users = new Map(ranking.filter(([id]) => fileIds.has(fileOfSymbol(id))).slice(0, MAX_CANDIDATES));
  return graph.symbols
    .withIds([...users.keys()])
    .filter(({ kind, name }) => kind !== 'file' && kind !== 'field' && !CONSTRUCTOR_NAMES.has(name))
    .map((symbol) => ({ symbol, users: users.get(symbol.id)! }))
    .toSorted((a, b) => b.users - a.users || compareSymbols(a.symbol, b.symbol));
}
