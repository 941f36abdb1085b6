import { member } from '../../../../facts/expr.ts';
import type { Column, Halves } from '../../../halves.ts';
import { defineModel, type Model } from '../../../model.ts';
import type { Call } from '../../../reading/call.ts';
import type { Definition } from '../../../reading/definition.ts';
import type { Site } from '../../../reading/site.ts';
import type { Term } from '../../../reading/term.ts';
import { HOLE } from '../../../reading/texts.ts';
import { inProjectsWith } from '../application/dependencies.ts';
import { entriesOf, keysOf, returnedBy, siteOf } from '../application/values.ts';

const LIBRARIES = ['drizzle-orm'];
const TABLE_MAKER = /^(?:pg|mysql|sqlite|singlestore|gel|mssql)(?:Table|View|MaterializedView)$|^(?:table|view)$/;
const READING = /^(?:from|\$count|(?:inner|left|right|full|cross)Join)$/;
const WRITING = ['insert', 'update', 'delete'];
const TAKES_COLUMNS =
  /^(?:select(?:Distinct(?:On)?)?|returning|orderBy|groupBy|eq|ne|[gl]te?|(?:not)?(?:[iI]nArray|I?[lL]ike|ilike|[bB]etween)|is(?:Not)?Null|asc|desc|count|countDistinct|sum|avg|min|max|sql)$/;
const SCHEMA_NAME = /^(?:schema|tables)$/;
const MAX_NESTING = 4;

/** The relational API knows a table by the name of its variable. */
const aliasOf = (variable: string): string => `drizzle:${variable}`;

/** The name of the table that a call defines. One made by a table creator gets its name from that. */
function tableNameOf(call: Call): string | undefined {
  const name = call.arg(0).exact;
  if (name === undefined || call.isOwn) return undefined;
  if (TABLE_MAKER.test(call.name)) return call.callee.comesFrom(LIBRARIES) ? name : undefined;
  const creator = call.callee.calls.find((made) => made.name.endsWith('TableCreator'));
  return creator && returnedBy(creator.arg(0))[0]!.texts[0]!.replace(HOLE, name);
}

function definingCall(variable: Definition): Call | undefined {
  if (variable.kind !== 'constant' && variable.kind !== 'variable') return undefined;
  return variable.value.chain.find((call) => tableNameOf(call) !== undefined);
}

function tableOf(term: Term): Definition | undefined {
  const aliased = term.calls.find(({ name }) => name === 'alias' || name === 'aliasedTable');
  return (aliased?.arg(0) ?? term).definitions.find(definingCall);
}

/** A schema that a generated module passes on still has each table under the name of its variable. */
function subjectOf(term: Term): Definition | string | undefined {
  return tableOf(term) ?? (SCHEMA_NAME.test(term.object.name) ? aliasOf(term.name) : undefined);
}

function columnOf(property: string, value: Term): Column {
  const builder = value.calls.map(({ term }) => term.chain.at(-1)!).find(({ isOwn }) => !isOwn);
  return { name: builder?.arg(0).exact ?? property, property, at: siteOf(value) };
}

function readColumns(term: Term, out: Halves, nesting = 0): void {
  const { op, text, operands } = term.expr.form ?? term.expr;
  if (op === 'member') {
    const table = subjectOf(term.part(operands[0]));
    if (table) out.accessColumn('reads', table, text);
  } else if (nesting < MAX_NESTING && ['record', 'named', 'tuple', 'joined'].includes(op)) {
    for (const operand of operands) readColumns(term.part(operand), out, nesting + 1);
  }
}

/** `relations(posts, ({ one }) => ({ author: one(users) }))` says where `with: { author: true }` leads. */
function relatedTable(table: Definition, relation: string): Definition | undefined {
  for (const sibling of table.file.members) {
    const call = sibling.kind === 'constant' ? sibling.value.ownCall : undefined;
    if (call?.name !== 'relations' || tableOf(call.arg(0))?.key !== table.key) continue;
    const target = entriesOf(call.arg(1)).get(relation)?.call;
    return target && tableOf(target.arg(0));
  }
  return undefined;
}

function readRelations(options: Term, table: Definition | undefined, out: Halves, nesting = 0): void {
  for (const [relation, inner] of nesting < MAX_NESTING ? options.field('with').fields : []) {
    const related = table && relatedTable(table, relation);
    out.access('reads', related ?? aliasOf(relation), keysOf(inner.field('columns')));
    readRelations(inner, related, out, nesting + 1);
  }
}

/** The variable of a table, found through the schema of the database or through a column that the query names. */
function queriedTable({ receiver, siblings }: Site): Definition | undefined {
  const schema = receiver.object.object.calls.find(({ name }) => name === 'drizzle')?.option('schema');
  if (schema?.exists) return tableOf(schema.part(member(schema.expr, receiver.name)));
  const tables = siblings.flatMap(({ args }) => args.map(({ object }) => object));
  const namesake = tables.find(({ name }) => name === receiver.name);
  return namesake && tableOf(namesake);
}

export const drizzle: Model = defineModel({
  ...inProjectsWith(LIBRARIES),
  rules: [
    {
      on: 'declaration',
      kinds: ['constant', 'variable'],
      run(model, out) {
        const call = model.value.ownCall && definingCall(model);
        if (!call) return;
        // The calls in a file's bodies know their lines, unlike those of its surface.
        const site = out.sitesOf(model).find((own) => own.name === call.name) ?? call;
        const columns = [...entriesOf(site.arg(1))].map(([property, value]) => columnOf(property, value));
        out.table({ name: tableNameOf(call)!, model, columns, aliases: [aliasOf(model.name)] });
      },
    },
    {
      on: 'call',
      names: READING,
      run(site, out) {
        const table = subjectOf(site.arg(0));
        if (table) out.access('reads', table);
      },
    },
    {
      on: 'call',
      names: WRITING,
      run(site, out) {
        const table = subjectOf(site.arg(0));
        if (!table) return;
        out.access('writes', table);
        for (const next of site.followers) {
          const rows = next.name === 'values' || next.name === 'set' ? next.arg(0) : next.option('set');
          for (const key of keysOf(rows)) out.at(next).accessColumn('writes', table, key);
        }
      },
    },
    {
      on: 'call',
      names: TAKES_COLUMNS,
      run: ({ args }, out) => args.forEach((argument) => readColumns(argument, out)),
    },
    {
      on: 'call',
      names: ['findFirst', 'findMany'],
      run(site, out) {
        const { name, object: query } = site.receiver;
        if (query.name !== 'query') return;
        out.access('reads', aliasOf(name), keysOf(site.option('columns')));
        readRelations(site.arg(0), site.option('with').exists ? queriedTable(site) : undefined, out);
      },
    },
  ],
});
