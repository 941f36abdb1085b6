import { invalidArgument } from '../../../base/errors.ts';
import { at, propertiesFrom } from '../ingest.ts';
import { checkLabel, checkRelationship } from '../names.ts';
import type { Labelled, Linked } from './content-keys.ts';
import type { FileItems } from './items.ts';

export type FileNode = Labelled & { place: string };
export type FileRelationship = Linked & { place: string };

/** The `$node` and `$rel` values of a file, checked. Nodes go by the file's numbers, in the order of its lines. */
export interface ExportedGraph {
  nodes: ReadonlyMap<number, FileNode>;
  relationships: readonly FileRelationship[];
}

export function exportedGraphOf({ exportedNodes, exportedRelationships }: FileItems): ExportedGraph {
  const nodes = new Map<number, FileNode>();
  for (const { place, item } of exportedNodes) {
    at(place, () => {
      if (nodes.has(item.$node))
        throw invalidArgument(`An earlier line has "$node":${item.$node} too. Number each node once.`);
      const labels = [...new Set(item.labels)].map(checkLabel);
      nodes.set(item.$node, { place, labels, properties: propertiesFrom(item.properties) });
    });
  }
  const relationships = exportedRelationships.map(({ place, item: { type, start, end, properties: json } }) =>
    at(place, () => {
      const missing = [start, end].find((node) => !nodes.has(node));
      if (missing !== undefined)
        throw invalidArgument(`No line has "$node":${missing}. Import a relationship with its two nodes.`);
      const properties = propertiesFrom(json);
      checkRelationship(type, properties);
      return { place, type, start, end, properties };
    }),
  );
  return { nodes, relationships };
}
