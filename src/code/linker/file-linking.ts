import type { Bodies } from '../facts/codec.ts';
import type { Expr } from '../facts/expr.ts';
import type { Reference } from '../facts/reference.ts';
import { type Callee, isProjectSymbol } from './callees.ts';
import { DerivedSymbols } from './derived.ts';
import type { Linker } from './linker.ts';
import type { ChannelEnd, Link, LinkKind } from './links.ts';
import type { Entity, Unit } from './unit.ts';

/** The state of linking one file: what has been found so far. */
export class FileLinking {
  readonly linker: Linker;
  readonly unit: Unit;
  readonly references: readonly Reference[];
  readonly declarationLines: Bodies['declarationLines'];
  readonly derived: DerivedSymbols;
  /** The lambdas that were given a symbol of their own, and the references that count for those. */
  readonly lambdas: Map<Expr, Entity> = new Map();
  readonly adopted: Map<object, Entity> = new Map();
  /** What each `call` reference runs, by its index. */
  readonly callees: (readonly Callee[] | undefined)[] = [];
  /** The calls that only register the functions that they are given, as a route's does. */
  readonly registrations: Set<Reference> = new Set();
  readonly links: Link[] = [];
  readonly ends: ChannelEnd[] = [];
  /** The symbols that each `call` reference was bound to, by its index. */
  readonly targets: (readonly Entity[] | undefined)[] = [];
  /** The last call through each slot. Dense code makes one many times on a line. */
  readonly lastSendings: Map<Expr, { channels: readonly string[]; symbol: Entity; line: number }> = new Map();
  readonly #lastLinks = new Map<Entity, Link>();

  constructor(linker: Linker, unit: Unit, { references, declarationLines }: Bodies) {
    this.linker = linker;
    this.unit = unit;
    this.references = references;
    this.declarationLines = declarationLines;
    this.derived = new DerivedSymbols(unit);
  }

  /** The symbol that a reference counts for: the nearest one around it. */
  authorOf(reference: Pick<Reference, 'from'>): Entity {
    let author = (this.adopted.size > 0 && this.adopted.get(reference)) || this.unit.entity(reference.from);
    while (!isProjectSymbol(author)) author = author.parent!;
    return author;
  }

  /** A link to a built-in or to what is no symbol is dropped. */
  link(kind: LinkKind, from: Entity, to: Entity, line: number, reason?: string, isInferred = false): void {
    if (!isProjectSymbol(to)) return;
    // Dense code repeats a call or a name many times in a row, and only the first would be stored.
    const last = this.#lastLinks.get(to);
    const isAlike = last?.from === from && last.kind === kind && last.isInferred === isInferred;
    if (isAlike && (kind === 'references' ? last.line <= line : last.line === line)) return;
    const link = { kind, from, to, line, reason, isInferred };
    this.links.push(link);
    this.#lastLinks.set(to, link);
  }
}
