/** Which lines show a symbol, a hit or a call. */
import { commentStart, isCommentLine } from '../../store/chunks.ts';
import type { CodeGraph } from '../../store/code-graph.ts';
import type { CodeSymbol } from '../../store/graph-types.ts';
import { indentOf, LINE_SHAPES } from '../features/line-shapes.ts';
import { lineRange } from './selection.ts';

/** A longer comment is shown by its first sentence. */
const MAX_WHOLE_COMMENT = 4;
const MAX_SIGNATURE_LINES = 6;
const MAX_STATEMENT_LINES = 8;
const MAX_COMPLETED_LINES = 4;
const MAX_GUARD_DISTANCE = 12;

const isWritten = (line: string): boolean => /[\p{L}\d]/u.test(line);

/** Whether each line from `first` on is a comment, or lies inside a docstring that starts at or after `first`. */
function proseLines(source: readonly string[], first: number, last: number): boolean[] {
  let isInDocstring = false;
  return lineRange(first, last).map((number) => {
    const line = source[number - 1]!;
    const quotes = line.split('"""').length - 1;
    const opens = !isInDocstring && /^\s*r?"""/.test(line) && /:\s*$/.test(source[number - 2] ?? '');
    const isProse = isInDocstring || opens || isCommentLine(line);
    if ((opens || isInDocstring) && quotes === 1) isInDocstring = opens;
    return isProse;
  });
}

/** A long comment's first sentence. */
function shortenComment(source: readonly string[], comment: readonly number[]): number[] {
  const written = comment.filter((number) => isWritten(source[number - 1]!));
  if (written.length <= MAX_WHOLE_COMMENT && comment.length <= MAX_WHOLE_COMMENT + 2) return [...comment];
  const endsSentence = (number: number, i: number): boolean =>
    /[.:]$/.test(source[number - 1]!) || written[i + 1] !== number + 1;
  return written.slice(0, Math.min(MAX_WHOLE_COMMENT - 1, written.findIndex(endsSentence) + 1));
}

/** The lines of a range without blank ends, and with long comments shortened. */
function condensed(source: readonly string[], first: number, last: number): number[] {
  const lines: number[] = [];
  let comment: number[] = [];
  proseLines(source, first, last).forEach((isProse, i) => {
    if (isProse) {
      comment.push(first + i);
      return;
    }
    lines.push(...shortenComment(source, comment), first + i);
    comment = [];
  });
  lines.push(...shortenComment(source, comment));
  const isBlank = (number: number): boolean => source[number - 1]!.trim() === '';
  const sorted = lines.toSorted((a, b) => a - b);
  return sorted.slice(
    sorted.findIndex((number) => !isBlank(number)),
    sorted.findLastIndex((number) => !isBlank(number)) + 1,
  );
}

/** A line and those that it goes on in, while a parenthesis is open. */
function continued(source: readonly string[], first: number, maxLines: number): number[] {
  let depth = 0;
  for (let last = first; last < first + maxLines && last <= source.length; last++) {
    const line = source[last - 1]!;
    depth += line.split('(').length - line.split(')').length;
    if (depth <= 0) return lineRange(first, last);
  }
  return [first];
}

export function signatureLines(graph: CodeGraph, symbol: CodeSymbol): number[] {
  if (symbol.kind === 'file') return [];
  return continued(
    graph.lines(symbol.file),
    symbol.line,
    Math.min(MAX_SIGNATURE_LINES, symbol.endLine - symbol.line + 1),
  );
}

export function statementLines(graph: CodeGraph, path: string, line: number): number[] {
  return continued(graph.lines(path), line, MAX_STATEMENT_LINES);
}

/** The lines of the statement that a line is a part of, if they are few. */
export function statementAround(source: readonly string[], line: number): number[] {
  const opensList = /\(\s*$/.test(source[line - 2] ?? '');
  return continued(source, opensList ? line - 1 : line, MAX_COMPLETED_LINES);
}

/** The condition that a line stands directly under, if one does so nearby and after the line `first`. */
export function guardOf(source: readonly string[], line: number, first: number): number | undefined {
  let indent = indentOf(source[line - 1]!);
  for (let above = line - 1; above > first && above >= line - MAX_GUARD_DISTANCE; above--) {
    const text = source[above - 1]!;
    if (text.trim().length < 2 || indentOf(text) >= indent) continue;
    if (LINE_SHAPES.isCondition.test(text)) return above;
    if (
      !/^[\s})]*(?:else\b|(?:return|throw|raise)\b|[\w.:>$ =-]+[({[]\s*$)/.test(text) ||
      /\b(?:def|func|function|fn)\b/.test(text)
    )
      return undefined;
    // The condition of an `else` stands at its own depth.
    indent = indentOf(text) + Number(/\belse\b/.test(text));
  }
  return undefined;
}

/** A symbol with its comment. */
export function wholeSymbol(graph: CodeGraph, symbol: CodeSymbol): number[] {
  const source = graph.lines(symbol.file);
  return condensed(source, commentStart(source, symbol.startLine), Math.min(symbol.endLine, source.length));
}

/** The first line of each member of a class or a file. */
export function outlineLines(graph: CodeGraph, symbol: CodeSymbol): number[] {
  const members = graph.symbols.childrenOf(symbol, graph.file(symbol.file)!);
  return [...new Set(members.map(({ line }) => line))];
}

/** A line with some of its neighbours inside `symbol`, under that symbol's first line. */
export function linesAround(graph: CodeGraph, symbol: CodeSymbol, line: number, radius: number): number[] {
  const source = graph.lines(symbol.file);
  const statement = statementLines(graph, symbol.file, line);
  const last = Math.min(symbol.endLine, source.length, Math.max(line + radius, statement.at(-1)!));
  const around = lineRange(Math.min(line, Math.max(symbol.startLine, line - radius)), Math.max(line, last));
  const trimmed = around.filter((number, i) => (i > 0 && i < around.length - 1) || source[number - 1]!.trim() !== '');
  return symbol.kind === 'file' ? trimmed : [symbol.line, ...trimmed];
}
