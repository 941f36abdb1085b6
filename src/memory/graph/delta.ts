import * as z from 'zod';

const name = z.string().min(1);
const properties = z.record(z.string(), z.unknown());

export const ADDED_NODE = z.strictObject({
  label: name,
  id: name,
  content_hash: z.string().nullish(),
  properties: properties.nullish(),
});

const UPDATED_NODE = ADDED_NODE.extend({ label: name.nullish() });

export const ADDED_EDGE = z.strictObject({
  kind: name,
  from_id: name,
  to_id: name,
  id: name.nullish(),
  properties: properties.nullish(),
});

export const DELTA = z.strictObject({
  removed_edge_ids: z.array(z.string()).nullish(),
  removed_node_ids: z.array(z.string()).nullish().describe('Their edges go with them'),
  added_nodes: z.array(ADDED_NODE).nullish().describe('A known id is replaced, unless its content_hash is the same'),
  updated_nodes: z.array(UPDATED_NODE).nullish().describe('Merged; null removes a key'),
  added_edges: z.array(ADDED_EDGE).nullish().describe('A missing end becomes a Placeholder node'),
});

export type AddedNode = z.output<typeof ADDED_NODE>;
export type UpdatedNode = z.output<typeof UPDATED_NODE>;
export type AddedEdge = z.output<typeof ADDED_EDGE>;
export type Delta = z.output<typeof DELTA>;
