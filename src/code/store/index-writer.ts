import { compareText, groupBy } from '../../base/collections.ts';
import type { Database } from '../../base/sqlite.ts';
import { type Declaration, localKeysOf } from '../facts/declaration.ts';
import { languageOf } from '../languages/registry.ts';
import { FIRST_DERIVED } from '../linker/derived.ts';
import type { Catalog, IndexedFile } from './catalog.ts';
import { onEveryCore, workersFor } from './every-core.ts';
import { EDGE_WIDTH, END_WIDTH, type LinkRows, StoredLinker } from './link-rows.ts';
import type { OpenIndex } from './open-index.ts';
import { PostingsWriter } from './postings-writer.ts';
import { RouteWriter } from './route-writer.ts';
import { scanFile, type ScannedFile, SYMBOL_PARENT, SYMBOL_WIDTH } from './scan-file.ts';
import { type IndexState, symbolId, symbolRange } from './schema.ts';
import type { StoredSurface } from './stored-surfaces.ts';

/** A declaration keeps the slot that its key had. New ones fill the gaps, whose users are about to be relinked. */
export function slotsAfterEdit(before: StoredSurface, declarations: readonly Declaration[]): number[] {
  const slotOfKey = new Map(localKeysOf(before.declarations).map(({ text }, i) => [text, before.slots?.[i] ?? i]));
  const kept = localKeysOf(declarations).map(({ text }) => slotOfKey.get(text));
  const taken = new Set(kept);
  let free = 0;
  return kept.map((slot) => {
    if (slot !== undefined) return slot;
    while (taken.has(free)) free++;
    return free++;
  });
}

/** Each thread takes a stretch of the files, so those of a rare language should stand together. */
function byType(paths: readonly string[]): string[] {
  const types = groupBy(paths.toSorted(compareText), (path) => languageOf(path, '')?.family ?? '');
  return [...types.values()].flat();
}

/** Writes files and their links into the tables, inside a transaction that the caller holds. */
export class IndexWriter {
  readonly #index: OpenIndex;
  readonly #database: Database;
  readonly #catalog: Catalog;
  readonly #state: IndexState;
  readonly #terms: PostingsWriter;
  readonly #published: PostingsWriter;
  readonly #routes: RouteWriter;

  readonly #isLiveChunk = (chunk: number): boolean => this.#catalog.fileWithChunk(chunk) !== undefined;

  constructor(index: OpenIndex) {
    const { database, catalog, state } = index;
    this.#index = index;
    this.#database = database;
    this.#catalog = catalog;
    this.#state = state;
    this.#terms = new PostingsWriter(database, state, 'terms');
    this.#published = new PostingsWriter(database, state, 'published');
    this.#routes = new RouteWriter(index);
  }

  /** Reads and extracts these files, and hands each to `store`. One that is gone comes as undefined. */
  scan(paths: readonly string[], store: (path: string, scanned: ScannedFile | undefined) => void): Promise<void> {
    const { root } = this.#index;
    return onEveryCore({
      task: { stage: 'Parsing', root },
      paths: byType(paths),
      workerCount: workersFor('Parsing', paths.length),
      perform: (path) => scanFile(root, path),
      store,
    });
  }

  /** Adds a file or replaces it. It has no links until `link` is called for it. */
  put(scanned: ScannedFile, slots?: readonly number[]): IndexedFile {
    const { row, terms, symbols, chunkEnds, surface, bodies } = scanned;
    const before = this.#catalog.byPath.get(row.path);
    if (before) this.#clear(before);
    const file = { id: before?.id ?? this.#state.nextFile++, firstChunk: this.#state.nextChunk, ...row };
    this.#state.nextChunk += row.chunks;
    this.#catalog.put(this.#database, this.#state.generation, file);
    if (row.skipped) return file;

    const storedSlots = slots?.some((slot, index) => slot !== index) ? JSON.stringify(slots) : null;
    this.#database.run('INSERT INTO contents VALUES (?, ?, ?, ?, ?)', file.id, chunkEnds, storedSlots, surface, bodies);
    const slotAt = (column: number): number => slots?.[symbols[column] as number] ?? (symbols[column] as number);
    for (let at = 0; at < symbols.length; at += SYMBOL_WIDTH) {
      symbols[at] = symbolId(file.id, slotAt(at));
      symbols[at + SYMBOL_PARENT] = slotAt(at + SYMBOL_PARENT);
    }
    this.#database.insertAll('INSERT INTO symbols', SYMBOL_WIDTH, symbols);
    this.#terms.addAll(terms, file.firstChunk);
    for (const key of scanned.published) this.#published.add(key, file.firstChunk, 0);
    return file;
  }

  delete(file: IndexedFile): void {
    this.#clear(file);
    this.#catalog.delete(this.#database, this.#state.generation, file);
  }

  /** Ends the putting and deleting of files, as far as linking needs. `link` must follow. */
  finishFiles(): void {
    this.#published.finish(this.#isLiveChunk);
  }

  /** Links these files afresh. `isNew` says that none has links yet. Workers see only what has been committed. */
  async link(
    files: Iterable<IndexedFile>,
    { isNew, workerCount = 0 }: { isNew: boolean; workerCount?: number },
  ): Promise<void> {
    const { root, folder, name, database, state } = this.#index;
    const paths = byType([...files].filter(({ language }) => language).map(({ path }) => path));
    const finishTerms = (): void => this.#terms.finish(this.#isLiveChunk);
    if (paths.length === 0) {
      this.#routes.finish({ isNew });
      return finishTerms();
    }
    const linker = await StoredLinker.open(this.#index);
    const lookups = new PostingsWriter(database, state, 'lookups');
    const unresolved = new PostingsWriter(database, state, 'unresolved');
    await onEveryCore({
      task: { stage: 'Linking', root, folder, database: name },
      paths,
      workerCount,
      meanwhile: finishTerms,
      perform: (path) => linker.link(path),
      store: (_, rows) => {
        if (!isNew) this.#clearLinks(rows.file);
        this.#putLinks(rows, lookups, unresolved);
      },
    });
    let live: Set<number> | undefined;
    const isLiveLinking = (id: number): boolean =>
      (live ??= new Set(database.tuples<[number]>('id', 'linkings').flat())).has(id);
    lookups.finish(isLiveLinking);
    unresolved.finish(isLiveLinking);
    this.#routes.finish({ isNew });
  }

  #putLinks(rows: LinkRows, lookups: PostingsWriter, unresolved: PostingsWriter): void {
    const id = this.#state.nextLinking++;
    const counts = [rows.boundCalls, rows.otherCalls, rows.unresolved.length / 2];
    this.#database.run('INSERT INTO linkings VALUES (?, ?, ?, ?, ?)', id, rows.file, ...counts);
    this.#database.insertAll('INSERT INTO symbols', SYMBOL_WIDTH, rows.symbols);
    this.#routes.put(rows);
    this.#database.insertAll('INSERT OR IGNORE INTO edges', EDGE_WIDTH, rows.edges);
    this.#database.insertAll('INSERT OR IGNORE INTO ends', END_WIDTH, rows.ends);
    for (const key of rows.lookups) lookups.add(key, id, 0);
    for (let at = 0; at < rows.unresolved.length; at += 2)
      unresolved.add(rows.unresolved[at]!, id, rows.unresolved[at + 1]!);
  }

  #clearLinks(file: number): void {
    if (!this.#database.get('DELETE FROM linkings WHERE file = ? RETURNING id', file)) return;
    this.#routes.clear(file);
    this.#database.run('DELETE FROM symbols WHERE id BETWEEN ? AND ?', ...symbolRange(file, FIRST_DERIVED));
    this.#database.run('DELETE FROM edges WHERE source BETWEEN ? AND ?', ...symbolRange(file));
    this.#database.run('DELETE FROM ends WHERE file = ?', file);
  }

  #clear({ id }: IndexedFile): void {
    this.#clearLinks(id);
    this.#database.run('DELETE FROM symbols WHERE id BETWEEN ? AND ?', ...symbolRange(id));
    this.#database.run('DELETE FROM contents WHERE file = ?', id);
  }
}
