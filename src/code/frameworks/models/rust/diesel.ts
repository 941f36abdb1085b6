import { columnChannel, tableChannel } from '../../channels.ts';
import type { Halves } from '../../halves.ts';
import { defineModel, type Model } from '../../model.ts';
import type { Site } from '../../reading/site.ts';
import type { Term } from '../../reading/term.ts';
import { startOf } from './chains.ts';
import { globPathsOf, pathOf } from './imports.ts';

const MAX_NESTING = 40;
const WRITES = ['insert_into', 'insert_or_ignore_into', 'replace_into', 'update', 'delete'];
const JOINS = ['inner_join', 'left_join', 'left_outer_join'];
const CLAUSES = 'filter or_filter find select order order_by then_order_by group_by having distinct_on returning'.split(
  ' ',
);
const OTHER_STARTS = 'load first get_result get_results count limit offset distinct into_boxed for_update'.split(' ');
/** In `table!`, a table's head or one of its columns, perhaps after the name that the database has for it. */
const DECLARED = /(?:#\[sql_name\s*=\s*"([^"]+)"\]\s*(?:#\[[^\]]*\]\s*)*)?\b(\w+)\s*(?:(->)|(?:\([\w\s,]*\)\s*)?\{)/g;

function declareTable({ args: [syntax] }: Site, out: Halves): void {
  const { text = '', position: firstLine = 0 } = syntax?.expr.form ?? {};
  let table: ReturnType<Halves['declare']>;
  let module = '';
  for (const { 0: whole, 1: given, 2: name, 3: arrow, index } of text.matchAll(DECLARED)) {
    if (!arrow) {
      table = out.declare('table', given ?? name!);
      module = name!;
      if (given) out.receive(tableChannel(module), table);
      continue;
    }
    const line = firstLine + text.slice(0, index + whole.length).split('\n').length - 1;
    const column = table && out.onLine(line).declare('column', given ?? name!, { within: table });
    if (given || table?.name !== module) out.receive(columnChannel(module, name!), column);
  }
}

/** What a path may name in the schema: `users::table`, `users::name`, or either by way of `users::dsl`. */
function placesOf(term: Term): [table: string, item: string][] {
  const { op } = term.expr;
  if ((op !== 'name' && op !== 'member') || term.named.length > 0) return [];
  // A table's module and the value that its `dsl` exports share a name, so both readings are tried.
  const globs = op === 'name' ? globPathsOf(term).filter((glob) => glob.at(-1) === 'dsl') : [];
  const paths = [pathOf(term).segments, ...globs.map((glob) => [...glob, term.name])];
  return paths.flatMap((path) => {
    const [item, table] = path.filter((segment) => segment !== 'dsl' && segment !== 'columns').toReversed();
    return table === undefined ? [] : [[table, item === table ? 'table' : item!] as [string, string]];
  });
}

function tablesOf(term: Term): string[] {
  return placesOf(term).flatMap(([table, item]) => (item === 'table' ? table : []));
}

/** The columns in an expression. Of `a.eq(b)` in an assignment, only `a` is written. */
function accessColumns(out: Halves, kind: 'reads' | 'writes', term: Term, nesting = 0): void {
  if (nesting > MAX_NESTING || term.place.budget.steps-- <= 0) return;
  for (const [table, item] of placesOf(term)) out.accessColumn(kind, table, item);
  const call = term.ownCall;
  if (!call) {
    const parts = term.expr.op === 'tuple' || term.expr.form ? term.items : [];
    return parts.forEach((part) => accessColumns(out, kind, part, nesting + 1));
  }
  if (call.isOwn) return;
  accessColumns(out, kind, call.receiver, nesting + 1);
  for (const argument of call.args) accessColumns(out, 'reads', argument, nesting + 1);
}

function tableOfStruct(struct: Term['type']): string | undefined {
  const given = struct?.annotations.map((call) =>
    call.name === 'table_name' ? call.arg(0) : call.keyword('table_name'),
  );
  const name = given?.find(({ exists }) => exists);
  return name && (name.exact ?? name.name);
}

function read(site: Site, out: Halves): void {
  const isWritten = site.consumer !== undefined && WRITES.includes(site.consumer.name);
  if (!isWritten) out.access('reads', tablesOf(site.receiver));
  if (JOINS.includes(site.name)) out.access('reads', tablesOf(startOf(site.arg(0))));
  if (!OTHER_STARTS.includes(site.name)) accessColumns(out, 'reads', site.arg(0));
}

/** `values` and `set` take assignments, or a struct whose fields are the columns. */
function assign({ args: [values] }: Site, out: Halves): void {
  if (!values) return;
  accessColumns(out, 'writes', values);
  const struct = values.type;
  const table = tableOfStruct(struct);
  if (table === undefined) return;
  const fields = values.fields.size > 0 ? values.fields.keys() : struct!.members.map(({ name }) => name);
  for (const field of fields) out.accessColumn('writes', table, field);
}

export const diesel: Model = defineModel({
  appliesIn: (file) => file.imports([/^diesel/, /(?:^|::)schema(?:::|$)/]),
  rules: [
    { on: 'call', names: [...CLAUSES, ...JOINS, ...OTHER_STARTS], run: read },
    {
      on: 'call',
      names: WRITES,
      run(site, out) {
        const target = site.arg(0);
        if (site.args.length === 1) out.access('writes', tableOfStruct(target.type) ?? tablesOf(startOf(target)));
      },
    },
    { on: 'call', names: ['values', 'set'], run: assign },
    {
      on: 'call',
      names: ['belonging_to'],
      run: ({ receiver }, out) => out.access('reads', tableOfStruct(receiver.type)),
    },
  ],
});

/** A schema and a model often import nothing. */
export const dieselSchema: Model = defineModel({
  rules: [
    { on: 'call', names: ['table'], run: declareTable },
    {
      on: 'annotation',
      names: ['diesel', 'table_name'],
      run({ author, name, keywords }, out) {
        const table = name === 'table_name' || keywords.has('table_name') ? tableOfStruct(author) : undefined;
        if (table === undefined) return;
        out.send(tableChannel(table), undefined, { kind: 'references' });
        for (const field of author.members.filter(({ kind }) => kind === 'field')) {
          out.at(field).send(columnChannel(table, field.name), undefined, { kind: 'references' });
        }
      },
    },
  ],
});
