import * as z from 'zod';
import { uniqueBy } from '../../base/collections.ts';
import type { CodeGraph } from '../../code/store/code-graph.ts';
import { type CodeSymbol, labelOf } from '../../code/store/graph-types.ts';
import {
  flowEdges,
  fromItsCaller,
  handlerOf,
  type Path,
  pathsAround,
  requestsTo,
} from '../../code/usage/flow-paths.ts';
import { jobsOf } from '../../code/usage/jobs.ts';
import { excerptsOf, type Place, placesBetween } from './excerpts.ts';
import { listOf, type Mention, mentionOf, viaOf } from './mention.ts';
import { requireSymbol } from './symbol.ts';
import { defineView } from './view.ts';

const LINES_AROUND = 4;
const LINES_OF_LAST_STEP = 24;

/** One of the places where a flow can start or end, with the way between it and the subject. */
interface End {
  symbol: CodeSymbol;
  path: Path;
}

const endsIn = (paths: readonly [CodeSymbol, Path][]): End[] => paths.map(([symbol, path]) => ({ symbol, path }));

/** A route starts at its clients. Anything else starts at the routes and jobs that reach it, or else at its users. */
function startsOf(graph: CodeGraph, subject: CodeSymbol): End[] {
  if (subject.kind === 'route') return requestsTo(graph, subject).map((edge) => ({ symbol: edge.from, path: [edge] }));
  const jobs = new Set(jobsOf(graph).map(({ id }) => id));
  const startsAmong = (paths: readonly [CodeSymbol, Path][]): End[] => {
    const entries = endsIn(paths).filter(({ symbol }) => symbol.kind === 'route' || jobs.has(symbol.id));
    const passed = new Set(entries.flatMap(({ path }) => path.map(({ from }) => from.id)));
    return [...entries, ...endsIn(paths).filter(({ symbol, path }) => path.length === 1 && !passed.has(symbol.id))];
  };
  if (subject.kind !== 'table') return startsAmong(pathsAround(graph, subject, 'in'));
  return (['writes', 'reads'] as const).flatMap((kind) => startsAmong(pathsAround(graph, subject, 'in', [kind])));
}

/** The tables that the subject reaches: first those that it writes, and among them first those that its handler does. */
function tablesOf(graph: CodeGraph, subject: CodeSymbol): End[] {
  const handler = subject.kind === 'route' ? handlerOf(graph, subject)?.to : undefined;
  const reached: [CodeSymbol, Path][] = [[subject, []], ...pathsAround(graph, subject, 'out')];
  const ends = reached
    .filter(([symbol, path]) => symbol.kind !== 'route' || path.length === 0)
    .flatMap(([symbol, path]) =>
      flowEdges(graph, symbol, 'out')
        .filter(({ to }) => to.kind === 'table')
        .map((edge) => ({ symbol: edge.to, path: [...path, edge] })),
    );
  const rank = ({ path }: End): number =>
    (path.at(-1)!.kind === 'writes' ? 0 : 2) + (path[0]!.to.id === handler?.id ? 0 : 1);
  return uniqueBy(
    ends.toSorted((a, b) => rank(a) - rank(b)),
    ({ symbol }) => symbol.name,
  );
}

function fromClient(graph: CodeGraph, subject: CodeSymbol, { symbol, path }: End): Path {
  if (subject.kind === 'route') return fromItsCaller(graph, path[0]!);
  const [request] = symbol.kind === 'route' ? requestsTo(graph, symbol) : [];
  return request ? [...fromItsCaller(graph, request), ...path] : path;
}

function mentionOfEnd({ symbol, path }: End): Mention {
  const { kind, from, line } = path.at(-1)!;
  return {
    ...mentionOf(symbol, from.id === symbol.id ? line : symbol.line),
    via: kind === 'reads' || kind === 'writes' ? kind : undefined,
    isInferred: path.some(({ inferred }) => inferred),
  };
}

/** A step's first line, and the lines around the one where it passes control on. */
function placesOf({ file, line: named, startLine, endLine }: CodeSymbol, line: number | undefined): Place[] {
  if (line === undefined) return placesBetween(file, startLine, Math.min(endLine, named + LINES_OF_LAST_STEP));
  const [first, last] = [Math.max(startLine, line - LINES_AROUND), Math.min(endLine, line + LINES_AROUND)];
  return [{ file, line }, { file, line: named }, ...placesBetween(file, first, last)];
}

const input = z.object({ key: z.string(), from: z.string().optional(), to: z.string().optional() });

/** One way through a route, a job or a table, and the other starts and ends that can be chosen. */
export const flow = defineView(input, ({ key, from, to }, context) =>
  context.read((graph) => {
    const subject = requireSymbol(graph, key);
    const starts = uniqueBy(startsOf(graph, subject), ({ symbol }) => symbol.id);
    const tables = subject.kind === 'table' ? [] : tablesOf(graph, subject);
    const start = starts.find(({ symbol }) => symbol.key === from) ?? starts[0];
    const table = tables.find(({ symbol }) => symbol.key === to) ?? tables[0];
    const handler = subject.kind === 'route' ? handlerOf(graph, subject) : undefined;
    const path = [...(start ? fromClient(graph, subject, start) : []), ...(table?.path ?? (handler ? [handler] : []))];
    const symbols = [path[0]?.from ?? subject, ...path.map((edge) => edge.to)];
    const places = symbols.flatMap((symbol, index) => placesOf(symbol, path[index]?.line));
    return {
      subject: mentionOf(subject),
      starts: listOf('Reached from', starts, mentionOfEnd),
      tables: subject.kind === 'table' ? undefined : listOf('Tables that it reaches', tables, mentionOfEnd),
      from: start?.symbol.key,
      to: table?.symbol.key,
      steps: symbols.map((symbol, index): Mention => ({
        ...mentionOf(symbol, path[index]?.line),
        ...viaOf(path[index - 1] && labelOf(path[index - 1]!)),
      })),
      excerpts: excerptsOf(context.settings, graph, places),
    };
  }),
);
