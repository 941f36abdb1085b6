import { warn } from '../../base/checkpoint.ts';
import { getOrCreate } from '../../base/collections.ts';
import { hashText, wideHash } from '../../base/hash.ts';
import type { SqlValue } from '../../base/sqlite.ts';
import { SYMBOL_KINDS, type SymbolKind } from '../facts/declaration.ts';
import { applyModels } from '../frameworks/apply-models.ts';
import type { Wiring } from '../frameworks/routing/wiring.ts';
import type { DerivedEntity } from '../linker/derived.ts';
import { linkFile } from '../linker/link-file.ts';
import { Linker } from '../linker/linker.ts';
import { type ChannelEnd, END_ROLES, type FileLinks, type Link, LINK_KINDS } from '../linker/links.ts';
import type { Catalog, IndexedFile } from './catalog.ts';
import type { OpenIndex } from './open-index.ts';
import { SLOTS_PER_FILE } from './schema.ts';
import { StoredSurfaces } from './stored-surfaces.ts';

export const EDGE_WIDTH = 6;
export const END_WIDTH = 8;

/** One file's links as rows of the tables. */
export interface LinkRows {
  file: number;
  /** Those that linking derives. */
  symbols: SqlValue[];
  /** As JSON, unless the file has none. */
  routing: string | undefined;
  requests: string | undefined;
  edges: SqlValue[];
  ends: SqlValue[];
  /** Pairs of a name's hash and a line. */
  unresolved: number[];
  lookups: number[];
  boundCalls: number;
  otherCalls: number;
}

/** Past this many declarations in memory, linking starts afresh. Files come in path order, so few are read twice. */
const MAX_HELD_DECLARATIONS = 600_000;

function detailsOf(end: ChannelEnd): [reason: string | null, kind: number, weight: number] {
  if (end.role === 'forwards') return [null, -1, 0];
  const weight = end.role === 'sends' ? Number(!end.isInferred) : (end.rank ?? 0);
  return [end.reason ?? null, end.kind ? LINK_KINDS.indexOf(end.kind) : -1, weight];
}

/** Links stored files, one after another, within bounded memory. */
export class StoredLinker {
  readonly #catalog: Catalog;
  readonly #surfaces: StoredSurfaces;
  #linker: Linker;

  private constructor(catalog: Catalog, surfaces: StoredSurfaces) {
    this.#catalog = catalog;
    this.#surfaces = surfaces;
    this.#linker = new Linker(surfaces);
  }

  static async open(index: OpenIndex): Promise<StoredLinker> {
    return new StoredLinker(index.catalog, await StoredSurfaces.open(index));
  }

  link(path: string): LinkRows {
    const [file, surfaces] = [this.#catalog.byPath.get(path)!, this.#surfaces];
    if (this.#linker.size > MAX_HELD_DECLARATIONS) this.#linker = new Linker(surfaces);
    const { links, ends, derived, wiring, unresolved, ...counts } = this.#linksOf(file);
    const endRows: SqlValue[] = [];
    for (const end of ends) {
      // A test that hands one part of the product to another says nothing of how the product is wired.
      if (file.role === 'test' && end.role !== 'forwards' && end.symbol.unit.path !== path) continue;
      const party = end.role === 'forwards' ? wideHash(end.into) : surfaces.idOf(end.symbol);
      endRows.push(file.id, wideHash(end.channel), END_ROLES.indexOf(end.role), party, end.line, ...detailsOf(end));
    }
    const calls = unresolved.flatMap(({ name, line }) => [hashText(name), line]);
    const symbols = derived.flatMap((symbol) => this.#symbolRow(symbol));
    const [routing, requests] = [wiring.routing, wiring.requests].map((part) => part && JSON.stringify(part));
    const edges = this.#edgeRows(links);
    return { ...counts, file: file.id, symbols, routing, requests, edges, ends: endRows, unresolved: calls };
  }

  /** One file never stops the rest: if linking it fails, it keeps its symbols and has no edges. */
  #linksOf(file: IndexedFile): FileLinks & { wiring: Wiring } {
    const [{ path, role }, surfaces] = [file, this.#surfaces];
    try {
      let wiring: Wiring = {};
      const links = linkFile(this.#linker, path, surfaces.bodiesOf(file), (linking) => {
        wiring = applyModels(linking, {
          rulebooks: surfaces.conventions,
          role,
          idOf: (symbol) => surfaces.idOf(symbol),
        });
      });
      return { ...links, wiring };
    } catch (error) {
      if (!(error instanceof RangeError || error instanceof TypeError)) throw error;
      warn(`The calls in ${path} could not be linked: ${error.message}`);
      const lookups = this.#linker.memo.endFile(path);
      this.#linker = new Linker(this.#surfaces);
      return { links: [], ends: [], derived: [], wiring: {}, unresolved: [], boundCalls: 0, otherCalls: 0, lookups };
    }
  }

  #symbolRow(symbol: DerivedEntity): SqlValue[] {
    const { name, kind, flags, line, startLine, endLine } = symbol.declaration;
    const { qualifier, suffix } = symbol.localKey;
    const [id, parent] = [this.#surfaces.idOf(symbol), this.#surfaces.idOf(symbol.parent) % SLOTS_PER_FILE];
    return [
      id,
      name,
      qualifier,
      suffix,
      SYMBOL_KINDS.indexOf(kind as SymbolKind),
      flags,
      parent,
      line,
      startLine,
      endLine,
    ];
  }

  /** A symbol that mentions another many times gets one `references` edge, on the first line. */
  #edgeRows(links: readonly Link[]): SqlValue[] {
    const rows: SqlValue[] = [];
    // Where the line of a mention stands, by its author's id (negative if it is inferred) and its target's.
    const mentions = new Map<number, Map<number, number>>();
    for (const { kind, from, to, line, reason, isInferred } of links) {
      const [source, target] = [this.#surfaces.idOf(from), this.#surfaces.idOf(to)];
      if (kind === 'references') {
        const targets = getOrCreate(mentions, isInferred ? -source : source, () => new Map());
        const lineAt = targets.get(target);
        if (lineAt !== undefined) {
          rows[lineAt] = Math.min(line, rows[lineAt] as number);
          continue;
        }
        targets.set(target, rows.length + 3);
      }
      rows.push(source, target, LINK_KINDS.indexOf(kind), line, reason ?? null, Number(isInferred));
    }
    return rows;
  }
}
