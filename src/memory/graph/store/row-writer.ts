import type { Database, SqlValue } from '../../../base/sqlite.ts';
import { missingFrom, type NodeContent, type RelationshipContent, type StoredProperties } from './content.ts';
import { CountChanges } from './counts.ts';
import type { DefinitionChange } from './definitions.ts';
import { keysMissingFrom, keysOfNode, keysOfRelationship, type Indexes, type Key } from './keys.ts';
import { LIVE } from './tables.ts';
import { countTerms, textOf } from './text-terms.ts';

const BUFFERED_VALUES = 8192;

/** Each table's columns but for the versions. The first `identifying` of them find a live row. */
const LAYOUTS = {
  nodes: { columns: ['id', 'time', 'labels', 'properties'], identifying: 1 },
  relationships: { columns: ['id', 'time', 'type', 'source', 'target', 'properties'], identifying: 1 },
  definitions: { columns: ['kind', 'name', 'json'], identifying: 2 },
  labels: { columns: ['label', 'node'], identifying: 2 },
  links: { columns: ['node', 'is_out', 'type', 'relationship', 'other'], identifying: 4 },
  keys: { columns: ['scope', 'value', 'entity'], identifying: 3 },
  terms: { columns: ['term', 'node', 'count', 'length'], identifying: 2 },
};
type Table = keyof typeof LAYOUTS;

/** Starts and ends the rows of one commit, and keeps the derived tables in step with the entities. */
export class RowWriter {
  readonly countChanges: CountChanges = new CountChanges();
  readonly #database: Database;
  readonly #seq: number;
  readonly #pending = new Map<Table, SqlValue[]>();

  constructor(database: Database, seq: number) {
    this.#database = database;
    this.#seq = seq;
  }

  define([kind, name, definition]: DefinitionChange): void {
    this.#end('definitions', kind, name);
    if (definition) this.#start('definitions', kind, name, JSON.stringify(definition));
  }

  dropIndex(scope: string): void {
    this.#database.run(`UPDATE keys SET v1 = ? WHERE scope = ? AND v1 = ${LIVE}`, this.#seq, scope);
  }

  changeKeys(entity: number, before: readonly Key[], after: readonly Key[]): void {
    for (const key of keysMissingFrom(before, after)) this.#end('keys', ...key, entity);
    for (const key of keysMissingFrom(after, before)) this.#start('keys', ...key, entity);
  }

  changeNode(
    id: number,
    before: NodeContent | undefined,
    after: (NodeContent & { stored: StoredProperties }) | undefined,
    indexes: Indexes,
  ): void {
    if (before) this.#end('nodes', id);
    if (after) this.#start('nodes', id, after.time, JSON.stringify(after.labels), JSON.stringify(after.stored));
    for (const label of missingFrom(before?.labels, after?.labels)) this.#end('labels', label, id);
    for (const label of missingFrom(after?.labels, before?.labels)) this.#start('labels', label, id);
    this.changeKeys(id, keysOfNode(before, indexes), keysOfNode(after, indexes));
    this.#changeText(id, textOf(before?.properties), textOf(after?.properties));
    if (before) this.#countNode(before, -1);
    if (after) this.#countNode(after, 1);
  }

  /** A relationship's type and ends never change. */
  changeRelationship(
    id: number,
    before: RelationshipContent | undefined,
    after: (RelationshipContent & { stored: StoredProperties }) | undefined,
  ): void {
    const { type, start, end } = (before ?? after)!;
    if (before) {
      this.#end('relationships', id);
      this.#countRelationship(before, -1);
    } else {
      this.#start('links', start, 1, type, id, end);
      this.#start('links', end, 0, type, id, start);
    }
    if (after) {
      this.#start('relationships', id, after.time, type, start, end, JSON.stringify(after.stored));
      this.#countRelationship(after, 1);
    } else {
      this.#end('links', start, 1, type, id);
      this.#end('links', end, 0, type, id);
    }
    this.changeKeys(id, keysOfRelationship(before), keysOfRelationship(after));
  }

  /** A row can be ended only once it has been flushed. */
  flush(): void {
    for (const table of this.#pending.keys()) this.#flushTable(table);
  }

  #countNode({ labels, properties }: NodeContent, amount: number): void {
    this.countChanges.add('total', 'nodes', amount);
    for (const label of labels) this.countChanges.add('label', label, amount, properties);
  }

  #countRelationship({ type, properties }: RelationshipContent, amount: number): void {
    this.countChanges.add('total', 'relationships', amount);
    this.countChanges.add('type', type, amount, properties);
  }

  #changeText(node: number, before: string, after: string): void {
    if (before === after) return;
    const old = countTerms(before);
    const { counts, length } = countTerms(after);
    for (const term of old.counts.keys()) this.#end('terms', term, node);
    for (const [term, count] of counts) this.#start('terms', term, node, count, length);
    this.countChanges.add('total', 'terms', length - old.length);
    this.countChanges.add('total', 'texts', Math.sign(length) - Math.sign(old.length));
  }

  #start(table: Table, ...values: SqlValue[]): void {
    let pending = this.#pending.get(table);
    if (!pending) this.#pending.set(table, (pending = []));
    if (pending.push(...values, this.#seq, LIVE) >= BUFFERED_VALUES) this.#flushTable(table);
  }

  #end(table: Table, ...identity: SqlValue[]): void {
    const { columns, identifying } = LAYOUTS[table];
    const tests = columns.slice(0, identifying).map((column) => `${column} = ?`);
    const sql = `UPDATE ${table} SET v1 = ? WHERE ${tests.join(' AND ')} AND v1 = ${LIVE}`;
    this.#database.run(sql, this.#seq, ...identity);
  }

  #flushTable(table: Table): void {
    const { columns } = LAYOUTS[table];
    const insert = `INSERT INTO ${table} (${columns.join()}, v0, v1)`;
    this.#database.insertAll(insert, columns.length + 2, this.#pending.get(table)!);
    this.#pending.delete(table);
  }
}
