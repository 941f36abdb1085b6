import * as z from 'zod';
import { groupBy, uniqueBy } from '../../base/collections.ts';
import { counted } from '../../base/counts.ts';
import { clip } from '../../base/shorten.ts';
import { requireDefinitions } from '../../code/lookup/require-named.ts';
import { callsFrom, callsToAny } from '../../code/retrieval/neighbours.ts';
import { callsByName } from '../../code/retrieval/possible-calls.ts';
import type { CodeGraph } from '../../code/store/code-graph.ts';
import type { CodeSymbol, Edge } from '../../code/store/graph-types.ts';
import { readWithNotes } from '../notes/on-subjects.ts';
import { defineOperation } from '../operation.ts';
import { FILE_FLAG, fileInput, LIMIT_FLAG, symbolInput } from './inputs.ts';
import { perDefinition, renderPerDefinition } from './per-definition.ts';
import { headingOf, infoOf, labelOf, type SymbolInfo } from './symbol-info.ts';
import { andMore, indent } from './wording.ts';

const MAX_CODE_LENGTH = 140;

export interface CallSite {
  /** The caller in a list of callers, and the callee in a list of callees. */
  symbol: SymbolInfo;
  /** Where the call is written. */
  file: string;
  line: number;
  code: string;
  /** For a hop made at run time, its reason. */
  via?: string;
  /** The edge rests on a name or a literal alone. */
  inferred?: true;
}

export interface CallSites {
  sites: CallSite[];
  omitted: number;
}

type Call = Pick<Edge, 'from' | 'line' | 'reason' | 'inferred'> & { shown: CodeSymbol };

function listSites(graph: CodeGraph, calls: readonly Call[], limit: number): CallSites {
  const sites = calls.slice(0, limit).map(({ shown, from: { file }, line, reason, inferred }): CallSite => {
    const code = clip(graph.lines(file)[line - 1]?.trim() ?? '', MAX_CODE_LENGTH);
    return {
      symbol: infoOf(shown),
      file,
      line,
      code,
      ...(reason !== undefined && { via: reason }),
      ...(inferred && { inferred }),
    };
  });
  return { sites, omitted: calls.length - sites.length };
}

function reasonOf({ kind, reason }: Edge): string | undefined {
  return kind === 'reads' || kind === 'writes' ? kind : reason;
}

function asCaller(edge: Edge, places: readonly CodeSymbol[]): Call {
  const isDirect = places.some(({ id }) => id === edge.to.id);
  return { ...edge, shown: edge.from, reason: isDirect ? reasonOf(edge) : edge.to.qualifiedName };
}

function referencesTo(graph: CodeGraph, places: readonly CodeSymbol[]): Edge[] {
  const references = places.flatMap((place) => graph.edgesTo(place, ['references', 'extends', 'implements']));
  return uniqueBy(references, ({ from, line, kind }) => `${from.id} ${line} ${kind}`);
}

function totalOf({ sites, omitted }: CallSites): number {
  return sites.length + omitted;
}

function siteLines({ sites, omitted }: CallSites, describe: (site: CallSite) => string): string[] {
  const lines = sites.map((site) => {
    const remarks = [site.via && `via ${site.via}`, site.inferred && 'inferred'].filter(Boolean).join(', ');
    return `${describe(site)}${remarks && ` (${remarks})`}: ${site.code}`;
  });
  return indent([...lines, ...andMore(omitted, 'raise the limit')]);
}

function callerLines(list: CallSites): string[] {
  return siteLines(list, ({ symbol, file, line }) => `${file}:${line} ${labelOf(symbol)}`);
}

const input = z.object({
  symbol: symbolInput,
  file: fileInput,
  limit: z.int().min(1).default(20).describe('The most calls to list for each definition'),
});
const flags = { file: FILE_FLAG, limit: LIMIT_FLAG };

export const callers = defineOperation({
  name: 'codegraph_callers',
  summary: 'List the call sites of a symbol',
  input,
  run: ({ symbol, file, limit }, context) =>
    readWithNotes(context, (graph, notesOf) => {
      const definitions = requireDefinitions(graph, symbol, file);
      const answers = perDefinition(definitions, notesOf, (target, places) => {
        const list = (edges: Edge[]): CallSites => {
          const calls = edges.map((edge) => asCaller(edge, places));
          return listSites(graph, calls, limit);
        };
        const calls = callsToAny(graph, places);
        // "No calls" alone would suggest that a callback or a constant is unused.
        const references = calls.length > 0 ? [] : referencesTo(graph, places);
        return { symbol: infoOf(target), calls: list(calls), references: list(references) };
      });
      const uncalled = new Set(
        answers.definitions.flatMap(({ symbol: { name }, calls }) => (totalOf(calls) === 0 ? name : [])),
      );
      const byName = [...groupBy(definitions, ({ name }) => name)].map(([name, namesakes]) =>
        callsByName(graph, namesakes, !uncalled.has(name)),
      );
      const untyped = byName.flatMap(({ possible }) => possible).map((call) => ({ ...call, shown: call.from }));
      const isNameCalled =
        byName.some(({ isCalled }) => isCalled) || answers.definitions.some(({ calls }) => totalOf(calls) > 0);
      return { ...answers, possible: listSites(graph, untyped, limit), isNameCalled };
    }),
  render({ possible, isNameCalled, ...answers }) {
    const certain = renderPerDefinition(answers, ({ symbol, calls, references }) => {
      const uses = totalOf(references) > 0 ? `, ${counted(totalOf(references), 'reference')}` : '';
      const count = totalOf(calls) === 0 && isNameCalled ? 'no certain call' : counted(totalOf(calls), 'call');
      return [`${headingOf(symbol)}: ${count}${uses}`, ...callerLines(calls), ...callerLines(references)];
    });
    if (totalOf(possible) === 0) return certain;
    const heading = `Possible: ${counted(totalOf(possible), 'call')} of that name on a receiver of unknown type`;
    return [certain, '', heading, ...callerLines(possible)].join('\n');
  },
  command: { usage: 'callers <symbol>', flags },
});

export const callees = defineOperation({
  name: 'codegraph_callees',
  summary: 'List what a symbol calls',
  input,
  run: ({ symbol, file, limit }, context) =>
    readWithNotes(context, (graph, notesOf) =>
      perDefinition(requireDefinitions(graph, symbol, file), notesOf, (source) => {
        const calls = callsFrom(graph, source).map((edge) => ({ ...edge, shown: edge.to, reason: reasonOf(edge) }));
        return { symbol: infoOf(source), calls: listSites(graph, calls, limit) };
      }),
    ),
  render: (answers) =>
    renderPerDefinition(answers, ({ symbol: source, calls }) => [
      `${headingOf(source)}: ${counted(totalOf(calls), 'callee')}`,
      ...siteLines(calls, ({ symbol, file, line }) => {
        const site = file === source.file ? `line ${line}` : `${file}:${line}`;
        return `${labelOf(symbol)} ${symbol.file}:${symbol.line}, at ${site}`;
      }),
    ]),
  command: { usage: 'callees <symbol>', flags },
});
