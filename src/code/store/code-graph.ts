import { compareText, getOrCreate } from '../../base/collections.ts';
import { hashText } from '../../base/hash.ts';
import { VarintReader } from '../../base/varint.ts';
import type { SymbolKind } from '../facts/declaration.ts';
import { indexPathOf } from '../files/written-path.ts';
import { ENTRY_POINTS } from '../linker/links.ts';
import type { Catalog, IndexedFile } from './catalog.ts';
import { definitionsOf } from './definitions.ts';
import { type Direction, EdgeTable, type Hop, type Uses } from './edge-table.ts';
import {
  type CodeSymbol,
  compareEdges,
  EDGE_KINDS,
  type Edge,
  type EdgeKind,
  type PossibleCall,
} from './graph-types.ts';
import type { OpenIndex } from './open-index.ts';
import { sealOf } from './pointer.ts';
import { type Visit, visitPostings } from './postings.ts';
import { SLOTS_PER_FILE } from './schema.ts';
import { Sources } from './sources.ts';
import { SymbolTable } from './symbol-table.ts';

export interface GraphTotals {
  files: number;
  symbols: number;
  /** Stored edges: neither `contains` nor the hops through channels are counted. */
  edges: number;
  /** Calls bound in the project, calls that leave it or go through a value, and calls on an untyped receiver. */
  calls: { bound: number; other: number; unresolved: number };
  indexBytes: number;
}

/** One state of the index, for reading. Every list has an order that depends on the files alone. */
export class CodeGraph {
  readonly symbols: SymbolTable;
  readonly #index: OpenIndex;
  readonly #generation: number;
  readonly #edges: EdgeTable;
  readonly #sources: Sources;
  readonly #chunkEnds = new Map<number, readonly number[]>();
  #sortedFiles: readonly IndexedFile[] | undefined;

  constructor(index: OpenIndex) {
    this.#index = index;
    this.#generation = index.state.contentGeneration;
    this.#edges = new EdgeTable(index.database);
    this.#sources = new Sources(index.root);
    this.symbols = new SymbolTable(index);
  }

  /** Whether what this has read is still true of `index`. */
  describes(index: OpenIndex): boolean {
    return index === this.#index && index.state.contentGeneration === this.#generation;
  }

  get root(): string {
    return this.#index.root;
  }

  get catalog(): Catalog {
    return this.#index.catalog;
  }

  /** For the queries of this folder that few commands load. */
  get database(): OpenIndex['database'] {
    return this.#index.database;
  }

  /** Every listed file, the skipped ones too. */
  files(): readonly IndexedFile[] {
    return (this.#sortedFiles ??= [...this.catalog.byPath.values()].toSorted((a, b) => compareText(a.path, b.path)));
  }

  file(path: string): IndexedFile | undefined {
    return this.catalog.byPath.get(path);
  }

  /** The file with this path, or else those whose paths end in it. */
  filesMatching(path: string): IndexedFile[] {
    const plain = indexPathOf(this.root, path);
    const exact = this.file(plain);
    return exact ? [exact] : this.files().filter((file) => file.path.endsWith(`/${plain}`));
  }

  /** A listed file's source, which is what was indexed. A skipped file has none. */
  lines(path: string): readonly string[] {
    const file = this.file(path);
    return file && !file.skipped ? this.#sources.linesOf(file) : [];
  }

  /** Some lines of a file that is perhaps never looked at again. */
  linesBetween(file: IndexedFile, first: number, last: number): readonly string[] {
    return this.#sources.linesBetween(file, first, last);
  }

  symbol(id: number): CodeSymbol {
    return this.symbols.withIds([id])[0]!;
  }

  /** In source order, outer ones first. The file's own symbol is among them. */
  symbolsIn(path: string): readonly CodeSymbol[] {
    const file = this.file(path);
    return file ? this.symbols.inFile(file) : [];
  }

  /** The innermost symbol around a line, or the file's own. */
  symbolAt(path: string, line: number): CodeSymbol | undefined {
    const file = this.file(path);
    const around = file ? this.symbols.around(file, line) : [];
    return (
      around.findLast(({ kind, startLine, endLine }) => kind !== 'file' && (kind !== 'field' || endLine > startLine)) ??
      around[0]
    );
  }

  /** Ignores ASCII case. */
  symbolsNamed(name: string): CodeSymbol[] {
    return name === '' ? [] : this.symbols.where('name = ? COLLATE NOCASE', name);
  }

  symbolsOfKind(kind: SymbolKind): readonly CodeSymbol[] {
    return this.symbols.ofKind(kind);
  }

  /** The distinct names that start with `prefix`, ignoring ASCII case, and whose lengths lie in a range. */
  names(prefix: string, minLength: number, maxLength: number): string[] {
    const range = 'name >= ?1 COLLATE NOCASE AND name < ?1 || char(1114111) COLLATE NOCASE';
    const source = `(SELECT DISTINCT name FROM symbols WHERE ${range} AND length(name) BETWEEN ?2 AND ?3)`;
    return this.#index.database
      .tuples<[string]>('name', source, prefix, minLength, maxLength)
      .flat()
      .toSorted(compareText);
  }

  /** What a plain or qualified name, or a key, refers to. It never settles for a similar name. */
  definitionsOf(reference: string, { file }: { file?: string } = {}): readonly CodeSymbol[] {
    return definitionsOf(this, reference, file);
  }

  /** A symbol's edges without their symbols, unordered and maybe repeated, for searches that visit many. */
  hops(symbol: number, direction: Direction): readonly Hop[] {
    return this.#edges.hops(symbol, direction);
  }

  /** Spares `hops` a statement for each of these symbols. */
  loadHopsFrom(symbols: readonly number[]): void {
    this.#edges.load(symbols, 'out');
  }

  /** A symbol that nothing uses has no entry. */
  usesOf(symbols: readonly number[]): Map<number, Uses> {
    return this.#edges.usesOf(symbols);
  }

  edgesFrom(symbol: CodeSymbol, kinds: readonly EdgeKind[] = EDGE_KINDS): Edge[] {
    return this.#edgesOf(symbol, 'out', kinds);
  }

  edgesTo(symbol: CodeSymbol, kinds: readonly EdgeKind[] = EDGE_KINDS): Edge[] {
    return this.#edgesOf(symbol, 'in', kinds);
  }

  /** The ids of the symbols that a framework runs or reads by convention, in no order. Routes are not among them. */
  entryPoints(): number[] {
    return this.#edges.receiversOn(ENTRY_POINTS);
  }

  /** The ids of the symbols that are dispatched to for a reason, such as `job`, in no order. */
  reachedFor(reason: string): number[] {
    return this.#edges.reachedFor(reason);
  }

  /** For each symbol, how many of these files use it from outside its own. */
  userCounts(users: readonly IndexedFile[]): [symbol: number, files: number][] {
    return this.#edges.usage(users, 'target', 'count(DISTINCT file.value)');
  }

  /** For each other file, how many edges lead to it from these. */
  usedFiles(users: readonly IndexedFile[]): [file: number, edges: number][] {
    return this.#edges.usage(users, `target / ${SLOTS_PER_FILE}`, 'count(*)');
  }

  possibleCalls(name: string): PossibleCall[] {
    const { database, state } = this.#index;
    const calls: PossibleCall[] = [];
    visitPostings(database, state.segments.unresolved, hashText(name), (linking, line) => {
      const row = database.get<{ file: number }>('SELECT file FROM linkings WHERE id = ?', linking);
      const from = row && this.symbolAt(this.catalog.byId[row.file]!.path, line);
      if (from) calls.push({ from, line });
    });
    return calls.toSorted((a, b) => compareText(a.from.file, b.from.file) || a.line - b.line);
  }

  /** Visits the chunks that hold a term, dead ones included, with the counts of `term-counts.ts`. */
  visitTerm(hash: number, visit: Visit): void {
    visitPostings(this.#index.database, this.#index.state.segments.terms, hash, visit);
  }

  /** The last line of each of a file's chunks. */
  chunkEnds(file: IndexedFile): readonly number[] {
    return getOrCreate(this.#chunkEnds, file.id, () => {
      const sql = 'SELECT chunk_ends AS bytes FROM contents WHERE file = ?';
      const lengths = new VarintReader(this.#index.database.get<{ bytes: Uint8Array }>(sql, file.id)!.bytes);
      const ends: number[] = [];
      for (let end = 0; !lengths.isDone;) ends.push((end += lengths.read()));
      return ends;
    });
  }

  totals(): GraphTotals {
    const { database, folder, name } = this.#index;
    const files = [...this.catalog.byPath.values()].filter(({ skipped }) => !skipped);
    const sums = 'total(bound_calls) AS bound, total(other_calls) AS other, total(unresolved_calls) AS unresolved';
    return {
      files: files.length,
      symbols: database.get<{ count: number }>(
        `SELECT count(*) AS count FROM symbols WHERE id % ${SLOTS_PER_FILE} > 0`,
      )!.count,
      edges: database.get<{ count: number }>('SELECT count(*) AS count FROM edges')!.count,
      calls: { ...database.get<GraphTotals['calls']>(`SELECT ${sums} FROM linkings`)! },
      indexBytes: Number.parseInt(sealOf(folder, name), 10) || 0,
    };
  }

  #edgesOf(symbol: CodeSymbol, direction: Direction, kinds: readonly EdgeKind[]): Edge[] {
    const hops = this.hops(symbol.id, direction).filter(({ kind }) => kinds.includes(kind));
    const others = this.symbols.withIds(hops.map(({ other }) => other));
    const edges = hops.map(({ kind, line, reason, isInferred }, i): Edge => {
      const [from, to] = direction === 'out' ? [symbol, others[i]!] : [others[i]!, symbol];
      const edge: Edge = { kind, from, to, line: line || from.line };
      if (reason !== undefined) edge.reason = reason;
      if (isInferred) edge.inferred = true;
      return edge;
    });
    const all = kinds.includes('contains') ? [...edges, ...this.#containment(symbol, direction)] : edges;
    return all.toSorted(compareEdges).filter((edge, i, sorted) => {
      const previous = sorted[i - 1];
      return !previous || compareEdges({ ...previous, reason: edge.reason, inferred: edge.inferred }, edge) !== 0;
    });
  }

  #containment(symbol: CodeSymbol, direction: Direction): Edge[] {
    const edge = (from: CodeSymbol, to: CodeSymbol): Edge => ({ kind: 'contains', from, to, line: to.line });
    if (direction === 'in') return symbol.parent === undefined ? [] : [edge(this.symbol(symbol.parent), symbol)];
    return this.symbols.childrenOf(symbol, this.file(symbol.file)!).map((child) => edge(symbol, child));
  }
}
