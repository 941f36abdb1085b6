import { isSql } from './prose.ts';
import { readStatements } from './queries.ts';
import type { SqlFacts } from './sql-facts.ts';
import { tokensOf } from './tokens.ts';

export type { SqlFacts } from './sql-facts.ts';

/** Most strings have none of these, and need not be read. */
const NEEDED_WORD = /\b(?:from|join|into|insert|set|table|view|truncate|copy)\b/i;

/**
 * The tables that a string of any language defines, reads and writes, if it is SQL. `\0` stands for unknown text.
 * A statement that writes a table also reads it, if it tests or returns any of its columns.
 */
export function readSql(text: string): SqlFacts {
  const tokens = NEEDED_WORD.test(text) ? tokensOf(text) : [];
  return readStatements(isSql(tokens) ? tokens : []);
}
