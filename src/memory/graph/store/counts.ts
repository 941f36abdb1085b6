import { getOrCreate } from '../../../base/collections.ts';
import type { Database } from '../../../base/sqlite.ts';
import type { Usage } from '../../../cypher/schema.ts';
import type { Properties } from '../../../cypher/values.ts';
import { LIVE, VALID } from './tables.ts';

/** The totals are named `nodes`, `relationships`, `texts` (nodes that have terms) and `terms`. */
export type CountKind = 'label' | 'type' | 'total';

/** In place of a property, which is stored as JSON, this stands for the entities themselves. */
const WHOLE = '';

function storedCount(database: Database, seq: number, kind: string, name: string, property: string): number {
  const sql = `SELECT count, v0 FROM counts WHERE kind = ?2 AND name = ?3 AND property = ?4 AND v1 > ?1 ORDER BY v1 LIMIT 1`;
  const row = database.get<{ count: number; v0: number }>(sql, seq, kind, name, property);
  return row && row.v0 <= seq ? row.count : 0;
}

export function countAt(database: Database, seq: number, kind: CountKind, name: string): number {
  return storedCount(database, seq, kind, name, WHOLE);
}

/** The labels or the types that are in use, in order. */
export function usageAt(database: Database, seq: number, kind: CountKind): Map<string, Usage> {
  const source = `counts INDEXED BY counts_by_end WHERE ${VALID} AND kind = ?2 ORDER BY name, property`;
  type Row = { name: string; property: string; count: number };
  const usage = new Map<string, Usage>();
  for (const { name, property, count } of database.all<Row>(`SELECT name, property, count FROM ${source}`, seq, kind)) {
    if (property === WHOLE) usage.set(name, { count, properties: [] });
    else usage.get(name)?.properties.push(JSON.parse(property) as string);
  }
  return usage;
}

/** The planner sees no more than this of a count, so that a snapshot has one plan, and so one order of rows. */
export function magnitudeOf(count: number): number {
  return count === 0 ? 0 : 2 ** Math.floor(Math.log2(count));
}

/** What one commit adds to the counts. */
export class CountChanges {
  readonly #changes: Record<CountKind, Map<string, Map<string | undefined, number>>> = {
    label: new Map(),
    type: new Map(),
    total: new Map(),
  };

  add(kind: CountKind, name: string, amount: number, properties?: Properties): void {
    const changes = getOrCreate(this.#changes[kind], name, () => new Map());
    changes.set(undefined, (changes.get(undefined) ?? 0) + amount);
    for (const key of properties?.keys() ?? []) changes.set(key, (changes.get(key) ?? 0) + amount);
  }

  /** Returns whether a magnitude changed. */
  save(database: Database, seq: number): boolean {
    let isReshaped = false;
    for (const [kind, byName] of Object.entries(this.#changes)) {
      for (const [name, changes] of byName) {
        for (const [key, amount] of changes) {
          if (amount === 0) continue;
          const subject = [kind, name, key === undefined ? WHOLE : JSON.stringify(key)] as const;
          const before = storedCount(database, seq, ...subject);
          const after = before + amount;
          const live = `kind = ? AND name = ? AND property = ? AND v1 = ${LIVE}`;
          database.run(`UPDATE counts SET v1 = ? WHERE ${live}`, seq, ...subject);
          if (after > 0) database.run(`INSERT INTO counts VALUES (?, ?, ?, ${LIVE}, ?, ?)`, ...subject, seq, after);
          isReshaped ||= key === undefined && magnitudeOf(before) !== magnitudeOf(after);
        }
      }
    }
    return isReshaped;
  }
}
