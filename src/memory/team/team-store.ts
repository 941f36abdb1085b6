import { checkpoint, warn } from '../../base/checkpoint.ts';
import { ClewError, messageOf, isUnreachable } from '../../base/errors.ts';
import { pause } from '../../base/pause.ts';
import type { Database } from '../../base/sqlite.ts';
import { isWriteRefused } from '../../base/write-access.ts';
import type { JsonRow } from '../../cypher/json-rows.ts';
import type { ValueMap } from '../../cypher/values.ts';
import { GraphStore, propose, type Written } from '../graph/graph-store.ts';
import type { MemoryLocation } from '../graph/location.ts';
import { baseOf, commitsBetween, headOf, uriOf, type Commit } from '../graph/store/commit-log.ts';
import { baseRecordOf } from '../graph/store/compact.ts';
import type { Draft } from '../graph/store/draft.ts';
import { chainHash } from '../graph/store/record.ts';
import { Snapshot } from '../graph/store/snapshot.ts';
import { askProjection, clearProjection, project } from './projection.ts';
import { Replica } from './replica.ts';
import type { Entry, Head, SharedLog } from './shared-log.ts';
import { Turn } from './turn.ts';

const RACE_SECONDS = 30;
const LONGEST_BACK_OFF_MS = 16;

/** A team's graph. Reads run on the replica once it has caught up, and a write counts once the shared log has it. */
export class TeamStore extends GraphStore {
  readonly log: SharedLog;
  readonly replica: Replica;
  /** Whether the last attempt to catch up found no server, or could not write the replica. */
  #isBehind = false;
  #hasTriedCatchingUp = false;

  constructor(file: string, log: SharedLog, location: MemoryLocation) {
    super(file);
    this.log = log;
    this.replica = new Replica(file, log, location);
  }

  /** Whether this call has read the replica as it was. */
  get wasReadBehind(): boolean {
    return this.#isBehind && this.#hasTriedCatchingUp;
  }

  /** The next read catches up first. Called before each call, whose reads then share one trip to the server. */
  expire(): void {
    this.#hasTriedCatchingUp = false;
  }

  catchUp(): Head {
    const head = this.replica.catchUp();
    this.#hasTriedCatchingUp = true;
    this.#isBehind = false;
    return head;
  }

  override inspect<Result>(work: (database: Database) => Result): Result {
    try {
      if (!this.#hasTriedCatchingUp) this.catchUp();
    } catch (error) {
      this.#fallBehind(error);
    }
    return this.replica.inspect(work);
  }

  override maintain<Result>(work: (database: Database) => Result): Result {
    return this.replica.maintain(work);
  }

  /** `work` is run again, on the newer graph, each time that another writer gets in first. */
  override write<Result>(work: (draft: Draft) => Result): Written<Result> {
    const turn = new Turn(this.log.graph);
    let deadline: number | undefined;
    try {
      for (let losses = 0; performance.now() < (deadline ?? Infinity); losses++) {
        const shared = this.catchUp();
        deadline ??= performance.now() + RACE_SECONDS * 1000;
        const written = turn.isDue(shared) && this.#tryWrite(work, shared);
        if (written) return written;
        checkpoint();
        pause(Math.random() * Math.min(2 ** losses, LONGEST_BACK_OFF_MS));
      }
    } finally {
      turn.end();
    }
    throw new ClewError('BUSY', `Other writers have been getting in first for ${RACE_SECONDS} s. Try again later.`);
  }

  override compact(keep: number): number {
    this.#projectOrWarn(this.catchUp());
    const oldBase = this.replica.inspect((database) => {
      const base = baseOf(database).seq;
      const seq = headOf(database).seq - keep + 1;
      if (seq <= base) return base;
      const commits = commitsBetween(database, 0, seq);
      this.log.compactTo(commits, baseRecordOf(new Snapshot(database, commits.at(-1)!)));
      return base;
    });
    this.log.sweep();
    this.catchUp();
    return this.replica.inspect(baseOf).seq - oldBase;
  }

  override askServer(snapshot: Snapshot, query: string, params: ValueMap): JsonRow[] | undefined {
    if (this.#isBehind) return undefined;
    try {
      return askProjection(this.log, snapshot.commit.seq, query, params);
    } catch (error) {
      if (isUnreachable(error)) this.#fallBehind(error);
      else warn(`${messageOf(error)} This machine's replica answers instead.`);
      return undefined;
    }
  }

  project(lastKnown?: Head): void {
    this.replica.inspect((database) => project(this.log, database, lastKnown));
  }

  /** Undoes whatever was done to the native graph by other means. Returns the commit that it then shows. */
  projectAnew(): number {
    if (this.catchUp().seq === 0) return 0;
    clearProjection(this.log);
    const { seq } = this.catchUp();
    this.project();
    return seq;
  }

  override close(): void {
    this.replica.close();
  }

  #fallBehind(error: unknown): void {
    if (!isUnreachable(error) && !isWriteRefused(error)) throw error;
    const cause = isUnreachable(error) ? error.message : `${this.file} can't be written from here.`;
    const { syncedAt } = this.replica.age;
    const state = syncedAt ? `as of ${syncedAt}` : 'which has never been filled';
    if (!this.#isBehind) warn(`${cause} Reads are answered from this machine's replica, ${state}.`);
    this.#hasTriedCatchingUp = true;
    this.#isBehind = true;
  }

  /** Undefined if another writer got in first. */
  #tryWrite<Result>(work: (draft: Draft) => Result, shared: Head): Written<Result> | undefined {
    const { head, result, record } = this.replica.inspect((database) => {
      const commit = headOf(database);
      return { head: commit, ...propose(new Snapshot(database, commit), work) };
    });
    if (!record) return { result, commit: head, bytes: 0 };
    const entry = { seq: head.seq + 1, hash: chainHash(head.hash, record), record };
    if (!this.#append(head, entry)) return undefined;
    const commit = this.#adopt(entry);
    this.#projectOrWarn(shared);
    return { result, commit, bytes: commit.bytes };
  }

  #append(previous: Commit, entry: Entry): boolean {
    try {
      return this.log.append(previous, [entry]);
    } catch (error) {
      if (!isUnreachable(error)) throw error;
      const uri = uriOf(entry);
      const doubt = `It went away during this write, which is stored only if the snapshot ${uri} exists`;
      throw new ClewError('UNREACHABLE', `${error.message} ${doubt}: look before you repeat it.`, { snapshot_id: uri });
    }
  }

  #adopt(entry: Entry): Commit {
    try {
      return this.replica.adopt(entry);
    } catch (error) {
      const stored = `The team server has this write as commit ${entry.seq}, so don't repeat it`;
      const message = `${stored}, but ${this.file} could not take it (${messageOf(error)}).`;
      throw new ClewError('STORAGE', message, {}, { cause: error });
    }
  }

  /** The commit stands whatever becomes of its projection, which the next write takes up again. */
  #projectOrWarn(lastKnown: Head): void {
    try {
      this.project(lastKnown);
    } catch (error) {
      warn(`The native graph of ${this.log.graph.key} is behind its log. ${messageOf(error)}`);
    }
  }
}
