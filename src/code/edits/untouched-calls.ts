import { uniqueBy } from '../../base/collections.ts';
import type { Hunk } from '../files/changed-lines.ts';
import { parentOf } from '../files/paths.ts';
import { callsTo } from '../retrieval/neighbours.ts';
import { callsByName } from '../retrieval/possible-calls.ts';
import type { CodeGraph } from '../store/code-graph.ts';
import type { CodeSymbol } from '../store/graph-types.ts';
import { type ChangedSignature, lastLineOfCall } from './signatures.ts';

export interface UntouchedCall {
  file: string;
  line: number;
  /** It rests on the name alone. */
  isPossible: boolean;
}

function boundCalls(graph: CodeGraph, symbol: CodeSymbol, isConstructor: boolean): UntouchedCall[] {
  const creations =
    isConstructor && symbol.parent !== undefined ? graph.edgesTo(graph.symbol(symbol.parent), ['instantiates']) : [];
  return [...callsTo(graph, symbol), ...creations]
    .filter(({ kind }) => kind === 'calls' || kind === 'instantiates')
    .map(({ from, line, inferred }) => ({ file: from.file, line, isPossible: inferred ?? false }));
}

/** The edit may itself have cut a call's edge. Such calls are looked for by name, where the file is within reach. */
function unboundCalls(graph: CodeGraph, path: string, name: string): UntouchedCall[] {
  const [file] = graph.symbolsIn(path);
  if (!file) return [];
  const importers = new Set(graph.edgesTo(file, ['imports']).map(({ from }) => from.file));
  return callsByName(graph, [{ ...file, kind: 'function', name }], false)
    .possible.filter(({ from }) => importers.has(from.file) || parentOf(from.file) === parentOf(path))
    .map(({ from, line }) => ({ file: from.file, line, isPossible: true }));
}

/** The calls of a changed function in `path` that lie outside an edit, whose hunks are given by file. */
export function untouchedCalls(
  graph: CodeGraph,
  path: string,
  { name, qualifiedName, isConstructor }: ChangedSignature,
  hunks: ReadonlyMap<string, readonly Hunk[]>,
): UntouchedCall[] {
  const bound = graph
    .symbolsIn(path)
    .filter((symbol) => symbol.qualifiedName === qualifiedName)
    .flatMap((symbol) => boundCalls(graph, symbol, isConstructor));
  const isTouched = ({ file, line }: UntouchedCall): boolean => {
    if (!hunks.has(file)) return false;
    const end = lastLineOfCall(graph.lines(file), line, name);
    return hunks.get(file)!.some(({ after: [first, last] }) => first <= end && last >= line);
  };
  const calls = bound.length > 0 || isConstructor ? bound : unboundCalls(graph, path, name);
  return uniqueBy(calls, ({ file, line }) => `${file}:${line}`).filter((call) => !isTouched(call));
}
