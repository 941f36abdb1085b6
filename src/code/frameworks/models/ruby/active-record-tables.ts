/** Which table an Active Record model has, and the tables that the schema and the migrations declare. */
import { plural, snakeCase } from '../../../../base/inflections.ts';
import { MODEL_BASE, RELATION } from '../../../languages/ruby/conventions.ts';
import { ancestorsOf } from '../../../linker/ancestry.ts';
import type { Entity } from '../../../linker/unit.ts';
import { builtinName, type Value } from '../../../linker/value.ts';
import { tableChannel } from '../../channels.ts';
import type { Column, Halves } from '../../halves.ts';
import { defineModel, type Model } from '../../model.ts';
import { Definition } from '../../reading/definition.ts';
import type { Place } from '../../reading/place.ts';
import type { Site } from '../../reading/site.ts';
import type { Term } from '../../reading/term.ts';
import { classIn, classOfFile, namesGivenTo, stemOf, valuesOf } from './classes.ts';

/** A model as a value holds it: one record, or else its class or a query. */
export interface Subject {
  model: Definition;
  isRecord: boolean;
}

/** The schema shows a table as it is now, so uses lead there rather than to its history. */
const Rank = { Derived: 0, Altered: 0, Created: 1, Schema: 2 } as const;
const NO_COLUMN = /^(?:index|remove\w*|\w*constraint|foreign_key|change\w*|rename_index|\w+\?)$/;

function isModel({ linker }: Place, type: Entity): boolean {
  return ancestorsOf(linker, type).some((base) => base.kind === 'external' && base.name === MODEL_BASE);
}

function subjectIn(value: Value, place: Place): Subject | undefined {
  const isQuery = ['Array', RELATION].includes(builtinName(value));
  const held = isQuery && value.kind === 'instance' ? value.args[0] : value;
  const type = held?.kind === 'instance' ? held.type : classIn(value, place)?.entity;
  return type && isModel(place, type)
    ? { model: new Definition(type, place), isRecord: held === value && value.kind === 'instance' }
    : undefined;
}

/** An array of records is no query. */
export function subjectsOf(term: Term): Subject[] {
  return valuesOf(term).flatMap((value) =>
    builtinName(value) === 'Array' ? [] : (subjectIn(value, term.place) ?? []),
  );
}

/** The models of the records that a value is or holds. */
export function recordsIn(term: Term): Definition[] {
  return valuesOf(term).flatMap((value) => subjectIn(value, term.place)?.model ?? []);
}

/** What `self.name = …` gave, or else what `def self.name` returns. */
function classSetting(type: Definition, name: string): string | undefined {
  return [...type.ownMembers(`@${name}`), ...type.ownMembers(name)].flatMap(({ values }) => values)[0]?.exact;
}

function isAbstract(type: Definition): boolean {
  return type.name === 'ApplicationRecord' || classSetting(type, 'abstract_class') === 'true';
}

function prefixOf(type: Definition): string {
  const modules = stemOf(type).split('/').slice(0, -1);
  const holder = modules.length > 0 ? classOfFile(modules.join('/'), type.place) : undefined;
  if (!holder) return '';
  if (holder.kind === 'class' && isModel(type.place, holder.entity))
    return `${prefixOf(holder)}${snakeCase(holder.name)}_`;
  const isEngine = classOfFile(`${stemOf(holder)}/engine`, type.place)?.annotation(['isolate_namespace']) !== undefined;
  return classSetting(holder, 'table_name_prefix') ?? (isEngine ? `${modules.join('_')}_` : prefixOf(holder));
}

/** A subclass of a model shares its table. An abstract class has none. */
export function tableOf(model: Definition): string | undefined {
  let base: Definition | undefined;
  for (const type of model.lineage.filter(({ kind }) => kind === 'class')) {
    if (isAbstract(type)) break;
    const given = classSetting(type, 'table_name');
    if (given !== undefined) return given;
    base = type;
  }
  return base && prefixOf(base) + plural(snakeCase(base.name));
}

/** The columns that a call of that kind adds, given the names that it has. */
function columnsAdded(kind: string, names: readonly string[], at: Site): Column[] {
  if (kind === 'timestamps') return ['created_at', 'updated_at'].map((name) => ({ name, at }));
  if (kind === 'column' || kind === 'rename')
    return names
      .slice(kind === 'column' ? 0 : 1)
      .slice(0, 1)
      .map((name) => ({ name, at }));
  if (!/^(?:references?|belongs_to)$/.test(kind)) return names.map((name) => ({ name, at }));
  const suffixes = at.option('polymorphic').exists ? ['_id', '_type'] : ['_id'];
  return names.flatMap((name) => suffixes.map((suffix) => ({ name: name + suffix, at })));
}

function readTable(site: Site, out: Halves): void {
  const [name] = namesGivenTo(site);
  if (name === undefined || site.author.name === 'down') return;
  const columns = site.inner
    .filter((inner) => inner.receiver.expr.op === 'parameterOf' && !NO_COLUMN.test(inner.name))
    .flatMap((inner) => columnsAdded(inner.name, namesGivenTo(inner), inner));
  const isCreation = site.name === 'create_table';
  const key =
    isCreation && site.option('id').exact !== 'false' ? [{ name: site.option('primary_key').exact ?? 'id' }] : [];
  const rank = site.author.path.endsWith('schema.rb') ? Rank.Schema : isCreation ? Rank.Created : Rank.Altered;
  out.table({ name, columns: [...key, ...columns], rank });
}

function readAlteration(site: Site, out: Halves): void {
  const [table, ...names] = namesGivenTo(site);
  if (table === undefined || site.author.name === 'down') return;
  if (site.name === 'rename_table') return out.table({ name: names[0] ?? table, rank: Rank.Created });
  const kind = site.name === 'rename_column' ? 'rename' : site.name.replace('add_', '');
  out.table({ name: table, columns: columnsAdded(kind, names, site), rank: Rank.Altered });
}

export const activeRecordTables: Model = defineModel({
  rules: [
    { on: 'call', names: ['create_table', 'change_table'], run: readTable },
    {
      on: 'call',
      names: ['add_column', 'add_reference', 'add_belongs_to', 'add_timestamps', 'rename_column', 'rename_table'],
      run: readAlteration,
    },
    {
      on: 'subtype',
      names: [MODEL_BASE],
      run(model, _, out) {
        const name = tableOf(model);
        if (name === undefined) return;
        out.table({ name, model, rank: Rank.Derived });
        out.send(tableChannel(name), undefined, { kind: 'references' });
      },
    },
    {
      on: 'declaration',
      kinds: ['method'],
      names: ['change', 'up', 'down', 'table_name', 'table_name_prefix'],
      run(method, out) {
        if (method.name.startsWith('table_') || /(?:^|\/)db\//.test(method.path)) out.entry([method, method.owner]);
      },
    },
  ],
});
