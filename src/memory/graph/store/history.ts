import { checkpoint } from '../../../base/checkpoint.ts';
import { ClewError } from '../../../base/errors.ts';
import type { Database } from '../../../base/sqlite.ts';
import { apply, applyRows } from './apply.ts';
import {
  addCommit,
  baseOf,
  commitsBetween,
  emptyCommit,
  EMPTY_HASH,
  headOf,
  readRecord,
  setBase,
  writeRecord,
  type Base,
  type Commit,
} from './commit-log.ts';
import { chainHash, type CommitRecord } from './record.ts';
import { Snapshot } from './snapshot.ts';
import { VERSIONED_TABLES } from './tables.ts';

/** A graph's log, from which all its snapshots can be made again. */
export interface History {
  base: Base;
  /** All of them from 0, the compacted ones too. */
  commits: readonly Commit[];
  /** Of the base, or a later commit. */
  recordOf(seq: number): CommitRecord;
}

export function historyOf(database: Database): History {
  const commits = commitsBetween(database, 0, headOf(database).seq);
  return { base: baseOf(database), commits, recordOf: (seq) => readRecord(database, seq) };
}

/** Checks each record against its hash. `source` names where the history came from. */
export function verifyHistory({ base, commits, recordOf }: History, source: string): void {
  const fail = (seq: number): never => {
    throw new ClewError('STORAGE', `${source} is damaged: commit ${seq} does not match its hash. Nothing was changed.`);
  };
  if (commits.length <= base.seq) fail(base.seq);
  if (base.seq > 0 && chainHash(EMPTY_HASH, recordOf(base.seq)) !== base.digest) fail(base.seq);
  commits.forEach(({ seq, hash }, index) => {
    checkpoint();
    if (seq !== index) fail(index);
    if (seq > base.seq && chainHash(commits[seq - 1]!.hash, recordOf(seq)) !== hash) fail(seq);
  });
}

/** Replaces all that a graph holds. The caller holds the write lock, and has verified the history. */
export function replaceHistory(database: Database, { base, commits, recordOf }: History): void {
  for (const table of [...VERSIONED_TABLES, 'commits', 'log']) database.exec(`DELETE FROM ${table}`);
  for (const commit of commits.slice(0, base.seq + 1)) addCommit(database, commit);
  setBase(database, base);
  if (base.seq > 0) {
    writeRecord(database, base.seq, recordOf(base.seq));
    applyRows(database, new Snapshot(database, emptyCommit(0)), base.seq, recordOf(base.seq));
  }
  for (const { seq } of commits.slice(base.seq + 1)) apply(database, [...recordOf(seq)]);
}

export function emptyHistory(): History {
  return { base: { seq: 0, digest: EMPTY_HASH }, commits: [emptyCommit(Date.now())], recordOf: () => [] };
}
