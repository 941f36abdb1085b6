// What a file holds, whatever its format. Properties are in their JSON form.
import { ClewError, invalidArgument } from '../../../base/errors.ts';
import type { AddedEdge, AddedNode, Delta } from '../delta.ts';

export type Fields = Record<string, unknown>;

/** Where a record's own `id` is kept when another field names it. */
export const ORIGINAL_ID = 'original_id';

export interface ReadOptions {
  /** For the nodes that have none. */
  label?: string;
  /** The column or field that holds the id. */
  id?: string;
  /** The CSV columns that are numbers, however those are spelled. */
  numeric?: readonly string[];
}

export interface ExportedNode {
  /** What the file's relationships call it. */
  $node: number;
  labels: string[];
  properties: Fields;
}

export interface ExportedRelationship {
  type: string;
  start: number;
  end: number;
  properties: Fields;
}

export interface Placed<Item> {
  /** Such as `line 3`. */
  place: string;
  item: Item;
}

export interface FileItems {
  exportedNodes: Placed<ExportedNode>[];
  exportedRelationships: Placed<ExportedRelationship>[];
  deltas: Placed<Delta>[];
  nodes: Placed<AddedNode>[];
  edges: Placed<AddedEdge>[];
}

export function noItems(): FileItems {
  return { exportedNodes: [], exportedRelationships: [], deltas: [], nodes: [], edges: [] };
}

export function invalidLine(line: number, message: string): ClewError {
  return invalidArgument(`line ${line}: ${message}`);
}
