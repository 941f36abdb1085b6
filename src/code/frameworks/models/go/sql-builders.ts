import { queryChannel } from '../../channels.ts';
import type { Halves } from '../../halves.ts';
import { defineModel, type Model } from '../../model.ts';
import type { Site } from '../../reading/site.ts';
import { accessClause, buildersOf, sourcesIn } from './queries.ts';

const WRITES = ['Insert', 'Into', 'Replace', 'Update', 'Delete'];
const JOINS = ['Join', 'LeftJoin', 'RightJoin', 'InnerJoin', 'CrossJoin'];
const READ_CLAUSES = new Set(['Select', 'Columns', 'Column', 'Where', 'OrderBy', 'GroupBy', 'Having', 'Returning']);
const WRITTEN_CLAUSES = new Set(['Columns', 'Set', 'SetMap']);
/** The comment with which sqlc starts each query that it copies into Go. */
const SQLC_QUERY = /^-- name: (\w+)/;

function access(site: Site, out: Halves): void {
  const calls = [...buildersOf(site.receiver), site, ...site.followers];
  const kind = calls.some(({ name }) => WRITES.includes(name)) && !JOINS.includes(site.name) ? 'writes' : 'reads';
  for (const table of sourcesIn(site.arg(0))) {
    out.access(kind, table.name);
    for (const { name, args } of JOINS.includes(site.name) ? [] : calls) {
      const isWritten = kind === 'writes' && WRITTEN_CLAUSES.has(name);
      if (!isWritten && !READ_CLAUSES.has(name)) continue;
      // What follows a condition or a column are its values.
      const named = ['Where', 'Having', 'Set', 'Column'].includes(name) ? args.slice(0, 1) : args;
      const clauses = named.flatMap((term) => [
        ...term.fields.keys(),
        ...term.itemsOrSelf.flatMap(({ texts }) => texts),
      ]);
      accessClause(out, isWritten ? 'writes' : 'reads', table, clauses);
    }
  }
}

export const squirrel: Model = defineModel({
  appliesIn: (file) => file.imports([/\/squirrel$/, /\/goqu(?:\/v\d+)?$/]),
  rules: [
    {
      on: 'call',
      names: ['From', ...WRITES, ...JOINS],
      run(site, out) {
        // The library is often imported with a dot, so only the standard library's namesakes are ruled out.
        const { value } = site.receiver;
        if (value.kind !== 'namespace' || /squirrel|goqu/.test(value.name)) access(site, out);
      },
    },
  ],
});

/** The SQL itself is read wherever it stands. This leads from the generated copy to the query that was written. */
export const sqlc: Model = defineModel({
  rules: [
    {
      on: 'result',
      run({ expr: { form } }, _, out) {
        const name = form?.op === 'literal' ? SQLC_QUERY.exec(form.text)?.[1] : undefined;
        if (name !== undefined) out.send(queryChannel(name), undefined, { kind: 'references' });
      },
    },
  ],
});
