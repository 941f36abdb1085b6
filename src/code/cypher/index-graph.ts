import { basename } from 'node:path/posix';
import { getOrCreate, groupBy } from '../../base/collections.ts';
import type { Direction, Graph } from '../../cypher/graph.ts';
import type { Node, PropertyValue, Relationship } from '../../cypher/values.ts';
import { SYMBOL_KINDS } from '../facts/declaration.ts';
import type { CodeGraph } from '../store/code-graph.ts';
import { EDGE_KINDS, type CodeSymbol, type EdgeKind } from '../store/graph-types.ts';
import { SLOTS_PER_FILE, symbolId } from '../store/schema.ts';
import { labelOfKind, SymbolLink, SymbolNode } from './entities.ts';

const INDEXED_KEYS = ['key', 'name', 'file', 'path'];
/** Guesses for the planner: how many symbols there are for each of one kind, and edges of one type for each symbol. */
const SYMBOLS_PER_KIND = 4;
const EDGES_PER_SYMBOL = 2;

/** The code index, as the Cypher engine sees it. It can only be read. */
export class IndexGraph implements Graph {
  readonly planKey: string;
  readonly #code: CodeGraph;
  readonly #paths: readonly string[];
  readonly #fileNumbers: ReadonlyMap<string, number>;
  readonly #symbolCount: number;
  /** By file, the place of each symbol in it. */
  readonly #places = new Map<string, Map<number, number>>();
  #pathsByName: Map<string, string[]> | undefined;

  constructor(code: CodeGraph) {
    const files = code.files().filter(({ skipped }) => !skipped);
    this.#code = code;
    this.#paths = files.map(({ path }) => path);
    this.#fileNumbers = new Map(this.#paths.map((path, number) => [path, number]));
    this.#symbolCount = files.reduce((sum, { symbols }) => sum + symbols, 0);
    this.planKey = `code ${files.length} ${this.#symbolCount}`;
  }

  *nodes(label?: string): Generator<Node> {
    const kind = SYMBOL_KINDS.find((each) => labelOfKind(each) === label);
    if (kind === 'file') {
      for (const path of this.#paths) yield this.#nodeOf(this.#symbolsIn(path).find((each) => each.kind === kind)!);
    } else if (kind) {
      for (const symbol of this.#code.symbolsOfKind(kind)) yield this.#nodeOf(symbol);
    } else if (label === undefined || label === 'Symbol') {
      for (const path of this.#paths) {
        for (const symbol of this.#symbolsIn(path)) if (!label || symbol.kind !== 'file') yield this.#nodeOf(symbol);
      }
    }
  }

  node(id: number): Node | undefined {
    const path = this.#paths[Math.floor(id / SLOTS_PER_FILE)];
    const symbol = path === undefined ? undefined : this.#symbolsIn(path)[id % SLOTS_PER_FILE];
    return symbol && this.#nodeOf(symbol);
  }

  seek(_label: string | undefined, key: string, value: PropertyValue): Node[] {
    return typeof value === 'string' ? this.#symbolsWith(key, value).map((symbol) => this.#nodeOf(symbol)) : [];
  }

  *expand(node: Node, direction: Direction, types: readonly string[]): Generator<Relationship> {
    const { symbol } = node as SymbolNode;
    const kinds = EDGE_KINDS.filter((kind) => types.length === 0 || types.includes(kind.toUpperCase()));
    if (direction !== 'in') yield* this.#links(symbol, 'out', kinds);
    if (direction === 'out') return;
    for (const link of this.#links(symbol, 'in', kinds))
      if (direction === 'in' || link.start.id !== node.id) yield link;
  }

  isIndexed(_label: string | undefined, key: string): boolean {
    return INDEXED_KEYS.includes(key);
  }

  nodeCount(label?: string): number {
    if (label === 'File') return this.#paths.length;
    return label === undefined || label === 'Symbol' ? this.#symbolCount : this.#symbolCount / SYMBOLS_PER_KIND;
  }

  relationshipCount(type?: string): number {
    return this.#symbolCount * EDGES_PER_SYMBOL * (type === undefined ? 2 : 1);
  }

  /** The index has no symbol for a file that it only searches by its words, but a query should find it all the same. */
  #symbolsIn(path: string): readonly CodeSymbol[] {
    const symbols = this.#code.symbolsIn(path);
    if (symbols.length > 0) return symbols;
    const { id, role, lines } = this.#code.file(path)!;
    const names = { key: path, file: path, name: basename(path), qualifiedName: basename(path) };
    const place = { id: symbolId(id, 0), line: 1, startLine: 1, endLine: lines, parent: undefined };
    return [{ ...names, ...place, kind: 'file', language: 'text', role, exported: false }];
  }

  #symbolsWith(key: string, value: string): readonly CodeSymbol[] {
    const inFile = (path: string): readonly CodeSymbol[] => (this.#fileNumbers.has(path) ? this.#symbolsIn(path) : []);
    if (key === 'name') {
      this.#pathsByName ??= groupBy(this.#paths, (path) => basename(path));
      const files = (this.#pathsByName.get(value) ?? []).flatMap(inFile).filter(({ kind }) => kind === 'file');
      return [...files, ...this.#code.symbolsNamed(value).filter(({ kind }) => kind !== 'file')];
    }
    if (key !== 'key') return inFile(value);
    // A path may hold a `#` of its own.
    const paths = Array.from(value.matchAll(/#|$/g), ({ index }) => value.slice(0, index));
    return paths.flatMap(inFile).filter((symbol) => symbol.key === value);
  }

  *#links(symbol: CodeSymbol, direction: 'out' | 'in', kinds: readonly EdgeKind[]): Generator<Relationship> {
    const edges = direction === 'out' ? this.#code.edgesFrom(symbol, kinds) : this.#code.edgesTo(symbol, kinds);
    for (const group of groupBy(edges, ({ kind, from, to }) => `${from.id} ${kind} ${to.id}`).values()) {
      yield new SymbolLink(this.#nodeOf(group[0]!.from), this.#nodeOf(group[0]!.to), group);
    }
  }

  /** Ids are printed, so they follow from the files alone, which the index's own ids don't. */
  #nodeOf(symbol: CodeSymbol): Node {
    const { file } = symbol;
    const places = getOrCreate(this.#places, file, () => new Map(this.#symbolsIn(file).map(({ id }, at) => [id, at])));
    return new SymbolNode(this.#fileNumbers.get(file)! * SLOTS_PER_FILE + places.get(symbol.id)!, symbol);
  }
}
