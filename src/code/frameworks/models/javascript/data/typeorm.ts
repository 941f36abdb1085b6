/** TypeORM, and MikroORM, which is written alike. */
import { uniqueBy } from '../../../../../base/collections.ts';
import { snakeCase } from '../../../../../base/inflections.ts';
import type { Column, Halves } from '../../../halves.ts';
import { defineModel, type Model } from '../../../model.ts';
import type { Call } from '../../../reading/call.ts';
import type { Definition } from '../../../reading/definition.ts';
import type { Site } from '../../../reading/site.ts';
import type { Term } from '../../../reading/term.ts';
import { inProjectsWith } from '../application/dependencies.ts';
import { containerOf, keysOf, returnedBy } from '../application/values.ts';

const ENTITY = ['Entity', 'ViewEntity'];
const COLUMN = /^(?!Join)\w*Column$|^(?:Property|PrimaryKey|Enum)$/;
const RELATION = /^(?:One|Many)To(?:One|Many)$/;
const HOOK = /^(?:Before|After)(?:Load|Insert|Create|Update|Remove|Delete|SoftRemove|Recover)$/;
const REPOSITORY = /^(?:Tree|Mongo|Entity)?Repository$/;
const MAKES_REPOSITORY = /^get(?:Tree|Mongo)?Repository$/;
const FINDS_ONE = /^findOne(?:By)?(?:OrFail)?$/;
const READS =
  /^(?:find(?:All|One|AndCount|ByIds)?(?:By)?(?:OrFail)?|(?:count|exists?)(?:By)?|sum|average|minimum|maximum|preload)$/;
const WRITES =
  /^(?:save|insert|update|upsert|delete|remove|softDelete|softRemove|restore|recover|increment|decrement|clear|persist(?:AndFlush)?|removeAndFlush|native(?:Update|Delete))$/;
const MANAGER = /manager$|^em$|^(?:tx|trx|transaction)$/i;
const ALIASED_PROPERTY = /\b(\w+)\.(\w+)/g;

const isEntity = (definition: Definition | undefined): definition is Definition =>
  definition?.annotation(ENTITY) !== undefined;

function entityIn(term: Term): Definition | undefined {
  const types = term.types.flatMap((type) => (type.name === 'Array' ? type.args : type));
  return [...types, ...term.items.flatMap((item) => item.types)].map(({ definition }) => definition).find(isEntity);
}

function columnOf(field: Definition): Column[] {
  // TypeORM keeps a property's name, and MikroORM puts it in snake case.
  const named = field.imports([/^@mikro-orm\//]) ? snakeCase : (name: string) => name;
  const own = field.annotation(COLUMN);
  if (own) return [{ name: own.option('name', 'fieldName').exact ?? named(field.name), field }];
  const join = field.annotation(['JoinColumn']);
  const holdsKey = join ?? field.annotation(['ManyToOne']);
  return holdsKey ? [{ name: join?.option('name').exact ?? named(`${field.name}Id`), field }] : [];
}

/** The entity of a repository, or an entity that has the methods of one. */
function subjectOf(receiver: Term): Definition | undefined {
  const held = receiver.types.map((type) => type.as(REPOSITORY)?.args[0]?.definition).find(isEntity);
  const maker = held ? undefined : receiver.chain.find(({ name }) => MAKES_REPOSITORY.test(name));
  return held ?? (maker ? entityIn(maker.arg(0)) : receiver.isA(['BaseEntity']) ? entityIn(receiver) : undefined);
}

/** A manager is told the entity by the first argument, which is its class or an instance. */
function queryOf({ receiver, args }: Call): { entity: Definition; args: readonly Term[] } | undefined {
  const entity = subjectOf(receiver);
  if (entity) return { entity, args };
  const isManager = receiver.isA(['EntityManager']) || receiver.isNamed(MANAGER);
  const given = isManager && args[0] ? entityIn(args[0]) : undefined;
  return given && { entity: given, args: args[0]!.types[0]?.isStatic ? args.slice(1) : args };
}

function relatedTo(entity: Definition, property: string): Definition | undefined {
  const relation = entity.member(property)?.annotation(RELATION);
  return relation && entityIn(returnedBy(relation.option('entity').or(relation.arg(0)))[0]!);
}

function readFinder(site: Site, out: Halves): void {
  const { entity, args: [options] = [] } = queryOf(site) ?? {};
  if (!entity) return;
  const clauses = ['where', 'select', 'order'].flatMap((clause) => keysOf(options?.field(clause)));
  out.access('reads', entity, [...clauses, ...(options?.fields.keys() ?? [])]);
  for (const property of keysOf(options?.field('relations'))) {
    const related = relatedTo(entity, property.split('.')[0]!);
    if (related) out.access('reads', related);
  }
}

function readWriter(site: Site, out: Halves): void {
  const { entity, args: [first, second] = [] } = queryOf(site) ?? {};
  if (!entity) return;
  const hasCriteria = /update|delete|crement|restore/i.test(site.name);
  const rows = hasCriteria ? second : (first?.calls.find(({ name }) => name === 'create')?.args.at(-1) ?? first);
  out.access('writes', entity, keysOf(rows));
  for (const key of hasCriteria ? (first?.fields.keys() ?? []) : []) out.accessColumn('reads', entity, key);
}

function readBuilder(site: Site, out: Halves): void {
  const { followers } = site;
  const naming = [site, ...followers].find(
    (call) => /^(?:createQueryBuilder|from|into|update)$/.test(call.name) && entityIn(call.arg(0)),
  );
  const entity = naming ? entityIn(naming.arg(0)) : subjectOf(site.receiver);
  if (!entity) return;
  const aliases = new Map([[(naming?.arg(1) ?? site.arg(0)).exact, entity]]);
  out.access(followers.some(({ name }) => WRITES.test(name)) ? 'writes' : 'reads', entity);
  for (const call of followers) {
    const here = out.at(call);
    if (call.name === 'set' || call.name === 'values') {
      for (const key of keysOf(call.arg(0))) here.accessColumn('writes', entity, key);
      continue;
    }
    for (const [, alias, property] of call.arg(0).exacts.join(' ').matchAll(ALIASED_PROPERTY)) {
      const owner = aliases.get(alias);
      const joined = owner && call.name.includes('Join') ? relatedTo(owner, property!) : undefined;
      if (joined) {
        aliases.set(call.arg(1).exact, joined);
        here.access('reads', joined);
      } else if (owner) here.accessColumn('reads', owner, property!);
    }
  }
}

export const typeorm: Model = defineModel({
  ...inProjectsWith(['typeorm', '@nestjs/typeorm', '@mikro-orm/core']),
  rules: [
    {
      on: 'annotation',
      names: ENTITY,
      run(site, out) {
        const model = site.author;
        const name = site.arg(0).exact ?? site.option('name', 'tableName').exact ?? snakeCase(model.name);
        const columns = model.lineage.flatMap(({ members }) => members).flatMap(columnOf);
        out.at(model).table({ name, model, columns: uniqueBy(columns, (column) => column.name) });
      },
    },
    { on: 'annotation', names: HOOK, run: ({ author }, out) => out.entry(author) },
    { on: 'annotation', names: ['EventSubscriber'], run: ({ author }, out) => out.entry([author, author.members]) },
    { on: 'call', names: READS, run: readFinder },
    { on: 'call', names: WRITES, run: readWriter },
    { on: 'call', names: ['createQueryBuilder'], run: readBuilder },
    {
      on: 'value',
      names: /^(?:find(?:One)?(?:By)?(?:OrFail)?|create)$/,
      run(call) {
        const row = call.isOwn ? undefined : queryOf(call)?.entity.asType.instance;
        if (!row || call.name === 'create') return row;
        return containerOf(
          'Promise',
          FINDS_ONE.test(call.name) ? row : containerOf('Array', row, call.place),
          call.place,
        );
      },
    },
  ],
});
