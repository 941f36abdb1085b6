import { checkpoint } from '../../base/checkpoint.ts';
import { ClewError } from '../../base/errors.ts';
import { excerpt } from '../../cypher/errors.ts';
import { fromJson } from '../../cypher/json.ts';
import { toPropertyValue } from '../../cypher/storable.ts';
import type { Properties, PropertyValue } from '../../cypher/values.ts';
import type { AddedEdge, AddedNode, Delta, UpdatedNode } from './delta.ts';
import type { GraphStore, Written } from './graph-store.ts';
import { checkLabel, checkRelationship } from './names.ts';
import { uriOf } from './store/commit-log.ts';
import {
  changedKeys,
  changedLabels,
  EDGE_ID,
  ID,
  type NodeContent,
  type RelationshipContent,
} from './store/content.ts';
import type { Draft } from './store/draft.ts';
import { keyOf } from './store/keys.ts';

const CONTENT_HASH = '_content_hash';
const PLACEHOLDER = 'Placeholder';

type JsonProperties = Readonly<Record<string, unknown>> | null | undefined;

type GivenNode = Omit<NodeContent, 'time'>;
type GivenEdge = Omit<RelationshipContent, 'time'>;

interface IngestCounts {
  nodes_added: number;
  nodes_removed: number;
  nodes_updated: number;
  nodes_skipped: number;
  edges_added: number;
  edges_removed: number;
  placeholders_added: number;
}

export interface IngestReport extends IngestCounts {
  wal_bytes_written: number;
  snapshot_id: string;
}

/** Runs `work`, and has its errors say where in the input it was. */
export function at<Result>(place: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof ClewError) || error.code === 'STORAGE') throw error;
    const code = error.code === 'RUNTIME' ? 'INVALID_ARGUMENT' : error.code;
    throw new ClewError(code, `${place}: ${error.message}`, error.details, { cause: error });
  }
}

function merged(base: Iterable<[string, PropertyValue]>, json: JsonProperties): Map<string, PropertyValue> {
  const properties = new Map(base);
  for (const [key, item] of Object.entries(json ?? {})) {
    if (item === null || item === undefined) properties.delete(key);
    else at(`property ${excerpt(key)}`, () => properties.set(key, toPropertyValue(fromJson(item))));
  }
  return properties;
}

export function propertiesFrom(json: JsonProperties): Properties {
  return merged([], json);
}

export function isPlaceholder({ labels }: GivenNode): boolean {
  return labels.includes(PLACEHOLDER);
}

export function defaultEdgeId({ kind, from_id: from, to_id: to }: AddedEdge): string {
  return `${from}|${kind}|${to}`;
}

function checkIdKept(id: string, properties: Properties): void {
  if (properties.get(ID) === id) return;
  throw new ClewError('INVALID_ARGUMENT', `Its properties give another id than ${excerpt(id)}. Leave id out of them.`);
}

function isKnown(node: NodeContent, labels: readonly string[], properties: Properties): boolean {
  const hash = properties.get(CONTENT_HASH);
  if (hash !== undefined) return hash === node.properties.get(CONTENT_HASH);
  const hasSameLabel = changedLabels(node.labels, labels).length === 0;
  return hasSameLabel && changedKeys(node.properties, properties).every((key) => key === CONTENT_HASH);
}

/** Makes the changes of a delta or a file in a draft, and counts them. */
export class Ingest {
  readonly counts: IngestCounts = {
    nodes_added: 0,
    nodes_removed: 0,
    nodes_updated: 0,
    nodes_skipped: 0,
    edges_added: 0,
    edges_removed: 0,
    placeholders_added: 0,
  };
  readonly draft: Draft;

  constructor(draft: Draft) {
    this.draft = draft;
  }

  removeEdge(id: string): void {
    const edge = this.#edgeWithId(id);
    if (edge === undefined) return;
    this.draft.deleteRelationship(edge);
    this.counts.edges_removed++;
  }

  removeNode(id: string): void {
    const node = this.#nodeWithId(id);
    if (node === undefined) return;
    const links = [...this.draft.links(node, 'both', [])];
    for (const link of links) this.draft.deleteRelationship(link.id);
    this.draft.deleteNode(node);
    this.counts.edges_removed += links.length;
    this.counts.nodes_removed++;
  }

  addNode({ label, id, content_hash: hash, properties: json }: AddedNode): void {
    const properties = merged([[ID, id]], json);
    checkIdKept(id, properties);
    checkLabel(label);
    if (typeof hash === 'string') properties.set(CONTENT_HASH, hash);
    const node = this.#nodeWithId(id);
    if (node === undefined) return void this.createNode([label], properties);
    const known = this.draft.node(node)!;
    const labels = this.labelsOnReplacing(known, { labels: [label], properties });
    if (isKnown(known, labels, properties)) this.counts.nodes_skipped++;
    else this.replaceNode(node, labels, properties);
  }

  labelsOnReplacing(_known: GivenNode, given: GivenNode): readonly string[] {
    return given.labels;
  }

  replaceNode(node: number, labels: readonly string[], properties: Properties): void {
    this.counts[isPlaceholder(this.draft.node(node)!) ? 'nodes_added' : 'nodes_updated']++;
    this.draft.setNode(node, labels, properties);
  }

  updateNode({ id, label, content_hash: hash, properties: json }: UpdatedNode): void {
    const node = this.#nodeWithId(id);
    if (node === undefined) {
      throw new ClewError('NOT_FOUND', `No node has the id ${excerpt(id)}. Put a new one in added_nodes.`);
    }
    const content = this.draft.node(node)!;
    const properties = merged(content.properties, json);
    checkIdKept(id, properties);
    if (typeof hash === 'string') properties.set(CONTENT_HASH, hash);
    const labels = label && !content.labels.includes(label) ? [checkLabel(label)] : content.labels;
    this.draft.setNode(node, labels, properties);
    const isChanged = labels !== content.labels || changedKeys(content.properties, properties).length > 0;
    this.counts[isChanged ? 'nodes_updated' : 'nodes_skipped']++;
  }

  addEdge(added: AddedEdge): void {
    const id = added.id ?? defaultEdgeId(added);
    const properties = merged([], added.properties).set(EDGE_ID, id);
    checkRelationship(added.kind, properties);
    const start = this.#nodeOrPlaceholder(added.from_id);
    const end = this.#nodeOrPlaceholder(added.to_id);
    this.putEdge(id, { type: added.kind, start, end, properties });
  }

  /** Overwrites the edge that has this id, if one does. */
  putEdge(id: string, given: GivenEdge): void {
    const edge = this.#edgeWithId(id);
    if (edge === undefined) return this.createEdge(given);
    const { type, start, end, properties } = given;
    const known = this.draft.relationship(edge)!;
    this.checkOverwriting?.(known, type);
    const isInPlace = known.type === type && known.start === start && known.end === end;
    if (isInPlace) return this.draft.setRelationship(edge, properties);
    this.draft.deleteRelationship(edge);
    this.draft.createRelationship(type, start, end, properties);
  }

  protected checkOverwriting?(known: RelationshipContent, type: string): void;

  /** Unlike `addNode`, it looks for no node to replace. */
  createNode(labels: readonly string[], properties: Properties): number {
    this.counts.nodes_added++;
    return this.draft.createNode(labels, properties);
  }

  createEdge({ type, start, end, properties }: GivenEdge): void {
    this.draft.createRelationship(type, start, end, properties);
    this.counts.edges_added++;
  }

  #nodeOrPlaceholder(id: string): number {
    const node = this.#nodeWithId(id);
    if (node !== undefined) return node;
    this.counts.placeholders_added++;
    return this.draft.createNode([PLACEHOLDER], new Map([[ID, id]]));
  }

  #nodeWithId(id: string): number | undefined {
    return this.#onlyOne('nodes', ID, id, (node) => this.draft.node(node)?.properties);
  }

  #edgeWithId(id: string): number | undefined {
    return this.#onlyOne('relationships', EDGE_ID, id, (edge) => this.draft.relationship(edge)?.properties);
  }

  #onlyOne(
    what: string,
    key: string,
    id: string,
    propertiesOf: (entity: number) => Properties | undefined,
  ): number | undefined {
    checkpoint();
    const found = this.draft.keyed(keyOf(key, id)).filter((entity) => propertiesOf(entity)?.get(key) === id);
    if (found.length < 2) return found[0];
    const advice = 'Merge or rename them with write_query.';
    throw new ClewError('CONFLICT', `${found.length} ${what} have the ${key} ${excerpt(id)}. ${advice}`);
  }
}

export function reportOf(counts: IngestCounts, { commit, bytes }: Written<unknown>): IngestReport {
  return { ...counts, wal_bytes_written: bytes, snapshot_id: uriOf(commit) };
}

export function applyDelta(ingest: Ingest, delta: Delta): void {
  function each<List extends keyof Delta>(list: List, take: (item: NonNullable<Delta[List]>[number]) => void): void {
    delta[list]?.forEach((item, index) => at(`${list}[${index}]`, () => take(item)));
  }
  each('removed_edge_ids', (id) => ingest.removeEdge(id));
  each('removed_node_ids', (id) => ingest.removeNode(id));
  each('added_nodes', (node) => ingest.addNode(node));
  each('updated_nodes', (node) => ingest.updateNode(node));
  each('added_edges', (edge) => ingest.addEdge(edge));
}

export function ingestDelta(store: GraphStore, delta: Delta): IngestReport {
  const written = store.write((draft) => {
    const ingest = new Ingest(draft);
    applyDelta(ingest, delta);
    return ingest.counts;
  });
  return reportOf(written.result, written);
}
