import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { reportProgress, warn } from '../../base/checkpoint.ts';
import { acquireLock, type Lock, tryLock } from '../../base/lock.ts';
import { databaseFolderOf } from '../files/database-folder.ts';
import { createIndexFolder, indexFolderFor } from '../files/index-folder.ts';
import { IndexVanished, isDamage } from './faults.ts';
import { OpenIndex } from './open-index.ts';
import { isSealBroken, readPointer } from './pointer.ts';
import { hasChanges, type Survey, surveyFiles } from './survey.ts';
import { updateIndex } from './update-index.ts';

export interface Refresh {
  /** Files that were added or edited; after a full build, all of them. */
  changed: number;
  removed: number;
  rebuilt: boolean;
}

/** Gives the roots of the project's other clones. It is asked only where there is no index to refresh. */
export type Clones = () => readonly string[];

const PROBLEMS = {
  absent: undefined,
  damaged: 'The index is damaged, so it is being rebuilt.',
  outdated: 'The index was made by another version of Clew, so it is being rebuilt.',
};
type Problem = keyof typeof PROBLEMS;

const LOCK_FILE = 'write.lock';
/** Past this share of the files, and this many, a new database is quicker than changing the old one. */
const REBUILD_SHARE = 0.4;
const REBUILD_FILES = 200;
const UNCHANGED: Refresh = { changed: 0, removed: 0, rebuilt: false };

/** Keeps one project's index open and true to the files. Any number of processes may do so at once. */
export class IndexKeeper {
  readonly #root: string;
  #index: OpenIndex | undefined;
  /** The generation that this keeper last compared with the files. A watcher's report counts from there. */
  #verified: number | undefined;
  #knownDamaged: string | undefined;
  #suspects: string[] = [];

  constructor(root: string) {
    this.#root = root;
  }

  /** The index as of the last refresh. */
  get index(): OpenIndex | undefined {
    return this.#index;
  }

  /** The folders of the stored listing, if there is a sound index. */
  listedFolders(): readonly string[] {
    const index = this.#open();
    return typeof index === 'string' ? [] : index.read(() => index.listing.folders);
  }

  async refresh(reported?: readonly string[], clones?: Clones): Promise<Refresh> {
    const index = this.#open();
    if (typeof index === 'string') return this.#locked(() => this.#refreshLocked(undefined, clones));
    const survey = await this.#survey(index, reported);
    const { generation } = index.state;
    const reuse = (current: OpenIndex): Survey | undefined =>
      current === index && current.read(() => current.state.generation) === generation ? survey : undefined;
    if (hasChanges(survey)) return this.#locked(() => this.#refreshLocked(reuse));

    this.#verified = generation;
    // New stamps only save work later, so they aren't worth waiting for.
    const lock = survey.listing || survey.restamped.length > 0 ? tryLock(join(index.folder, LOCK_FILE)) : undefined;
    return lock ? this.#holding(lock, () => this.#refreshLocked(reuse)) : UNCHANGED;
  }

  async rebuild(): Promise<Refresh> {
    return this.#locked(() => this.#build());
  }

  /** Has the next refresh replace the database that is open. */
  markDamaged(): void {
    this.#knownDamaged = this.#index?.name ?? this.#knownDamaged;
    this.close();
  }

  /** Has the next refresh read a file, whatever its stamp says. */
  suspect(path: string): void {
    this.#suspects.push(path);
  }

  close(): void {
    this.#index?.close();
    this.#index = this.#verified = undefined;
  }

  #open(): OpenIndex | Problem {
    const indexFolder = indexFolderFor(this.#root);
    const folder = databaseFolderOf(indexFolder);
    if (folder !== indexFolder && !existsSync(indexFolder)) return 'absent';
    const pointer = readPointer(folder);
    if (typeof pointer === 'string') return pointer;
    if (pointer.indexer !== CLEW_INDEXER_HASH) return 'outdated';
    if (isSealBroken(folder, pointer) || pointer.database === this.#knownDamaged) return 'damaged';
    if (this.#index?.name === pointer.database && this.#index.folder === folder) return this.#index;
    this.close();
    return (this.#index = new OpenIndex(this.#root, folder, pointer.database));
  }

  async #survey(index: OpenIndex, reported?: readonly string[]): Promise<Survey> {
    const listing = index.read(() => index.listing);
    const canTrustReport = this.#verified === index.state.generation;
    this.#verified = undefined;
    return surveyFiles(index, listing, canTrustReport ? reported : undefined, this.#suspects.splice(0));
  }

  /** Looks again, since another process may have done the work while this one waited for the lock. */
  async #refreshLocked(
    earlier: ((index: OpenIndex) => Survey | undefined) | undefined,
    clones?: Clones,
  ): Promise<Refresh> {
    let index = this.#open();
    if (typeof index === 'string') {
      const warning = PROBLEMS[index];
      if (warning) warn(warning);
      // Damage may have come with a copy, and would come with the next one too.
      if (index !== 'damaged') index = await this.#copyOther(clones);
      if (typeof index === 'string') return this.#build();
    }
    const survey = earlier?.(index) ?? (await this.#survey(index));
    const [changed, removed] = [survey.changed.length, survey.removed.length];
    if (changed + removed > Math.max(REBUILD_FILES, REBUILD_SHARE * index.catalog.byPath.size)) {
      return { ...(await this.#build()), changed, removed };
    }
    if (hasChanges(survey) || survey.listing || survey.restamped.length > 0) await updateIndex(index, survey);
    this.#verified = index.state.generation;
    return { changed, removed, rebuilt: false };
  }

  #createFolder(): string {
    const folder = databaseFolderOf(createIndexFolder(this.#root));
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    return folder;
  }

  async #copyOther(clones: Clones | undefined): Promise<OpenIndex | Problem> {
    this.close();
    const { copyIndex } = await import('./copy-index.ts');
    return copyIndex(this.#root, this.#createFolder(), clones?.() ?? []) ? this.#open() : 'absent';
  }

  async #build(): Promise<Refresh> {
    this.close();
    const folder = this.#createFolder();
    await (await import('./build-index.ts')).buildIndex(this.#root, folder);
    const index = this.#open();
    if (typeof index === 'string') throw new IndexVanished();
    this.#verified = index.read(() => index.state.generation);
    return { changed: index.catalog.byPath.size, removed: 0, rebuilt: true };
  }

  async #locked(work: () => Promise<Refresh>): Promise<Refresh> {
    const file = join(this.#createFolder(), LOCK_FILE);
    return this.#holding(await acquireLock(file, () => reportProgress('Waiting for another process', 0, 0)), work);
  }

  async #holding(lock: Lock, work: () => Promise<Refresh>): Promise<Refresh> {
    try {
      return await work();
    } catch (error) {
      if (isDamage(error)) this.markDamaged();
      this.close();
      throw error;
    } finally {
      lock.release();
    }
  }
}
