// Replacing one stored file in two steps, so that all the work and nearly all that can fail comes before any change.
import { existsSync, mkdirSync, realpathSync, rmSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { renameWithRetry } from '../../base/atomic-file.ts';
import { closedFilesReleased } from '../../base/closed-files.ts';
import { ClewError } from '../../base/errors.ts';
import { useLogUnlessOnNetwork } from '../../base/journal.ts';
import { readDatabase } from '../../base/sqlite-reading.ts';
import { Database, sqliteFault } from '../../base/sqlite.ts';
import { GRAPH_FILE } from '../../memory/graph/graph-store.ts';
import { closeDurably, openDurably, whenFree } from '../../memory/graph/store/connection.ts';
import { emptyHistory, replaceHistory } from '../../memory/graph/store/history.ts';
import { loadHistory } from '../../memory/graph/transfer/backup.ts';
import type { Archive } from './archive.ts';
import { kindOf } from './data-folder.ts';

/** With a small cache, a disk that is too full shows while the changes are prepared. */
const SPILL_EARLY = 'PRAGMA cache_size = -4096';
const OWN_OBJECTS = "sqlite_schema WHERE name NOT LIKE 'sqlite\\_%' ESCAPE '\\'";

/** From its making, it keeps the writers of a database out. */
export interface Replacement {
  prepare(): void;
  commit(): void;
  /** Undoes whatever was not committed. */
  close(): void;
}

/** The file's entry in the backup. Without one, the file is emptied. */
export type Source = { archive: Archive; path: string } | undefined;

const quoted = (name: string): string => `"${name.replaceAll('"', '""')}"`;
const stagingFileOf = (file: string): string => `${file}.restored.tmp`;

export function tablesOf(database: Database, schema = 'main'): string[] {
  const sql = `SELECT name FROM ${schema}.${OWN_OBJECTS} AND type = 'table'`;
  return database.all<{ name: string }>(sql).map(({ name }) => quoted(name));
}

/** A database that is damaged takes no transaction. It is kept beside its successor, for whoever can mend it. */
async function moveAsideIfDamaged(file: string): Promise<void> {
  if (!existsSync(file)) return;
  try {
    const check = whenFree(() =>
      readDatabase(file, (each) => each.get<{ quick_check: string }>('PRAGMA quick_check(1)')),
    );
    if (check?.quick_check === 'ok') return;
  } catch (error) {
    if (sqliteFault(error) !== 'damaged') throw error;
  }
  await closedFilesReleased();
  for (const ending of ['-wal', '-shm', '-journal', '']) {
    if (existsSync(file + ending)) renameWithRetry(file + ending, `${file}.damaged${ending}`);
  }
}

/** The content changes inside the file, so that other processes may keep it open. */
function inTransaction(database: Database, prepare: () => void, cleanUp: () => void = () => {}): Replacement {
  const close = (): void => {
    database.rollBack();
    closeDurably(database);
    cleanUp();
  };
  try {
    database.exec(SPILL_EARLY);
    whenFree(() => database.exec('BEGIN IMMEDIATE'));
  } catch (error) {
    close();
    throw error;
  }
  return { prepare, commit: () => whenFree(() => database.exec('COMMIT')), close };
}

function replacingGraph(file: string, source: Source): Replacement {
  const history = source ? loadHistory(source.archive.database, source.path) : emptyHistory();
  const database = openDurably(file, GRAPH_FILE);
  return inTransaction(database, () => replaceHistory(database, history));
}

function copyRestored(database: Database): void {
  const all = <Row>(sql: string): Row[] => database.all<Row>(sql);
  const outer = `SELECT type, name FROM main.${OWN_OBJECTS} AND type IN ('table', 'view')`;
  for (const { type, name } of all<{ type: string; name: string }>(outer))
    database.exec(`DROP ${type} main.${quoted(name)}`);
  const create = (condition: string): void => {
    const definitions = `SELECT sql FROM restored.${OWN_OBJECTS} AND ${condition} ORDER BY rowid`;
    for (const { sql } of all<{ sql: string }>(definitions)) database.run(sql);
  };
  create("type = 'table'");
  for (const table of tablesOf(database)) database.exec(`INSERT INTO main.${table} SELECT * FROM restored.${table}`);
  create("type != 'table'");
  for (const pragma of ['application_id', 'user_version']) {
    database.exec(
      `PRAGMA main.${pragma} = ${database.get<Record<string, number>>(`PRAGMA restored.${pragma}`)![pragma]}`,
    );
  }
}

function replacingDatabase(file: string, source: Source): Replacement {
  const database = new Database(file, { enableForeignKeyConstraints: false });
  const staged = stagingFileOf(file);
  const cleanUp = (): void => rmSync(staged, { force: true });
  try {
    whenFree(() => database.exec('PRAGMA synchronous = FULL; PRAGMA fullfsync = ON'));
    whenFree(() => useLogUnlessOnNetwork(database, file));
    source?.archive.extract(source.path, staged);
    if (source) database.run('ATTACH ? AS restored', staged);
  } catch (error) {
    database.close();
    cleanUp();
    throw error;
  }
  const empty = (): void => tablesOf(database).forEach((table) => database.exec(`DELETE FROM ${table}`));
  const replacement = inTransaction(database, source ? () => copyRestored(database) : empty, cleanUp);
  return {
    ...replacement,
    close() {
      database.rollBack();
      if (source) database.exec('DETACH restored');
      replacement.close();
    },
  };
}

function replacingFile(file: string, source: Source): Replacement {
  // Renaming onto a symlink would replace the link.
  const real = existsSync(file) ? realpathSync(file) : file;
  const staged = stagingFileOf(real);
  return {
    prepare: () => source?.archive.extract(source.path, staged),
    commit: () => (source ? renameWithRetry(staged, real) : rmSync(file, { force: true })),
    close: () => rmSync(staged, { force: true }),
  };
}

export async function replacementOf(path: string, file: string, source: Source): Promise<Replacement> {
  if (statSync(file, { throwIfNoEntry: false })?.isDirectory()) {
    throw new ClewError(
      'STORAGE',
      `${file} is a folder, where the backup has a file. Move it away. Nothing was changed.`,
    );
  }
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  if (kindOf(path) === 'file') return replacingFile(file, source);
  await moveAsideIfDamaged(file);
  return kindOf(path) === 'graph' ? replacingGraph(file, source) : replacingDatabase(file, source);
}
