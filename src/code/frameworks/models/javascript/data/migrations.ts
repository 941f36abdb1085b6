/** The tables that the migrations of Knex, Kysely, Sequelize and TypeORM create and alter. */
import type { Column, Halves } from '../../../halves.ts';
import { defineModel, type Model } from '../../../model.ts';
import type { Site } from '../../../reading/site.ts';
import { inProjectsWith } from '../application/dependencies.ts';

const MIGRATION_FILE = /(?:^|\/)(?:migrations?|seeds|seeders)\/.*\.[cm]?[jt]s$/;
const STEPS = ['up', 'down', 'seed'];
/** The methods of Knex's table builder that take the name of a new column. */
const COLUMN_TYPE =
  /^(?:(?:big)?[iI]ncrements|(?:big|tiny|small|medium)?[iI]nt(?:eger)?|string|text|float|double|decimal|boolean|date(?:[tT]ime)?|time(?:stamp)?|binary|enum?|jsonb?|uuid|geometry|geography|point|specificType)$/;

function builtColumns(site: Site): Column[] {
  const { name } = site;
  const unnamed = name === 'timestamps' ? ['created_at', 'updated_at'] : name.endsWith('ncrements') ? ['id'] : [];
  const given = site.arg(name === 'renameColumn' ? 1 : 0).exact;
  const isNamed = COLUMN_TYPE.test(name) || name === 'renameColumn' || name === 'addColumn';
  return (isNamed && given !== undefined ? [given] : unnamed).map((column) => ({ name: column, at: site }));
}

/** They are made in a lambda, by a chain, or listed in an object. */
function columnsOf(site: Site): Column[] {
  const listed = [...site.arg(1).fields.keys()].map((name) => ({ name }));
  return [...listed, ...[...site.inner, ...site.followers].flatMap(builtColumns)];
}

/** What undoes a migration defines nothing that the schema has. */
function declare(site: Site, name: string | undefined, columns: readonly Column[], rank: number, out: Halves): void {
  if (name === undefined || site.author.name === 'down' || (rank === 0 && columns.length === 0)) return;
  out.table({ name, columns, rank });
}

function isSchemaCall({ receiver }: Site): boolean {
  const first = receiver.chain.at(-1)?.receiver ?? receiver;
  return first.isNamed(/schema/i);
}

export const migrations: Model = defineModel({
  ...inProjectsWith(['knex', 'kysely', 'sequelize', 'typeorm', '@adonisjs/lucid', 'node-pg-migrate', 'migrate-mongo']),
  rules: [
    {
      on: 'declaration',
      kinds: ['file'],
      names: MIGRATION_FILE,
      run(file, out) {
        const holders = [file, ...file.members.filter(({ kind }) => kind === 'class')];
        const steps = holders.flatMap((holder) => STEPS.flatMap((name) => holder.ownMembers(name)));
        if (steps.length > 0) out.entry([...holders, ...steps]);
      },
    },
    {
      on: 'call',
      names: ['createTable', 'createTableIfNotExists'],
      run(site, out) {
        const options = site.arg(0).call?.arg(0);
        const described = options?.field('columns').items.flatMap((column) => column.field('name').exacts) ?? [];
        const columns = [...columnsOf(site), ...described.map((name) => ({ name }))];
        declare(site, site.arg(0).exact ?? options?.field('name').exact, columns, 1, out);
      },
    },
    {
      on: 'call',
      names: ['alterTable', 'table'],
      run: (site, out) => isSchemaCall(site) && declare(site, site.arg(0).exact, columnsOf(site), 0, out),
    },
    {
      on: 'call',
      names: ['addColumn'],
      run(site, out) {
        // Kysely's is part of a chain, and takes a column and its type.
        if (site.receiver.chain.some(({ name }) => name.endsWith('Table'))) return;
        const name = site.arg(1).exact ?? site.arg(1).call?.option('name').exact;
        if (name !== undefined) declare(site, site.arg(0).exact, [{ name }], 0, out);
      },
    },
  ],
});
