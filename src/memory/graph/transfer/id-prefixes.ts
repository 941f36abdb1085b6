// Keeping the ids of two tables apart.
import type { AddedEdge } from '../delta.ts';
import { EDGE_ID, ID } from '../store/content.ts';
import type { Fields, FileItems } from './items.ts';
import { idText } from './json-records.ts';

/** An edge's id where none was given. */
const MADE_EDGE_ID = /^([^|]+)\|([^|]+)\|([^|]+)$/;

export interface Prefixes {
  id?: string;
  /** For the two ends of edges, where those are in other tables. */
  from?: string;
  to?: string;
}

/** Changes the items in place. */
export function prefixIds(items: FileItems, { id: prefix = '', from = prefix, to = prefix }: Prefixes): void {
  if (prefix + from + to === '') return;
  const nodeId = (id: string): string => prefix + id;
  const edgeId = (id: string): string => {
    const [, start, kind, end] = MADE_EDGE_ID.exec(id) ?? [];
    return kind === undefined ? prefix + id : `${from}${start}|${kind}|${to}${end}`;
  };
  const prefixEdge = (edge: AddedEdge): void => {
    edge.from_id = from + edge.from_id;
    edge.to_id = to + edge.to_id;
    edge.id &&= edgeId(edge.id);
  };
  const prefixProperty = (properties: Fields, key: string, change: (id: string) => string): void => {
    const id = idText(properties[key]);
    if (id !== undefined && prefix !== '') properties[key] = change(id);
  };

  for (const { item } of items.nodes) item.id = nodeId(item.id);
  for (const { item } of items.edges) prefixEdge(item);
  for (const { item } of items.exportedNodes) prefixProperty(item.properties, ID, nodeId);
  for (const { item } of items.exportedRelationships) prefixProperty(item.properties, EDGE_ID, edgeId);
  for (const { item: delta } of items.deltas) {
    delta.removed_node_ids &&= delta.removed_node_ids.map(nodeId);
    delta.removed_edge_ids &&= delta.removed_edge_ids.map(edgeId);
    for (const node of [...(delta.added_nodes ?? []), ...(delta.updated_nodes ?? [])]) node.id = nodeId(node.id);
    delta.added_edges?.forEach(prefixEdge);
  }
}
