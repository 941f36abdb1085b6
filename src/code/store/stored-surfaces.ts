import { compareText } from '../../base/collections.ts';
import type { Database } from '../../base/sqlite.ts';
import { type Bodies, decodeBodies, decodeSurface, StoredRelays } from '../facts/codec.ts';
import { STRUCTURAL_KINDS, SYMBOL_KINDS } from '../facts/declaration.ts';
import type { Reference } from '../facts/reference.ts';
import { readSource } from '../files/read-source.ts';
import { Rulebooks } from '../frameworks/rulebook.ts';
import { languageNamed } from '../languages/registry.ts';
import { FIRST_DERIVED } from '../linker/derived.ts';
import type { LinkSource } from '../linker/linker.ts';
import type { LinkRules } from '../linker/rules.ts';
import type { Entity, Surface } from '../linker/unit.ts';
import type { IndexedFile } from './catalog.ts';
import { HeldPostings } from './held-postings.ts';
import type { OpenIndex } from './open-index.ts';
import { visitPostings } from './postings.ts';
import { SLOTS_PER_FILE, symbolId } from './schema.ts';

const STRUCTURAL_CODES = SYMBOL_KINDS.flatMap((kind, code) => (STRUCTURAL_KINDS.includes(kind) ? code : []));

/** One query takes about as long as reading so many postings in bulk. */
const ENTRIES_PER_QUERY = 100;

export interface StoredSurface extends Omit<Surface, 'rules'> {
  /** Each declaration's slot, unless that is its index. */
  slots: readonly number[] | undefined;
}

export function readSurface(database: Database, file: IndexedFile): StoredSurface | undefined {
  const language = languageNamed(file.language);
  if (!language) return undefined;
  const sql = 'SELECT surface, slots FROM contents WHERE file = ?';
  const { surface, slots } = database.get<{ surface: Uint8Array; slots: string | null }>(sql, file.id)!;
  const declarations = decodeSurface(surface);
  return {
    path: file.path,
    family: language.family,
    declarations,
    slots: slots ? (JSON.parse(slots) as number[]) : undefined,
  };
}

function encodedBodies(database: Database, file: IndexedFile): Uint8Array {
  return database.get<{ bodies: Uint8Array }>('SELECT bodies FROM contents WHERE file = ?', file.id)!.bodies;
}

export function readBodies(database: Database, file: IndexedFile): Bodies {
  return decodeBodies(encodedBodies(database, file));
}

/** The stored facts, as the linker reads them. */
export class StoredSurfaces implements LinkSource {
  readonly conventions: Rulebooks;
  readonly #index: OpenIndex;
  readonly #rules: ReadonlyMap<string, LinkRules>;
  readonly #slots = new Map<string, readonly number[]>();
  #published: HeldPostings | undefined;
  #asked = 0;

  private constructor(index: OpenIndex, rules: ReadonlyMap<string, LinkRules>, conventions: Rulebooks) {
    this.conventions = conventions;
    this.#index = index;
    this.#rules = rules;
  }

  /** Loads the rules and the models of the languages that the project uses. */
  static async open(index: OpenIndex): Promise<StoredSurfaces> {
    const rules = new Map<string, LinkRules>();
    for (const name of new Set(index.catalog.byId.map((file) => file?.language))) {
      const language = name ? languageNamed(name) : undefined;
      if (language) rules.set(language.name, await language.loadRules());
    }
    const families = [...rules.keys()].map((name) => languageNamed(name)!.family);
    return new StoredSurfaces(index, rules, await Rulebooks.load(families));
  }

  paths(): Iterable<string> {
    return this.#index.catalog.byPath.keys();
  }

  has(path: string): boolean {
    return this.#index.catalog.byPath.has(path);
  }

  read(path: string): string | undefined {
    const source = readSource(this.#index.root, path);
    return source.state === 'read' ? source.text : undefined;
  }

  surfaceOf(path: string): Surface | undefined {
    const file = this.#index.catalog.byPath.get(path);
    const surface = file && readSurface(this.#index.database, file);
    if (!surface) return undefined;
    if (surface.slots) this.#slots.set(path, surface.slots);
    return { path, family: surface.family, rules: this.#rules.get(file.language)!, declarations: surface.declarations };
  }

  publishers(key: number): readonly string[] {
    const { database, catalog, state } = this.#index;
    const paths: string[] = [];
    const add = (version: number): void => {
      const file = catalog.fileWithChunk(version);
      if (file) paths.push(file.path);
    };
    const segments = state.segments.published;
    if (!this.#published && ++this.#asked * ENTRIES_PER_QUERY > segments.reduce((sum, { entries }) => sum + entries, 0))
      this.#published = new HeldPostings(database, segments);
    if (this.#published) this.#published.visit(key, add);
    else visitPostings(database, segments, key, add);
    return paths.length > 1 ? paths.toSorted(compareText) : paths;
  }

  namesakes(name: string): [path: string, name: string][] {
    const { database, catalog } = this.#index;
    const isDeclared = `kind IN (${STRUCTURAL_CODES.join()}) AND id % ${SLOTS_PER_FILE} < ${FIRST_DERIVED}`;
    const source = `(SELECT DISTINCT id / ${SLOTS_PER_FILE} AS file, name FROM symbols WHERE name = ? COLLATE NOCASE AND ${isDeclared})`;
    return database
      .tuples<[number, string]>('file, name', source, name)
      .map(([file, spelling]): [string, string] => [catalog.byId[file]!.path, spelling])
      .toSorted((a, b) => compareText(a[0], b[0]) || compareText(a[1], b[1]));
  }

  bodiesOf(file: IndexedFile): Bodies {
    return readBodies(this.#index.database, file);
  }

  referencesOf(path: string): readonly Reference[] {
    return this.bodiesOf(this.#index.catalog.byPath.get(path)!).references;
  }

  relaysIn(path: string): StoredRelays {
    const { database, catalog } = this.#index;
    return new StoredRelays(encodedBodies(database, catalog.byPath.get(path)!));
  }

  idOf({ unit: { path }, index }: Entity): number {
    return symbolId(this.#index.catalog.byPath.get(path)!.id, this.#slots.get(path)?.[index] ?? index);
  }
}
