// Finding the nodes of an export that a graph has already. An export's numbers mean nothing in another graph.
import { checkpoint } from '../../../base/checkpoint.ts';
import { append, groupBy } from '../../../base/collections.ts';
import { valueKey } from '../../../cypher/compare.ts';
import type { PropertyValue } from '../../../cypher/values.ts';
import { at, isPlaceholder } from '../ingest.ts';
import { ID, SKILL } from '../store/content.ts';
import { keyOf } from '../store/keys.ts';
import type { Snapshot } from '../store/snapshot.ts';
import { labelsKey, nodeKey, type Labelled, type Linked } from './content-keys.ts';
import type { ExportedGraph } from './exported-graph.ts';
import { idTaken, mayBecome } from './file-ingest.ts';
import { matchLookAlikes, type Side } from './look-alikes.ts';

/** From the file's numbers to the graph's. A node that is new has no entry, or `undefined` once that is certain. */
export type Counterparts = Map<number, number | undefined>;

function fileSide({ nodes, relationships }: ExportedGraph): Side {
  const links = new Map<number, Linked[]>();
  for (const link of relationships) for (const node of new Set([link.start, link.end])) append(links, node, link);
  return { node: (node) => nodes.get(node)!, links: (node) => links.get(node) ?? [] };
}

function graphSide(snapshot: Snapshot): Side {
  return {
    node: (node) => snapshot.node(node)!,
    links: (node) =>
      Array.from(snapshot.links(node, 'both', []), ({ id }) => snapshot.relationship(id)!).filter(
        ({ properties }) => !properties.has(SKILL),
      ),
  };
}

function holdersOf(snapshot: Snapshot, id: PropertyValue): number[] {
  checkpoint();
  return snapshot
    .keyed(keyOf(ID, id))
    .filter((node) => valueKey(snapshot.node(node)!.properties.get(ID)!) === valueKey(id));
}

/** Cypher lets nodes share an id, and their export must import. So where they do, labels tell them apart. */
function matchById({ nodes }: ExportedGraph, snapshot: Snapshot): Counterparts {
  const counterparts: Counterparts = new Map();
  const identified = [...nodes].filter(([, { properties }]) => properties.has(ID));
  for (const group of groupBy(identified, ([, { properties }]) => valueKey(properties.get(ID)!)).values()) {
    const id = group[0]![1].properties.get(ID)!;
    const holders = holdersOf(snapshot, id);
    const holdersByLabels = groupBy(holders, (holder) => labelsKey(snapshot.node(holder)!));
    const byLabels = groupBy(group, ([, node]) => labelsKey(node));
    for (const [labels, [first, ...others]] of byLabels) {
      const [number, node] = first!;
      const isAlone = group.length === 1 && holders.length === 1 && mayBecome(snapshot.node(holders[0]!)!, node);
      const kin = isAlone ? holders : (holdersByLabels.get(labels) ?? []);
      const rival = holders
        .map((holder) => snapshot.node(holder)!)
        .find((held) => !byLabels.has(labelsKey(held)) && !isPlaceholder(held));
      if (kin.length === 0 && rival) at(node.place, () => idTaken(id, rival));
      if (others.length === 0 && kin.length <= 1) counterparts.set(number, kin[0]);
    }
  }
  return counterparts;
}

/** The graph's nodes that have the content of one of these, by that content. */
function alikeIn(
  snapshot: Snapshot,
  wanted: ReadonlyMap<string, unknown>,
  samples: readonly Labelled[],
): Map<string, number[]> {
  const firstLabels = new Set(samples.map(({ labels }) => labels[0]));
  const candidates = new Set<number>();
  const alike = new Map<string, number[]>();
  for (const label of firstLabels.has(undefined) ? [undefined] : firstLabels) {
    for (const node of snapshot.nodeIds(label)) {
      const key = nodeKey(snapshot.node(node)!);
      if (wanted.has(key) && !candidates.has(node)) append(alike, key, node);
      candidates.add(node);
    }
  }
  return alike;
}

function neighboursOf(side: Side, node: number): string[] {
  return side.links(node).map(({ type, start, end }) => {
    const other = side.node(start === node ? end : start);
    const id = other.properties.get(ID);
    return JSON.stringify([type, start === node, id === undefined ? nodeKey(other) : valueKey(id)]);
  });
}

/** Ann's address and Bob's may read the same, so two nodes that both have neighbours must share one. */
function mayBeOne(ours: readonly string[], theirs: readonly string[]): boolean {
  const known = new Set(theirs);
  return ours.length === 0 || theirs.length === 0 || ours.some((neighbour) => known.has(neighbour));
}

/**
 * A node is known by its id, else by a content that no other has, else by its place among its look-alikes. Adding the
 * file changes none of these verdicts but to find what was added, so adding it again adds nothing.
 */
export function findCounterparts(exported: ExportedGraph, snapshot: Snapshot): Counterparts {
  if (snapshot.count('total', 'nodes') === 0) return new Map();
  const counterparts = matchById(exported, snapshot);
  const rest = [...exported.nodes.keys()].filter((node) => !counterparts.has(node));
  if (rest.length === 0) return counterparts;

  const [file, graph] = [fileSide(exported), graphSide(snapshot)];
  const byContent = groupBy(rest, (node) => nodeKey(file.node(node)));
  const alike = alikeIn(snapshot, byContent, rest.map(file.node));
  const candidates: number[][] = [];
  for (const [key, [node, ...others]] of byContent) {
    checkpoint();
    const held = alike.get(key) ?? [];
    const isUnique = others.length === 0 && held.length <= 1;
    if (isUnique && (held.length === 0 || mayBeOne(neighboursOf(file, node!), neighboursOf(graph, held[0]!)))) {
      counterparts.set(node!, held[0]);
    } else {
      candidates.push(held);
    }
  }
  const lookAlikes = rest.filter((node) => !counterparts.has(node));
  const pairs = matchLookAlikes(
    { side: file, nodes: lookAlikes },
    { side: graph, nodes: candidates.flat().sort((a, b) => a - b) },
    counterparts,
  );
  for (const [node, counterpart] of pairs) counterparts.set(node, counterpart);
  return counterparts;
}
