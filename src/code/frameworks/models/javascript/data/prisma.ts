import { compareText } from '../../../../../base/collections.ts';
import type { Expr } from '../../../../facts/expr.ts';
import { ANY_MODEL, CLIENT_MODELS } from '../../../../languages/prisma/vocabulary.ts';
import { tableChannel } from '../../../channels.ts';
import type { Halves } from '../../../halves.ts';
import { defineModel, type Model } from '../../../model.ts';
import type { Place } from '../../../reading/place.ts';
import type { Site } from '../../../reading/site.ts';
import type { Term } from '../../../reading/term.ts';

type Access = 'reads' | 'writes';

interface Schema {
  table: string;
  fields: readonly Expr[];
}

const READS = /^(?:find(?:Unique|First)(?:OrThrow)?|findMany|count|aggregate|groupBy)$/;
const METHODS = new RegExp(`${READS.source}|^(?:(?:create|update|delete)(?:Many(?:AndReturn)?)?|upsert)$`);
/** Other clients have such methods too. */
const COMMON_METHODS = /^(?:create|update|delete|count|upsert|aggregate)$/;
const CLIENT_NAME = /prisma|^_?(?:db|tx|trx|transaction|database)$/i;
const CLIENT_OPTIONS = ['where', 'data'];
/** The options whose keys are fields that are set. */
const WRITING_OPTION = /^(?:data|create|createMany|update|updateMany|upsert|connectOrCreate|delete|deleteMany)$/;
/** The keys that lead to further fields of the same model. */
const OPTION =
  /^(?:where|select|include|orderBy|cursor|having|AND|OR|NOT|some|every|none|is|isNot|_count|_sum|_avg|_min|_max)$/;
const MAX_NESTING = 8;

/** Of several schemas that have the model, the one nearest to the code. */
function schemaOf(model: string, { linker, unit }: Place): Schema | undefined {
  const shared = (path: string): number => [...path].findIndex((char, i) => char !== unit.path[i]);
  const [nearest] = linker
    .published(unit, CLIENT_MODELS, model)
    .toSorted((a, b) => shared(b.unit.path) - shared(a.unit.path) || compareText(a.unit.path, b.unit.path));
  const [table, fields] = nearest?.declaration.type.operands ?? [];
  return table && fields && { table: table.text, fields: fields.operands };
}

/** Follows the options of a query through the relations that they name. */
function readOptions(options: Term, schema: Schema, kind: Access, out: Halves, nesting = 0): void {
  if (nesting > MAX_NESTING) return;
  for (const [key, value] of options.itemsOrSelf.flatMap(({ fields }) => [...fields])) {
    const field = schema.fields.find(({ text }) => text === key)?.operands[0];
    // A field may bear an option's name, but options come first.
    const isOption = (WRITING_OPTION.test(key) || OPTION.test(key)) && (nesting === 0 || !field);
    if (isOption) readOptions(value, schema, WRITING_OPTION.test(key) ? 'writes' : 'reads', out, nesting + 1);
    else if (field?.op === 'literal') out.accessColumn(kind, schema.table, field.text);
    else if (field) {
      const related = schemaOf(field.text, options.place);
      if (!related) continue;
      const changes = kind === 'writes' && [...value.fields.keys()].some((inner) => WRITING_OPTION.test(inner));
      out.access(changes ? 'writes' : 'reads', related.table);
      readOptions(value, related, 'reads', out, nesting + 1);
    }
  }
}

function isOnClient(site: Site): boolean {
  if (site.isOwn && !site.functions.every(({ path }) => /generated|prisma\/client/.test(path))) return false;
  if (!COMMON_METHODS.test(site.name)) return true;
  return site.receiver.object.isNamed(CLIENT_NAME) || site.arg(0).field(...CLIENT_OPTIONS).exists;
}

function readQuery(site: Site, out: Halves): void {
  const { receiver, place } = site;
  const kind = READS.test(site.name) ? 'reads' : 'writes';
  if (receiver.expr.op === 'index') {
    // In `client[model].findMany(…)`, the key is most likely what the function was given first.
    const schema = schemaOf(place.frame?.args[0]?.exact ?? '', place);
    if (schema) out.send(tableChannel(schema.table), undefined, { kind, isInferred: true });
    return;
  }
  const model = receiver.trail.find(({ expr }) => expr.op === 'member' && schemaOf(expr.text, place));
  if (!model || !isOnClient(site)) return;
  const schema = schemaOf(model.expr.text, place)!;
  out.access(kind, schema.table);
  readOptions(site.arg(0), schema, 'reads', out);
  for (const grouped of site.arg(0).field('by').exacts) {
    const field = schema.fields.find(({ text }) => text === grouped)?.operands[0];
    if (field?.op === 'literal') out.accessColumn('reads', schema.table, field.text);
  }
}

/** The client is usually generated outside the repository, so it is known by the schema's names. */
export const prisma: Model = defineModel({
  appliesIn: ({ place: { linker, unit } }) => linker.publishers(unit, CLIENT_MODELS, ANY_MODEL).length > 0,
  rules: [{ on: 'call', names: METHODS, includesOwn: true, run: readQuery }],
});
