import * as z from 'zod';
import { checkpoint } from '../../base/checkpoint.ts';
import { uniqueBy } from '../../base/collections.ts';
import { requireDefinitions } from '../../code/lookup/require-named.ts';
import type { CodeGraph } from '../../code/store/code-graph.ts';
import {
  compareEdges,
  compareSymbols,
  FLOW_KINDS,
  type CodeSymbol,
  type Edge,
  type EdgeKind,
} from '../../code/store/graph-types.ts';
import { defineOperation } from '../operation.ts';
import { EXPORT_FORMATS, renderExport, type ExportedEdge, type ExportedSymbol } from './export-formats.ts';
import { nameInput } from './inputs.ts';

const STRUCTURAL_KINDS: readonly EdgeKind[] = [...FLOW_KINDS, 'extends', 'implements'];

interface Subgraph {
  symbols: readonly CodeSymbol[];
  edges: readonly Edge[];
}

function wholeGraph(graph: CodeGraph): Subgraph {
  const symbols = graph.files().flatMap((file) => (file.language ? graph.symbolsIn(file.path) : []));
  return { symbols, edges: symbols.flatMap((symbol) => graph.edgesFrom(symbol)) };
}

/** A drawing of every symbol would be unreadable, so a whole project is drawn as its files and their imports. */
function fileGraph(graph: CodeGraph): Subgraph {
  const { symbols, edges } = wholeGraph(graph);
  const files = new Map(symbols.filter(({ kind }) => kind === 'file').map((symbol) => [symbol.file, symbol]));
  const imports = edges
    .filter(({ kind, from, to }) => kind === 'imports' && from.file !== to.file)
    .map((edge) => ({ ...edge, from: files.get(edge.from.file)!, to: files.get(edge.to.file)! }));
  return { symbols: [...files.values()], edges: uniqueBy(imports, ({ from, to }) => `${from.id} ${to.id}`) };
}

/** What leads to the centre and what it leads to, but not what else those are tied to. */
function neighbourhood(graph: CodeGraph, centre: readonly CodeSymbol[], depth: number): Subgraph {
  const follow = (edgesOf: (symbol: CodeSymbol) => Edge[], farEnd: 'from' | 'to'): Edge[] => {
    const seen = new Set(centre.map(({ id }) => id));
    const levels: Edge[][] = [];
    for (let front = centre; levels.length < depth;) {
      checkpoint();
      const edges = front.flatMap(edgesOf);
      levels.push(edges);
      const reached = uniqueBy(edges, (edge) => edge[farEnd].id).map((edge) => edge[farEnd]);
      front = reached.filter(({ id }) => !seen.has(id));
      for (const { id } of front) seen.add(id);
    }
    return levels.flat();
  };
  const edges = [
    ...follow((symbol) => graph.edgesTo(symbol, STRUCTURAL_KINDS), 'from'),
    ...follow((symbol) => graph.edgesFrom(symbol, STRUCTURAL_KINDS), 'to'),
  ];
  const symbols = uniqueBy([...centre, ...edges.flatMap(({ from, to }) => [from, to])], ({ id }) => id);
  return {
    symbols: symbols.toSorted(compareSymbols),
    edges: uniqueBy(edges, ({ kind, from, to, line }) => `${kind} ${from.id} ${to.id} ${line}`).toSorted(compareEdges),
  };
}

function exportSymbol({ key, name, kind, file, startLine, endLine }: CodeSymbol): ExportedSymbol {
  return { type: 'symbol', id: key, name, kind, file, startLine, endLine };
}

function exportEdge({ kind, from, to, line, reason, inferred }: Edge): ExportedEdge {
  return {
    type: 'edge',
    kind,
    from: from.key,
    to: to.key,
    line,
    ...(reason !== undefined && { reason }),
    ...(inferred && { inferred }),
  };
}

export const exportGraph = defineOperation({
  name: 'export',
  summary: 'Print the code graph as data or as a diagram',
  tool: false,
  input: z.object({
    format: z.enum(EXPORT_FORMATS).default('jsonl').describe('The format'),
    around: nameInput.optional().describe('Only the callers and callees of this symbol'),
    depth: z.int().min(1).max(10).default(2).describe('How many steps to follow from that symbol'),
  }),
  run: ({ format, around, depth }, context) =>
    context.read((graph) => {
      const everything = format === 'jsonl' ? wholeGraph : fileGraph;
      const { symbols, edges } = around
        ? neighbourhood(graph, requireDefinitions(graph, around), depth)
        : everything(graph);
      return { format, symbols: symbols.map(exportSymbol), edges: edges.map(exportEdge) };
    }),
  render: renderExport,
  command: { usage: 'export', flags: { around: '--around <symbol>' } },
});
