import type { Halves } from '../../halves.ts';
import { defineModel, type Model } from '../../model.ts';
import type { Call } from '../../reading/call.ts';
import type { Definition } from '../../reading/definition.ts';
import type { Site } from '../../reading/site.ts';
import type { Term } from '../../reading/term.ts';
import { columnNameOf, columnsOf, declaresTable, optionsOf, structOf, tableNameOf } from './gorm-tables.ts';
import { callsOn } from './library.ts';
import { accessClause, buildersOf, sourcesIn } from './queries.ts';

const onDatabase = callsOn(/\/gorm\.(?:DB|Open|G)$/);

const READS = [
  'First',
  'Take',
  'Last',
  'Find',
  'FindInBatches',
  'FirstOrInit',
  'Scan',
  'Pluck',
  'Count',
  'Row',
  'Rows',
];
const UPDATES = ['Update', 'Updates', 'UpdateColumn', 'UpdateColumns'];
const WRITES = [
  ...UPDATES,
  'Create',
  'CreateInBatches',
  'Save',
  'Delete',
  'FirstOrCreate',
  'Append',
  'Replace',
  'Clear',
];
const CLAUSES = new Set(['Where', 'Or', 'Not', 'Select', 'Order', 'Group', 'Having', 'Distinct', 'Pluck']);
const HOOKS = /^(?:Before|After)(?:Save|Create|Update|Delete|Find)$/;
const HOOKS_OF_CALLS: Readonly<Record<string, readonly string[]>> = {
  Create: ['Save', 'Create'],
  Save: ['Save', 'Create', 'Update'],
  Update: ['Save', 'Update'],
  Updates: ['Save', 'Update'],
  Delete: ['Delete'],
};

const structIn = (term: Term | undefined): Definition | undefined => structOf(term?.types[0]);

/** The columns that a text, or the keys of a map or a struct literal, name. */
function clausesIn(term: Term): string[] {
  const struct = structIn(term);
  const keys = [...term.fields.keys()].map((key) => {
    const field = struct?.member(key);
    return field ? columnNameOf(field) : key;
  });
  return [...keys, ...term.itemsOrSelf.flatMap(({ texts }) => texts)];
}

/** The table that a relation's rows lie in. Changing a many-to-many changes only the table between. */
function accessRelation(out: Halves, kind: 'reads' | 'writes', struct: Definition | undefined, path: Term): void {
  let owner = struct;
  for (const name of path.exact?.split('.') ?? []) {
    const field = owner?.member(name);
    const between = field && optionsOf(field).get('many2many');
    owner = structOf(field?.types[0]);
    out.access(kind, between);
    if (owner && (kind === 'reads' || !between)) out.access(kind, tableNameOf(owner));
  }
}

function query(site: Site, out: Halves): void {
  const builders = buildersOf(site.receiver);
  const last = (name: string): Call | undefined => builders.find((call) => call.name === name);
  if (last('Raw')) return;
  const kind = WRITES.includes(site.name) ? 'writes' : 'reads';
  const given = site.name === 'Scan' ? undefined : structIn(site.args[0]);
  const struct = structIn(last('Model')?.args[0]) ?? structOf(last('G')?.typeArgs[0]) ?? given;
  const association = last('Association');
  if (association) return accessRelation(out, kind, struct, association.arg(0));
  const named = last('Table');
  const table = named ? sourcesIn(named.arg(0))[0] : struct && { name: tableNameOf(struct) };
  if (table === undefined) return;

  out.access(kind, table.name);
  for (const call of [site, ...builders]) {
    if (CLAUSES.has(call.name))
      accessClause(out, 'reads', table, call.name === 'Select' ? call.args.flatMap(clausesIn) : clausesIn(call.arg(0)));
    else if (call.name === 'Preload' || call.name === 'Joins') accessRelation(out, 'reads', struct, call.arg(0));
  }
  if (kind === 'writes' && site.name !== 'Delete')
    accessClause(out, kind, table, clausesIn(site.arg(last('G') ? 1 : 0)));
  else if (given) accessClause(out, 'reads', table, clausesIn(site.arg(1)));
  for (const event of kind === 'reads' && given ? ['Find'] : (HOOKS_OF_CALLS[site.name] ?? [])) {
    out.dispatch([struct?.member(`Before${event}`), struct?.member(`After${event}`)], 'callback');
  }
}

function declareTable(struct: Definition, out: Halves, rank: number): void {
  out.table({ name: tableNameOf(struct), model: struct, columns: columnsOf(struct), rank });
  for (const member of struct.members) {
    const between = optionsOf(member).get('many2many');
    if (between) out.at(member).declare('table', between, { rank: 0 });
    else if (member.name === 'TableName' || HOOKS.test(member.name)) out.entry(member);
  }
}

export const gorm: Model = defineModel({
  libraries: ['gorm.io/gorm', 'github.com/jinzhu/gorm'],
  rules: [
    onDatabase([...READS, ...WRITES], query),
    onDatabase(['AutoMigrate', 'CreateTable'], (site, out) => {
      for (const struct of site.args.flatMap((argument) => argument.trail.flatMap((term) => structIn(term) ?? []))) {
        if (!declaresTable(struct)) declareTable(struct, out, 0);
      }
    }),
  ],
});

/** A file of models often has only tags, and no import. */
export const gormModels: Model = defineModel({
  rules: [
    {
      on: 'declaration',
      kinds: ['class'],
      run(struct, out) {
        if (declaresTable(struct)) declareTable(struct, out, 1);
      },
    },
  ],
});
