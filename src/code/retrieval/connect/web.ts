/** The edges among the candidates, along which the scorer lets them vouch for each other. */
import { append, compareText } from '../../../base/collections.ts';
import type { Hop } from '../../store/edge-table.ts';
import type { CodeSymbol } from '../../store/graph-types.ts';
import type { Passage } from '../candidates/passage.ts';
import type { Pool } from '../candidates/pool.ts';
import { type ArcKind, arcKindOf } from './arcs.ts';

/** A symbol that has lines among the candidates. */
export interface Node {
  index: number;
  symbol: CodeSymbol;
  /** The indexes of its passages, each with how much of that passage's chance is its own. */
  shares: [passage: number, share: number][];
  /** The concepts of the question that its lines and its path have. */
  mask: number;
  out: Arc[];
  in: Arc[];
}

export interface Arc {
  from: Node;
  to: Node;
  kind: ArcKind;
  hop: Hop;
  line: number;
  /** The index of the passage that holds the line, and how well the line matches against that passage's best. */
  passage: number;
  fit: number;
}

export interface Web {
  nodes: Node[];
  arcs: Arc[];
  /** By passage: its symbols with their shares, and the arcs that leave from its lines. */
  nodesOf: [Node, number][][];
  arcsOf: Arc[][];
}

/** What a line or a symbol without any of the question's words keeps of its passage's chance. */
const UNMATCHED = 0.12;

/** The symbols that a passage is a part of or holds, without those that are only around its owner. */
function symbolsOf({ symbols, owner, startLine }: Passage): CodeSymbol[] {
  return symbols.filter((symbol) => symbol === owner || (symbol.kind !== 'file' && symbol.line >= startLine));
}

export function weave({ graph, passages, matcher }: Pool): Web {
  const nodes = new Map<number, Node>();
  const shares = passages.map(({ matches }) => matches.map(({ looseMask }) => matcher.concepts.share(looseMask)));
  const fitOf = (passage: number, first: number, last: number): number => {
    const [all, { startLine }] = [shares[passage]!, passages[passage]!];
    const own = all.slice(Math.max(0, first - startLine), Math.max(0, last - startLine + 1));
    return (UNMATCHED + Math.max(0, ...own)) / (UNMATCHED + Math.max(...all));
  };
  const nodesOf = passages.map((passage, i) =>
    symbolsOf(passage).map((symbol): [Node, number] => {
      const node = nodes.get(symbol.id) ?? {
        index: nodes.size,
        symbol,
        shares: [],
        mask: passage.wording.pathMask,
        out: [],
        in: [],
      };
      nodes.set(symbol.id, node);
      const share = fitOf(i, symbol.startLine, symbol.endLine);
      node.shares.push([i, share]);
      const first = Math.max(0, symbol.startLine - passage.startLine);
      for (const { mask } of passage.matches.slice(first, symbol.endLine - passage.startLine + 1)) node.mask |= mask;
      return [node, share];
    }),
  );
  const byFile = new Map<string, number[]>();
  passages.forEach(({ file }, i) => append(byFile, file.path, i));
  const arcs = [...nodes.values()].flatMap((from) => {
    const { id, file, line: ownLine } = from.symbol;
    const leaving = graph.hops(id, 'out').flatMap((hop): Arc[] => {
      const [to, kind, line] = [nodes.get(hop.other), arcKindOf(hop), hop.line || ownLine];
      if (!to || !kind || to === from) return [];
      const passage = byFile.get(file)!.find((i) => passages[i]!.startLine <= line && line <= passages[i]!.endLine);
      return passage === undefined ? [] : [{ from, to, kind, hop, line, passage, fit: fitOf(passage, line, line) }];
    });
    return leaving.toSorted(
      (a, b) =>
        a.line - b.line ||
        a.to.index - b.to.index ||
        compareText(b.hop.kind, a.hop.kind) ||
        Number(a.hop.isInferred) - Number(b.hop.isInferred),
    );
  });
  const arcsOf = passages.map((): Arc[] => []);
  for (const arc of arcs) for (const list of [arc.from.out, arc.to.in, arcsOf[arc.passage]!]) list.push(arc);
  return { nodes: [...nodes.values()], arcs, nodesOf, arcsOf };
}

/** For each node, the highest chance that one of its passages gives it. */
export function nodeChances({ nodes }: Web, chances: ArrayLike<number>): number[] {
  return nodes.map(({ shares }) =>
    shares.reduce((most, [passage, share]) => Math.max(most, chances[passage]! * share), 0),
  );
}
