import type { SqlAccess, SqlColumn } from './sql-facts.ts';

/** What a query draws rows from. A subquery, a common table expression or a hole has no table. */
export interface Source {
  table: string | undefined;
  /** In lower case: its alias, or else its name. */
  label: string;
  line: number;
  isWritten: boolean;
  reads: Map<string, SqlColumn>;
  writes: Map<string, SqlColumn>;
}

export interface Mention extends SqlColumn {
  /** In lower case, and empty if there is none. */
  qualifier: string;
  isWritten: boolean;
}

const MAX_SOURCES = 64;

/** The tables and columns of one SELECT, INSERT, UPDATE, DELETE or MERGE. */
export class QueryScope {
  readonly verb: string;
  readonly outer: QueryScope | undefined;
  readonly sources: Source[] = [];
  readonly mentions: Mention[] = [];

  constructor(verb: string, outer: QueryScope | undefined) {
    this.verb = verb;
    this.outer = outer;
  }

  addSource(table: string | undefined, label: string, line: number, isWritten: boolean): void {
    if (this.sources.length >= MAX_SOURCES) return;
    this.sources.push({ table, label: label.toLowerCase(), line, isWritten, reads: new Map(), writes: new Map() });
  }

  labelled(label: string): Source | undefined {
    return this.sources.find((source) => source.label === label) ?? this.outer?.labelled(label);
  }

  /** `UPDATE u SET … FROM users u` names its target before it says what that is. */
  #resolveTarget(): void {
    const [target, ...others] = this.sources;
    const meant = target?.isWritten && others.find(({ label }) => label === target.label);
    if (!meant) return;
    meant.isWritten = true;
    this.sources.shift();
  }

  #sourcesOf({ qualifier, name, isWritten }: Mention): Source[] {
    if (qualifier !== '') return [this.labelled(qualifier) ?? []].flat();
    if (isWritten) return this.sources.filter((source) => source.isWritten);
    const isAlias = this.sources.some(
      ({ label, table }) => label === name.toLowerCase() && label !== table?.toLowerCase(),
    );
    return isAlias ? [] : this.sources;
  }

  /** Gives each column to its table, which may be an outer query's. Inner queries end first. */
  end(): SqlAccess[] {
    this.#resolveTarget();
    for (const mention of this.mentions) {
      const { name, line, qualifier, isWritten } = mention;
      const sources = this.#sourcesOf(mention);
      // The outer query's tables may be yet to come.
      if (sources.length === 0 && (qualifier !== '' || this.sources.length === 0)) this.outer?.mentions.push(mention);
      for (const source of sources) {
        source.isWritten ||= isWritten;
        const columns = isWritten ? source.writes : source.reads;
        if (!columns.has(name.toLowerCase())) columns.set(name.toLowerCase(), { name, line });
      }
    }
    return this.sources.flatMap(({ table, line, isWritten, reads, writes }) => {
      const accesses: SqlAccess[] = [];
      if (table === undefined) return accesses;
      if (isWritten) accesses.push({ table, kind: 'writes', line, columns: [...writes.values()] });
      const read: SqlAccess = { table, kind: 'reads', line, columns: [...reads.values()] };
      if (!isWritten) accesses.push(read);
      else if (reads.size > 0) accesses.push({ ...read, isForWrite: true });
      return accesses;
    });
  }
}
