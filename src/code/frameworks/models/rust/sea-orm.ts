import { snakeCase } from '../../../../base/inflections.ts';
import type { Halves } from '../../halves.ts';
import { defineModel, type Model } from '../../model.ts';
import { Definition } from '../../reading/definition.ts';
import type { Site } from '../../reading/site.ts';
import type { Term } from '../../reading/term.ts';
import { startOf } from './chains.ts';
import { pathOf } from './imports.ts';

const option = (definition: Definition, key: string): string | undefined =>
  definition.annotations.find((call) => call.name === 'sea_orm' && call.keywords.has(key))?.keyword(key).exact;

/** The `Model` from which the item that a path names is derived, if the item has one of these names. */
function modelBehind(path: Term, names: readonly string[]): Definition | undefined {
  const { segments, module } = pathOf(path);
  if (!module || !names.includes(segments.at(-1) ?? '')) return undefined;
  const model = new Definition(module, path.place).ownMembers('Model').find(({ kind }) => kind === 'class');
  return model && option(model, 'table_name') !== undefined ? model : undefined;
}

/** A row is written as `ActiveModel { … }`, declared as one, or made of a `Model`. */
function modelOfRow(row: Term): Definition | undefined {
  const { type } = row;
  if (type && option(type, 'table_name') !== undefined) return type;
  const start = startOf(row);
  if (start.type && start.expr !== row.expr) return modelOfRow(start);
  const { op, at, position, operands } = row.expr;
  const declared = op === 'parameter' ? row.place.unit.declarations[at]!.parameters[position]?.type : undefined;
  const path = op === 'new' ? row.part(operands[0]) : (start.ownCall?.receiver ?? row);
  return [declared ? row.part(declared) : row, path].map((term) => modelBehind(term, ['ActiveModel'])).find(Boolean);
}

function write(site: Site, out: Halves): void {
  const { receiver } = site;
  const model = modelBehind(receiver, ['Entity']) ?? modelOfRow(receiver);
  if (model) out.access('writes', model, [...receiver.fields.keys(), ...site.arg(0).fields.keys()]);
}

export const seaOrm: Model = defineModel({
  appliesIn: (file) => file.imports(['sea_orm', 'loco_rs']),
  rules: [
    {
      on: 'annotation',
      names: ['sea_orm'],
      run(site, out) {
        const [model, name] = [site.author, site.keyword('table_name').exact];
        if (name === undefined || model.kind !== 'class') return;
        const fields = model.members.filter(
          ({ kind, value }) => kind === 'field' && !/^(?:HasMany|HasOne|BelongsTo)$/.test(value.name),
        );
        const columns = fields.map((field) => ({ name: option(field, 'column_name') ?? field.name, field }));
        out.at(model).table({ name, model, columns });
      },
    },
    {
      on: 'call',
      names: [
        'find',
        'find_by_id',
        'find_related',
        'find_also_related',
        'find_with_related',
        'inner_join',
        'left_join',
      ],
      run({ receiver, args }, out) {
        for (const term of [receiver, ...args]) out.access('reads', modelBehind(term, ['Entity']));
      },
    },
    {
      on: 'call',
      names: ['insert', 'insert_many', 'update', 'update_many', 'save', 'delete', 'delete_many', 'delete_by_id'],
      run: write,
    },
    {
      on: 'use',
      names: ['Column'],
      run(variant, column, out) {
        const model = modelBehind(column, ['Column']);
        if (model) out.accessColumn('reads', model, snakeCase(variant));
      },
    },
  ],
});
