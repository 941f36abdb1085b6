import { uniqueBy } from '../../base/collections.ts';
import { isBuildWord } from '../retrieval/build-words.ts';
import { productFirst } from '../retrieval/neighbours.ts';
import type { CodeGraph } from '../store/code-graph.ts';
import type { CodeSymbol } from '../store/graph-types.ts';

const MAX_WORDS = 12;
/** Underscores are dropped on both sides, so `checkPassword` finds `check_password`. */
const NAME_CONTAINS = "instr(replace(lower(name), '_', ''), ?)";

/** As SQLite's `lower` does, it leaves all but ASCII alone. */
function fold(text: string): string {
  return text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase()).replaceAll('_', '');
}

/** 0 for the very name, 1 for its start, 2 for a part of it, 3 if its owner or its path is needed too. */
function distance(symbol: CodeSymbol, words: readonly string[]): number {
  const name = fold(symbol.name);
  const whole = words.join('');
  if (name === whole) return 0;
  if (name.startsWith(whole)) return 1;
  return words.every((word) => name.includes(word)) ? 2 : 3;
}

/** The symbols that have a name, then those with one of its words in their names and all in their keys. */
export function searchNames(graph: CodeGraph, query: string): CodeSymbol[] {
  const exact = graph.definitionsOf(query).toSorted(productFirst);
  const words = fold(query).match(/[^\s.:#()]+/g) ?? [];
  if (words.length === 0 || words.length > MAX_WORDS) return exact;

  const partial = graph.symbols
    .where(words.map(() => NAME_CONTAINS).join(' OR '), ...words)
    .filter(({ key }) => words.every((word) => fold(key).includes(word)))
    .map((symbol) => ({ symbol, distance: distance(symbol, words) }))
    .toSorted(
      (a, b) =>
        Number(b.distance === 0) - Number(a.distance === 0) ||
        productFirst(a.symbol, b.symbol) ||
        a.distance - b.distance ||
        a.symbol.name.length - b.symbol.name.length,
    );
  const first = exact.filter((symbol) => !isBuildWord(symbol, query));
  return uniqueBy([...first, ...partial.map(({ symbol }) => symbol)], (symbol) => symbol.id);
}
