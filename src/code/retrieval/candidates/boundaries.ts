/** Candidates by the names of routes and tables, which no file may spell out. */
import type { CodeSymbol } from '../../store/graph-types.ts';
import type { Reading } from '../question/understand.ts';
import { handlersOf } from './addresses.ts';
import type { Pool } from './pool.ts';

const MAX_ROUTES = 6;
const MAX_TABLES = 3;
const MAX_WRITERS = 10;
const MIN_FIT = 0.1;
/** What a method does, in the words of a question. */
const MEANINGS: Readonly<Record<string, string>> = { POST: 'create', PUT: 'update', PATCH: 'update', GET: 'list' };

/** By how much of the question a name has, and how little else. */
function bestNamed(
  { matcher }: Pool,
  symbols: readonly CodeSymbol[],
  textOf: (symbol: CodeSymbol) => string,
  count: number,
): [CodeSymbol, number][] {
  const fits = symbols.map((symbol): [CodeSymbol, number] => {
    const text = textOf(symbol);
    const { mask, looseMask } = matcher.match(text);
    const share = (matcher.concepts.share(mask) + matcher.concepts.share(looseMask)) / 2;
    return [symbol, mask === 0 || symbol.role !== 'product' ? 0 : share * (0.5 + 0.5 * matcher.nameFit(text))];
  });
  return fits
    .filter(([, fit]) => fit >= MIN_FIT)
    .toSorted(([, a], [, b]) => b - a)
    .slice(0, count);
}

function wordsOfRoute({ name }: CodeSymbol): string {
  return name
    .replace(/^\w+/, (method) => MEANINGS[method] ?? method)
    .replaceAll(/\{[^}]*\}|[:<[]\w[^/]*|\/(?:api|v\d+)\b/g, '');
}

export function addBoundaries(pool: Pool, reading: Reading): void {
  const { graph, question } = reading;
  if (question.isLong) return;
  for (const [route, fit] of bestNamed(pool, graph.symbolsOfKind('route'), wordsOfRoute, MAX_ROUTES)) {
    for (const { file, line } of [route, ...handlersOf(reading, route)]) pool.mark(file, line, 'routeWords', fit);
  }
  if (!question.cues.asksFlow && !question.cues.asksStorage) return;
  for (const [table, fit] of bestNamed(pool, graph.symbolsOfKind('table'), ({ name }) => name, MAX_TABLES)) {
    pool.mark(table.file, table.line, 'tableWords', fit);
    const writes = graph.edgesTo(table, ['writes']).filter(({ from }) => from.role === 'product');
    const best = writes.toSorted((a, b) => pool.wordsIn(b.from) - pool.wordsIn(a.from)).slice(0, MAX_WRITERS);
    for (const { from, line } of best) pool.mark(from.file, line, 'tableWords', fit);
  }
}
