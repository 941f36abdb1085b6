// Nodes with the same content differ only in how they are joined, so they are matched a connected cluster at a time.
import { checkpoint } from '../../../base/checkpoint.ts';
import { compareText, groupBy } from '../../../base/collections.ts';
import { nodeKey, relationshipKey, type Labelled, type Linked } from './content-keys.ts';

/** The file or the graph. */
export interface Side {
  node(node: number): Labelled;
  links(node: number): Linked[];
}

interface LookAlikes {
  side: Side;
  /** In the order in which they were made, or would be. */
  nodes: readonly number[];
}

interface Cluster {
  members: number[];
  /** The same for two clusters whose members, taken in order, have the same contents and relationships. */
  key: string;
}

/** `settledName` names a node outside the clusters, alike on both sides. Links to a node that it can't name are ignored. */
function* clustersOf(
  { side, nodes }: LookAlikes,
  settledName: (node: number) => string | undefined,
): Generator<Cluster> {
  const order = new Map(nodes.map((node, at) => [node, at]));
  const unvisited = new Set(nodes);
  for (const first of unvisited) {
    unvisited.delete(first);
    const found = [first];
    const links: Linked[] = [];
    for (const node of found) {
      checkpoint();
      for (const link of side.links(node)) {
        const other = link.start === node ? link.end : link.start;
        if (unvisited.delete(other)) found.push(other);
        if (order.has(other) ? link.start === node : settledName(other) !== undefined) links.push(link);
      }
    }
    const sorted = found
      .map((node) => ({ node, content: nodeKey(side.node(node)) }))
      .sort((a, b) => compareText(a.content, b.content) || order.get(a.node)! - order.get(b.node)!);
    const positions = new Map(sorted.map(({ node }, at) => [node, at]));
    const linkKeys = links.map((link) => relationshipKey(link, (node) => positions.get(node) ?? settledName(node)!));
    yield {
      members: [...positions.keys()],
      key: [...sorted.map(({ content }) => content), ...linkKeys.sort()].join('\n'),
    };
  }
}

/** Pairs the file's look-alikes with the graph's. `settled` holds the file's other nodes, with their counterparts. */
export function* matchLookAlikes(
  file: LookAlikes,
  graph: LookAlikes,
  settled: ReadonlyMap<number, number | undefined>,
): Generator<[fileNode: number, graphNode: number]> {
  const known = new Set(settled.values());
  const held = groupBy(
    clustersOf(graph, (node) => (known.has(node) ? String(node) : undefined)),
    ({ key }) => key,
  );
  const wanted = groupBy(
    clustersOf(file, (node) => String(settled.get(node) ?? 'new')),
    ({ key }) => key,
  );
  for (const [key, clusters] of wanted) {
    for (const [index, twin] of (held.get(key) ?? []).slice(0, clusters.length).entries()) {
      for (const [at, node] of clusters[index]!.members.entries()) yield [node, twin.members[at]!];
    }
  }
}
