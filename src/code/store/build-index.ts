import { reportProgress } from '../../base/checkpoint.ts';
import { closedFilesReleased } from '../../base/closed-files.ts';
import { tuneCompilerForIndexing, withEagerCompiler } from '../../base/compiler-tuning.ts';
import { listProject } from '../files/list-project.ts';
import { makeCurrent, newDatabaseName, removeOthers } from './database-files.ts';
import { withEarlyParser, workersFor } from './every-core.ts';
import { IndexWriter } from './index-writer.ts';
import { OpenIndex } from './open-index.ts';
import { INDEXES, NAME_INDEX, TABLES, writeMeta } from './schema.ts';

/** Nobody sees the database until it is whole, so it needs no protection from a crash. */
const BUILD_SETTINGS =
  'PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -16000; PRAGMA threads = 2';

/**
 * Below this much source, most of linking runs before V8 has optimised it, which each thread must have done anew. A core
 * then does more for it by compiling than by linking, and takes less memory.
 */
const MAX_WARMING_BYTES = 12_000_000;

async function fill(index: OpenIndex): Promise<void> {
  const { root, database, catalog, state } = index;
  reportProgress('Listing', 0, 0);
  const { files, ...listing } = listProject(root);
  tuneCompilerForIndexing();
  state.generation = state.contentGeneration = state.listingGeneration = 1;
  database.exec(`${BUILD_SETTINGS}; BEGIN; ${TABLES}`);
  const writer = new IndexWriter(index);
  await writer.scan(files, (_, scanned) => scanned && writer.put(scanned));
  writer.finishFiles();
  database.exec(NAME_INDEX);
  writeMeta(database, 'listing', listing);
  writeMeta(database, 'state', state);

  const programs = [...catalog.byPath.values()].filter(({ language }) => language);
  const isWarming = programs.reduce((sum, { bytes }) => sum + bytes, 0) < MAX_WARMING_BYTES;
  const workerCount = workersFor('Linking', programs.length, isWarming ? 1 : 0);
  // With a log, the workers read the files while this thread writes the links.
  if (workerCount > 0) database.exec('COMMIT; PRAGMA journal_mode = WAL; BEGIN');
  const link = (): Promise<void> => writer.link(programs, { isNew: true, workerCount });
  await (isWarming ? withEagerCompiler(link) : link());
  reportProgress('Saving', 0, 0);
  writeMeta(database, 'state', state);
  database.exec(`${INDEXES}; COMMIT; PRAGMA journal_mode = WAL; PRAGMA wal_checkpoint(TRUNCATE)`);
}

/** Indexes the project into a new database, and makes that the current one. The caller holds the write lock. */
export async function buildIndex(root: string, folder: string): Promise<void> {
  removeOthers(folder);
  const name = newDatabaseName();
  const index = new OpenIndex(root, folder, name);
  try {
    await withEarlyParser(() => fill(index));
    index.close();
    makeCurrent(folder, name);
  } finally {
    index.close();
    await closedFilesReleased();
    removeOthers(folder);
  }
}
