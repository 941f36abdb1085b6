import { getOrCreate, groupBy } from '../../base/collections.ts';
import { Flag, qualify, SYMBOL_KINDS, type SymbolKind } from '../facts/declaration.ts';
import type { IndexedFile } from './catalog.ts';
import { type CodeSymbol, compareSymbols } from './graph-types.ts';
import type { OpenIndex } from './open-index.ts';
import { fileOfSymbol, symbolId, symbolRange } from './schema.ts';

const COLUMNS = 'id, name, qualifier, suffix, kind, flags, parent, line, start_line, end_line';
type Row = [number, string, string, string, number, number, number, number, number, number];

const MAX_HELD_SYMBOLS = 200_000;
/** After this many questions about a few lines of a file, all its symbols are loaded. */
const MAX_PROBES = 8;

function symbolFrom(row: Row, file: IndexedFile): CodeSymbol {
  const [id, ownName, qualifier, suffix, kindCode, flags, parentSlot, line, startLine, endLine] = row;
  const { path, language, role } = file;
  const kind = SYMBOL_KINDS[kindCode]!;
  const isFile = kind === 'file';
  const name = isFile ? path.slice(path.lastIndexOf('/') + 1) : ownName;
  const qualifiedName = qualify(qualifier, name);
  const key = isFile ? path : `${path}#${qualifiedName}${suffix}`;
  const parent = isFile ? undefined : symbolId(file.id, parentSlot);
  const exported = (flags & Flag.Exported) !== 0;
  return { id, key, name, qualifiedName, kind, file: path, line, startLine, endLine, exported, language, role, parent };
}

/** Reads symbols, and remembers those of one state of the index. Compare them by `id`, not by identity. */
export class SymbolTable {
  readonly #index: OpenIndex;
  readonly #byId = new Map<number, CodeSymbol>();
  readonly #byFile = new Map<number, readonly CodeSymbol[]>();
  readonly #byKind = new Map<SymbolKind, readonly CodeSymbol[]>();
  readonly #probes = new Map<number, number>();
  readonly #children = new WeakMap<readonly CodeSymbol[], Map<number | undefined, CodeSymbol[]>>();

  constructor(index: OpenIndex) {
    this.#index = index;
  }

  withIds(ids: readonly number[]): CodeSymbol[] {
    this.#makeRoom();
    const missing = [...new Set(ids.filter((id) => !this.#byId.has(id)))];
    if (missing.length > 0) this.#load('id IN (SELECT value FROM json_each(?))', JSON.stringify(missing));
    return ids.map((id) => this.#byId.get(id)!);
  }

  inFile(file: IndexedFile): readonly CodeSymbol[] {
    this.#makeRoom();
    let symbols = this.#byFile.get(file.id);
    if (!symbols) {
      symbols = this.#load('id BETWEEN ? AND ?', ...symbolRange(file.id)).toSorted(compareSymbols);
      this.#byFile.set(file.id, symbols);
    }
    return symbols;
  }

  /** The symbols that hold any line of a range, outer ones first. */
  around(file: IndexedFile, first: number, last: number = first): CodeSymbol[] {
    if (this.#byFile.has(file.id) || this.#probes.get(file.id) === MAX_PROBES) {
      return this.inFile(file).filter(({ startLine, endLine }) => startLine <= last && first <= endLine);
    }
    this.#probes.set(file.id, (this.#probes.get(file.id) ?? 0) + 1);
    return this.where('id BETWEEN ? AND ? AND start_line <= ? AND end_line >= ?', ...symbolRange(file.id), last, first);
  }

  ofKind(kind: SymbolKind): readonly CodeSymbol[] {
    // SQLite uses the index of the rare kinds only if the statement itself names one.
    return getOrCreate(this.#byKind, kind, () => this.where(`kind = ${SYMBOL_KINDS.indexOf(kind)}`));
  }

  childrenOf(symbol: CodeSymbol, file: IndexedFile): readonly CodeSymbol[] {
    const symbols = this.inFile(file);
    let children = this.#children.get(symbols);
    if (!children) this.#children.set(symbols, (children = groupBy(symbols, ({ parent }) => parent)));
    return children.get(symbol.id) ?? [];
  }

  /** `condition` is SQL over the `symbols` table. */
  where(condition: string, ...values: (string | number)[]): CodeSymbol[] {
    this.#makeRoom();
    return this.#load(condition, ...values).toSorted(compareSymbols);
  }

  #load(condition: string, ...values: (string | number)[]): CodeSymbol[] {
    const { database, catalog } = this.#index;
    return database.tuples<Row>(COLUMNS, `symbols WHERE ${condition}`, ...values).map((row) => {
      const symbol = this.#byId.get(row[0]) ?? symbolFrom(row, catalog.byId[fileOfSymbol(row[0])]!);
      this.#byId.set(symbol.id, symbol);
      return symbol;
    });
  }

  #makeRoom(): void {
    if (this.#byId.size < MAX_HELD_SYMBOLS) return;
    this.#byId.clear();
    this.#byFile.clear();
    this.#byKind.clear();
  }
}
