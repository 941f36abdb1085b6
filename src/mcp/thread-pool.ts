import { isAddressSpaceLimited } from '../base/address-space.ts';
import type { Settings } from '../operations/settings.ts';
import { ToolThread } from './tool-thread.ts';

const MAX_THREADS = 4;
/** Clients that have nothing to do with each other should not wait for each other's slow calls. */
const MAX_REMOTE_THREADS = 12;
/** A thread that finds no addresses left under `ulimit -v` aborts the whole process. */
const MAX_CONFINED_THREADS = 2;
/** A warm thread usually comes free sooner than a new one can load its code and fill its caches. */
const PATIENCE_MS = 250;

/** Lends threads to calls. It grows only when a call is kept waiting, and always lends the oldest free thread. */
export class ThreadPool {
  readonly #settings: Settings;
  readonly #maxThreads: number;
  #threads: ToolThread[] = [];
  readonly #lent = new Set<ToolThread>();
  readonly #waiting: ((thread: ToolThread) => void)[] = [];
  #growthTimer: NodeJS.Timeout | undefined;
  #isClosed = false;

  constructor(settings: Settings) {
    this.#settings = settings;
    const usual = settings.isRemote ? MAX_REMOTE_THREADS : MAX_THREADS;
    this.#maxThreads = isAddressSpaceLimited() ? MAX_CONFINED_THREADS : usual;
  }

  async use<Result>(work: (thread: ToolThread) => Promise<Result>): Promise<Result> {
    const thread = await new Promise<ToolThread>((resolve) => {
      this.#waiting.push(resolve);
      this.#lend();
    });
    try {
      return await work(thread);
    } finally {
      this.#lent.delete(thread);
      this.#lend();
    }
  }

  /** Resolves once every thread has ended by itself. */
  async close(): Promise<void> {
    this.#isClosed = true;
    clearTimeout(this.#growthTimer);
    for (const thread of this.#threads) thread.close();
    await Promise.all(this.#threads.map((thread) => thread.exited));
  }

  #lend(): void {
    if (this.#isClosed) return;
    this.#threads = this.#threads.filter((thread) => thread.isAlive);
    if (this.#threads.length === 0 && this.#waiting.length > 0) this.#threads.push(new ToolThread(this.#settings));
    for (const thread of this.#threads) {
      const borrower = this.#lent.has(thread) ? undefined : this.#waiting.shift();
      if (!borrower) continue;
      this.#lent.add(thread);
      borrower(thread);
      clearTimeout(this.#growthTimer);
      this.#growthTimer = undefined;
    }
    if (this.#waiting.length > 0 && this.#threads.length < this.#maxThreads) {
      this.#growthTimer ??= setTimeout(() => this.#grow(), PATIENCE_MS);
    }
  }

  #grow(): void {
    this.#threads.push(new ToolThread(this.#settings));
    this.#lend();
  }
}
