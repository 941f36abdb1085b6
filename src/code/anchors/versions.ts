/** Hashes by which code is known to be as it was. Notes store them, so their form must not change. */
import { createHash } from 'node:crypto';
import type { CodeGraph } from '../store/code-graph.ts';
import { plainTokens } from './plain-tokens.ts';
import { sourceOf, type Target } from './target.ts';

const SHORT_HASH = 12;
/** With so many lines on each side, a symbol that grew at an end can be told from one that is only parsed otherwise. */
const MARGIN = 2;
const ONLY_COMMENT = /^\s*(?:#|\/\/|$)/;

export const hashOfLines = (lines: readonly string[]): string =>
  createHash('sha256').update(lines.join('\n')).digest('hex');
const shortHash = (parts: readonly string[]): string => hashOfLines(parts).slice(0, SHORT_HASH);

/** A version of which only the exact lines are known, as for the notes of the first release. */
export const exactVersion = (lineCount: number, hash: string): string => `${lineCount}:${hash}`;

/** The hash of its tokens. */
export function formOf(graph: CodeGraph, target: Target): string {
  return shortHash(plainTokens(target.file, sourceOf(graph, target)));
}

/** So many lines that aren't blank, before a line and from it on. */
function linesAround(lines: readonly string[], line: number, before: number, after: number): string[] {
  const written = (from: number, step: number, count: number): string[] => {
    const found: string[] = [];
    for (let at = from; found.length < count && lines[at] !== undefined; at += step) {
      if (lines[at]!.trim() !== '') found.push(lines[at]!.trimEnd());
    }
    return found;
  };
  return [...written(line - 2, -1, before).toReversed(), ...written(line - 1, 1, after)];
}

/** The hash of its tokens and, for a symbol, `/BEFORE/AFTER/HASH` for the lines around its name. */
export function versionOf(graph: CodeGraph, target: Target): string {
  const { file, symbol, line, startLine, endLine } = target;
  if (symbol === undefined) return formOf(graph, target);
  const lines = graph.lines(file);
  const reach = (first: number, last: number): number =>
    MARGIN + lines.slice(first - 1, last).filter((text) => text.trim() !== '').length;
  const [before, after] = [reach(startLine, line - 1), reach(line, endLine)];
  return [formOf(graph, target), before, after, shortHash(linesAround(lines, line, before, after))].join('/');
}

/** Whether the lines around `line` are those that were around the symbol's name, whatever is parsed there now. */
export function liesAt(version: string, lines: readonly string[], line: number): boolean {
  const [, before, after, hash] = version.split('/');
  return hash !== undefined && shortHash(linesAround(lines, line, Number(before), Number(after))) === hash;
}

function hasExactLines(graph: CodeGraph, target: Target, version: string): boolean {
  const [count, hash] = version.split(':');
  const own = sourceOf(graph, target);
  // Where a symbol ends is the parser's opinion.
  const lines = graph.lines(target.file).slice(target.startLine - 1, target.startLine - 1 + Number(count));
  const rest = own.slice(lines.length);
  const isWhole = target.symbol === undefined ? rest.length === 0 : rest.every((text) => ONLY_COMMENT.test(text));
  return isWhole && hashOfLines(lines) === hash;
}

export function isOneOf(graph: CodeGraph, target: Target, versions: readonly string[]): boolean {
  let form: string | undefined;
  return versions.some((version) =>
    version.includes(':')
      ? hasExactLines(graph, target, version)
      : liesAt(version, graph.lines(target.file), target.line) || version.startsWith((form ??= formOf(graph, target))),
  );
}

/** Whether a symbol would be one of the versions if it were called `name`. */
export function isRenamedOneOf(
  graph: CodeGraph,
  target: Target,
  name: string | undefined,
  versions: readonly string[],
): boolean {
  if (name === undefined || target.symbol === name) return false;
  const asBefore = (word: string): string => (word === target.symbol ? name : word);
  const lines = sourceOf(graph, target).map((line) => line.replace(/[\p{L}\p{N}_$]+/gu, asBefore));
  const [form, exact] = [shortHash(plainTokens(target.file, lines)), exactVersion(lines.length, hashOfLines(lines))];
  return versions.some((version) => version === exact || version.startsWith(form));
}
