/** What Eloquent and the query builder read and write, and the observers that a write runs. */
import { pascalCase, snakeCase } from '../../../../base/inflections.ts';
import { Flag } from '../../../facts/declaration.ts';
import { columnChannel, tableChannel } from '../../channels.ts';
import type { Halves } from '../../halves.ts';
import { defineModel, type Model } from '../../model.ts';
import type { Call } from '../../reading/call.ts';
import type { Definition } from '../../reading/definition.ts';
import type { Site } from '../../reading/site.ts';
import type { Term } from '../../reading/term.ts';
import { classesOf, publicMethodsOf, staticClassOf } from './classes.ts';
import {
  isQuerying,
  MODEL_BASES,
  relatedValue,
  relationIn,
  RELATIONS,
  resultOf,
  scopeOf,
  type Subject,
  subjectsOf,
  tableOf,
  tableStartedBy,
} from './eloquent-queries.ts';

type Change = 'create' | 'update' | 'delete';

const WRITES =
  /^(?:(?:save|create|update|delete|restore)(?:Many|Quietly|OrFail)?|push|touch|force(?:Create|Delete)|destroy|truncate|insert\w*|upsert|(?:first|update)Or(?:Create|Insert)|createOrFirst|(?:in|de)crement)$/;
const READS =
  /^(?:get|all|(?:find|first)\w*|sole|cursor|lazy\w*|\w*[pP]aginate|count|sum|avg|min|max|exists|doesntExist|pluck|value|chunk\w*|each)$/;
const FILLS = /^(?:fill|forceFill|make)$/;
const NAMES_A_COLUMN =
  /^(?:(?:orW|w|firstW)here(?!(?:Has|DoesntHave|Raw|Exists|Relation))\w*|orderBy(?:Desc)?|latest|oldest|sum|avg|min|max|value|(?:in|de)crement)$/;
const NAMES_COLUMNS = /^(?:select|addSelect|pluck|groupBy|get|first)$/;
const NAMES_RELATIONS =
  /^(?:with(?:Count|Exists|WhereHas)?|load(?:Missing|Count)?|(?:orW|w)here(?:Has|DoesntHave|Relation)|has|doesntHave)$/;
const JOINS = /^(?:(?:left|right|cross)Join|join|from)$/;
const EVENTS: Readonly<Record<string, readonly Change[]>> = {
  creat: ['create'],
  updat: ['update'],
  sav: ['create', 'update'],
  delet: ['delete'],
};
const EVENT = /^(creat|updat|sav|delet)(?:ed|ing)$/;
const CONVENTIONAL =
  /^(?:boot\w*|initialize\w+|casts|newFactory|newEloquentBuilder|newCollection|getRouteKeyName|[gs]et\w+Attribute|\$(?:table|fillable|guarded|hidden|visible|casts|appends|with|dates|timestamps|primaryKey|keyType|incrementing|touches|attributes|connection|perPage))$/;

const eventChannel = ({ key }: Definition, change: Change): string => `model event:${change} ${key}`;
/** An abstract model stands for any of the tables below it. */
const belowChannel = ({ key }: Definition): string => `tables below:${key}`;

function access(kind: 'reads' | 'writes', of: Definition | string, out: Halves): void {
  const table = typeof of === 'string' ? of : tableOf(of);
  if (table !== undefined) out.access(kind, table);
  else out.send(belowChannel(of as Definition), undefined, { kind, isInferred: true });
}

function accessColumns(kind: 'reads' | 'writes', of: Definition | string, names: Iterable<string>, out: Halves): void {
  const own = typeof of === 'string' ? of : tableOf(of);
  for (const written of names) {
    const [column, table = own] = written.split(' ')[0]!.split('.').toReversed();
    if (table !== undefined && /^[a-z_]\w*$/i.test(column!)) out.accessColumn(kind, table, column!);
  }
}

const keysIn = (terms: readonly Term[]): string[] => terms.flatMap(({ fields }) => [...fields.keys()]);

/** Queries that change many rows at once fire no events. */
function changesOf({ name }: Site, isQuery: boolean): Change[] {
  if (name.endsWith('Quietly')) return [];
  if (/^(?:save|push|updateOrCreate)/.test(name)) return ['create', 'update'];
  if (/create/i.test(name)) return ['create'];
  if (name === 'destroy' || (!isQuery && /delete/i.test(name))) return ['delete'];
  return !isQuery && name.startsWith('update') ? ['update'] : [];
}

function readUse(subject: Subject, site: Site, out: Halves): void {
  const [{ of }, { name, args }] = [subject, site];
  const isQuery = isQuerying(subject, site);
  if (WRITES.test(name)) {
    access('writes', of, out);
    accessColumns('writes', of, keysIn(args), out);
    const holders = typeof of === 'string' ? [] : of.lineage;
    for (const change of changesOf(site, isQuery))
      out.send(
        holders.map((holder) => eventChannel(holder, change)),
        'callback',
      );
  } else if (isQuery && READS.test(name)) access('reads', of, out);
  else if (FILLS.test(name)) accessColumns('writes', of, keysIn(args), out);
  if (NAMES_RELATIONS.test(name) && typeof of !== 'string') {
    const relations = [...args.flatMap(({ exacts }) => exacts), ...keysIn(args.slice(0, 1))];
    const methods = relations.map((relation) => of.member(/^\w*/.exec(relation)![0]));
    out.link('calls', methods.filter(relationIn));
  }
  if (!isQuery) return;
  out.link('calls', scopeOf(of, name));
  if (JOINS.test(name)) out.access('reads', site.arg(0).exact?.split(' ')[0]);
  if (NAMES_COLUMNS.test(name))
    accessColumns(
      'reads',
      of,
      args.flatMap(({ exacts }) => exacts),
      out,
    );
  if (NAMES_A_COLUMN.test(name)) {
    const first = site.arg(0);
    accessColumns(name.endsWith('crement') ? 'writes' : 'reads', of, [...first.exacts, ...first.fields.keys()], out);
  }
}

/** A property of a record is a relation, an accessor or a column. */
function readProperty(kind: 'reads' | 'writes', property: string, object: Term, out: Halves): void {
  if (!property.startsWith('$')) return;
  const name = property.slice(1);
  for (const { of, isRecord } of subjectsOf(object)) {
    if (!isRecord || typeof of === 'string' || of.member(property)?.isSymbol) continue;
    const method = of.member(name) ?? of.member(pascalCase(name).replace(/^./, (first) => first.toLowerCase()));
    const isComputed =
      method && (relationIn(method) ?? method.types.some((type) => type.isA(/\\(?:Casts|Relations)\\/)));
    out.link(
      'calls',
      isComputed ? method : of.member(`${kind === 'reads' ? 'get' : 'set'}${pascalCase(name)}Attribute`),
    );
    accessColumns(kind, of, [name], out);
  }
}

function observe(model: Definition | undefined, observers: Term, out: Halves): void {
  for (const method of observers.itemsOrSelf.flatMap(classesOf).flatMap(publicMethodsOf)) {
    const changes = EVENTS[EVENT.exec(method.name)?.[1] ?? ''] ?? [];
    if (model)
      out.receive(
        changes.map((change) => eventChannel(model, change)),
        method,
      );
    out.entry(method);
  }
}

function readModel(model: Definition, out: Halves): void {
  out.entry(model.members.filter(({ name }) => CONVENTIONAL.test(name)));
  const table = tableOf(model);
  // A class that only gathers what the models share has no table, whether or not it says so.
  if (table === undefined || model.name.endsWith('Model')) return;
  const symbol = out.declare('table', table, { rank: 0 });
  out.from(symbol).link('references', model);
  out.send(tableChannel(table), undefined, { kind: 'references' });
  const bases = model.lineage.filter(({ entity, name }) => entity.has(Flag.Abstract) && !name.endsWith('Model'));
  out.receive(bases.map(belowChannel), symbol);
  for (const field of ['$fillable', '$hidden', '$casts', '$dates'].flatMap((name) => model.ownMembers(name))) {
    for (const column of [...field.value.exacts, ...field.value.fields.keys()]) {
      out.at(field).send(columnChannel(table, column), undefined, { kind: 'references' });
    }
  }
}

/** The table between two models. */
function pivotOf({ owner }: Definition, relation: Call): string | undefined {
  if (relation.name !== 'belongsToMany') return undefined;
  const pair = [owner, classesOf(relation.arg(0, 'related'))[0]].map((model) => snakeCase(model?.name ?? ''));
  return relation.arg(1, 'table').exact ?? pair.toSorted().join('_');
}

function readRelation(site: Site, out: Halves): void {
  if (site.receiver.expr.op !== 'self') return;
  const [related] = classesOf(site.arg(0, 'related'));
  if (!related) return;
  access('reads', related, out);
  out.access('reads', pivotOf(site.author, site));
}

/** `$user->roles()->sync(…)` writes the table between the two. */
function readPivotWrite({ receiver }: Site, out: Halves): void {
  const [method] = receiver.ownCall?.functions ?? [];
  const relation = relationIn(method);
  if (relation) out.access('writes', pivotOf(method!, relation));
}

export const eloquent: Model = defineModel({
  rules: [
    { on: 'value', run: resultOf },
    {
      on: 'member',
      names: /^\$/,
      run: ({ instance, place }, property) => relatedValue(instance, property.slice(1), place),
    },
    {
      on: 'call',
      run(site, out) {
        if (site.name === '[assign]')
          readProperty('writes', site.receiver.name, site.receiver.part(site.receiver.expr.operands[0]), out);
        else if (site.receiver.exists) for (const subject of subjectsOf(site.receiver)) readUse(subject, site, out);
      },
    },
    { on: 'use', run: (property, object, out) => readProperty('reads', property, object, out) },
    { on: 'call', names: RELATIONS, run: readRelation },
    {
      on: 'call',
      names: ['attach', 'detach', 'sync', 'syncWithoutDetaching', 'toggle', 'updateExistingPivot'],
      run: readPivotWrite,
    },
    {
      on: 'call',
      names: ['table'],
      run: (site, out) => (tableStartedBy(site) === undefined ? undefined : out.understood()),
    },
    { on: 'subtype', names: MODEL_BASES, run: (model, _, out) => readModel(model, out) },
    { on: 'call', names: ['observe'], run: (site, out) => observe(staticClassOf(site), site.arg(0), out) },
    {
      on: 'annotation',
      names: /^Illuminate\\.*\\ObservedBy$/,
      run: (site, out) => observe(site.author, site.arg(0), out),
    },
    {
      on: 'call',
      names: EVENT,
      run(site, out) {
        const model = staticClassOf(site);
        if (!model || !site.arg(0).isLambda) return;
        const channels = EVENTS[EVENT.exec(site.name)![1]!]!.map((change) => eventChannel(model, change));
        out.receive(channels, site.arg(0), { name: `${model.name} ${site.name}` });
      },
    },
    {
      on: 'call',
      names: /^assert(?:Database(?:Has|Missing|Count|Empty)|(?:Not)?SoftDeleted)$/,
      run: (site, out) =>
        out.access('reads', site.arg(0).exact ?? classesOf(site.arg(0)).map(tableOf)[0], site.arg(1).fields.keys()),
    },
  ],
});
