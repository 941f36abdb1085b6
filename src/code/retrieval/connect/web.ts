/** The edges among the candidates, along which the scorer lets them vouch for each other. */
import { append, compareText, getOrCreate } from '../../../base/collections.ts';
import type { Hop } from '../../store/edge-table.ts';
import type { CodeSymbol } from '../../store/graph-types.ts';
import type { Passage } from '../candidates/passage.ts';
import type { Pool } from '../candidates/pool.ts';
import { isTest } from '../dependents.ts';
import { most, mostOf } from '../features/totals.ts';
import { type ArcKind, arcKindOf } from './arcs.ts';

/** A symbol that has lines among the candidates. */
export interface WebNode {
  index: number;
  symbol: CodeSymbol;
  isTest: boolean;
  /** The indexes of its passages, each with how much of that passage's chance is its own. */
  shares: { passage: number; share: number }[];
  /** The concepts of the question that its lines and its path have. */
  mask: number;
  out: Arc[];
  in: Arc[];
}

export interface Arc {
  index: number;
  from: WebNode;
  to: WebNode;
  kind: ArcKind;
  hop: Hop;
  line: number;
  /** The index of the passage that holds the line, and how well the line matches against that passage's best. */
  passage: number;
  fit: number;
  passesControl: boolean;
}

export interface Web {
  nodes: WebNode[];
  arcs: Arc[];
  /** By passage: its symbols, and the arcs that leave from its lines. */
  nodesOf: WebNode[][];
  arcsOf: Arc[][];
}

/** What a line or a symbol without any of the question's words keeps of its passage's chance. */
const UNMATCHED = 0.12;
const RUNS: ReadonlySet<string> = new Set(['function', 'method', 'component', 'macro']);

/** The symbols that a passage is a part of or holds, without those that are only around its owner. */
function symbolsOf({ symbols, owner, startLine }: Passage): CodeSymbol[] {
  return symbols.filter((symbol) => symbol === owner || (symbol.kind !== 'file' && symbol.line >= startLine));
}

/** A function that is named without a call is handed to something that will call it. */
function passesControl(kind: ArcKind, from: WebNode, { symbol: to }: WebNode): boolean {
  if (from.isTest || to.kind === 'column' || to.kind === 'setting') return false;
  return kind !== 'mention' || RUNS.has(to.kind);
}

function compareArcs(a: Arc, b: Arc): number {
  return (
    a.from.index - b.from.index ||
    a.line - b.line ||
    a.to.index - b.to.index ||
    compareText(b.hop.kind, a.hop.kind) ||
    Number(a.hop.isInferred) - Number(b.hop.isInferred)
  );
}

export function weave({ graph, passages, matcher }: Pool): Web {
  const byId = new Map<number, WebNode>();
  const shares = passages.map(({ matches }) => matches.map(({ looseMask }) => matcher.concepts.share(looseMask)));
  const bestShares = shares.map(most);
  const fitOf = (passage: number, share: number): number => (UNMATCHED + share) / (UNMATCHED + bestShares[passage]!);
  const nodesOf = passages.map((passage, i) =>
    symbolsOf(passage).map((symbol) => {
      const { startLine, endLine, matches, wording } = passage;
      const node = getOrCreate(byId, symbol.id, (): WebNode => {
        return {
          index: byId.size,
          symbol,
          isTest: isTest(symbol),
          shares: [],
          mask: wording.pathMask,
          out: [],
          in: [],
        };
      });
      let share = 0;
      for (let line = Math.max(startLine, symbol.startLine); line <= Math.min(endLine, symbol.endLine); line++) {
        share = Math.max(share, shares[i]![line - startLine] ?? 0);
        node.mask |= matches[line - startLine]?.mask ?? 0;
      }
      node.shares.push({ passage: i, share: fitOf(i, share) });
      return node;
    }),
  );
  const byFile = new Map<string, number[]>();
  passages.forEach(({ file }, i) => append(byFile, file.path, i));
  const nodes = [...byId.values()];
  const arcs: Arc[] = [];
  nodes.forEach((from) =>
    graph.hops(from.symbol.id, 'out').forEach((hop) => {
      const to = byId.get(hop.other);
      const kind = to && to !== from ? arcKindOf(hop) : undefined;
      if (!to || !kind) return;
      const line = hop.line || from.symbol.line;
      const holdsLine = (i: number): boolean => passages[i]!.startLine <= line && line <= passages[i]!.endLine;
      const passage = byFile.get(from.symbol.file)!.find(holdsLine);
      if (passage === undefined) return;
      const fit = fitOf(passage, shares[passage]![line - passages[passage]!.startLine] ?? 0);
      arcs.push({ index: 0, from, to, kind, hop, line, passage, fit, passesControl: passesControl(kind, from, to) });
    }),
  );
  const arcsOf = passages.map((): Arc[] => []);
  arcs.sort(compareArcs).forEach((arc, index) => {
    arc.index = index;
    arc.from.out.push(arc);
    arc.to.in.push(arc);
    arcsOf[arc.passage]!.push(arc);
  });
  return { nodes, arcs, nodesOf, arcsOf };
}

/** For each node, the highest chance that one of its passages gives it. */
export function nodeChances({ nodes }: Web, chances: Float64Array): Float64Array {
  const chanceOf = ({ passage, share }: WebNode['shares'][number]): number => chances[passage]! * share;
  return new Float64Array(nodes.map(({ shares }) => mostOf(shares, chanceOf)));
}
