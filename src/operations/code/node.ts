import * as z from 'zod';
import { preferring, uniqueBy } from '../../base/collections.ts';
import { counted } from '../../base/counts.ts';
import { ClewError } from '../../base/errors.ts';
import { type DeclaringPlaces, groupPlaces } from '../../code/lookup/places.ts';
import { requireDefinitions, requireFile } from '../../code/lookup/require-named.ts';
import { callsFrom, callsToAny } from '../../code/retrieval/neighbours.ts';
import type { CodeGraph } from '../../code/store/code-graph.ts';
import type { CodeSymbol, Edge } from '../../code/store/graph-types.ts';
import { fileSubject, linesOfNotes, type Noted, type NotesOf, readWithNotes } from '../notes/on-subjects.ts';
import { defineOperation } from '../operation.ts';
import { ArgumentError } from '../perform.ts';
import { excerptLines, excerptOf, type Excerpt } from './excerpt.ts';
import { FILE_FLAG, nameInput, symbolInput } from './inputs.ts';
import { perDefinition, type PerDefinition, renderPerDefinition } from './per-definition.ts';
import { headingOf, infoOf, labelOf, spanOf, type SymbolInfo } from './symbol-info.ts';

/** These leave room for the rest of a reply under the limit on its length. */
const FILE_CHARACTERS = 34_000;
const SYMBOL_CHARACTERS = 24_000;
const LEAST_CHARACTERS_EACH = 2000;
const MAX_NEIGHBOURS_SHOWN = 10;
const MAX_MEMBERS_SHOWN = 60;

export interface Neighbour {
  symbol: SymbolInfo;
  /** For a caller, the line of its first call. Otherwise the line of the name. */
  line: number;
}

export interface SymbolView {
  symbol: SymbolInfo;
  source: Excerpt | undefined;
  /** Listed when the source doesn't show them all. */
  members: SymbolInfo[];
  supertypes: Neighbour[];
  subtypes: Neighbour[];
  callers: Neighbour[];
  callees: Neighbour[];
}

export type NodeView =
  | ({ view: 'symbols' } & PerDefinition<SymbolView>)
  | ({ view: 'outline'; file: string; lineCount: number; symbols: SymbolInfo[] } & Noted)
  | ({ view: 'file'; file: string; lineCount: number; source: Excerpt } & Noted);

const input = z.object({
  symbol: symbolInput.optional(),
  includeCode: z.boolean().default(true).describe("The symbol's source"),
  file: nameInput.optional().describe('Alone, the file to read; with a symbol, the file that defines it'),
  line: z.int().min(1).optional().describe('The symbol around this line'),
  offset: z.int().min(1).default(1).describe('The first line to read'),
  limit: z.int().min(1).default(2000).describe('The most lines to read'),
  symbolsOnly: z.boolean().default(false).describe("List the file's symbols instead of its lines"),
});
type Input = z.output<typeof input>;

function viewOfSymbol(graph: CodeGraph, places: DeclaringPlaces, source: Excerpt | undefined): SymbolView {
  const [symbol] = places;
  const origin = ({ from, line }: Edge): Neighbour => ({ symbol: infoOf(from), line });
  const target = ({ to }: Edge): Neighbour => ({ symbol: infoOf(to), line: to.line });
  const members = source?.omitted === 0 ? [] : graph.edgesFrom(symbol, ['contains']);
  return {
    symbol: infoOf(symbol),
    source,
    members: members.map(({ to }) => infoOf(to)),
    supertypes: graph.edgesFrom(symbol, ['extends', 'implements']).map(target),
    subtypes: graph.edgesTo(symbol, ['extends', 'implements']).map(origin),
    callers: uniqueBy(callsToAny(graph, places), ({ from }) => from.id).map(origin),
    callees: callsFrom(graph, symbol).map(target),
  };
}

function viewOfSymbols(
  graph: CodeGraph,
  symbols: readonly CodeSymbol[],
  { includeCode, limit }: Input,
  notesOf: NotesOf,
): NodeView {
  const room = Math.max(LEAST_CHARACTERS_EACH, SYMBOL_CHARACTERS / groupPlaces(symbols).length);
  const answers = perDefinition(
    symbols,
    notesOf,
    (symbol, places) => viewOfSymbol(graph, places, includeCode ? excerptOf(graph, symbol, limit, room) : undefined),
    (symbol) =>
      graph
        .symbolsIn(symbol.file)
        .filter(
          (inner) =>
            symbol.startLine <= inner.startLine &&
            inner.endLine <= symbol.endLine &&
            (inner.kind !== 'file' || inner.id === symbol.id),
        ),
  );
  return { view: 'symbols', ...answers };
}

function viewOfFile(graph: CodeGraph, path: string, request: Input, notesOf: NotesOf): NodeView {
  const { path: file } = requireFile(graph, path);
  const { line, symbolsOnly, limit } = request;
  const lineCount = graph.lines(file).length;
  if (symbolsOnly) {
    const symbols = graph.symbolsIn(file).filter(({ kind }) => kind !== 'file');
    return {
      view: 'outline',
      file,
      lineCount,
      symbols: symbols.map(infoOf),
      ...notesOf([[fileSubject(file), ...symbols]])[0],
    };
  }
  const startLine = line ?? request.offset;
  if (startLine > Math.max(1, lineCount)) {
    throw new ClewError('INVALID_ARGUMENT', `${file} has only ${counted(lineCount, 'line')}, so no line ${startLine}.`);
  }
  const symbol = line === undefined ? undefined : graph.symbolAt(file, line);
  if (symbol && symbol.kind !== 'file') return viewOfSymbols(graph, [symbol], request, notesOf);
  const source = excerptOf(graph, { file, startLine, endLine: lineCount }, limit, FILE_CHARACTERS);
  const shown = graph
    .symbolsIn(file)
    .filter((other) => other.endLine >= startLine && other.startLine <= lineCount - source.omitted);
  return { view: 'file', file, lineCount, source, ...notesOf([[fileSubject(file), ...shown]])[0] };
}

function viewOf(graph: CodeGraph, request: Input, notesOf: NotesOf): NodeView {
  const { symbol, file, line } = request;
  if (symbol === undefined) {
    if (file === undefined) throw new ArgumentError('Give a symbol, a file, or both.');
    return viewOfFile(graph, file, request, notesOf);
  }
  const isPath = file === undefined && graph.filesMatching(symbol).length > 0;
  if (isPath && graph.definitionsOf(symbol).length === 0) return viewOfFile(graph, symbol, request, notesOf);
  const isAround = ({ startLine, endLine }: CodeSymbol): boolean => !!line && startLine <= line && line <= endLine;
  return viewOfSymbols(graph, preferring(requireDefinitions(graph, symbol, file), isAround), request, notesOf);
}

function listLine(title: string, items: readonly string[], maxShown: number): string[] {
  if (items.length === 0) return [];
  const rest = items.length > maxShown ? ` and ${items.length - maxShown} more` : '';
  return [`${title}: ${items.slice(0, maxShown).join(', ')}${rest}`];
}

function symbolLines({ symbol, source, members, supertypes, subtypes, callers, callees }: SymbolView): string[] {
  const neighbourLine = (title: string, neighbours: readonly Neighbour[]): string[] => {
    const places = neighbours.map((each) => `${labelOf(each.symbol)} ${each.symbol.file}:${each.line}`);
    return listLine(title, places, MAX_NEIGHBOURS_SHOWN);
  };
  const memberPlaces = members.map(({ name, line }) => `${name}:${line}`);
  return [
    headingOf(symbol),
    ...(source ? excerptLines(source) : []),
    ...listLine('Members', memberPlaces, MAX_MEMBERS_SHOWN),
    ...neighbourLine('Supertypes', supertypes),
    ...neighbourLine('Subtypes', subtypes),
    ...neighbourLine('Called by', callers),
    ...neighbourLine('Calls', callees),
  ];
}

function render(node: NodeView): string {
  if (node.view === 'symbols') return renderPerDefinition(node, symbolLines);
  const heading = `${node.file}: ${counted(node.lineCount, 'line')}`;
  if (node.view === 'file') return [heading, ...linesOfNotes(node), ...excerptLines(node.source)].join('\n');
  const outline = node.symbols.map((symbol) => `${spanOf(symbol)} ${symbol.kind} ${labelOf(symbol)}`);
  return [`${heading}, ${counted(outline.length, 'symbol')}`, ...linesOfNotes(node), ...outline].join('\n');
}

export const node = defineOperation({
  name: 'codegraph_node',
  summary: 'Show a symbol with its callers and callees, or a file with line numbers',
  input,
  run: (request, context) => readWithNotes(context, (graph, notesOf) => viewOf(graph, request, notesOf)),
  render,
  command: { usage: 'node [symbol]', flags: { file: FILE_FLAG, includeCode: '--no-code' } },
});
