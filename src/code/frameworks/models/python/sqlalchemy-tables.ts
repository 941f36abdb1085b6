import { snakeCase } from '../../../../base/inflections.ts';
import { cached } from '../../../linker/linker.ts';
import type { Entity } from '../../../linker/unit.ts';
import type { Column, Halves } from '../../halves.ts';
import { defineModel, type Model } from '../../model.ts';
import type { Call } from '../../reading/call.ts';
import { Definition } from '../../reading/definition.ts';
import { placeOf } from '../../reading/place.ts';
import { Site } from '../../reading/site.ts';
import type { Term } from '../../reading/term.ts';
import { fieldsOf } from './rows.ts';

const MAKES_COLUMN = /^(?:Column|mapped_column)$/;
const FLASK_BASE = /SQLAlchemy\(\)\.Model$|\bdb\.Model$/;
const NO_COLUMN =
  /^(?:relationship|Relationship|association_proxy|column_property|synonym|composite|query_expression)$/;

const isSqlModel = (model: Definition): boolean =>
  model.annotations.some((keyword) => keyword.keyword('table').exact === 'true');

/** Flask-SQLAlchemy names the table of a class that has a primary key of its own. */
function isNamedByFlask(model: Definition): boolean {
  const extendsDb = ({ entity, value }: Definition): boolean =>
    entity.declaration.bases
      .map((base) => value.part(base))
      .some((base) => base.name === 'Model' && FLASK_BASE.test(base.origin));
  if (!model.lineage.some(extendsDb)) return false;
  const hasKey = model.members.some(
    ({ kind, value }) => kind === 'field' && value.call?.keyword('primary_key').exact === 'true',
  );
  return hasKey || !model.lineage.slice(1).some((base) => tableNameOf(base) !== undefined);
}

const ownTableName = cached(undefined, (linker, type: Entity): string | undefined => {
  const model = new Definition(type, placeOf(linker, type.unit));
  if (type.declaration.bases.length === 0 && type.declaration.annotations.length === 0) return undefined;
  if (model.ownMembers('__abstract__').length > 0) return undefined;
  const [own] = model.ownMembers('__tablename__');
  if (own?.kind === 'field') return own.value.exact;
  if (isSqlModel(model)) return model.name.toLowerCase();
  // A base class may compute the name, nearly always from the class's.
  const computed = own ? undefined : model.member('__tablename__');
  if (computed?.kind === 'method')
    return computed.values[0]?.call?.name === 'lower' ? model.name.toLowerCase() : snakeCase(model.name);
  return isNamedByFlask(model) ? snakeCase(model.name) : undefined;
});

function tableNameOf({ entity, place }: Definition): string | undefined {
  return entity.kind === 'class' ? ownTableName(place.linker, entity) : undefined;
}

const nearestMapped = cached(undefined, (linker, type: Entity): Entity | undefined => {
  const { lineage } = new Definition(type, placeOf(linker, type.unit));
  for (const base of lineage) {
    const [given] = base.ownMembers('__table__');
    if (given) return (given.value.definitions.find(({ entity }) => entity.isData) ?? given).entity;
    if (tableNameOf(base) !== undefined) return base.entity;
  }
  return undefined;
});

/** What declares the table of this class: itself, a base, or the variable that its `__table__` names. */
export function mappedClassOf(type: Definition | undefined): Definition | undefined {
  const mapped = type?.kind === 'class' ? nearestMapped(type.place.linker, type.entity) : undefined;
  return mapped && new Definition(mapped, type!.place);
}

/** A column's first argument is its name, or else its type. */
function givenName(column: Call): string | undefined {
  const first = column.arg(0, 'name');
  return first.call ? undefined : first.exact;
}

function columnOf(field: Definition, isEveryField: boolean): Column[] {
  const { name, value } = field;
  const { call } = value;
  if (call && MAKES_COLUMN.test(call.name)) return [{ name: givenName(call) ?? name, field }];
  if (name.startsWith('_') || name === 'model_config' || (call && NO_COLUMN.test(call.name))) return [];
  const annotation = value.expr.op === 'special' ? value.part(value.expr.operands[0]) : value;
  const isAnnotated = ['instance', 'union'].includes(annotation.expr.op) || call?.name === 'Field';
  return annotation.name === 'Mapped' || (isEveryField && isAnnotated) ? [{ name, field }] : [];
}

export function isColumn(model: Definition, name: string): boolean {
  const field = model.member(name);
  return field?.kind === 'field' && columnOf(field, isSqlModel(model)).length > 0;
}

function declareMapped(model: Definition, out: Halves): void {
  const name = tableNameOf(model);
  if (name === undefined) return;
  const holders = model.lineage.filter((base, i) => i === 0 || mappedClassOf(base) === undefined);
  out.table({ name, model, columns: fieldsOf(holders).flatMap((field) => columnOf(field, isSqlModel(model))) });
}

function columnsAmong(args: readonly Term[]): Column[] {
  return args.flatMap(({ call }) => {
    const name = call?.name === 'Column' ? givenName(call) : undefined;
    return name === undefined ? [] : { name, at: Site.of(call!) };
  });
}

function declareListed(name: Term, call: Call, out: Halves, model?: Definition): void {
  const table = { columns: columnsAmong(call.args), rank: call.name === 'add_column' ? 0 : 1 };
  if (name.exact !== undefined)
    out.table(model ? { ...table, name: name.exact, model } : { ...table, name: name.exact });
}

/** A mapped class often has its base and `db` from the project's own modules, so any class may be one. */
export const sqlalchemyTables: Model = defineModel({
  rules: [
    { on: 'declaration', kinds: ['class'], run: declareMapped },
    {
      on: 'result',
      run(value, owner, out) {
        const call = value.part(value.expr.form ?? value.expr).ownCall;
        const isTable = call?.name === 'Table' && owner.entity.isData && columnsAmong(call.args).length > 0;
        if (isTable) declareListed(call.arg(0), call, out.at(owner), owner);
      },
    },
  ],
});

export const alembic: Model = defineModel({
  libraries: ['alembic'],
  rules: [
    { on: 'call', names: ['create_table'], run: (site, out) => declareListed(site.arg(0, 'table_name'), site, out) },
    {
      on: 'call',
      names: ['add_column'],
      run(site, out) {
        const batch = site.receiver.calls.find(({ name }) => name === 'batch_alter_table');
        declareListed((batch ?? site).arg(0, 'table_name'), site, out);
      },
    },
    {
      on: 'declaration',
      kinds: ['function', 'variable'],
      names: /^(?:(?:up|down)grade(?:_\w+)?|(?:down_)?revision|branch_labels|depends_on)$/,
      run: (definition, out) => out.entry(definition),
    },
  ],
});
