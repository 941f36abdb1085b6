/** Knex and Kysely, which name tables and columns by texts in a chain of calls. */
import { snakeCase } from '../../../../../base/inflections.ts';
import type { Halves } from '../../../halves.ts';
import { defineModel, type Model } from '../../../model.ts';
import type { Call } from '../../../reading/call.ts';
import { Site } from '../../../reading/site.ts';
import type { Term } from '../../../reading/term.ts';
import { inProjectsWith } from '../application/dependencies.ts';
import { keysOf } from '../application/values.ts';

/** It captures a name, with its table or schema, and the alias that it is given. */
const ALIASED = /^([\w.]+)(?:\s+as\s+(\w+))?$/i;
const JOIN = /^(?:(?:inner|left|right|full|cross)?(?:[oO]uter)?[jJ]oin|using)$/;
const SETS_COLUMNS = /^(?:insert|upsert|update|merge|values|set|doUpdateSet|increment|decrement)$/;
const LISTS_COLUMNS = /^(?:select|first|columns?|distinct|distinctOn|pluck|returning|groupBy|whereRef)$/;
const NAMES_A_COLUMN = /^(?:(?:and|or)?[wW]here(?!Raw|Exists)\w*|having|orderBy|count|countDistinct|sum|avg|min|max)$/;
const KNEX_INSTANCE = /knex|^_?(?:db|database|trx|tx|transaction|conn|connection|pg)$/i;
const KNEX_WRITE = /^(?:insert|upsert|update|del|delete|truncate|increment|decrement)$/;
const KYSELY_START = /^(?:selectFrom|insertInto|replaceInto|mergeInto|updateTable|deleteFrom)$/;

/** Both can be set up to write camel case as snake case. */
const spellingsOf = (name: string): string[] => [...new Set([name, snakeCase(name)])];

/** The tables that an argument names, by the names under which the query knows them. */
function tablesIn(term: Term): [alias: string, table: string][] {
  const aliased = [...term.fields].flatMap(([alias, value]) => value.exacts.map((table) => `${table} as ${alias}`));
  return [...term.exacts, ...aliased].flatMap((text): [string, string][] => {
    const [, table, alias] = ALIASED.exec(text) ?? [];
    return table ? [[alias ?? table.slice(table.lastIndexOf('.') + 1), table]] : [];
  });
}

function columnsIn({ name, args: [first], args }: Call): string[] {
  if (!first) return [];
  if (JOIN.test(name)) return args.slice(1).flatMap(({ exacts }) => exacts);
  if (LISTS_COLUMNS.test(name)) return args.flatMap(({ exacts }) => exacts);
  return SETS_COLUMNS.test(name) || NAMES_A_COLUMN.test(name) ? keysOf(first) : [];
}

/** `start` names the table, and `calls` are the others of its chain. */
function readQuery(kind: 'reads' | 'writes', start: Site, calls: readonly Call[], out: Halves): void {
  const own = tablesIn(start.arg(0));
  const tables = new Map(own);
  for (const [, table] of own) out.access(kind, spellingsOf(table));
  for (const join of own.length > 0 ? calls.filter(({ name }) => JOIN.test(name)) : []) {
    for (const [alias, table] of tablesIn(join.arg(0))) {
      tables.set(alias, table);
      out.at(Site.of(join)).access('reads', spellingsOf(table));
    }
  }
  for (const call of calls) {
    const isSet = SETS_COLUMNS.test(call.name);
    for (const text of columnsIn(call)) {
      const [column, qualifier] = ALIASED.exec(text)?.[1]!.split('.').toReversed() ?? [];
      const table = qualifier === undefined ? own[0]?.[1] : tables.get(qualifier);
      if (column === undefined || table === undefined) continue;
      const here = out.at(Site.of(call));
      for (const one of spellingsOf(table)) {
        for (const spelling of spellingsOf(column)) here.accessColumn(isSet ? 'writes' : 'reads', one, spelling);
      }
    }
  }
}

function readKnexQuery(site: Site, out: Halves): void {
  const calls = [...site.receiver.chain, ...site.followers];
  readQuery(calls.some(({ name }) => KNEX_WRITE.test(name)) ? 'writes' : 'reads', site, calls, out);
}

/** The parameter of the lambda in `knex.transaction(…)` has no name, nor has a local that holds that call's result. */
function isTransaction(term: Term): boolean {
  const { op, operands } = term.expr;
  const maker = op === 'parameterOf' && operands[0]!.op === 'expected' ? term.part(operands[0]!.operands[0]) : term;
  return maker.call?.name === 'transaction';
}

/** Whether a chain of calls starts at an instance, as `knex.select().from(…)` does. */
function isOnKnex({ receiver }: Site): boolean {
  const first = receiver.chain.at(-1);
  return (
    receiver.isNamed(KNEX_INSTANCE) ||
    isTransaction(receiver) ||
    (first?.receiver.or(first.callee).isNamed(KNEX_INSTANCE) ?? false)
  );
}

export const knex: Model = defineModel({
  ...inProjectsWith(['knex', '@adonisjs/lucid']),
  rules: [
    { on: 'call', names: KNEX_INSTANCE, run: readKnexQuery },
    { on: 'call', names: [''], run: (site, out) => isTransaction(site.callee) && readKnexQuery(site, out) },
    {
      on: 'call',
      names: ['from', 'into', 'table'],
      run: (site, out) => isOnKnex(site) && site.args.length === 1 && readKnexQuery(site, out),
    },
    {
      on: 'call',
      names: ['batchInsert'],
      run: (site, out) => out.access('writes', site.arg(0), keysOf(site.arg(1))),
    },
  ],
});

export const kysely: Model = defineModel({
  ...inProjectsWith(['kysely']),
  rules: [
    {
      on: 'call',
      names: KYSELY_START,
      run: (site, out) => readQuery(site.name === 'selectFrom' ? 'reads' : 'writes', site, site.followers, out),
    },
    {
      // The type of the database lists the tables, which matters where no migration does.
      on: 'declaration',
      kinds: ['interface', 'type'],
      names: ['Database', 'DB'],
      run(database, out) {
        if (!database.imports(['kysely'])) return;
        for (const table of database.members.filter(({ kind }) => kind === 'field')) {
          const row = table.types[0]?.definition;
          const fields = row?.members.filter(({ kind }) => kind === 'field') ?? [];
          const columns = fields.map((field) => ({ name: field.name, field }));
          if (row) out.at(table).at(row).table({ name: table.name, model: row, columns, rank: 0 });
        }
      },
    },
  ],
});
