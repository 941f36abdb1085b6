/**
 * What nothing reaches. The top level of every file counts as run, and so does whatever a framework, a library or
 * another project may find. From there, both edges and the spellings of names are followed.
 */
import { getOrCreate, groupBy } from '../../base/collections.ts';
import { ClewError } from '../../base/errors.ts';
import { nameOf } from '../files/paths.ts';
import { isTest } from '../retrieval/dependents.ts';
import type { CodeGraph } from '../store/code-graph.ts';
import type { CodeSymbol } from '../store/graph-types.ts';
import { Conventions } from './conventions.ts';
import { Inventory, isCode, type Part, type Source } from './inventory.ts';
import { Packages } from './packages.ts';
import { ReachGraph } from './reach-graph.ts';
import { wordsIn } from './scan-text.ts';
import { linkSpellings, reexportLines } from './spellings.ts';
import { isData, isLocal, isMember, isShipped, isType } from './traits.ts';

export interface UnusedCode {
  /** Outermost symbols only: the members of an unused class are not listed again. */
  unused: CodeSymbol[];
  onlyTested: CodeSymbol[];
}

const [BY_PRODUCT, BY_TESTS] = [1n, 2n];
const LISTS_NAMES = /^export (?:type )?\{(?!.*\bdefault\b).*\} from/;
/** A library's bundle that was copied in, and what is there for the tests alone. */
const NOT_JUDGED = /\.(?:bundle|umd|min|standalone)\.[cm]?js$|(?:^|\/)(?:playwright|mock)\/|(?:^|\/)test_?utils?\.\w+$/;
const EXPORTS_DEFAULT = /^export default\b|^module\.exports =/;

const isBuilt = (lines: readonly string[]): boolean =>
  lines.slice(-2).some((line) => line.startsWith('//# sourceMappingURL='));

/** Whether a script uses a module that it imports as one value, and so may use any of its exports. */
function usesWhole(lines: readonly string[], line: number): boolean {
  const alias = /(?:\* as|const|let|var|import) (\w+)(?: from| =|$)/.exec(lines[line - 1] ?? '')?.[1];
  if (!alias) return !/^(?:import ['"{]|from |export \* from)/.test(lines[line - 1] ?? '');
  const asValue = new RegExp(String.raw`(?<![\w./'"-])${alias}\b(?![./'"-])`);
  return lines.some((text, at) => at !== line - 1 && text.includes(alias) && asValue.test(text));
}

/** It describes code that is defined elsewhere, or adds to a library's types. */
function isAmbient({ symbol, source, parent }: Part): boolean {
  if (source.family !== 'javascript') return false;
  return /\.d\.[cm]?ts$/.test(symbol.file) || (parent?.symbol.kind === 'namespace' && symbol.kind === 'interface');
}

class Liveness {
  readonly #inventory: Inventory;
  readonly #links: ReachGraph<undefined>;
  readonly #packages: Packages;
  readonly #conventions: Conventions;
  readonly #reexports = new Map<Source, ReadonlySet<number>>();
  readonly #starts: [node: number, bits: bigint][] = [];

  constructor(inventory: Inventory) {
    this.#inventory = inventory;
    this.#links = new ReachGraph(inventory.parts.length);
    this.#packages = new Packages(inventory);
    this.#conventions = new Conventions(inventory);
  }

  bits(): bigint[] {
    const { graph, sources, byId } = this.#inventory;
    linkSpellings(this.#inventory, this.#links, (source) => this.#reexportsOf(source));
    for (const id of graph.entryPoints()) this.#start(byId.get(id)!);
    for (const source of sources.values()) {
      this.#linkExports(source);
      for (const part of source.parts) this.#linkPart(part);
      this.#linkVariants(source);
    }
    this.#linkFileNames();
    return this.#links.spread(this.#starts);
  }

  #start(part: Part): void {
    this.#starts.push([part.index, isTest(part.symbol) ? BY_TESTS : BY_PRODUCT]);
  }

  #link(from: number, to: number): void {
    this.#links.link(from, to, undefined);
  }

  /** The node for using all that a file exports. */
  #exportsOf({ file }: Source): number {
    return this.#links.hub(`exports ${file.path}`);
  }

  #reexportsOf(source: Source): ReadonlySet<number> {
    return getOrCreate(this.#reexports, source, () =>
      reexportLines(source, this.#inventory.graph.lines(source.file.path)),
    );
  }

  #linkExports(source: Source): void {
    const [own, exports] = [source.parts[0]!, this.#exportsOf(source)];
    const lines = this.#inventory.graph.lines(source.file.path);
    const reexports = this.#reexportsOf(source);
    const listed = new Set([...reexports].flatMap((line) => wordsIn(lines[line - 1]!)));
    const isOffered = ({ symbol }: Part): boolean =>
      symbol.exported || source.family === 'python' || listed.has(symbol.name);
    for (const part of own.children.filter(isOffered)) this.#link(exports, part.index);
    for (const word of listed)
      if (this.#links.hasHub(`word ${word}`)) this.#link(exports, this.#links.hub(`word ${word}`));
    const isPassedOn = this.#conventions.isLoadedByPlace(source) && reexports.size > 0;
    if (this.#packages.isEntry(source) || isPassedOn) this.#link(own.index, exports);
  }

  #linkPart(part: Part): void {
    const { symbol, source, parent, index } = part;
    const lines = this.#inventory.graph.lines(symbol.file);
    for (const { kind, target, line } of part.uses) {
      const isReexport = !parent && this.#reexportsOf(source).has(line);
      const from = isReexport ? this.#exportsOf(source) : index;
      if (target.parent) this.#link(from, target.index);
      else if (kind !== 'imports' || (isReexport ? !LISTS_NAMES.test(lines[line - 1]!) : usesWhole(lines, line)))
        this.#link(from, this.#exportsOf(target.source));
      // A method stands or falls with those that implement it.
      if (line === 0 && isMember(part) && isShipped(target)) this.#link(target.index, index);
      // A method that the graph knows to be called is one of a class that is in use.
      for (const owner of isMember(target) && line > 0 ? this.#inventory.ownersOf(target) : [])
        this.#link(from, owner.index);
      if (isData(part) && !isMember(part) && kind === 'calls' && !symbol.exported)
        this.#link(source.parts[0]!.index, target.index);
    }
    if (
      !parent ||
      !isCode(symbol) ||
      symbol.role !== 'product' ||
      isTest(symbol) ||
      source.family === '' ||
      isAmbient(part)
    )
      return this.#start(part);
    // A class that only holds extensions or static members is never named by their callers.
    if (
      isMember(part) &&
      /\(this |\bstatic\b|\bobject\b/.test(lines[symbol.line - 1]!) &&
      source.family !== 'javascript' &&
      source.family !== 'php'
    )
      this.#link(index, parent.index);
    if (parent.symbol.kind === 'namespace' || (isType(part) && isType(parent))) this.#link(index, parent.index);
    const isKept =
      isLocal(part) || !part.declaration || this.#packages.isPublic(part) || this.#conventions.mayBeFound(part);
    if (!isKept) return;
    const owners = isMember(part) && !isType(part) ? this.#inventory.ownersOf(part) : [];
    for (const owner of owners.length > 0 ? owners : [isLocal(part) || isData(parent) ? parent : source.parts[0]!])
      this.#link(owner.index, index);
  }

  /** Overloads and build variants stand or fall together, since a call may be bound to the wrong one, or to one alone. */
  #linkVariants({ parts }: Source): void {
    const functions = parts.filter(({ symbol: { kind } }) => kind === 'function' || kind === 'method');
    for (const [first, ...others] of groupBy(functions, ({ symbol }) => symbol.qualifiedName).values()) {
      for (const other of others) {
        this.#link(first!.index, other.index);
        this.#link(other.index, first!.index);
      }
    }
  }

  /** What a file exports without a name is known by the file's own, as when it is imported lazily. */
  #linkFileNames(): void {
    const { sources, parts, graph } = this.#inventory;
    const stemHub = (path: string): string =>
      `stem ${nameOf(path.replace(/\/index(?:\.\w+)?$/, '')).replace(/\.\w+$/, '')}`;
    for (const source of [...sources.values()].filter(({ family }) => family === 'javascript')) {
      const lines = graph.lines(source.file.path);
      const defaults = lines.filter((text) => EXPORTS_DEFAULT.test(text)).flatMap(wordsIn);
      const isDefault = ({ symbol }: Part): boolean =>
        symbol.name === 'default' ||
        (symbol.kind === 'component' && symbol.language !== 'tsx' && symbol.language !== 'jsx') ||
        defaults.includes(symbol.name);
      for (const part of source.parts[0]!.children.filter(isDefault))
        this.#link(this.#links.hub(stemHub(source.file.path)), part.index);
    }
    for (const { strings, index } of parts) {
      for (const { content } of strings) {
        for (const key of [stemHub(content), `stem ${nameOf(content)}`])
          if (this.#links.hasHub(key)) this.#link(index, this.#links.hub(key));
      }
    }
  }
}

export function findUnused(graph: CodeGraph): UnusedCode {
  if (!Inventory.fits(graph))
    throw new ClewError(
      'LIMIT',
      `${graph.root} is too large to follow every possible call. Index one of its applications by itself.`,
    );
  const inventory = new Inventory(graph);
  const bits = new Liveness(inventory).bits();
  const outermost = (state: bigint): CodeSymbol[] =>
    inventory.parts
      .filter((part) => {
        if (
          bits[part.index] !== state ||
          !isShipped(part) ||
          isTest(part.symbol) ||
          isLocal(part) ||
          part.symbol.kind === 'field'
        )
          return false;
        if (NOT_JUDGED.test(part.symbol.file) || isBuilt(graph.lines(part.symbol.file))) return false;
        const around = [part.parent!, ...(isMember(part) ? inventory.ownersOf(part) : [])];
        return around.every(({ index }) => (bits[index]! & BY_PRODUCT) !== 0n);
      })
      .map(({ symbol }) => symbol);
  return { unused: outermost(0n), onlyTested: outermost(BY_TESTS) };
}
