import { groupBy } from '../../base/collections.ts';
import { isTest } from '../retrieval/dependents.ts';
import type { CodeGraph } from '../store/code-graph.ts';
import { type CodeSymbol, compareSymbols } from '../store/graph-types.ts';
import { flowEdges } from './flow-paths.ts';

// The index doesn't say why a framework runs an entry point, so a job that nothing starts is known by its words.
const JOB_ANNOTATION = /^\s*(?:@|#?\[)[\w.]*(?:job|task|cron|schedul|periodic)/i;
const JOB_FOLDER = /(?:^|\/)(?:jobs|tasks|workers|(?:management|console)\/commands)[/.]/i;

/** What a queue or a schedule runs, and the commands that a framework runs outside any request. */
export function jobsOf(graph: CodeGraph): CodeSymbol[] {
  const started = new Set(graph.reachedFor('job'));
  const candidates = graph.symbols
    .withIds([...new Set([...started, ...graph.entryPoints()])])
    .filter((symbol) => !isTest(symbol) && symbol.kind !== 'class')
    .toSorted(compareSymbols);
  const isNamedAsJob = ({ id, parent, file, startLine, line }: CodeSymbol): boolean =>
    (started.has(id) && !started.has(parent!)) ||
    (startLine < line &&
      graph
        .lines(file)
        .slice(startLine - 1, line - 1)
        .some((text) => JOB_ANNOTATION.test(text)));
  const isOfJobClass = ({ id, kind, file }: CodeSymbol): boolean =>
    kind === 'method' &&
    (started.has(id) || JOB_FOLDER.test(file)) &&
    !graph.hops(id, 'in').some(({ reason }) => reason === 'route');
  // A framework calls several methods of such a class. The one that leads to the most does the work.
  const reach = (method: CodeSymbol): number => flowEdges(graph, method, 'out').length;
  const workers = [...groupBy(candidates.filter(isOfJobClass), ({ parent }) => parent).values()]
    .filter((methods) => !methods.some(isNamedAsJob))
    .map((methods) => methods.toSorted((a, b) => reach(b) - reach(a) || b.line - a.line)[0]!);
  return [...candidates.filter(isNamedAsJob), ...workers].toSorted(compareSymbols);
}
