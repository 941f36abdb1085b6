/** The tables of Entity Framework: from a context's sets, from their configuration and from migrations. */
import { Flag } from '../../../facts/declaration.ts';
import { CSharpFlag, Published, withArity } from '../../../languages/csharp/conventions.ts';
import type { Column, Halves } from '../../halves.ts';
import { defineModel, type Model } from '../../model.ts';
import { Definition } from '../../reading/definition.ts';
import type { Site } from '../../reading/site.ts';
import type { Term } from '../../reading/term.ts';
import type { Type } from '../../reading/type.ts';
import { callsInFile, inheritedAttributes, resultOfLambda } from './reading.ts';

const NAMING = ['ToTable', 'ToView'];
const CONFIGURATION_SUFFIXES = [
  'Configuration',
  'EntityTypeConfiguration',
  'EntityConfiguration',
  'Config',
  'Map',
  'Mapping',
];

/** The class of the project that a property holds one or many of, if any. */
export function navigationTarget({ types: [type] }: Definition): Definition | undefined {
  const held = type?.definition ?? type?.args[0]?.definition;
  return held?.kind === 'class' ? held : undefined;
}

/** The class that a builder configures: `Entity<T>()` before or around the call, or a typed parameter. */
function entityBuiltBy(site: Site): Type | undefined {
  const { receiver } = site;
  const isOwned = [...receiver.chain, ...site.enclosing].some(({ name }) => /^Owns|^UsingEntity$/.test(name));
  if (isOwned) return undefined;
  const start = [...receiver.chain, ...site.enclosing].find(({ name }) => name === 'Entity');
  if (start) return start.typeArgs[0];
  const builder = receiver.chain.at(-1)?.receiver ?? receiver;
  const owner = builder.exists ? builder.types[0] : site.author.owner?.asType;
  return owner?.as(['EntityTypeBuilder', 'EntityTypeConfiguration'])?.args[0];
}

const propertyIn = (selector: Term): string => selector.exact ?? resultOfLambda(selector).name;

/** `configuring` are the calls on the class's builder. */
function columnsOf(model: Definition, configuring: readonly Site[]): Column[] {
  const callsOn = (name: string, property: string): Site[] =>
    configuring.filter((site) => site.name === name && propertyIn(site.arg(0)) === property);
  const properties = model.lineage.flatMap(({ kind, members }) => (kind === 'class' ? members : []));
  return properties.flatMap((field): Column[] => {
    const { name: property, entity } = field;
    if (field.kind !== 'field' || entity.has(Flag.Static) || model.member(property)?.key !== field.key) return [];
    if (field.annotation(['NotMappedAttribute']) || callsOn('Ignore', property).length > 0) return [];
    const sites = callsOn('Property', property);
    const isByConvention = entity.has(CSharpFlag.Settable) && entity.has(CSharpFlag.Public) && !navigationTarget(field);
    if (sites.length === 0 && !isByConvention) return [];
    const renaming = sites.flatMap(({ followers }) => followers).find(({ name }) => name === 'HasColumnName');
    const name = (renaming ?? field.annotation(['ColumnAttribute']))?.arg(0, 'name').exact ?? property;
    return [sites[0] ? { name, property, field, at: sites[0] } : { name, property, field }];
  });
}

function callsConfiguring(model: Definition, sites: readonly Site[]): Site[] {
  return sites.filter((site) => entityBuiltBy(site)?.definition?.key === model.key);
}

function declareConfigured(site: Site, out: Halves): void {
  const [model, name] = [entityBuiltBy(site)?.definition, site.arg(0, 'name').exact];
  if (!model || name === undefined) return;
  const configuring = callsConfiguring(
    model,
    site.siblings.filter((call) => /^(?:Property|Ignore)$/.test(call.name)),
  );
  out.table({ name, model, columns: columnsOf(model, configuring) });
}

/** A class of configuration is looked for by its usual names, since nothing but reflection may lead to it. */
function configurationOf(model: Definition, set: Definition): Site[] {
  const { linker, unit } = set.place;
  const classes = CONFIGURATION_SUFFIXES.flatMap((suffix) =>
    linker.published(unit, Published.Types, model.name + suffix),
  );
  const files = [set, ...classes.map((entity) => new Definition(entity, set.place))];
  return callsConfiguring(
    model,
    files.flatMap((file) => callsInFile(file, [...NAMING, 'Property', 'Ignore'])),
  );
}

function declareSet(set: Definition, out: Halves): void {
  if (set.value.name !== withArity('DbSet', 1)) return;
  const model = set.types[0]?.args[0]?.definition;
  if (!model || set.parent?.kind !== 'class' || !set.entity.has(Flag.Exported)) return;
  if (inheritedAttributes(model, ['TableAttribute']).length > 0) return;
  const configuring = configurationOf(model, set);
  if (configuring.some((site) => NAMING.includes(site.name) && site.arg(0, 'name').exact)) return;
  const columns = columnsOf(model, configuring).map((column) => ({ ...column, at: set }));
  out.table({ name: set.name, model, columns, rank: 0 });
}

function createTable(site: Site, out: Halves): void {
  const [name, lambda] = [site.arg(0, 'name').exact, site.arg(1, 'columns')];
  if (name === undefined || !lambda.isLambda) return;
  const columns = [...resultOfLambda(lambda).fields].map(([property, { call }]): Column => {
    const at = site.inner.find(({ expr }) => expr === call?.expr);
    const column = call?.keyword('name').exact ?? property;
    return at ? { name: column, at } : { name: column };
  });
  out.table({ name: name.replace(/^dbo\./, ''), columns });
}

/** The table is only altered here, so its uses lead here only if it is declared nowhere else. */
function alterTable(site: Site, out: Halves): void {
  const isOfTable = site.name === 'RenameTable';
  const table = (isOfTable ? site.keyword('newName') : site.arg(1, 'table')).exact;
  const within = table === undefined ? undefined : out.declare('table', table, { rank: 0 });
  const column = site.name === 'RenameColumn' ? site.arg(2, 'newName') : site.arg(0, 'name');
  if (within && !isOfTable && column.exact) out.declare('column', column.exact, { within });
}

const isGoingUp = ({ author }: Site): boolean => author.name === 'Up';

export const entityTables: Model = defineModel({
  rules: [
    { on: 'call', names: NAMING, run: declareConfigured },
    { on: 'declaration', kinds: ['field'], run: declareSet },
    {
      on: 'annotation',
      names: ['TableAttribute'],
      run(site, out) {
        const [model, name] = [site.author, site.arg(0, 'name').exact];
        if (name !== undefined && model.kind === 'class') out.table({ name, model, columns: columnsOf(model, []) });
      },
    },
    { on: 'call', names: ['CreateTable'], run: (site, out) => isGoingUp(site) && createTable(site, out) },
    {
      on: 'call',
      names: ['AddColumn', 'AlterColumn', 'RenameColumn', 'RenameTable'],
      run: (site, out) => isGoingUp(site) && site.keywords.size > 0 && alterTable(site, out),
    },
  ],
});
