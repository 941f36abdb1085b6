import { existsSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { renameWithRetry } from '../../../base/atomic-file.ts';
import { Cancelled } from '../../../base/checkpoint.ts';
import { closedFilesReleased, removeClosed } from '../../../base/closed-files.ts';
import { ClewError, messageOf } from '../../../base/errors.ts';
import { readUnlocked } from '../../../base/sqlite-reading.ts';
import { Database, sqliteFault } from '../../../base/sqlite.ts';
import { GRAPH_NAMES, type Memory } from '../memory.ts';
import { uriOf } from '../store/commit-log.ts';
import { checkFormat, initialise, type FileKind } from '../store/connection.ts';
import { parseStored } from '../store/content.ts';
import { historyOf, verifyHistory, type History } from '../store/history.ts';

/** SQLite's application ids of what `clew graph backup` and `clew backup` write. */
export const BACKUP_IDS = { graph: 0x43_6c_77_42, everything: 0x43_6c_77_41 } as const;

/** Only the logs are kept, since all else follows from them. */
export const HISTORY_TABLES = `
  CREATE TABLE bases (graph TEXT PRIMARY KEY, json TEXT);
  CREATE TABLE commits (graph TEXT, seq INTEGER, json TEXT, PRIMARY KEY (graph, seq));
  CREATE TABLE log (graph TEXT, seq INTEGER, part INTEGER, text TEXT, PRIMARY KEY (graph, seq, part))`;

const BACKUP_FILE: FileKind = {
  description: 'a backup made by "clew graph backup"',
  applicationId: BACKUP_IDS.graph,
  create: (database) => database.exec(HISTORY_TABLES),
};

export interface BackupReport {
  file: string;
  /** The newest commit of the graph in it. */
  seq: number;
  snapshot_id: string;
}

/** Replaces what the backup has under that name, since a read may be run again. */
export function saveHistory(backup: Database, graph: string, { base, commits, recordOf }: History): void {
  for (const table of ['bases', 'commits', 'log']) backup.run(`DELETE FROM ${table} WHERE graph = ?`, graph);
  backup.run('INSERT INTO bases VALUES (?, ?)', graph, JSON.stringify(base));
  for (const commit of commits) {
    backup.run('INSERT INTO commits VALUES (?, ?, ?)', graph, commit.seq, JSON.stringify(commit));
    let part = 0;
    for (const text of recordOf(commit.seq)) {
      backup.run('INSERT INTO log VALUES (?, ?, ?, ?)', graph, commit.seq, part++, text);
    }
  }
}

export function loadHistory(backup: Database, graph: string): History {
  const texts = (sql: string, ...values: number[]): string[] =>
    backup.all<{ text: string }>(sql, graph, ...values).map(({ text }) => text);
  return {
    base: parseStored(texts('SELECT json AS text FROM bases WHERE graph = ?').join()),
    commits: texts('SELECT json AS text FROM commits WHERE graph = ? ORDER BY seq').map((text) => parseStored(text)),
    recordOf: (seq) => texts('SELECT text FROM log WHERE graph = ? AND seq = ? ORDER BY part', seq),
  };
}

function reportOf(file: string, { commits }: History): BackupReport {
  return { file, seq: commits.at(-1)!.seq, snapshot_id: uriOf(commits.at(-1)!) };
}

/** Which command wrote the file, if either did. */
export function kindOfBackup(file: string): keyof typeof BACKUP_IDS | undefined {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) {
    throw new ClewError('NOT_FOUND', `There is no file ${file}.`);
  }
  try {
    const { application_id: id } = readUnlocked(file, (backup) =>
      backup.get<{ application_id: number }>('PRAGMA application_id'),
    )!;
    return (['graph', 'everything'] as const).find((kind) => BACKUP_IDS[kind] === id);
  } catch (error) {
    if (sqliteFault(error) === 'damaged') return undefined;
    throw error;
  }
}

function notABackup(file: string): ClewError {
  return new ClewError('STORAGE', `${file} is damaged, or is not a backup made by Clew. It was left as it is.`);
}

/** Opens a backup for reading, and refuses any other file. */
export function openBackup(file: string, kind: FileKind): Database {
  if (!kindOfBackup(file)) throw notABackup(file);
  const backup = new Database(file, { readOnly: true });
  try {
    readingBackup(file, () => checkFormat(backup, file, kind));
    return backup;
  } catch (error) {
    backup.close();
    throw error;
  }
}

/** Damage can show as any failure of SQLite, such as a table that is missing. */
export function readingBackup<Result>(file: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    if (error instanceof ClewError || error instanceof Cancelled || (sqliteFault(error) ?? 'damaged') !== 'damaged')
      throw error;
    throw new ClewError(
      'STORAGE',
      `${file} is damaged (${messageOf(error)}). Nothing was changed.`,
      {},
      { cause: error },
    );
  }
}

function checkTarget(file: string, kind: FileKind): void {
  if (!existsSync(dirname(file))) throw new ClewError('NOT_FOUND', `There is no folder ${dirname(file)}. Create it.`);
  const stats = statSync(file, { throwIfNoEntry: false });
  if (stats?.isDirectory()) throw new ClewError('INVALID_ARGUMENT', `${file} is a folder. Name a file in it.`);
  if (!stats || (stats.isFile() && stats.size === 0)) return;
  // An earlier backup may be replaced, but a slip of the hand must cost no other file.
  const earlier = stats.isFile() ? kindOfBackup(file) : undefined;
  if (!earlier) throw notABackup(file);
  if (earlier === 'everything' && kind.applicationId !== BACKUP_IDS.everything) {
    throw new ClewError(
      'CONFLICT',
      `${file} was made by "clew backup", and holds more than one graph's would. Name another file.`,
    );
  }
}

/** The file appears only once `fill` has made it whole. Only its owner may read it, as only they may the graphs. */
export async function writeBackup<Result>(
  file: string,
  kind: FileKind,
  fill: (backup: Database) => Result,
): Promise<Result> {
  checkTarget(file, kind);
  const temporary = `${file}.${process.pid}.tmp`;
  writeFileSync(temporary, '', { mode: 0o600 });
  const backup = new Database(temporary);
  try {
    backup.exec('PRAGMA synchronous = FULL; PRAGMA fullfsync = ON');
    const result = backup.transaction('IMMEDIATE', () => {
      initialise(backup, kind);
      return fill(backup);
    });
    backup.close();
    await closedFilesReleased();
    renameWithRetry(temporary, file);
    return result;
  } finally {
    backup.close();
    await removeClosed(temporary);
  }
}

/** Writers carry on meanwhile. */
export function backUp(memory: Memory, file: string): Promise<BackupReport> {
  return writeBackup(file, BACKUP_FILE, (backup) => {
    for (const graph of GRAPH_NAMES) {
      memory[graph].inspect((database) => saveHistory(backup, graph, historyOf(database)));
      verifyHistory(loadHistory(backup, graph), memory[graph].file);
    }
    return reportOf(file, loadHistory(backup, 'graph'));
  });
}

export function restore(memory: Memory, file: string, isForced: boolean): BackupReport {
  if (kindOfBackup(file) === 'everything') {
    throw new ClewError('INVALID_ARGUMENT', `${file} holds a whole data folder. Bring it back with "clew restore".`);
  }
  const backup = openBackup(file, BACKUP_FILE);
  try {
    const histories = readingBackup(file, () => {
      const loaded = { graph: loadHistory(backup, 'graph'), routing: loadHistory(backup, 'routing') };
      for (const graph of GRAPH_NAMES) verifyHistory(loaded[graph], file);
      return loaded;
    });
    memory.replace(histories, isForced);
    return reportOf(file, histories.graph);
  } finally {
    backup.close();
  }
}
