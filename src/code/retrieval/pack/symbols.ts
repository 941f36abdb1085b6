/** Spends the budget: small symbols whole, large ones as their signature and their best windows. */
import type { CodeGraph } from '../../store/code-graph.ts';
import type { CodeSymbol, Edge } from '../../store/graph-types.ts';
import { condensed, linesAround, outlineLines, signatureLines, statementLines, wholeSymbol } from './excerpts.ts';
import type { LineMatcher } from '../features/line-matcher.ts';
import type { Hit } from '../rank.ts';
import { lineRange, type Selection } from './selection.ts';

export interface Packing {
  graph: CodeGraph;
  selection: Selection;
  matcher: LineMatcher;
}

/** A step of a flow is shown whole if there is room and it is no longer than this. */
const MAX_WHOLE_STOP_LINES = 100;
/** Too little for any excerpt. */
const MIN_ROOM = 120;

const lengthOf = ({ startLine, endLine }: CodeSymbol): number => endLine - startLine + 1;

export function isCallable({ kind }: CodeSymbol): boolean {
  return kind === 'function' || kind === 'method' || kind === 'component' || kind === 'route' || kind === 'macro';
}

/** The line that matches best, with its neighbours: for a hit that doesn't fit. */
function bestWindow({ graph, matcher }: Packing, hit: Hit): number[] {
  const source = graph.lines(hit.file.path);
  const numbers = lineRange(hit.startLine, hit.endLine);
  const scores = numbers.map((number) => matcher.score(source[number - 1]!));
  if (Math.max(...scores) === 0) return [];
  const best = numbers[scores.indexOf(Math.max(...scores))]!;
  return numbers.filter((number) => Math.abs(number - best) <= 2);
}

function packHit(packing: Packing, hit: Hit, maxWholeLines: number): boolean {
  const { graph, selection, matcher } = packing;
  const { file, owner, startLine, endLine } = hit;
  if (!selection.admits(file.path)) return false;
  if (owner && isCallable(owner) && lengthOf(owner) <= maxWholeLines) {
    selection.add(file.path, wholeSymbol(graph, owner, matcher));
  }
  const heading = owner && owner.kind !== 'file' && owner.line < startLine ? [owner.line] : [];
  const addWindow = (window: number[]): boolean =>
    window.length > 0 && selection.add(file.path, [...heading, ...window]);
  const lines = condensed(graph.lines(file.path), startLine, endLine, matcher);
  return selection.add(file.path, [...heading, ...lines]) || addWindow(bestWindow(packing, hit));
}

/**
 * Adds hits in order while there is room, leaving `reserve` characters, and returns those that were left out. A hit
 * brings all of its function if that is no longer than its entry in `wholeLines`.
 */
export function packHits(
  packing: Packing,
  hits: readonly Hit[],
  reserve: number,
  wholeLines: readonly number[] = [],
): Hit[] {
  const { selection } = packing;
  selection.room -= reserve;
  const leftOut = hits.filter((hit, i) => selection.room < MIN_ROOM || !packHit(packing, hit, wholeLines[i] ?? 0));
  selection.room += reserve;
  return leftOut;
}

/** Shows a symbol within `limit` characters: whole, or else a type by its members and a function by its start. */
export function packSymbol({ graph, selection, matcher }: Packing, symbol: CodeSymbol, limit: number): void {
  const { file } = symbol;
  const whole = lengthOf(symbol) < limit ? wholeSymbol(graph, symbol, matcher) : undefined;
  if (whole && selection.add(file, whole, limit)) return;
  const floor = selection.room - limit;
  if (!selection.add(file, signatureLines(graph, symbol))) selection.add(file, [symbol.line]);
  const outline = isCallable(symbol) ? [] : outlineLines(graph, symbol);
  const start = whole ?? lineRange(symbol.startLine, Math.min(symbol.endLine, symbol.startLine + limit));
  selection.addStart(file, outline.length > 0 ? outline : start, selection.room - floor);
}

/** Shows each call's statement under its caller's first line. Returns the calls that didn't fit. */
export function packCallSites({ graph, selection }: Packing, calls: readonly Edge[]): Edge[] {
  const leftOut = calls.filter(({ from, line }) => !selection.add(from.file, [line]));
  for (const { from, line } of calls) {
    if (!selection.has(from.file, line)) continue;
    selection.add(from.file, [...(from.kind === 'file' ? [] : [from.line]), ...statementLines(graph, from.file, line)]);
  }
  return leftOut;
}

export interface Stop {
  symbol: CodeSymbol;
  line: number;
}

/** Shows the stops of a flow or a stack trace: first each one's line, then more around them while there is room. */
export function packStops(packing: Packing, stops: readonly Stop[], limit: number): void {
  const { graph, selection, matcher } = packing;
  const floor = selection.room - limit;
  for (const { symbol, line } of stops) selection.add(symbol.file, linesAround(graph, symbol, line, 0));
  for (const radius of [3, 8]) {
    for (const { symbol, line } of stops) {
      selection.add(symbol.file, linesAround(graph, symbol, line, radius), selection.room - floor);
    }
  }
  for (const { symbol } of stops.toSorted((a, b) => lengthOf(a.symbol) - lengthOf(b.symbol))) {
    if (!isCallable(symbol) || lengthOf(symbol) > MAX_WHOLE_STOP_LINES) continue;
    selection.add(symbol.file, wholeSymbol(graph, symbol, matcher), selection.room - floor);
  }
}
