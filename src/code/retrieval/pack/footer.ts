/** The lines under the source: what depends on a symbol, what it calls, and what else is relevant. */
import { counted } from '../../../base/counts.ts';
import { uniqueBy } from '../../../base/collections.ts';
import type { CodeGraph } from '../../store/code-graph.ts';
import { type CodeSymbol, type Edge, FLOW_KINDS } from '../../store/graph-types.ts';
import { type Spot, type SpotList, spotOf } from '../answer.ts';
import { dependentsOf, isTest, testFilesAmong } from '../dependents.ts';
import type { AnswerBuilder } from './answer-builder.ts';
import { callsTo, productFirst } from '../neighbours.ts';

/** A summary looks only so far for tests. */
const NEARBY = { depth: 3, maxWidth: 25 };

export function spotList(label: string, spots: readonly Spot[], count: number): SpotList {
  return { label, spots: spots.slice(0, count), more: Math.max(0, spots.length - count) };
}

/** The edges by which the product uses a symbol, calls first. */
export function usesOf(graph: CodeGraph, symbol: CodeSymbol): Edge[] {
  const order = ({ kind }: Edge): number =>
    ['calls', 'instantiates', 'extends', 'implements', 'references', 'dispatches'].indexOf(kind);
  // A file that mentions its own symbol at the top level only exports it.
  const mentions = graph
    .edgesTo(symbol, ['extends', 'implements', 'references'])
    .filter(({ from }) => from.key !== symbol.file);
  const edges = [...callsTo(graph, symbol), ...mentions];
  return edges
    .filter(({ from }) => from.id !== symbol.id && (!isTest(from) || isTest(symbol)))
    .toSorted((a, b) => productFirst(a.from, b.from) || order(a) - order(b));
}

/** Such as `3 callers in 2 files`. */
export function usesLabel(uses: readonly Edge[]): string {
  if (uses.length === 0) return 'no callers outside tests';
  const noun = uses.every(({ kind }) => FLOW_KINDS.includes(kind)) ? 'caller' : 'user';
  const users = new Set(uses.map(({ from }) => from.id)).size;
  return `${counted(users, noun)} in ${counted(new Set(uses.map(({ from }) => from.file)).size, 'file')}`;
}

export function noteDependents(builder: AnswerBuilder, symbol: CodeSymbol, maxListed: number, limit: number): void {
  const { graph } = builder;
  const uses = usesOf(graph, symbol);
  const isHuge = symbol.kind !== 'function' && symbol.endLine - symbol.startLine > 300;
  const tests = isHuge ? [] : testFilesAmong(dependentsOf(graph, [symbol], NEARBY));
  if (uses.length + tests.length === 0) return;
  const spots = uniqueBy(uses, ({ from }) => from.id).map(({ from, line }) => spotOf(from, line));
  builder.noteList(
    'dependents',
    maxListed,
    (count) => {
      const testCount = Math.min(Math.ceil(count / 2), tests.length);
      const lists = [spotList(usesLabel(uses), spots, count)];
      return {
        name: spotOf(symbol).name,
        lists,
        tests: tests.slice(0, testCount),
        moreTests: tests.length - testCount,
      };
    },
    limit,
  );
}

/** Lists the symbols whose definitions the answer doesn't show. */
export function noteUnshown(
  builder: AnswerBuilder,
  label: string,
  symbols: readonly CodeSymbol[],
  maxListed: number,
  countsRest = true,
): void {
  const unshown = symbols.filter(({ kind, file, line }) => kind !== 'file' && !builder.selection.has(file, line));
  const spots = uniqueBy(unshown, ({ id }) => id).map((symbol) => spotOf(symbol));
  for (let count = Math.min(maxListed, spots.length); count > 0; count--) {
    if (builder.note('related', spotList(label, countsRest ? spots : spots.slice(0, count), count))) return;
  }
}
