import { statSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { warn } from '../../base/checkpoint.ts';
import { stampOf } from '../../base/sqlite-reading.ts';
import { sqliteFault } from '../../base/sqlite.ts';
import { databaseFolderOf } from '../files/database-folder.ts';
import { indexFolderFor } from '../files/index-folder.ts';
import { IndexVanished } from './faults.ts';
import { IN_MEMORY, OpenIndex } from './open-index.ts';
import { isSealBroken, readPointer } from './pointer.ts';
import { INDEXES, NAME_INDEX, TABLES, writeMeta } from './schema.ts';
import { hasChanges, type Survey, surveyFiles } from './survey.ts';
import { writeSurvey } from './update-index.ts';

/** SQLite would otherwise sort large results in a temporary file. */
const WITHOUT_FILES = 'PRAGMA temp_store = MEMORY';

/** A stored index that is read without a lock, and so checks afterwards that nobody wrote meanwhile. */
class UnlockedIndex extends OpenIndex {
  readonly uri: string;
  readonly #stamp: string;

  constructor(root: string, folder: string, name: string) {
    const file = join(folder, name);
    const stamp = stampOf(file);
    // A log can be read through the files that its writer made. Without one, SQLite must be kept from making them.
    const hasLog = statSync(`${file}-wal`, { throwIfNoEntry: false })?.size;
    const uri = `${pathToFileURL(file).href}?mode=ro${hasLog ? '' : '&immutable=1'}`;
    super(root, folder, name, uri);
    this.uri = uri;
    this.#stamp = stamp;
  }

  get isAsOpened(): boolean {
    return stampOf(join(this.folder, this.name)) === this.#stamp;
  }

  /** Whatever came of `work` is void if the file changed under it. */
  undisturbed<Result>(work: () => Result): Result {
    try {
      const result = work();
      if (this.isAsOpened) return result;
    } catch (error) {
      if (this.isAsOpened) throw error;
    }
    throw new IndexVanished();
  }

  override read<Result>(work: () => Result): Result {
    return this.undisturbed(() => super.read(work));
  }
}

/**
 * Keeps an index true to the files where nothing may be written, as in an agent's read-only sandbox. The stored index
 * answers while it is current. After an edit, a copy in memory is brought up to date instead.
 */
export class ReadOnlyKeeper {
  readonly #root: string;
  #index: OpenIndex | undefined;
  #isStoredDamaged = false;
  #suspects: string[] = [];

  constructor(root: string) {
    this.#root = root;
  }

  get index(): OpenIndex | undefined {
    return this.#index;
  }

  async refresh(): Promise<void> {
    if (this.#index instanceof UnlockedIndex && !this.#index.isAsOpened) this.close();
    try {
      const index = this.#index ?? this.#openStored();
      if (!index) return await this.#build();
      const listing = index.read(() => index.listing);
      const survey = await surveyFiles(index, listing, undefined, this.#suspects.splice(0));
      if (hasChanges(survey)) await writeSurvey(index instanceof UnlockedIndex ? this.#copy(index) : index, survey);
    } catch (error) {
      // A log without its writer's other files can't be read from here.
      if (sqliteFault(error) === 'cannotOpen') this.markDamaged();
      this.close();
      throw error;
    }
  }

  markDamaged(): void {
    this.#isStoredDamaged = true;
    this.close();
  }

  suspect(path: string): void {
    this.#suspects.push(path);
  }

  close(): void {
    this.#index?.close();
    this.#index = undefined;
  }

  #openStored(): OpenIndex | undefined {
    const folder = databaseFolderOf(indexFolderFor(this.#root));
    const pointer = readPointer(folder);
    if (typeof pointer === 'string' || pointer.indexer !== CLEW_INDEXER_HASH) return undefined;
    if (this.#isStoredDamaged || isSealBroken(folder, pointer)) return undefined;
    return this.#hold(new UnlockedIndex(this.#root, folder, pointer.database));
  }

  #hold(index: OpenIndex): OpenIndex {
    this.close();
    this.#index = index;
    index.database.exec(WITHOUT_FILES);
    return index;
  }

  #holdEmpty(): OpenIndex {
    const index = this.#hold(new OpenIndex(this.#root, '', IN_MEMORY));
    index.database.exec(`${TABLES}; ${NAME_INDEX}; ${INDEXES}`);
    return index;
  }

  #copy(stored: UnlockedIndex): OpenIndex {
    const copy = this.#holdEmpty();
    const { database } = copy;
    const tables = database.tuples<[string]>('name', "sqlite_schema WHERE type = 'table'").flat();
    stored.undisturbed(() => {
      database.run('ATTACH ? AS stored', stored.uri);
      for (const table of tables) database.exec(`INSERT INTO main.${table} SELECT * FROM stored.${table}`);
      database.exec('DETACH stored');
    });
    copy.catchUp();
    return copy;
  }

  async #build(): Promise<void> {
    warn(
      'No index can be stored from here, so one is built in memory. Running "clew init" with write access saves that time.',
    );
    const { files, ...listing } = (await import('../files/list-project.ts')).listProject(this.#root);
    const index = this.#holdEmpty();
    writeMeta(index.database, 'state', index.state);
    const survey: Survey = { changed: files, removed: [], restamped: [], listing };
    await writeSurvey(index, survey);
  }
}
