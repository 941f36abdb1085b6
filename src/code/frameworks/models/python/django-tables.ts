import type { Column, Halves } from '../../halves.ts';
import { defineModel, type Model } from '../../model.ts';
import type { Call } from '../../reading/call.ts';
import type { Definition } from '../../reading/definition.ts';
import { Site } from '../../reading/site.ts';
import type { Term } from '../../reading/term.ts';
import { appLabelOf, isModel, MODEL_BASES, optionOf, TO_MANY, TO_ONE } from './django-schema.ts';
import { fieldsOf } from './rows.ts';

/** The name of a field's column, if it has one. */
function columnName(name: string, field: Call | undefined): string | undefined {
  if (!field || TO_MANY.test(field.name)) return undefined;
  if (TO_ONE.test(field.name)) return field.keyword('db_column').exact ?? `${name}_id`;
  return field.name.endsWith('Field') ? (field.keyword('db_column').exact ?? name) : undefined;
}

function declareTable(model: Definition, out: Halves): void {
  if (!isModel(model) || optionOf(model, 'abstract') === 'true' || optionOf(model, 'proxy') === 'true') return;
  const label = optionOf(model, 'app_label') ?? appLabelOf(model);
  const holders = model.lineage.filter((base, i) => i === 0 || optionOf(base, 'abstract') === 'true');
  const columns = fieldsOf(holders).flatMap((field): Column[] => {
    const name = columnName(field.name, field.value.call);
    return name === undefined ? [] : [{ name, field }];
  });
  const name = optionOf(model, 'db_table') ?? `${label}_${model.name.toLowerCase()}`;
  out.table({ name, model, columns });
  for (const field of fieldsOf([model])) {
    const maker = field.value.call;
    if (!maker || !TO_MANY.test(maker.name) || maker.keyword('through').exists) continue;
    out.at(field).table({ name: maker.keyword('db_table').exact ?? `${name}_${field.name}`, model: field });
  }
}

function migratedColumn(name: Term, field: Term): Column[] {
  const column = columnName(name.exact ?? '', field.call);
  return column ? [{ name: column, at: Site.of(field.call!) }] : [];
}

/** The model's class says what the table is now, so the migration that made it ranks lower, and later ones don't count. */
function declareMigrated(site: Site, out: Halves): void {
  const [options, modelName] = [site.keyword('options'), site.arg(0, 'name').exact];
  if (modelName === undefined || options.field('proxy').exact === 'true') return;
  const name = options.field('db_table').exact ?? `${appLabelOf(site.author)}_${modelName.toLowerCase()}`;
  const pairs = site.arg(1, 'fields').items.map(({ items }) => items);
  out.table({
    name,
    rank: 0,
    columns: pairs.flatMap(([key, field]) => (key && field ? migratedColumn(key, field) : [])),
  });
}

export const djangoTables: Model = defineModel({
  libraries: ['django'],
  rules: [
    { on: 'subtype', names: MODEL_BASES, run: (model, _, out) => declareTable(model, out) },
    { on: 'subtype', names: ['Migration', 'AppConfig'], run: (type, _, out) => out.entry(type) },
    { on: 'call', names: ['CreateModel'], run: declareMigrated },
  ],
});
