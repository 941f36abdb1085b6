/** Candidates by what the others lean on: the constants and short functions that the best use, and what many use. */
import { append } from '../../../base/collections.ts';
import { compareSymbols } from '../../store/graph-types.ts';
import { arcKindOf } from '../connect/arcs.ts';
import { isTest } from '../dependents.ts';
import type { Passage } from './passage.ts';
import type { Pool } from './pool.ts';

const MAX_HELPERS = 14;
/** A longer symbol is left to the walk, unless many candidates use it. */
const MAX_SHORT_LINES = 8;
const MIN_USERS = 4;

export function addHelpers(pool: Pool, ranked: readonly Passage[]): void {
  const { graph } = pool;
  const users = new Map<number, number[]>();
  for (const { owner, symbols, startLine, endLine, score } of ranked) {
    const hops = symbols
      .filter((symbol) => (symbol === owner || symbol.line >= startLine) && !isTest(symbol))
      .flatMap(({ id }) => graph.hops(id, 'out'))
      .filter((hop) => arcKindOf(hop) && hop.line >= startLine && hop.line <= endLine);
    for (const other of new Set(hops.map((hop) => hop.other))) append(users, other, score);
  }
  const helpers = graph.symbols.withIds([...users.keys()]).flatMap((symbol) => {
    const scores = users.get(symbol.id)!;
    const words = pool.wordsIn(symbol);
    const isShort = symbol.endLine - symbol.startLine < MAX_SHORT_LINES;
    const isWanted = symbol.kind !== 'column' && (isShort || (scores.length >= MIN_USERS && words > 0));
    return isWanted ? { symbol, worth: scores.reduce((a, b) => a + b) * (0.2 + words) } : [];
  });
  const limit = pool.passages.length + MAX_HELPERS;
  for (const { symbol } of helpers.toSorted((a, b) => b.worth - a.worth || compareSymbols(a.symbol, b.symbol))) {
    if (pool.passages.length < limit) pool.addSymbol(symbol, 0);
  }
}
