/** Shows what a question names: symbols, call sites and the stops of a path. */
import type { CodeGraph } from '../../store/code-graph.ts';
import type { CodeSymbol, Edge } from '../../store/graph-types.ts';
import { guardOf, linesAround, outlineLines, signatureLines, statementLines, wholeSymbol } from './excerpts.ts';
import { lineRange, type LineSelection } from './selection.ts';

export interface Packing {
  graph: CodeGraph;
  selection: LineSelection;
}

/** A function around a stop is shown whole if it is no longer than this. */
const MAX_WHOLE_STOP_LINES = 40;

const lengthOf = ({ startLine, endLine }: CodeSymbol): number => endLine - startLine + 1;

export function isCallable({ kind }: CodeSymbol): boolean {
  return kind === 'function' || kind === 'method' || kind === 'component' || kind === 'route' || kind === 'macro';
}

/** Shows a symbol within `limit` characters: whole, or else a type by its members and a function by its start. */
export function packSymbol({ graph, selection }: Packing, symbol: CodeSymbol, limit: number): void {
  const { file } = symbol;
  const whole = lengthOf(symbol) < limit ? wholeSymbol(graph, symbol) : undefined;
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

/** Shows each stop's line under its signature and its condition. */
export function packStops({ graph, selection }: Packing, stops: readonly Stop[], limit: number): void {
  const floor = selection.room - limit;
  for (const { symbol, line } of stops) selection.add(symbol.file, linesAround(graph, symbol, line, 0));
  for (const { symbol, line } of stops) {
    const guard = guardOf(graph.lines(symbol.file), line, symbol.line);
    if (guard) selection.add(symbol.file, [guard], selection.room - floor);
  }
}

/** Adds the lines around a stop: its whole function, if that is short and there is room. */
export function packSurroundings({ graph, selection }: Packing, { symbol, line }: Stop, limit: number): void {
  const isShort = isCallable(symbol) && lengthOf(symbol) <= MAX_WHOLE_STOP_LINES;
  if (isShort && selection.add(symbol.file, wholeSymbol(graph, symbol), limit)) return;
  for (const radius of [8, 3]) if (selection.add(symbol.file, linesAround(graph, symbol, line, radius), limit)) return;
}
