import { warn } from '../base/checkpoint.ts';
import { hasIndexFolder, indexFolderFor } from '../code/files/index-folder.ts';
import { noteServed } from '../code/files/served-indexes.ts';
import { ProjectWatcher } from '../code/files/watcher.ts';
import { findRoot, type Location } from '../operations/location.ts';
import { countOne } from '../operations/process-state.ts';
import type { Reply } from '../operations/reply.ts';
import type { Settings } from '../operations/settings.ts';
import { Heartbeat } from './heartbeat.ts';
import type { Job } from './jobs.ts';
import { ThreadPool } from './thread-pool.ts';
import type { Oversight, ToolThread } from './tool-thread.ts';

/** Watches are scarce. Further projects are scanned on each call instead. */
const MAX_WATCHED_PROJECTS = 4;

interface Watch {
  watcher: ProjectWatcher;
  hasStarted: boolean;
  /** Up to where each thread has heard of the changes. */
  cursors: WeakMap<ToolThread, number>;
}

/** Runs calls on worker threads, and tells each which of the project's files changed since its last. */
export class Dispatcher {
  readonly #settings: Settings;
  readonly #pool: ThreadPool;
  readonly #heartbeat: Heartbeat | undefined;
  readonly #watches = new Map<string, Watch>();
  readonly #warmed = new Set<string>();

  constructor(settings: Settings) {
    this.#settings = settings;
    this.#pool = new ThreadPool(settings);
    this.#heartbeat = settings.falkorUrl ? new Heartbeat(settings) : undefined;
  }

  run(call: Job['call'], location: Location, oversight: Oversight): Promise<Reply> {
    return this.#pool.use((thread) => this.#runOn(thread, call, location, oversight));
  }

  /** Gets a thread, the index and the watcher ready for the first call. It starts no index. */
  async warmUp(location: Location): Promise<void> {
    const root = findRoot(location);
    if (!root || !hasIndexFolder(root) || this.#warmed.has(root)) return;
    this.#warmed.add(root);
    const { isError, text } = await this.run('refresh', location, {});
    if (isError && !text.startsWith('CANCELLED')) warn(text);
  }

  async close(): Promise<void> {
    for (const { watcher } of this.#watches.values()) watcher.close();
    await Promise.all([this.#pool.close(), this.#heartbeat?.close()]);
  }

  async #runOn(thread: ToolThread, call: Job['call'], location: Location, oversight: Oversight): Promise<Reply> {
    const root = findRoot(location);
    const watch = root === undefined ? undefined : this.#watchOf(root);
    // The changes are those of this root, so the worker must not find another.
    const place = root === undefined ? location : { folder: root, isRoot: true, mayIndex: true };
    if (watch && !watch.hasStarted) {
      watch.hasStarted = true;
      // Only a scan that starts after the watches can be built on. If this fails, so will the call, which says why.
      const { folders } = await thread.run({ call: 'folders', location: place, changedPaths: undefined }, {});
      if (folders?.length) watch.watcher.watch(folders);
    }
    const changes = await watch?.watcher.changesSince(watch.cursors.get(thread));
    const job: Job = { call, location: place, changedPaths: changes?.paths };
    const { reply, isRefreshed, folders } = await thread.run(job, oversight);
    if (root !== undefined) noteServed(root, indexFolderFor(root));
    if (changes && isRefreshed) watch?.cursors.set(thread, changes.cursor);
    if (folders) watch?.watcher.watch(folders);
    return reply;
  }

  #watchOf(root: string): Watch | undefined {
    if (!this.#watches.has(root) && this.#watches.size < MAX_WATCHED_PROJECTS) {
      const watcher = new ProjectWatcher(root, indexFolderFor(root));
      this.#watches.set(root, { watcher, hasStarted: false, cursors: new WeakMap() });
      countOne(this.#settings.state, 'watchedProjects');
    }
    return this.#watches.get(root);
  }
}
