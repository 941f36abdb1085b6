import { groupBy } from '../../base/collections.ts';
import type { SymbolKind } from '../../code/facts/declaration.ts';
import type { EdgeKind } from '../../code/store/graph-types.ts';

export const EXPORT_FORMATS = ['jsonl', 'mermaid', 'dot'] as const;

export interface ExportedSymbol {
  type: 'symbol';
  /** The symbol's key. */
  id: string;
  name: string;
  kind: SymbolKind;
  file: string;
  startLine: number;
  endLine: number;
}

export interface ExportedEdge {
  type: 'edge';
  kind: EdgeKind;
  from: string;
  to: string;
  line: number;
  reason?: string;
  /** It rests on a name or a literal alone. */
  inferred?: true;
}

export interface ExportedGraph {
  format: (typeof EXPORT_FORMATS)[number];
  symbols: ExportedSymbol[];
  edges: ExportedEdge[];
}

/** How one diagram language writes each part. Nodes are named `n0`, `n1` and so on. */
interface Notation {
  open: string[];
  close: string[];
  node(id: string, label: string): string;
  group(id: string, label: string, nodes: string[]): string[];
  arrow(from: string, to: string, label: string | undefined, isDashed: boolean): string;
}

function mermaidText(text: string): string {
  return `"${text.replace(/["#&<>`|\n]/g, (character) => `#${character.charCodeAt(0)};`)}"`;
}

function dotText(text: string): string {
  return `"${text.replace(/["\\]/g, '\\$&')}"`;
}

const MERMAID: Notation = {
  open: ['flowchart LR'],
  close: [],
  node: (id, label) => `${id}[${mermaidText(label)}]`,
  group: (id, label, nodes) => [`subgraph ${id}[${mermaidText(label)}]`, ...nodes, 'end'],
  arrow: (from, to, label, isDashed) =>
    `${from} ${isDashed ? '-.->' : '-->'}${label ? `|${mermaidText(label)}|` : ''} ${to}`,
};

const DOT: Notation = {
  open: ['digraph clew {', '  rankdir=LR;', '  node [shape=box];'],
  close: ['}'],
  node: (id, label) => `${id} [label=${dotText(label)}];`,
  group: (id, label, nodes) => [`subgraph cluster_${id} {`, `  label=${dotText(label)};`, ...nodes, '}'],
  arrow(from, to, label, isDashed) {
    const attributes = [label && `label=${dotText(label)}`, isDashed && 'style=dashed'].filter(Boolean).join(', ');
    return `${from} -> ${to}${attributes && ` [${attributes}]`};`;
  },
};

function diagram({ symbols, edges }: ExportedGraph, notation: Notation): string[] {
  const nodeIds = new Map(symbols.map(({ id }, at) => [id, `n${at}`]));
  const groups = [...groupBy(symbols, ({ file }) => file)].flatMap(([file, inFile], at) => {
    const nodeOf = ({ id }: ExportedSymbol, label: string): string => notation.node(nodeIds.get(id)!, label);
    if (inFile.every(({ kind }) => kind === 'file')) return inFile.map((symbol) => nodeOf(symbol, file));
    const nodes = inFile.map((symbol) => `  ${nodeOf(symbol, symbol.id.slice(file.length + 1) || '(top level)')}`);
    return notation.group(`g${at}`, file, nodes);
  });
  const arrows = [...groupBy(edges, ({ kind, from, to }) => `${kind} ${from} ${to}`).values()].map((sites) => {
    const { kind, from, to, reason } = sites[0]!;
    const what = kind === 'calls' || kind === 'imports' ? [] : [reason ?? kind];
    const label = [...what, ...(sites.every(({ inferred }) => inferred) ? ['inferred'] : [])].join(', ') || undefined;
    return notation.arrow(nodeIds.get(from)!, nodeIds.get(to)!, label, kind === 'dispatches');
  });
  return [...notation.open, ...[...groups, ...arrows].map((line) => `  ${line}`), ...notation.close];
}

export function renderExport(graph: ExportedGraph): string {
  if (graph.format === 'jsonl') return [...graph.symbols, ...graph.edges].map((row) => JSON.stringify(row)).join('\n');
  return diagram(graph, graph.format === 'dot' ? DOT : MERMAID).join('\n');
}
