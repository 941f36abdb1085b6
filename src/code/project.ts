import { closedFilesReleased } from '../base/closed-files.ts';
import { ClewError } from '../base/errors.ts';
import { databaseFolderOf } from './files/database-folder.ts';
import { canWriteIndexIn, indexFolderFor } from './files/index-folder.ts';
import { ifReachable, statOf } from './files/reach.ts';
import { CodeGraph } from './store/code-graph.ts';
import { explained, IndexVanished, isDamage, isTransient, StaleSource } from './store/faults.ts';
import { type Clones, IndexKeeper, type Refresh } from './store/index-keeper.ts';
import type { ReadOnlyKeeper } from './store/read-only-keeper.ts';
import { readPointer } from './store/pointer.ts';

export type { Refresh };

export interface ReadOptions {
  /** What a watcher has reported since this project's last refresh. Without it, every file is checked. */
  changedPaths?: readonly string[];
}

const MAX_TRIES = 8;
const POINTER_CHECK_MS = 500;

/** A folder of code and its index, which is built on first use and refreshed before every answer. */
export class Project {
  readonly root: string;
  readonly #keeper: IndexKeeper;
  /** It answers instead of the other for as long as no index can be written. */
  #readOnlyKeeper: ReadOnlyKeeper | undefined;
  #graph: CodeGraph | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #pointerCheck: NodeJS.Timeout | undefined;

  constructor(root: string) {
    this.root = root;
    this.#keeper = new IndexKeeper(root);
  }

  /** The folders for a watcher to watch, as of the last refresh. */
  get folders(): readonly string[] {
    const { index } = this.#keeper;
    return index ? index.read(() => index.listing.folders) : [];
  }

  /** The same before this process has refreshed, so that watching can start ahead of the first scan. */
  storedFolders(): Promise<readonly string[]> {
    return this.#persist(async () => this.#keeper.listedFolders());
  }

  /** Runs `work` on the graph of the files as they are now. It may run again, so it must change nothing. */
  read<Result>(work: (graph: CodeGraph) => Result, { changedPaths }: ReadOptions = {}): Promise<Result> {
    return this.#persist(async (isFirstTry) => {
      const keeper = await this.#keeperForReading();
      await keeper.refresh(isFirstTry ? changedPaths : undefined);
      const { index } = keeper;
      if (!index) throw new IndexVanished();
      return index.read(() => {
        if (!this.#graph?.describes(index)) this.#graph = new CodeGraph(index);
        return work(this.#graph);
      });
    });
  }

  refresh({ changedPaths, clones }: ReadOptions & { clones?: Clones } = {}): Promise<Refresh> {
    return this.#persist((isFirstTry) => this.#keeper.refresh(isFirstTry ? changedPaths : undefined, clones));
  }

  rebuild(): Promise<Refresh> {
    return this.#persist(() => this.#keeper.rebuild());
  }

  close(): void {
    this.#keeper.close();
    this.#readOnlyKeeper?.close();
    this.#graph = undefined;
    clearInterval(this.#pointerCheck);
    this.#pointerCheck = undefined;
  }

  async #keeperForReading(): Promise<IndexKeeper | ReadOnlyKeeper> {
    const folder = indexFolderFor(this.root);
    if ([...new Set([folder, databaseFolderOf(folder)])].every(canWriteIndexIn)) {
      this.#readOnlyKeeper?.close();
      this.#readOnlyKeeper = undefined;
      return this.#keeper;
    }
    // The next refresh that can write must not take a watcher's report for all that it has missed.
    this.#keeper.close();
    return (this.#readOnlyKeeper ??= new (await import('./store/read-only-keeper.ts')).ReadOnlyKeeper(this.root));
  }

  /** On Windows, nobody can remove a database that is open here. So it is closed once the pointer no longer names it. */
  #watchPointer(): void {
    if (process.platform !== 'win32') return;
    const letGo = async (): Promise<void> => {
      const { index } = this.#readOnlyKeeper ?? this.#keeper;
      if (index?.isInMemory) return;
      const pointer = index && ifReachable(() => readPointer(index.folder));
      if (typeof pointer === 'object' && pointer.database === index?.name) return;
      this.close();
      await closedFilesReleased();
    };
    this.#pointerCheck ??= setInterval(() => (this.#queue = this.#queue.then(letGo, letGo)), POINTER_CHECK_MS).unref();
  }

  /** Runs one task at a time, and tries it again after a fault that can pass. */
  #persist<Result>(task: (isFirstTry: boolean) => Promise<Result>): Promise<Result> {
    const run = async (): Promise<Result> => {
      for (let tries = 1; ; tries++) {
        if (!statOf(this.root)?.isDirectory()) throw new ClewError('NOT_FOUND', `${this.root} is not a folder.`);
        try {
          this.#watchPointer();
          return await task(tries === 1);
        } catch (error) {
          const keeper = this.#readOnlyKeeper ?? this.#keeper;
          if (isDamage(error)) keeper.markDamaged();
          if (error instanceof StaleSource) keeper.suspect(error.path);
          else if (isTransient(error)) this.close();
          if (!isTransient(error) || tries === MAX_TRIES) throw explained(error, indexFolderFor(this.root));
        }
      }
    };
    const result = this.#queue.then(run, run);
    this.#queue = result;
    return result;
  }
}
