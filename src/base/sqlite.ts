import { createRequire } from 'node:module';
import type { DatabaseSyncInstance, DatabaseSyncOptions, StatementSyncInstance } from '@photostructure/sqlite';
import { noteLingeringFiles } from './closed-files.ts';
import { withoutSqliteWarning } from './sqlite-warning.ts';

export type SqlValue = string | number | bigint | Uint8Array | null;

interface Driver {
  DatabaseSync: new (file: string, options: DatabaseSyncOptions) => DatabaseSyncInstance;
}

/** Before this version, SQLite can corrupt a WAL that several processes share. */
const OLDEST_SAFE_SQLITE = '3.51.3';
/** SQLite can't be interrupted, so a wait inside it stays short and callers try again. */
const BUSY_TIMEOUT_MS = 250;
const ROWS_PER_INSERT = [32, 8, 3, 1];

const FAULTS = { busy: [5, 6, 15], readOnly: [3, 8], damaged: [11, 26], full: [13], io: [10], cannotOpen: [14] };
export type SqliteFault = keyof typeof FAULTS;

/** The fallback driver's `all()` reports a fault by its message alone. */
const CODES_BY_MESSAGE = new Map([
  ['database is locked', 5],
  ['disk I/O error', 10],
  ['database disk image is malformed', 11],
  ['database or disk is full', 13],
  ['file is not a database', 26],
]);

function isBuiltInSafe(): boolean {
  const builtIn = process.versions['sqlite'];
  return builtIn !== undefined && builtIn.localeCompare(OLDEST_SAFE_SQLITE, 'en', { numeric: true }) >= 0;
}

function loadDriver(): Driver {
  const require = createRequire(import.meta.url);
  if (!isBuiltInSafe()) return require('@photostructure/sqlite') as Driver;
  return withoutSqliteWarning(() => require('node:sqlite') as Driver);
}

/** The kind of trouble that SQLite reported, if `error` is one that callers can recover from or explain. */
export function sqliteFault(error: unknown): SqliteFault | undefined {
  if (!(error instanceof Error)) return undefined;
  const primaryCode = 'errcode' in error ? Number(error.errcode) & 0xff : (CODES_BY_MESSAGE.get(error.message) ?? 0);
  return (Object.keys(FAULTS) as SqliteFault[]).find((fault) => FAULTS[fault].includes(primaryCode));
}

/** One connection, which prepares each statement once. */
export class Database {
  readonly connection: DatabaseSyncInstance;
  readonly #statements = new Map<string, StatementSyncInstance>();

  constructor(file: string, options: DatabaseSyncOptions = {}) {
    this.connection = new (loadDriver().DatabaseSync)(file, { timeout: BUSY_TIMEOUT_MS, ...options });
  }

  statement(sql: string): StatementSyncInstance {
    let statement = this.#statements.get(sql);
    if (!statement) this.#statements.set(sql, (statement = this.connection.prepare(sql)));
    return statement;
  }

  exec(sql: string): void {
    this.connection.exec(sql);
  }

  run(sql: string, ...values: SqlValue[]): void {
    this.statement(sql).run(...values);
  }

  get<Row>(sql: string, ...values: SqlValue[]): Row | undefined {
    return this.statement(sql).get(...values) as Row | undefined;
  }

  all<Row>(sql: string, ...values: SqlValue[]): Row[] {
    return this.statement(sql).all(...values) as Row[];
  }

  /**
   * `SELECT columns FROM source`, as arrays. The rows cross from SQLite as one JSON text, which is several times
   * quicker than one by one, so no column may hold a blob.
   */
  tuples<Row extends unknown[]>(columns: string, source: string, ...values: SqlValue[]): Row[] {
    const sql = `SELECT json_group_array(json_array(${columns})) AS json FROM ${source}`;
    return JSON.parse(this.get<{ json: string }>(sql, ...values)!.json) as Row[];
  }

  /** Runs `insert` (`INSERT INTO table`) for rows of `width` values, which are laid end to end. */
  insertAll(insert: string, width: number, values: readonly SqlValue[]): void {
    let at = 0;
    for (const rows of ROWS_PER_INSERT) {
      const step = rows * width;
      if (at + step > values.length) continue;
      const statement = this.#insertion(insert, width, rows);
      for (; at + step <= values.length; at += step) statement.run(...values.slice(at, at + step));
    }
  }

  #insertion(insert: string, width: number, rows: number): StatementSyncInstance {
    const name = `${insert} ${width} ${rows}`;
    let statement = this.#statements.get(name);
    if (statement) return statement;
    const row = `(?${',?'.repeat(width - 1)})`;
    statement = this.connection.prepare(`${insert} VALUES ${row}${`,${row}`.repeat(rows - 1)}`);
    this.#statements.set(name, statement);
    return statement;
  }

  /** Runs `work` in one transaction, which is rolled back if it throws. */
  transaction<Result>(mode: 'DEFERRED' | 'IMMEDIATE', work: () => Result): Result {
    this.run(`BEGIN ${mode}`);
    try {
      const result = work();
      this.run('COMMIT');
      return result;
    } catch (error) {
      this.rollBack();
      throw error;
    }
  }

  /** SQLite ends a transaction by itself on some errors, such as a full disk. */
  rollBack(): void {
    if (this.connection.isTransaction) this.exec('ROLLBACK');
  }

  /** Its file can be renamed or removed only after `closedFilesReleased`. */
  close(): void {
    if (!this.connection.isOpen) return;
    this.connection.close();
    if (this.#statements.size > 0 && !isBuiltInSafe()) noteLingeringFiles();
    this.#statements.clear();
  }
}
