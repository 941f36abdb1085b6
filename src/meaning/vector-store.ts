/** One model's vectors, by the hash of their texts. They can always be made again, so a damaged file is dropped. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { removeClosed } from '../base/closed-files.ts';
import { wideHash } from '../base/hash.ts';
import { useLogUnlessOnNetwork } from '../base/journal.ts';
import { readDatabase } from '../base/sqlite-reading.ts';
import { Database, sqliteFault } from '../base/sqlite.ts';
import { FORMAT, type ModelPlace } from './setup.ts';

const LARGEST_BYTE = 127;
const TABLES = 'CREATE TABLE IF NOT EXISTS vectors (hash INTEGER PRIMARY KEY, bytes BLOB NOT NULL)';
const WANTED = 'FROM json_each(?) AS wanted CROSS JOIN vectors ON hash = wanted.value';
const WRITER_WAIT_MS = 10_000;

const fileOf = ({ model }: ModelPlace): string => join(model, `vectors-${FORMAT}.db`);
const hashesOf = (texts: readonly string[]): string => JSON.stringify(texts.map((text) => wideHash(text)));

/** A byte for each number. Only a vector's direction counts, so its scale isn't kept. */
function packed(vector: Float32Array): Uint8Array {
  const scale = LARGEST_BYTE / (Math.max(...vector.map(Math.abs)) || 1);
  return new Uint8Array(Int8Array.from(vector, (value) => Math.round(value * scale)).buffer);
}

function cosine(unit: Float32Array, bytes: Uint8Array): number {
  let [product, squares] = [0, 0];
  for (let i = 0; i < unit.length; i++) {
    const value = (bytes[i]! << 24) >> 24;
    product += unit[i]! * value;
    squares += value * value;
  }
  return product / (Math.sqrt(squares) || 1);
}

/** Nothing, while the file is missing, unfinished, locked or damaged. */
function reading<Result>(place: ModelPlace, read: (database: Database) => Result): Result | undefined {
  if (!existsSync(fileOf(place))) return undefined;
  try {
    return readDatabase(fileOf(place), (database) =>
      database.get("SELECT 1 FROM sqlite_schema WHERE name = 'vectors'") ? read(database) : undefined,
    );
  } catch (error) {
    if (sqliteFault(error) === undefined) throw error;
    return undefined;
  }
}

/** For each text that has a vector, its cosine with `unit`. */
export function similarities(place: ModelPlace, unit: Float32Array, texts: readonly string[]): (number | undefined)[] {
  const rows = reading(place, (database) =>
    database.all<{ at: number; bytes: Uint8Array }>(`SELECT wanted.key AS at, bytes ${WANTED}`, hashesOf(texts)),
  );
  const found: (number | undefined)[] = texts.map(() => undefined);
  for (const { at, bytes } of rows ?? []) found[at] = cosine(unit, bytes);
  return found;
}

export function withoutVectors(place: ModelPlace, texts: readonly string[]): string[] {
  const rows = reading(place, (database) =>
    database.all<{ at: number }>(`SELECT wanted.key AS at, length(bytes) ${WANTED}`, hashesOf(texts)),
  );
  const known = new Set(rows?.map(({ at }) => at));
  return texts.filter((_, at) => !known.has(at));
}

function write(file: string, vectors: ReadonlyMap<string, Float32Array>): void {
  const database = new Database(file, { timeout: WRITER_WAIT_MS });
  try {
    useLogUnlessOnNetwork(database, file);
    database.exec(`PRAGMA synchronous = NORMAL; ${TABLES}`);
    const values = [...vectors].flatMap(([text, vector]) => [wideHash(text), packed(vector)]);
    database.transaction('IMMEDIATE', () => database.insertAll('INSERT OR REPLACE INTO vectors', 2, values));
  } finally {
    database.close();
  }
}

export async function storeVectors(place: ModelPlace, vectors: ReadonlyMap<string, Float32Array>): Promise<void> {
  const file = fileOf(place);
  try {
    write(file, vectors);
  } catch (error) {
    if (sqliteFault(error) !== 'damaged') throw error;
    await removeClosed(file, `${file}-wal`, `${file}-shm`);
    write(file, vectors);
  }
}
