/** Reads and writes through Spring Data's repositories, Panache and an `EntityManager`. */
import { Flag } from '../../../facts/declaration.ts';
import { name as nameAt, Space } from '../../../facts/expr.ts';
import { readSql } from '../../../languages/sql/statements.ts';
import { instanceOf } from '../../../linker/evaluate.ts';
import { builtinNamed } from '../../../linker/names.ts';
import type { Value } from '../../../linker/value.ts';
import type { Halves } from '../../halves.ts';
import { defineModel, type Model } from '../../model.ts';
import type { Call } from '../../reading/call.ts';
import type { Definition } from '../../reading/definition.ts';
import type { Site } from '../../reading/site.ts';
import type { Term } from '../../reading/term.ts';
import type { Type } from '../../reading/type.ts';
import { valuesOf } from './annotations.ts';
import { cascadeOf, propertiesOf, relatedBy } from './entities.ts';

const REPOSITORY = /Repository(?:Base)?$/;
const WRITING = /^(?:save|insert|persist|merge|update|delete|remove)/;
const READING = /^(?:find|read|get|query|search|stream|count|exists|list)/;
const INHERITED = /^(?:save|insert|persist|update|delete|find|count|exists|stream|list|get(?:One|ById|Reference))/;
const CRITERIA = /By(?=\p{Lu})(.*)/u;

/** The entity of a repository, by the first argument of a library's interface that it extends. */
function entityOf(repository: Type | undefined): Type | undefined {
  const base = repository?.lineage.find(
    ({ name, definition, args }) => !definition && REPOSITORY.test(name) && args[0],
  );
  return base?.args[0]?.definition ? base.args[0] : undefined;
}

function access(method: string, entity: Definition, out: Halves): void {
  if (!WRITING.test(method)) return out.access('reads', entity);
  const operations = /^(?:delete|remove)/.test(method) ? ['REMOVE'] : ['PERSIST', 'MERGE'];
  for (const written of cascadeOf(entity, operations)) out.access('writes', written);
}

/** `findByLastNameStartingWithOrderByAge` names two properties. Each is the longest that its clause starts with. */
function accessCriteria(method: string, entity: Definition, out: Halves): void {
  const properties = propertiesOf(entity).toSorted((a, b) => b.name.length - a.name.length);
  for (const clause of CRITERIA.exec(method)?.[1]!.split(/(?:OrderBy|And|Or|Asc|Desc)(?=\p{Lu})/u) ?? []) {
    const property = properties.find(({ name }) => clause.toLowerCase().startsWith(name.toLowerCase()));
    if (property) out.accessColumn('reads', entity, property.name);
    const related = property && relatedBy(property);
    if (related) out.access('reads', related);
  }
}

/** JPQL names classes and their properties where SQL names tables and columns. */
function accessQueried(query: Term, author: Definition, out: Halves): void {
  const scope = author.owner ?? author;
  for (const text of query.texts) {
    for (const { table, kind, columns } of readSql(text).accesses) {
      const [entity] = scope.value.part(nameAt(table, scope.entity.index, Space.Type)).named;
      if (!entity) continue;
      out.access(
        kind,
        entity,
        columns.map(({ name }) => name),
      );
      for (const field of propertiesOf(entity)) {
        const related = new RegExp(`join\\s+(?:fetch\\s+)?\\w+\\.${field.name}\\b`, 'i').test(text) && relatedBy(field);
        if (related) out.access('reads', related);
      }
    }
  }
}

/** The methods that a repository declares are its queries. */
function declareQueries(repository: Definition, _: Type, out: Halves): void {
  const entity = entityOf(repository.asType)?.definition;
  if (!entity || repository.kind !== 'interface') return;
  for (const method of repository.members.filter(({ kind }) => kind === 'method')) {
    const [here, query] = [out.at(method), method.annotation(['Query', 'NativeQuery'])];
    const text = valuesOf(query)[0];
    if (text) {
      // A query on documents names no collection.
      if (text.texts[0]!.trimStart().startsWith('{')) here.access('reads', entity);
      else if (query!.name === 'Query' && query!.keyword('nativeQuery').exact !== 'true')
        accessQueried(text, method, here);
    } else if (method.entity.has(Flag.Abstract) && (WRITING.test(method.name) || READING.test(method.name))) {
      access(method.name, entity, here);
      accessCriteria(method.name, entity, here);
    }
  }
}

function callInherited(site: Site, out: Halves): void {
  const owner = site.receiver.exists ? site.receiver.types[0] : site.author.owner?.asType;
  const active = owner?.isA(/^PanacheEntity(?:Base)?$/) ? owner : undefined;
  const entity = (entityOf(owner) ?? active)?.definition;
  if (entity) access(site.name, entity, out);
}

function callManager(site: Site, out: Halves): void {
  const { receiver, name } = site;
  if (name !== 'from' && !receiver.isA(['EntityManager', 'Session', 'MongoTemplate', 'MongoOperations'])) return;
  const entity = site.args.map((argument) => argument.type).find((type) => type?.annotation(['Entity', 'Document']));
  if (entity && (name !== 'from' || site.arg(0).expr.op === 'builtin')) access(name, entity, out);
}

/** What the inherited methods of a blocking repository give. */
function resultOf(call: Call): Value | undefined {
  const repository = call.receiver.types[0];
  const entity = entityOf(repository)?.instance;
  if (!entity || call.isOwn || repository!.isA(/Reactive|R2dbc|Coroutine|Panache/)) return undefined;
  const { linker, unit } = call.place;
  const holding = (type: string): Value => instanceOf(linker, builtinNamed(linker, unit, type), [entity]);
  if (call.name === 'findById' || call.name === 'findOne') return holding('Optional');
  // With an argument it may give a page.
  return call.name.includes('All') ? holding(call.name === 'findAll' && call.args[0] ? 'Iterable' : 'List') : entity;
}

export const repositories: Model = defineModel({
  libraries: ['org.springframework.data', 'io.quarkus.hibernate', 'io.micronaut.data', 'jakarta.data'],
  rules: [
    { on: 'subtype', names: REPOSITORY, run: declareQueries },
    { on: 'call', names: INHERITED, run: callInherited },
    {
      on: 'value',
      names: /^(?:save(?:All)?(?:AndFlush)?|find(?:One|ById(?:OrNull)?|All(?:ById)?)|get(?:One|(?:Reference)?ById))$/,
      run: resultOf,
    },
  ],
});

export const entityManagers: Model = defineModel({
  libraries: ['jakarta.persistence', 'javax.persistence', 'org.hibernate', 'org.springframework.data.mongodb'],
  rules: [
    {
      on: 'call',
      names: /^(?:persist|merge|remove|save|insert|update\w*|delete|find\w*|get|getReference|count|from)$/,
      run: callManager,
    },
    { on: 'call', names: ['createQuery'], run: (site, out) => accessQueried(site.arg(0), site.author, out) },
  ],
});
