/** The tables of JPA's entities and of Spring Data's aggregates. */
import { snakeCase } from '../../../../base/inflections.ts';
import { Flag } from '../../../facts/declaration.ts';
import type { Column, Halves } from '../../halves.ts';
import { defineModel, type Model } from '../../model.ts';
import type { Call } from '../../reading/call.ts';
import type { Definition } from '../../reading/definition.ts';
import type { Site } from '../../reading/site.ts';
import { exactValues } from './annotations.ts';

const TO_ONE = ['ManyToOne', 'OneToOne'];
const TO_MANY = ['OneToMany', 'ManyToMany'];
const IN_NO_COLUMN = [...TO_MANY, 'ElementCollection', 'Transient', 'Formula', 'MappedCollection', 'JoinTable'];
const EMBEDDING = ['Embedded', 'EmbeddedId'];
const MAX_DEPTH = 4;

/** The fields that an instance has, with the inherited ones. */
export function propertiesOf(entity: Definition): Definition[] {
  const fields = entity.lineage.flatMap(({ kind, members }) => (kind === 'class' ? members : []));
  return fields.filter(({ kind, entity: field }) => kind === 'field' && !field.has(Flag.Static));
}

/** It may stand on the field or on its getter. */
function mappingOf(field: Definition, names: readonly string[]): Call | undefined {
  const getter = `get${field.name.charAt(0).toUpperCase()}${field.name.slice(1)}`;
  return field.annotation(names) ?? field.parent!.ownMembers(getter)[0]?.annotation(names);
}

/** The entity that a property holds one or many of. */
export function relatedBy(field: Definition): Definition | undefined {
  const [type] = mappingOf(field, [...TO_ONE, ...TO_MANY]) ? field.types : [];
  return type?.definition ?? type?.args.at(-1)?.definition;
}

/** An entity, and all those to which one of these operations on it cascades. */
export function cascadeOf(entity: Definition, operations: readonly string[]): Definition[] {
  const reached = new Map([[entity.key, entity]]);
  for (const holder of reached.values()) {
    for (const field of propertiesOf(holder)) {
      const cascades = mappingOf(field, [...TO_ONE, ...TO_MANY])?.keyword('cascade').itemsOrSelf ?? [];
      const related = cascades.some(({ name }) => name === 'ALL' || operations.includes(name)) && relatedBy(field);
      if (related && !reached.has(related.key)) reached.set(related.key, related);
    }
  }
  return [...reached.values()];
}

const nameIn = (annotation: Call | undefined): string | undefined =>
  exactValues(annotation, 'name', 'collection')[0]?.replaceAll(/["`]/g, '') || undefined;

/** A name that is not given is written as Spring's naming strategy does. */
function columnsOf(entity: Definition, spell: (name: string) => string, depth = 0): Column[] {
  return propertiesOf(entity).flatMap((field): Column[] => {
    const relation = mappingOf(field, TO_ONE);
    if (mappingOf(field, IN_NO_COLUMN) || relation?.keyword('mappedBy').exists) return [];
    const embedded = mappingOf(field, EMBEDDING) && field.types[0]?.definition;
    if (embedded) return depth < MAX_DEPTH ? columnsOf(embedded, spell, depth + 1) : [];
    const given = nameIn(mappingOf(field, ['Column', 'JoinColumn', 'Field']));
    return [{ name: given ?? `${spell(field.name)}${relation ? '_id' : ''}`, field }];
  });
}

/** Unless its root says otherwise, a hierarchy of entities shares one table. */
function tableOwnerOf(entity: Definition): Definition {
  const root = entity.lineage.findLast((type) => type.annotation(['Entity'])) ?? entity;
  const strategy = root.annotation(['Inheritance'])?.keyword('strategy');
  return strategy?.exists && strategy.name !== 'SINGLE_TABLE' ? entity : root;
}

function declareEntity({ name: marker, author: model }: Site, out: Halves): void {
  if (model.kind !== 'class' || (marker === 'Table' && model.annotation(['Entity']))) return;
  const owner = tableOwnerOf(model);
  const isDocument = marker === 'Document';
  const spell = isDocument ? (name: string): string => name : snakeCase;
  const fallback = nameIn(owner.annotation(['Entity'])) ?? owner.name;
  const naming = owner.annotation(['Table', 'Document']);
  const name = nameIn(naming) ?? (isDocument ? fallback.charAt(0).toLowerCase() + fallback.slice(1) : spell(fallback));
  const site = out.sitesOf(model, 'annotation').find((annotation) => annotation.name === 'Table');
  out.at(site).table({ name, model, columns: columnsOf(model, spell) });
}

function declareJoinTable(site: Site, out: Halves): void {
  const name = nameIn(site);
  const joins = ['joinColumns', 'inverseJoinColumns'].flatMap((key) => site.keyword(key).itemsOrSelf);
  const columns = joins.flatMap(({ call }) => nameIn(call) ?? []).map((column) => ({ name: column }));
  if (name !== undefined) out.table({ name, columns });
}

export const entities: Model = defineModel({
  libraries: [
    'jakarta.persistence',
    'javax.persistence',
    'org.springframework.data.relational',
    'org.springframework.data.mongodb',
  ],
  rules: [
    { on: 'annotation', names: ['Entity', 'Table', 'Document'], run: declareEntity },
    { on: 'annotation', names: ['JoinTable', 'CollectionTable'], run: declareJoinTable },
    { on: 'annotation', names: ['Column', 'JoinColumn'], run: (_, out) => out.understood() },
    {
      on: 'annotation',
      names: /^P(?:re|ost)(?:Persist|Update|Remove|Load)$/,
      run: ({ author }, out) => out.entry(author),
    },
  ],
});
