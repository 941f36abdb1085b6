import { checkpoint } from '../../../base/checkpoint.ts';
import type { Database } from '../../../base/sqlite.ts';
import { addCommit, headOf, writeRecord, type Commit } from './commit-log.ts';
import { decodeProperties, parseStored } from './content.ts';
import { withChanges, type DefinitionChange } from './definitions.ts';
import { indexesOf, keyOf, valueOf, type Indexes } from './keys.ts';
import { chainHash, parseHeader, type CommitRecord, type Effect, type RecordHeader } from './record.ts';
import { RowWriter } from './row-writer.ts';
import { Snapshot } from './snapshot.ts';

/** Returns the indexes that are in force afterwards. New ones hold the nodes as they were before this commit. */
function applyDefinitions(rows: RowWriter, before: Snapshot, changes: readonly DefinitionChange[]): Indexes {
  const old = indexesOf(before.definitions);
  const indexes = indexesOf(withChanges(before.definitions, changes));
  for (const change of changes) rows.define(change);
  for (const scope of old.keys()) if (!indexes.has(scope)) rows.dropIndex(scope);
  for (const [scope, labelKey] of indexes) {
    if (old.has(scope)) continue;
    for (const id of before.nodeIds(labelKey.label)) {
      const value = valueOf(before.node(id), labelKey);
      if (value !== undefined) rows.changeKeys(id, [], [keyOf(scope, value)]);
    }
  }
  rows.flush();
  return indexes;
}

function applyEffect(rows: RowWriter, before: Snapshot, effect: Effect, indexes: Indexes, recordTime: number): void {
  if (effect[0] === 'node') {
    const [, id, labels, stored, time = recordTime] = effect;
    rows.changeNode(id, before.node(id), { labels, stored, properties: decodeProperties(stored), time }, indexes);
  } else if (effect[0] === 'rel') {
    const [, id, type, start, end, stored, time = recordTime] = effect;
    const after = { type, start, end, stored, properties: decodeProperties(stored), time };
    rows.changeRelationship(id, before.relationship(id), after);
  } else {
    const [kind, id] = effect;
    if (kind === 'delete-node') rows.changeNode(id, before.node(id), undefined, indexes);
    else rows.changeRelationship(id, before.relationship(id), undefined);
  }
}

/** Makes the rows of commit `seq`, which follows `before`. Also tells whether plans should be made anew. */
export function applyRows(
  database: Database,
  before: Snapshot,
  seq: number,
  record: CommitRecord,
): RecordHeader & { isReshaped: boolean } {
  const rows = new RowWriter(database, seq);
  let header: RecordHeader | undefined;
  let indexes: Indexes = new Map();
  for (const part of record) {
    checkpoint();
    if (header) {
      for (const effect of parseStored<Effect[]>(part)) applyEffect(rows, before, effect, indexes, header.time);
    } else {
      header = parseHeader(part);
      indexes = applyDefinitions(rows, before, header.definitions);
    }
  }
  rows.flush();
  const isResized = rows.countChanges.save(database, seq);
  return { ...header!, isReshaped: isResized || header!.definitions.length > 0 };
}

/**
 * Appends a record to the log, and makes its effects. A graph's state changes in no other way, so whoever applies the
 * same records has the same snapshots. The caller holds the write lock.
 */
export function apply(database: Database, record: readonly string[]): Commit {
  const head = headOf(database);
  const seq = head.seq + 1;
  const hash = chainHash(head.hash, record);
  const { time, nextNode, nextRelationship, isReshaped } = applyRows(
    database,
    new Snapshot(database, head),
    seq,
    record,
  );
  const bytes = writeRecord(database, seq, record);
  const commit = { seq, hash, time, bytes, nextNode, nextRelationship, shape: isReshaped ? hash : head.shape };
  addCommit(database, commit);
  return commit;
}
