import { checkpoint } from '../../../base/checkpoint.ts';
import type { Database, SqlValue } from '../../../base/sqlite.ts';
import type { Direction } from '../../../cypher/graph.ts';
import type { Usage } from '../../../cypher/schema.ts';
import { headOf, uriOf, type Commit } from './commit-log.ts';
import { decodeProperties, parseStored, type NodeContent, type RelationshipContent } from './content.ts';
import { countAt, usageAt, type CountKind } from './counts.ts';
import { NO_DEFINITIONS, withChanges, type DefinitionKind, type Definitions } from './definitions.ts';
import type { Key } from './keys.ts';
import type { Link, Posting, State } from './state.ts';
import { VALID } from './tables.ts';

/** Pages grow, since a scan is often abandoned after a row or two. */
const FIRST_PAGE = 16;
const LARGEST_PAGE = 1024;
const MAX_HELD_BYTES = 16 * 2 ** 20;
const BYTES_PER_HELD_ENTITY = 400;
const IDS_PER_STATEMENT = 20_000;

type NodeRow = [id: number, time: number, labels: string, properties: string];
type RelationshipRow = [id: number, time: number, type: string, start: number, end: number, properties: string];
type LinkRow = [type: string, id: number, other: number];

const NODE_COLUMNS = 'id, time, labels, properties';
const RELATIONSHIP_COLUMNS = 'id, time, type, source, target, properties';
const ONE_VERSION = `WHERE id = ?2 AND ${VALID} ORDER BY v1 LIMIT 1`;
const NODE = `SELECT json_array(${NODE_COLUMNS}) AS json FROM nodes ${ONE_VERSION}`;
const RELATIONSHIP = `SELECT json_array(${RELATIONSHIP_COLUMNS}) AS json FROM relationships ${ONE_VERSION}`;
const KEYED = `SELECT json_group_array(entity) AS json FROM keys WHERE scope = ?2 AND value = ?3 AND ${VALID}`;
const WITH_FRAGMENTS = `relationships WHERE ${VALID} AND id >= ?2 AND id < ?3 AND type IN (SELECT value FROM json_each(?4))
  AND (length(properties) < octet_length(properties)
    OR EXISTS (SELECT 1 FROM json_each(?5) WHERE properties LIKE '%' || value || '%'))`;
const HOLDERS = `SELECT json_group_array(node) AS json FROM terms WHERE term = ?2 AND ${VALID}`;

/** A statement whose rows come as one JSON text. Its second parameter is the most that it gives. */
function pageStatement(columns: string, source: string, order: string): string {
  const page = `SELECT ${columns} FROM ${source} ORDER BY ${order} LIMIT +?2`;
  return `SELECT json_group_array(json_array(${columns})) AS json FROM (${page})`;
}

const LINKS = `links WHERE ${VALID} AND node = ?3 AND is_out = ?4`;
const PAGES = {
  nodes: pageStatement(NODE_COLUMNS, `nodes WHERE ${VALID} AND id > ?3`, 'id'),
  labelled: pageStatement(
    NODE_COLUMNS,
    `labels AS l CROSS JOIN nodes AS n ON id = node
     AND n.v1 = (SELECT min(v1) FROM nodes WHERE id = l.node AND v1 > ?1)
     WHERE l.v1 > ?1 AND l.v0 <= ?1 AND node > ?3 AND label = ?4`,
    'node',
  ),
  relationships: pageStatement(RELATIONSHIP_COLUMNS, `relationships WHERE ${VALID} AND id > ?3`, 'id'),
  links: pageStatement(
    'type, relationship, other',
    `${LINKS} AND (type, relationship) > (?5, ?6)`,
    'type, relationship',
  ),
  typedLinks: pageStatement(
    'type, relationship, other',
    `${LINKS} AND type = ?5 AND relationship > ?6`,
    'relationship',
  ),
};

function nodeFrom([, time, labels, properties]: NodeRow): NodeContent {
  return { labels: parseStored(labels), properties: decodeProperties(parseStored(properties)), time };
}

function relationshipFrom([, time, type, start, end, properties]: RelationshipRow): RelationshipContent {
  return { type, start, end, properties: decodeProperties(parseStored(properties)), time };
}

const lastDefinitions = new WeakMap<Database, { shape: string; definitions: Definitions }>();

/** The graph at one commit. It must not outlive the transaction that it was made in. */
export class Snapshot implements State {
  readonly commit: Commit;
  readonly #database: Database;
  /** A scanned node is decoded only if it is looked into. */
  readonly #nodes = new Map<number, NodeContent | NodeRow>();
  readonly #relationships = new Map<number, RelationshipContent>();
  #heldBytes = 0;

  constructor(database: Database, commit: Commit) {
    this.#database = database;
    this.commit = commit;
  }

  get snapshot(): Snapshot {
    return this;
  }

  get uri(): string {
    return uriOf(this.commit);
  }

  get definitions(): Definitions {
    const { shape, seq } = this.commit;
    const last = lastDefinitions.get(this.#database);
    if (last?.shape === shape) return last.definitions;
    const source = `(SELECT * FROM definitions WHERE ${VALID} ORDER BY name)`;
    const rows = this.#database.tuples<[DefinitionKind, string, string]>('kind, name, json', source, seq);
    const definitions = withChanges(
      NO_DEFINITIONS,
      rows.map(([kind, name, json]) => [kind, name, parseStored(json)]),
    );
    lastDefinitions.set(this.#database, { shape, definitions });
    return definitions;
  }

  node(id: number): NodeContent | undefined {
    if (id >= this.commit.nextNode) return undefined;
    const held = this.#nodes.get(id) ?? this.#select<NodeRow>(NODE, id);
    if (!Array.isArray(held)) return held;
    const node = nodeFrom(held);
    this.#makeRoom(held[3]);
    this.#nodes.set(id, node);
    return node;
  }

  relationship(id: number): RelationshipContent | undefined {
    if (id >= this.commit.nextRelationship) return undefined;
    const held = this.#relationships.get(id) ?? this.#select<RelationshipRow>(RELATIONSHIP, id);
    if (!Array.isArray(held)) return held;
    const relationship = relationshipFrom(held);
    this.#makeRoom(held[5]);
    this.#relationships.set(id, relationship);
    return relationship;
  }

  *nodeIds(label?: string): Generator<number> {
    const rows =
      label === undefined
        ? this.#pages<NodeRow>(PAGES.nodes, (last) => [last?.[0] ?? -1])
        : this.#pages<NodeRow>(PAGES.labelled, (last) => [last?.[0] ?? -1, label]);
    for (const row of rows) {
      this.#makeRoom(row[3]);
      if (!this.#nodes.has(row[0])) this.#nodes.set(row[0], row);
      yield row[0];
    }
  }

  *relationships(): Generator<[id: number, content: RelationshipContent]> {
    for (const row of this.#pages<RelationshipRow>(PAGES.relationships, (last) => [last?.[0] ?? -1])) {
      yield [row[0], relationshipFrom(row)];
    }
  }

  keyed([scope, value]: Key): number[] {
    // The table's own order depends on the commits that came later.
    return this.#select<number[]>(KEYED, scope, value)!.sort((a, b) => a - b);
  }

  *links(node: number, direction: Direction, types: readonly string[]): Generator<Link> {
    if (node >= this.commit.nextNode) return;
    for (const wanted of types.length > 0 ? new Set(types) : [undefined]) {
      if (direction !== 'in') {
        for (const [type, id, end] of this.#linkRows(node, 1, wanted)) yield { id, type, start: node, end };
      }
      if (direction === 'out') continue;
      for (const [type, id, start] of this.#linkRows(node, 0, wanted)) {
        if (direction === 'in' || start !== node) yield { id, type, start, end: node };
      }
    }
  }

  postings(term: string, most = -1): Posting[] {
    const source = `(SELECT * FROM terms WHERE term = ?2 AND ${VALID} LIMIT +?3)`;
    return this.#database.tuples<Posting>('node, count, length', source, this.commit.seq, term, most);
  }

  /** Those of these types whose stored properties hold one of the fragments, or anything but ASCII. No index serves it. */
  *relationshipsWith(types: string[], fragments: string[]): Generator<[id: number, content: RelationshipContent]> {
    const lists = [JSON.stringify(types), JSON.stringify(fragments)];
    for (let first = 0; first < this.commit.nextRelationship; first += IDS_PER_STATEMENT) {
      checkpoint();
      const values = [this.commit.seq, first, first + IDS_PER_STATEMENT, ...lists];
      for (const row of this.#database.tuples<RelationshipRow>(RELATIONSHIP_COLUMNS, WITH_FRAGMENTS, ...values)) {
        yield [row[0], relationshipFrom(row)];
      }
    }
  }

  /** The nodes of `postings`, the oldest first. */
  holders(term: string): number[] {
    return this.#select<number[]>(HOLDERS, term)!.sort((a, b) => a - b);
  }

  count(kind: CountKind, name: string): number {
    return countAt(this.#database, this.commit.seq, kind, name);
  }

  usage(kind: CountKind): Map<string, Usage> {
    return usageAt(this.#database, this.commit.seq, kind);
  }

  #linkRows(node: number, isOut: number, type: string | undefined): Iterable<LinkRow> {
    const sql = type === undefined ? PAGES.links : PAGES.typedLinks;
    return this.#pages<LinkRow>(sql, (last) => [node, isOut, last?.[0] ?? type ?? '', last?.[1] ?? -1]);
  }

  /** No statement stays open between pages, so scans can nest, and be abandoned. */
  *#pages<Row>(sql: string, valuesAfter: (last: Row | undefined) => SqlValue[]): Generator<Row> {
    let last: Row | undefined;
    for (let size = FIRST_PAGE; ; size = Math.min(4 * size, LARGEST_PAGE)) {
      const rows = this.#select<Row[]>(sql, size, ...valuesAfter(last))!;
      yield* rows;
      if (rows.length < size) return;
      last = rows.at(-1);
      checkpoint();
    }
  }

  #select<Parsed>(sql: string, ...values: SqlValue[]): Parsed | undefined {
    const row = this.#database.get<{ json: string }>(sql, this.commit.seq, ...values);
    return row && parseStored<Parsed>(row.json);
  }

  #makeRoom(properties: string): void {
    this.#heldBytes += BYTES_PER_HELD_ENTITY + properties.length;
    if (this.#heldBytes < MAX_HELD_BYTES) return;
    this.#nodes.clear();
    this.#relationships.clear();
    this.#heldBytes = 0;
  }
}

export function newestSnapshotOf(database: Database): Snapshot {
  return new Snapshot(database, headOf(database));
}
