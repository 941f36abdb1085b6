import { plural, snakeCase } from '../../../../../base/inflections.ts';
import { declared } from '../../../../facts/expr.ts';
import type { Value } from '../../../../linker/value.ts';
import { tableChannel } from '../../../channels.ts';
import type { Column, Halves } from '../../../halves.ts';
import { defineModel, type Model } from '../../../model.ts';
import type { Call } from '../../../reading/call.ts';
import type { Definition } from '../../../reading/definition.ts';
import type { Site } from '../../../reading/site.ts';
import type { Term } from '../../../reading/term.ts';
import { inProjectsWith } from '../application/dependencies.ts';
import { containerOf, keysOf } from '../application/values.ts';
import { dependsOn } from '../web/packages.ts';

const READS = /^(?:findAll|findOne|findByPk|findById|findAndCountAll|count|max|min|sum|reload)$/;
const WRITES =
  /^(?:create|bulkCreate|findOrCreate|findCreateFind|upsert|update|destroy|restore|truncate|increment|decrement|save)$/;
/** These give rows of the model that they are called on, or that model again. */
const KEEPS_MODEL = /^(?:find(?:All|One|ByPk|ById)|create|build|update|reload|scope|unscoped|schema)$/;
const GIVES_ROW = /^(?:findOne|findByPk|create)$/;
/** The objects in which applications keep their models by name. */
const REGISTRY = /^(?:models?|db|database|sequelize|orm)$/i;
const MODEL_SUFFIX = /(?<=.)Model$/;
const ROW_METHOD = /^(?:save|destroy|update|increment|decrement)$/;
const MAX_NESTING = 4;

/** Models are mostly found by name, in a registry that is filled at run time. */
const aliasOf = (model: string): string => `sequelize:${model}`;

const isModelClass = (definition: Definition | undefined): boolean =>
  definition?.asType.lineage.slice(1).some(({ name }) => name === 'Model') ?? false;

function classOf(term: Term): Definition | undefined {
  const { op, at } = term.expr;
  const types = op === 'super' ? term.part(declared(at)).types : term.types;
  return types.map(({ definition }) => definition).find(isModelClass);
}

/** The name of the model that a value is, or is a row of. */
function modelOf(term: Term, nesting = 0): string | undefined {
  if (!term.exists || nesting > MAX_NESTING) return undefined;
  const own = classOf(term);
  if (own) return own.name;
  for (const step of term.trail) {
    const call = step.ownCall;
    if (call?.name === 'define' || call?.name === 'model') return call.arg(0).exact;
    if (call && KEEPS_MODEL.test(call.name) && !call.isOwn) return modelOf(call.receiver, nesting + 1);
    if (step.expr.op === 'element') return modelOf(step.part(step.expr.operands[0]), nesting + 1);
  }
  const registered = term.trail.findLast(
    ({ expr, name, object }) => expr.op === 'member' && (MODEL_SUFFIX.test(name) || isRegistry(object)),
  );
  return registered?.name.replace(MODEL_SUFFIX, '');
}

function isRegistry(term: Term): boolean {
  return (
    term.isNamed(REGISTRY) ||
    term.definitions.some(({ kind, path }) => kind === 'file' && /models\/index\.\w+$/.test(path))
  );
}

/** Only the last word changes, and it keeps its capital. */
function pluralOf(name: string): string {
  return name.replace(/[A-Za-z][a-z]*$/, (word) => word[0] + plural(word.toLowerCase()).slice(1));
}

interface Description {
  modelName: string;
  options: Term;
  columns: (spell: (property: string) => string) => Column[];
  model?: Definition | undefined;
}

function declareTable({ modelName, options, columns, model }: Description, out: Halves): void {
  const spell = options.field('underscored').exact === 'true' ? snakeCase : String;
  const usual = options.field('freezeTableName').exact === 'true' ? modelName : spell(pluralOf(modelName));
  const aliases = [...new Set([modelName, model?.name ?? modelName].map((name) => aliasOf(name).toLowerCase()))];
  // A migration's model shows the table as it once was.
  const rank = /migration/i.test(options.place.unit.path) ? 0 : 1;
  out.table({ name: options.field('tableName').exact ?? usual, model, columns: columns(spell), aliases, rank });
}

function declareFrom(
  attributes: Term,
  options: Term,
  modelName: string,
  model: Definition | undefined,
  out: Halves,
): void {
  const columns: Description['columns'] = (spell) =>
    [...attributes.fields].map(([property, value]) => ({
      name: value.field('field').exact ?? spell(property),
      property,
    }));
  declareTable({ modelName, options, columns, model }, out);
}

function readOptions(options: Term, model: string, out: Halves, nesting = 0): void {
  const keys = [...options.field('where').fields.keys(), ...options.field('attributes').exacts];
  for (const key of keys) out.accessColumn('reads', aliasOf(model), key);
  for (const included of nesting < MAX_NESTING ? options.field('include').itemsOrSelf : []) {
    const related = modelOf(included.field('model').or(included));
    if (related === undefined) continue;
    out.access('reads', aliasOf(related));
    readOptions(included, related, out, nesting + 1);
  }
}

function readQuery(site: Site, out: Halves): void {
  const model = modelOf(site.receiver);
  if (model === undefined) {
    // A row of unknown origin is mostly named after its model.
    const isRow = ROW_METHOD.test(site.name) && site.receiver.types.length === 0 && dependsOn(site.author, /sequelize/);
    if (isRow) out.send(tableChannel(aliasOf(site.receiver.name)), undefined, { kind: 'writes', isInferred: true });
    return;
  }
  if (READS.test(site.name)) out.access('reads', aliasOf(model));
  else {
    const rows = site.name.startsWith('find') ? site.option('defaults') : site.arg(0);
    out.access('writes', aliasOf(model), keysOf(rows));
  }
  for (const argument of site.args) readOptions(argument, model, out);
}

function rowsGivenBy(call: Call): Value | undefined {
  const row = call.isOwn ? undefined : classOf(call.receiver)?.asType.instance;
  if (!row || call.name === 'build') return row;
  return containerOf('Promise', GIVES_ROW.test(call.name) ? row : containerOf('Array', row, call.place), call.place);
}

export const sequelize: Model = defineModel({
  ...inProjectsWith(['sequelize', 'sequelize-typescript', '@sequelize/core']),
  rules: [
    {
      on: 'call',
      names: ['define'],
      run(site, out) {
        const name = site.arg(0).exact;
        if (name === undefined || !site.receiver.exists || site.arg(1).fields.size === 0) return;
        declareFrom(site.arg(1), site.arg(2), name, site.author.entity.isData ? site.author : undefined, out);
      },
    },
    {
      on: 'call',
      names: ['init'],
      run(site, out) {
        const model = classOf(site.receiver);
        if (!model || site.arg(0).fields.size === 0) return;
        declareFrom(site.arg(0), site.arg(1), site.arg(1).field('modelName').exact ?? model.name, model, out);
      },
    },
    {
      on: 'annotation',
      names: ['Table'],
      run(site, out) {
        const model = site.author;
        if (!isModelClass(model)) return;
        const options = site.arg(0);
        const columns: Description['columns'] = (spell) =>
          model.lineage
            .flatMap(({ members }) => members)
            .flatMap((field) => {
              const column = field.annotation(['Column', 'Attribute']);
              return column ? { name: column.option('field').exact ?? spell(field.name), field } : [];
            });
        declareTable(
          { modelName: options.field('modelName').exact ?? model.name, options, columns, model },
          out.at(model),
        );
      },
    },
    { on: 'call', names: READS, run: readQuery },
    { on: 'call', names: WRITES, run: readQuery },
    { on: 'value', names: ['findOne', 'findByPk', 'findAll', 'create', 'build'], run: rowsGivenBy },
  ],
});
