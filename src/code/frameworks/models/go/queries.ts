/** What the builders of queries have in common. */
import type { Halves } from '../../halves.ts';
import type { Call } from '../../reading/call.ts';
import type { Term } from '../../reading/term.ts';

const MAX_HELPERS = 2;
const QUOTE = /["`]/g;
const SOURCE = /^\s*([\w.]+)(?:$|\s+(?:as\s+)?(\w*))/i;
const COLUMN = /(?:(\w+)\.)?([A-Za-z_]\w*)/g;

/** The calls that built a query, from the last, also those in the project's functions that started it. */
export function buildersOf(query: Term, helpers = 0): Call[] {
  const { chain } = query;
  const own = chain.findIndex(({ isOwn }) => isOwn);
  if (own < 0) return chain;
  const started = helpers < MAX_HELPERS ? chain[own]!.results[0] : undefined;
  return [...chain.slice(0, own), ...(started ? buildersOf(started, helpers + 1) : [])];
}

export interface Source {
  name: string;
  alias?: string;
}

/** The table of `users`, `users u` or `users AS u ON …`. */
export function sourcesIn(clause: Term): Source[] {
  return clause.texts.flatMap((text) => {
    const [, name, alias] = SOURCE.exec(text.replaceAll(QUOTE, '')) ?? [];
    return name === undefined ? [] : [{ name, alias }];
  });
}

/** Each word of a clause may be a column. Only those that the table declares are joined. */
export function accessClause(out: Halves, kind: 'reads' | 'writes', table: Source, clauses: readonly string[]): void {
  for (const clause of clauses) {
    for (const [, qualifier, column] of clause
      .replaceAll(/'[^']*'/g, '')
      .replaceAll(QUOTE, '')
      .matchAll(COLUMN)) {
      out.accessColumn(kind, qualifier === undefined || qualifier === table.alias ? table.name : qualifier, column!);
    }
  }
}
