import { Flag } from '../../facts/declaration.ts';
import { builtin, call, name } from '../../facts/expr.ts';
import type { FactsBuilder } from '../../facts/facts-builder.ts';
import { literal } from '../../facts/forms.ts';
import type { SqlAccess, SqlDefinition, SqlFacts } from './sql-facts.ts';

const TEXT = builtin('string');
/** A dump of many databases is data. */
const MAX_DEFINITIONS = 3000;
const MAX_COLUMNS = 300;

function declareTable(facts: FactsBuilder, { table, line, endLine, isCreation, columns }: SqlDefinition): void {
  const lines = { startLine: line + 1, endLine: endLine + 1 };
  const parent = facts.declare({
    name: table,
    kind: 'table',
    parent: 0,
    flags: isCreation ? 0 : Flag.Forward,
    ...lines,
  });
  for (const column of columns.slice(0, MAX_COLUMNS)) {
    facts.declare({ name: column.name, kind: 'column', parent, startLine: column.line + 1, endLine: column.line + 1 });
  }
}

/**
 * Declares the tables, and shows each access to the models as the notation `[reads](table, columns…)`, `[writes]`
 * or, for the columns that a write reads, `[filters]`. Seed data repeats one statement many times, so only what is new to its owner is noted.
 */
export function writeSqlFacts(
  facts: FactsBuilder,
  { definitions, accesses }: SqlFacts,
  ownerOf: (access: SqlAccess) => number = () => 0,
): void {
  for (const definition of definitions.slice(0, MAX_DEFINITIONS)) declareTable(facts, definition);
  const noted = new Set<string>();
  for (const access of accesses) {
    const { table, line, columns } = access;
    const kind = access.isForWrite ? 'filters' : access.kind;
    const from = ownerOf(access);
    const key = [from, kind, table, ...columns.map((column) => column.name)].join(' ');
    if (noted.has(key)) continue;
    noted.add(key);
    const args = [
      literal(TEXT, table, line + 1),
      ...columns.map((column) => literal(TEXT, column.name, column.line + 1)),
    ];
    facts.notation(from, line + 1, call(name(`[${kind}]`, 0), args));
  }
}
