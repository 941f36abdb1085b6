/** Doctrine's entities, and what its repositories, entity manager and query builder do with them. */
import { snakeCase } from '../../../../base/inflections.ts';
import { instanceOf } from '../../../linker/evaluate.ts';
import { builtinNamed } from '../../../linker/names.ts';
import { external, instanceValue, type Value } from '../../../linker/value.ts';
import type { Column, Halves } from '../../halves.ts';
import { defineModel, type Model } from '../../model.ts';
import type { Call } from '../../reading/call.ts';
import { Definition } from '../../reading/definition.ts';
import type { Site } from '../../reading/site.ts';
import type { Term } from '../../reading/term.ts';
import { classEndingIn, classesOf, classNamed, valuesOf } from './classes.ts';

const mapping = (names: string): RegExp => new RegExp(`^Doctrine\\\\ORM\\\\Mapping\\\\(?:${names})$`);

const ENTITY = mapping('Entity');
const [TABLE, COLUMN, JOIN_COLUMN, TO_ONE] = ['Table', 'Column', 'JoinColumn', 'ManyToOne|OneToOne'].map(mapping) as [
  RegExp,
  RegExp,
  RegExp,
  RegExp,
];
const REPOSITORY_BASE = /^Doctrine\\.*Repository$/;
/** The type of a repository that has no class of its own. Its argument is the entity. */
const REPOSITORY = '[repository]';
const FINDS = /^(?:find(?:All|(?:One)?By\w*)?|count|matching|createQueryBuilder)$/;

const isEntity = (type: Definition): boolean => type.annotation(ENTITY) !== undefined;

const entitiesIn = (term: Term): Definition[] => classesOf(term).filter(isEntity);

function columnOf(field: Definition): Column[] {
  const property = field.name.slice(1);
  const [column, association] = [field.annotation(COLUMN), field.annotation(TO_ONE)];
  if (!column && (!association || association.keyword('mappedBy').exists)) return [];
  const given = (column ?? field.annotation(JOIN_COLUMN))?.arg(0, 'name').exact?.replaceAll('`', '');
  return [{ name: given ?? snakeCase(property) + (column ? '' : '_id'), property, field }];
}

function readEntity({ author: model }: Site, out: Halves): void {
  const name = model.annotation(TABLE)?.arg(0, 'name').exact?.replaceAll('`', '') ?? snakeCase(model.name);
  const fields = model.lineage.flatMap(({ members }) => members.filter(({ kind }) => kind === 'field'));
  out.at(model).table({ name, model, columns: fields.flatMap(columnOf) });
}

/** A repository tells its base of its entity, or says so in a comment, or is named after it. */
function entityOfRepository(repository: Definition): Definition | undefined {
  const base = repository.asType.as(REPOSITORY_BASE);
  if (!base) return undefined;
  const constructor = repository.member('__construct');
  const relays = constructor ? constructor.place.linker.relaysOf(constructor.entity) : [];
  const given = relays.flatMap(({ expr }) =>
    expr.operands.slice(1).flatMap((argument) => entitiesIn(constructor!.value.part(argument))),
  );
  const namesake = (): Definition | undefined =>
    classEndingIn(`Entity\\${repository.name.replace(/Repository$/, '')}`, repository.place);
  return given[0] ?? base.args[0]?.definition ?? namesake();
}

/** The entity that a repository or the entity manager is asked for. */
function entityAskedBy({ receiver, args, name, place }: Call): Definition | undefined {
  for (const value of valuesOf(receiver)) {
    const [held] = value.kind === 'external' && value.name === REPOSITORY ? value.args : [];
    if (held?.kind === 'instance') return new Definition(held.type, place);
    const own =
      value.kind === 'instance' && !value.type.unit.isBuiltin
        ? entityOfRepository(new Definition(value.type, place))
        : undefined;
    if (own) return own;
  }
  return name === 'find' && args.length > 1 ? entitiesIn(args[0]!)[0] : undefined;
}

function foundBy(call: Call): Value | undefined {
  const entity = call.isOwn ? undefined : entityAskedBy(call);
  if (!entity) return undefined;
  const { linker, unit } = call.place;
  const one = instanceValue(entity.entity);
  return /^find(?:All|By)/.test(call.name) ? instanceOf(linker, builtinNamed(linker, unit, 'array'), [one]) : one;
}

function repositoryOf(call: Call): Value | undefined {
  const [entity] = entitiesIn(call.arg(0));
  if (!entity) return undefined;
  const written = entity.annotation(ENTITY)!.keyword('repositoryClass');
  const own = written.exact === undefined ? classesOf(written)[0] : classNamed(written.exact, call.place);
  return own ? instanceValue(own.entity) : external(REPOSITORY, [instanceValue(entity.entity)]);
}

function readFinder(site: Site, out: Halves): void {
  const entity = entityAskedBy(site);
  const magic = /By(\w)(\w+)$/.exec(site.name);
  const properties = magic
    ? [magic[1]!.toLowerCase() + magic[2]]
    : site.args.flatMap(({ fields }) => [...fields.keys()]);
  if (entity) out.access('reads', entity, properties);
}

/** The query builder is given the entity's class. */
function accessesClass(kind: 'reads' | 'writes'): (site: Site, out: Halves) => void {
  return (site, out) => {
    if (site.arg(0).expr.text !== 'class-string') return;
    for (const entity of entitiesIn(site.arg(0))) out.access(kind, entity);
  };
}

export const doctrine: Model = defineModel({
  rules: [
    { on: 'annotation', names: ENTITY, run: readEntity },
    { on: 'annotation', names: mapping('\\w+'), run: (_, out) => out.understood() },
    { on: 'value', names: ['getRepository'], run: repositoryOf },
    { on: 'value', names: /^find(?:All|(?:One)?By\w*)?$/, run: foundBy },
    { on: 'call', names: FINDS, run: readFinder },
    {
      on: 'call',
      names: ['persist', 'remove'],
      run(site, out) {
        if (site.receiver.isA(/collection$/i)) return;
        for (const entity of entitiesIn(site.arg(0))) out.access('writes', entity);
      },
    },
    { on: 'call', names: ['update', 'delete'], run: accessesClass('writes') },
    { on: 'call', names: ['from', 'join', 'leftJoin', 'innerJoin'], run: accessesClass('reads') },
  ],
});
