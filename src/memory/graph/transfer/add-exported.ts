import { checkpoint } from '../../../base/checkpoint.ts';
import { getOrCreate, groupBy } from '../../../base/collections.ts';
import { at, isPlaceholder } from '../ingest.ts';
import { changedKeys, EDGE_ID } from '../store/content.ts';
import { keyOf } from '../store/keys.ts';
import type { Snapshot } from '../store/snapshot.ts';
import { relationshipKey, type Linked } from './content-keys.ts';
import { findCounterparts } from './counterparts.ts';
import type { ExportedGraph } from './exported-graph.ts';
import type { FileIngest } from './file-ingest.ts';

/** Gives each of the file's numbers its node in the graph. */
function addNodes(ingest: FileIngest, exported: ExportedGraph): Map<number, number> {
  const { snapshot } = ingest.draft;
  const counterparts = findCounterparts(exported, snapshot);
  const placed = new Map<number, number>();
  for (const [number, given] of exported.nodes) {
    checkpoint();
    const node = counterparts.get(number);
    placed.set(number, node ?? ingest.createNode(given.labels, given.properties));
    if (node === undefined) continue;
    const known = snapshot.node(node)!;
    const labels = ingest.labelsOnReplacing(known, given);
    const isSame =
      labels.join() === known.labels.join() && changedKeys(known.properties, given.properties).length === 0;
    if (isSame || (isPlaceholder(given) && !isPlaceholder(known))) ingest.counts.nodes_skipped++;
    else ingest.replaceNode(node, labels, given.properties);
  }
  return placed;
}

/** Answers whether the graph has such a relationship, once for each that it has: so parallel ones keep their number. */
function claimsOn(snapshot: Snapshot): (link: Linked) => boolean {
  const unclaimed = new Map<number, Map<string, unknown[]>>();
  return (link) => {
    if (Math.max(link.start, link.end) >= snapshot.commit.nextNode) return false;
    const outgoing = getOrCreate(unclaimed, link.start, () =>
      groupBy(snapshot.links(link.start, 'out', []), ({ id }) => relationshipKey(snapshot.relationship(id)!)),
    );
    return outgoing.get(relationshipKey(link))?.pop() !== undefined;
  };
}

/** Adds what the graph lacks of an export. */
export function addExported(ingest: FileIngest, exported: ExportedGraph): void {
  const { snapshot } = ingest.draft;
  const nodes = addNodes(ingest, exported);
  const claim = claimsOn(snapshot);
  const byId = groupBy(exported.relationships, ({ properties }) => properties.get(EDGE_ID));
  for (const { place, type, start, end, properties } of exported.relationships) {
    checkpoint();
    const link = { type, start: nodes.get(start)!, end: nodes.get(end)!, properties };
    if (claim(link)) continue;
    const id = properties.get(EDGE_ID);
    // Cypher can copy a relationship with its id, which then names neither.
    const isNamed =
      typeof id === 'string' && byId.get(id)!.length === 1 && snapshot.keyed(keyOf(EDGE_ID, id)).length === 1;
    at(place, () => (isNamed ? ingest.putEdge(id, link) : ingest.createEdge(link)));
  }
}
