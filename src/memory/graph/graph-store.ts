import { existsSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Database } from '../../base/sqlite.ts';
import type { JsonRow } from '../../cypher/json-rows.ts';
import type { ValueMap } from '../../cypher/values.ts';
import { checkConstraints } from './constraints.ts';
import { updateSkills } from './skills/update-skills.ts';
import { apply } from './store/apply.ts';
import {
  addCommit,
  baseOf,
  commitsBetween,
  emptyCommit,
  EMPTY_HASH,
  headOf,
  setBase,
  uriOf,
  type Commit,
} from './store/commit-log.ts';
import { compact } from './store/compact.ts';
import {
  asWriter,
  closeDurably,
  explained,
  openDurably,
  openIfWritable,
  readAsItIs,
  whenFree,
  type FileKind,
} from './store/connection.ts';
import { Draft } from './store/draft.ts';
import { commitAt } from './store/pins.ts';
import { newestSnapshotOf, Snapshot } from './store/snapshot.ts';
import { TABLES } from './store/tables.ts';

export const GRAPH_FILE: FileKind = {
  description: 'a graph memory of Clew',
  applicationId: 0x43_6c_77_47,
  create(database) {
    database.exec(TABLES);
    addCommit(database, emptyCommit(Date.now()));
    setBase(database, { seq: 0, digest: EMPTY_HASH });
  },
};

export interface SnapshotInfo extends Pick<Commit, 'seq' | 'time' | 'bytes'> {
  uri: string;
}

export interface Written<Result> {
  result: Result;
  /** The commit that the write made, or if it changed nothing, the one that it saw. */
  commit: Commit;
  /** The size of the commit's record, or 0 if it made none. */
  bytes: number;
}

/**
 * Runs a write without storing anything, and gives the record of its effects, those of skills included. The record
 * holds only if it is applied right after this snapshot: under the write lock, or once a shared log has accepted it.
 */
export function propose<Result>(
  snapshot: Snapshot,
  work: (draft: Draft) => Result,
): { result: Result; record: string[] | undefined } {
  const draft = new Draft(snapshot);
  const result = work(draft);
  checkConstraints(draft);
  updateSkills(draft);
  return { result, record: draft.toRecord() };
}

/** One graph in one SQLite file, which any number of processes may have open. Only a write creates the file. */
export class GraphStore {
  readonly file: string;
  #database: Database | undefined;

  constructor(file: string) {
    this.file = file;
  }

  /** Runs `work` on the snapshot that `uri` names, or on the newest. It waits for no writer. */
  read<Result>(work: (snapshot: Snapshot) => Result, uri?: string): Result {
    return this.inspect((database) =>
      work(uri === undefined ? newestSnapshotOf(database) : new Snapshot(database, commitAt(database, uri))),
    );
  }

  /** Makes one synced commit, unless `work` throws or changes nothing. `work` must do nothing but fill the draft. */
  write<Result>(work: (draft: Draft) => Result): Written<Result> {
    return this.maintain((database) =>
      asWriter(database, () => {
        const head = headOf(database);
        const { result, record } = propose(new Snapshot(database, head), work);
        const commit = record ? apply(database, record) : head;
        return { result, commit, bytes: record ? commit.bytes : 0 };
      }),
    );
  }

  /** The snapshots that can be read, newest first. */
  snapshots(limit: number = Infinity): SnapshotInfo[] {
    const commits = this.inspect((database) => {
      const last = headOf(database).seq;
      return commitsBetween(database, Math.max(baseOf(database).seq, last - limit + 1), last);
    });
    return commits.toReversed().map(({ seq, time, bytes, hash }) => ({ seq, time, bytes, uri: uriOf({ hash }) }));
  }

  /** Keeps the newest snapshots, and returns how many it dropped. */
  compact(keep: number): number {
    return this.maintain((database) => compact(database, keep));
  }

  /** The rows of one of Clew's own queries, if a server that shares this graph can give them for this snapshot. */
  askServer?(snapshot: Snapshot, query: string, params: ValueMap): JsonRow[] | undefined;

  /** Runs `work` in one reading transaction. */
  inspect<Result>(work: (database: Database) => Result): Result {
    if (!this.#database && existsSync(this.file)) this.#database = openIfWritable(this.file, GRAPH_FILE);
    if (!this.#database) return readAsItIs(this.file, GRAPH_FILE, work);
    // A reader is turned away only for the moment in which another process recovers the file after a crash.
    return this.maintain((database) => whenFree(() => database.transaction('DEFERRED', () => work(database))));
  }

  /** Gives `work` the connection, outside any transaction. */
  maintain<Result>(work: (database: Database) => Result): Result {
    if (!this.#database) {
      mkdirSync(dirname(this.file), { recursive: true, mode: 0o700 });
      this.#database = openDurably(this.file, GRAPH_FILE);
    }
    try {
      return work(this.#database);
    } catch (error) {
      throw explained(error, this.file);
    }
  }

  close(): void {
    if (this.#database) closeDurably(this.#database);
    this.#database = undefined;
  }
}
