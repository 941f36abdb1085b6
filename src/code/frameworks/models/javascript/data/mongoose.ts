/** A collection counts as a table, and the top-level paths of its schema as columns. */
import { plural } from '../../../../../base/inflections.ts';
import type { Halves } from '../../../halves.ts';
import { defineModel, type Model } from '../../../model.ts';
import type { Definition } from '../../../reading/definition.ts';
import type { Site } from '../../../reading/site.ts';
import type { Term } from '../../../reading/term.ts';
import { Type } from '../../../reading/type.ts';
import { inProjectsWith } from '../application/dependencies.ts';
import { injectionOf } from '../application/values.ts';

const READS =
  /^(?:find|findOne|findById|count|countDocuments|estimatedDocumentCount|exists|distinct|aggregate|paginate)$/;
const WRITES =
  /^(?:create|insertOne|insertMany|bulkWrite|bulkSave|save|remove|update|(?:update|delete)(?:One|Many)|replaceOne|find(?:One|ById)And\w+)$/;
/** These give documents of the model that they are called on, or a query for them. */
const KEEPS_MODEL = /^(?:find\w*|create|exec|populate|select|sort|limit|skip|session|orFail|where)$/;
const MAX_NESTING = 6;

const aliasOf = (model: string): string => `mongoose:${model}`;
const collectionOf = (model: string): string => plural(model.toLowerCase());

/** The class with `@Schema()` in a type such as `Model<HydratedDocument<Cat>>` or `Model<Cat & Document>`. */
function schemaClassIn(type: Type, nesting = 0): Definition | undefined {
  if (type.definition) return type.definition.annotation(['Schema']) && type.definition;
  const { instance, place } = type;
  const parts = instance.kind === 'intersection' ? instance.items.map((item) => new Type(item, place)) : type.args;
  return nesting < MAX_NESTING ? parts.map((part) => schemaClassIn(part, nesting + 1)).find(Boolean) : undefined;
}

/** `constructor(@InjectModel('Cat') private cats)`. */
function injectedModel(term: Term): string | undefined {
  const injection = injectionOf(term, 'InjectModel');
  return injection && (injection.arg(0).exact ?? injection.arg(0).object.name);
}

/** The name of the model that a value is, or is a document of. */
function modelOf(term: Term, nesting = 0): string | undefined {
  if (!term.exists || nesting > MAX_NESTING) return undefined;
  for (const step of term.trail) {
    const call = step.ownCall;
    if (call?.name === 'model') return call.arg(0).exact;
    if (!call || call.isOwn) continue;
    if (call.expr.op === 'new') return modelOf(call.callee, nesting + 1);
    if (KEEPS_MODEL.test(call.name)) return modelOf(call.receiver, nesting + 1);
  }
  const documents = term.types.filter(({ name }) => /Model$|Document$/.test(name));
  return injectedModel(term) ?? documents.map((type) => schemaClassIn(type)).find(Boolean)?.name;
}

/** The paths in a filter or an update, also those under an operator such as `$set`. */
function pathsIn(term: Term, nesting = 0): string[] {
  return term.itemsOrSelf
    .flatMap(({ fields }) => [...fields])
    .flatMap(([key, value]) =>
      key.startsWith('$') && nesting < MAX_NESTING ? pathsIn(value, nesting + 1) : key.split('.')[0]!,
    );
}

function readQuery(site: Site, out: Halves): void {
  const model = modelOf(site.receiver);
  // The array that a query gives has a `find` too.
  if (model === undefined || site.arg(0).isLambda) return;
  const table = aliasOf(model);
  if (READS.test(site.name)) return out.access('reads', table, pathsIn(site.arg(0)));
  const hasFilter =
    /update|delete|remove|replace/i.test(site.name) && (site.args.length > 1 || !/update/i.test(site.name));
  const made = site.receiver.calls.find(({ expr }) => expr.op === 'new');
  out.access('writes', table, pathsIn(made?.arg(0) ?? site.arg(hasFilter ? 1 : 0)));
  for (const path of hasFilter ? pathsIn(site.arg(0)) : []) out.accessColumn('reads', table, path);
}

export const mongoose: Model = defineModel({
  ...inProjectsWith(['mongoose', '@nestjs/mongoose']),
  rules: [
    {
      on: 'call',
      names: ['model'],
      run(site, out) {
        const [model, given] = [site.arg(0).exact, site.arg(1)];
        if (model === undefined || !given.exists) return;
        const schema = given.calls.find(({ name }) => name === 'Schema');
        const name = site.arg(2).exact ?? schema?.arg(1).field('collection').exact ?? collectionOf(model);
        const columns = [...(schema?.arg(0) ?? given).fields.keys()].map((path) => ({ name: path }));
        const holder = given.variables[0];
        out.at(holder).table({ name, model: holder, columns, aliases: [aliasOf(model)] });
      },
    },
    {
      on: 'annotation',
      names: ['Schema'],
      run(site, out) {
        const model = site.author;
        // A subdocument has no collection of its own.
        if (site.option('_id').exact === 'false' || !model.imports(['@nestjs/mongoose'])) return;
        const fields = model.lineage.flatMap(({ members }) => members).filter((field) => field.annotation(['Prop']));
        out.at(model).table({
          name: site.option('collection').exact ?? collectionOf(model.name),
          model,
          columns: fields.map((field) => ({ name: field.name, field })),
          aliases: [aliasOf(model.name)],
        });
      },
    },
    { on: 'call', names: READS, run: readQuery },
    { on: 'call', names: WRITES, run: readQuery },
  ],
});
