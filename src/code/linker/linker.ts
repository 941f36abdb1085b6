import { getOrCreate, NONE } from '../../base/collections.ts';
import type { StoredRelays } from '../facts/codec.ts';
import { isSymbol, STRUCTURAL_KINDS } from '../facts/declaration.ts';
import type { Reference } from '../facts/reference.ts';
import type { Relay } from '../facts/relays.ts';
import { declareBuiltins } from './builtins.ts';
import {
  callsName,
  childrenName,
  contentKey,
  declarationKey,
  namesakeKey,
  publishedKey,
  relaysName,
} from './lookup-keys.ts';
import { Memo, type MemoEntry, type MemoTable, newLookup } from './memo.ts';
import { type FileSource, ProjectPaths } from './project-paths.ts';
import type { Conventions } from './rules.ts';
import { type Entity, type Surface, Unit } from './unit.ts';

/** What the store supplies. */
export interface LinkSource extends FileSource {
  readonly conventions: Conventions;
  surfaceOf(path: string): Surface | undefined;
  referencesOf(path: string): readonly Reference[];
  relaysIn(path: string): StoredRelays;
  /** The sorted paths of the files that publish something under this key. */
  publishers(key: number): readonly string[];
  /** The types, fields and methods with this name in any case, by their files and spellings, in order. */
  namesakes(name: string): readonly (readonly [path: string, name: string])[];
}

/** So many references take the memory of one declaration, while they are not decoded. */
const REFERENCES_PER_DECLARATION = 4;
/** Neighbouring files mostly read the bodies of the same few others. */
const MAX_HELD_REFERENCES = 12_000;

/** The project as linking sees it. Each method records its question, so rules need no bookkeeping of their own. */
export class Linker {
  readonly memo: Memo = new Memo();
  readonly paths: ProjectPaths;
  readonly conventions: Conventions;
  /** How many declarations are held in memory. The store starts a new linker when they become too many. */
  size: number = 0;
  /** How often a call's arguments have chosen among overloads. */
  overloadChoices: number = 0;
  readonly #source: LinkSource;
  readonly #units = new Map<string, Unit | null>();
  readonly #builtins = new Map<object, Unit>();
  readonly #publishers = new Map<number, readonly string[]>();
  readonly #relays = new Map<Unit, StoredRelays>();
  /** The least recently used come first. */
  readonly #references = new Map<string, readonly Reference[]>();
  readonly #namesakes = new Map<string, ReturnType<LinkSource['namesakes']>>();
  readonly #tables = new Map<object, Map<unknown, unknown>>();

  constructor(source: LinkSource) {
    this.#source = source;
    this.conventions = source.conventions;
    this.paths = new ProjectPaths(source, this.memo);
  }

  /** References are dropped only here, so that within one file's linking each has one identity. */
  beginFile(): void {
    this.memo.beginFile();
    let held = 0;
    for (const references of this.#references.values()) held += references.length;
    for (const [path, { length }] of this.#references) {
      if (held <= MAX_HELD_REFERENCES) break;
      this.#references.delete(path);
      held -= length;
    }
  }

  /** A source file's own declaration, whose children are its top level. */
  file(path: string): Entity | undefined {
    const unit = this.#unit(path);
    if (!unit) this.memo.record(newLookup(declarationKey(path, '')));
    return unit && this.at(unit, 0);
  }

  /** The file that an import of `path` opens, which may be spelt in another case or Unicode form. */
  importedFile(path: string): Entity | undefined {
    return this.file(path) ?? this.file(this.paths.spelledLike(path) ?? path);
  }

  /** The declaration that an expression of `unit` points at. */
  at(unit: Unit, index: number): Entity {
    const entity = unit.entity(index);
    if (!unit.isBuiltin) this.memo.record((entity.lookup ??= unit.lookupOf(entity.name)));
    return entity;
  }

  /** The declarations with this name directly in `parent`, in source order. */
  declaredIn(parent: Entity, name: string): readonly Entity[] {
    this.#recordName(parent.unit, name);
    return parent.unit.named(name, parent.index);
  }

  /** All the declarations directly in `parent`. Prefer `declaredIn`: a change to any of them relinks the asker. */
  childrenOf(parent: Entity): readonly Entity[] {
    return children(this, parent);
  }

  /** The files that publish `name` in `namespace`, without loading them. */
  publishers(from: Pick<Unit, 'family'>, namespace: string, name: string): readonly string[] {
    const key = publishedKey(from.family, namespace, name);
    this.memo.record(newLookup(key));
    return getOrCreate(this.#publishers, key, () => this.#source.publishers(key));
  }

  /** What the languages of `from`'s family publish as `name` in `namespace`, ordered by path. */
  published(
    from: Pick<Unit, 'family'>,
    namespace: string,
    name: string,
    inFile?: (path: string) => boolean,
  ): readonly Entity[] {
    const paths = this.publishers(from, namespace, name);
    if (paths.length === 0) return NONE;
    return (inFile ? paths.filter(inFile) : paths).flatMap<Entity>((path) => {
      const unit = this.#unit(path);
      if (unit?.family !== from.family) return NONE;
      return unit.named(name).filter((entity) => entity.declaration.namespace === namespace);
    });
  }

  /**
   * The types, fields and methods of any language that have this name, in any case, and lie in the files asked for.
   * There are none if they lie in more than `maxFiles`, for such a name tells nothing.
   */
  namesakes(name: string, inFile: (path: string) => boolean, maxFiles: number): readonly Entity[] {
    this.memo.record(newLookup(namesakeKey(name)));
    const all = getOrCreate(this.#namesakes, name, () => this.#source.namesakes(name));
    const places = all.filter(([path]) => inFile(path));
    if (places.length > maxFiles) return NONE;
    return places
      .flatMap(([path, spelling]) => this.#unit(path)!.named(spelling))
      .filter(({ kind, declaration }) => STRUCTURAL_KINDS.includes(kind) && isSymbol(declaration));
  }

  /** The file-like declaration that holds the built-ins of `from`'s language. */
  builtins(from: Unit): Entity {
    const { family, rules } = from;
    let unit = this.#builtins.get(rules.builtins);
    if (!unit) {
      unit = new Unit({ path: '', family, rules, declarations: declareBuiltins(rules.builtins) }, this.memo);
      this.#builtins.set(rules.builtins, unit);
    }
    return unit.entity(0);
  }

  /** What a function returns, and the calls in which it passes a parameter on. */
  relaysOf({ unit, index, name }: Entity): readonly Relay[] {
    this.#recordName(unit, relaysName(name));
    let relays = this.#relays.get(unit);
    if (!relays) {
      this.#relays.set(unit, (relays = this.#source.relaysIn(unit.path)));
      this.size += relays.size / REFERENCES_PER_DECLARATION;
    }
    return relays.of(index);
  }

  /** All the references of another file. Any edit of that file relinks the asker. */
  referencesOf(unit: Unit): readonly Reference[] {
    this.dependOnContent(unit);
    return this.#readReferences(unit);
  }

  /**
   * The same, for one who reads only the calls that a function makes or whose arguments are its parameters, and neither
   * their places nor their lines. To read more takes `dependOnContent`.
   */
  referencesAround({ unit, name }: Entity): readonly Reference[] {
    this.#recordName(unit, callsName(name));
    return this.#readReferences(unit);
  }

  dependOnContent({ path }: Unit): void {
    this.memo.record(newLookup(contentKey(path)));
  }

  #readReferences({ path }: Unit): readonly Reference[] {
    const references = this.#references.get(path) ?? this.#source.referencesOf(path);
    this.#references.delete(path);
    this.#references.set(path, references);
    return references;
  }

  /** Storage for `cached`. */
  table<Key, Stored>(owner: object): Map<Key, Stored> {
    let table = this.#tables.get(owner);
    if (!table) this.#tables.set(owner, (table = new Map()));
    return table as Map<Key, Stored>;
  }

  #recordName(unit: Unit, name: string): void {
    if (!unit.isBuiltin) this.memo.record(unit.lookupOf(name));
  }

  #unit(path: string): Unit | undefined {
    let unit = this.#units.get(path);
    if (unit === undefined) {
      const surface = this.#source.surfaceOf(path);
      this.#units.set(path, (unit = surface ? new Unit(surface, this.memo) : null));
      this.size += surface?.declarations.length ?? 0;
    }
    return unit ?? undefined;
  }
}

/**
 * Wraps a function so that each linker computes it once for a key, and whoever uses the result inherits its lookups.
 * A call that re-enters itself with the same key gets `whenCut`, so this also guards against cycles.
 */
export function cached<Key, Result>(
  whenCut: Result,
  compute: (linker: Linker, key: Key) => Result,
): (linker: Linker, key: Key) => Result {
  return (linker, key) =>
    linker.memo.remember(linker.table<Key, MemoEntry<Key, Result>>(compute), key, whenCut, compute, linker, key);
}

/** `cached`, for a function of an object and a name. */
export function cachedByName<Owner, Result>(
  whenCut: Result,
  compute: (linker: Linker, owner: Owner, name: string) => Result,
): (linker: Linker, owner: Owner, name: string) => Result {
  return (linker, owner, name) => {
    const tables = linker.table<Owner, MemoTable<string, Result>>(compute);
    let table = tables.get(owner);
    if (!table) tables.set(owner, (table = new Map()));
    return linker.memo.remember(table, name, whenCut, compute, linker, owner, name);
  };
}

const children = cached(NONE, (linker, { unit, index, name }: Entity): readonly Entity[] => {
  if (!unit.isBuiltin) linker.memo.record(unit.lookupOf(childrenName(name)));
  return unit.childrenOf(index);
});
