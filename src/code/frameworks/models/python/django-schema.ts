/** What Django's model classes say of their tables and of each other. */
import { append } from '../../../../base/collections.ts';
import { nearestTo } from '../../../languages/frame/nearest.ts';
import { cached } from '../../../linker/linker.ts';
import { fileNameOf, folderOf, foldersUpFrom, joinPath } from '../../../linker/project-paths.ts';
import type { Entity, Unit } from '../../../linker/unit.ts';
import type { Call } from '../../reading/call.ts';
import { Definition } from '../../reading/definition.ts';
import { placeOf } from '../../reading/place.ts';
import type { Term } from '../../reading/term.ts';
import { inheritsFromLibrary } from './class-views.ts';
import { plainTypesOf } from './rows.ts';

/** Django's own base classes, and those of the libraries that extend it. */
export const MODEL_BASES: RegExp = /(?<!Base|Root|SQL)Model$|^Abstract(?:Base)?User$/;
export const TO_ONE: RegExp = /(?<!Generic)ForeignKey$|OneToOneField$/;
export const ONE_TO_ONE: RegExp = /OneToOneField$/;
export const TO_MANY: RegExp = /ManyToManyField$/;

const USER = /^(?:User|AUTH_USER_MODEL|get_user_model)$/;

interface Relation {
  /** The model that holds the field. */
  from: Entity;
  field: Entity;
}

interface Schema {
  /** By their names in lower case. */
  classes: Map<string, Entity[]>;
  /** By the name of the attribute that they give to the model that they point at. */
  relations: Map<string, Relation[]>;
}

/** Code that uses a project's models seldom imports Django itself. */
export function isInDjangoProject(file: Definition): boolean {
  return file.imports(['django']) || ['manage.py', 'apps.py'].some((name) => file.paths.named(name).length > 0);
}

const isModelClass = cached(false, (linker, type: Entity): boolean => {
  const model = new Definition(type, placeOf(linker, type.unit));
  return inheritsFromLibrary(model, MODEL_BASES) && model.lineage.some((base) => base.imports(['django']));
});

export function isModel(type: Definition | undefined): type is Definition {
  return type?.kind === 'class' && isModelClass(type.place.linker, type.entity);
}

/** An option of the model's own `Meta`. */
export function optionOf(model: Definition, name: string): string | undefined {
  return model.ownMembers('Meta')[0]?.ownMembers(name)[0]?.value.exact;
}

/** The label of the application that a file lies in. */
export function appLabelOf(file: Definition): string {
  const folders = foldersUpFrom(folderOf(file.path));
  const marks = ['apps.py', 'migrations/__init__.py', 'models.py', 'models/__init__.py'];
  const home = folders.find((folder) => marks.some((mark) => file.paths.has(joinPath(folder, mark)))) ?? folders[0]!;
  const configs = file.fileAt(joinPath(home, 'apps.py'))?.members ?? [];
  return configs.map((config) => config.ownMembers('label')[0]?.value.exact).find(Boolean) ?? fileNameOf(home);
}

const proxiedBy = cached(undefined, (linker, type: Entity): Entity | undefined => {
  const model = new Definition(type, placeOf(linker, type.unit));
  if (optionOf(model, 'proxy') !== 'true') return undefined;
  return model.lineage.find((base) => isModel(base) && optionOf(base, 'proxy') !== 'true')?.entity;
});

/** The model whose table holds the rows: itself or, for a proxy, the one that it stands for. */
export function concreteModel(model: Definition): Definition {
  const proxied = proxiedBy(model.place.linker, model.entity);
  return proxied ? new Definition(proxied, model.place) : model;
}

function relatedName(model: Definition, relation: Call): string {
  const own = model.name.toLowerCase();
  const given = relation.keyword('related_name').exact?.replace('%(class)s', own);
  return given ?? (ONE_TO_ONE.test(relation.name) ? own : `${own}_set`);
}

/** Django imports each application's `models` module, so those hold the whole schema. */
const schemaOf = cached<Unit, Schema>({ classes: new Map(), relations: new Map() }, (linker, builtins) => {
  const { paths } = linker;
  const packages = paths
    .named('__init__.py')
    .map(folderOf)
    .filter((folder) => fileNameOf(folder) === 'models');
  const files = [...paths.named('models.py'), ...packages.flatMap((folder) => paths.filesIn(folder))];
  const schema: Schema = { classes: new Map(), relations: new Map() };
  for (const file of files.flatMap((path) => linker.file(path) ?? [])) {
    if (file.unit.family !== builtins.family) continue;
    for (const from of linker.childrenOf(file).filter(({ kind }) => kind === 'class')) {
      append(schema.classes, from.name.toLowerCase(), from);
      const model = new Definition(from, placeOf(linker, from.unit));
      for (const { entity: field, value } of model.members) {
        const { op, form } = value.expr;
        const call = field.kind === 'field' ? (op === 'call' ? value : value.part(form)).ownCall : undefined;
        if (call && (TO_ONE.test(call.name) || TO_MANY.test(call.name)))
          append(schema.relations, relatedName(model, call), { from, field });
      }
    }
  }
  return schema;
});

function schemaAround({ place: { linker, unit } }: Term | Definition): Schema {
  return schemaOf(linker, linker.builtins(unit).unit);
}

/** The model that `Order` or `shop.Order` names. */
export function modelLabelled(label: string, from: Term): Definition | undefined {
  const [name = '', app] = label.split('.').toReversed();
  const namesakes = (schemaAround(from).classes.get(name.toLowerCase()) ?? []).filter(
    (entity) => app === undefined || appLabelOf(new Definition(entity, from.place)) === app,
  );
  return nearestTo(from.place.unit.path, namesakes)
    .map((entity) => new Definition(entity, from.place))
    .find(isModel);
}

/** The model that a relation points at. `owner` is the model that holds it, where that is known. */
export function targetOf(relation: Call, owner?: Definition): Definition | undefined {
  const target = relation.arg(0, 'to');
  const label = target.exact;
  if (label === 'self') return owner;
  return label === undefined
    ? target.types.map(({ definition }) => definition).find(isModel)
    : modelLabelled(label, target);
}

/** A field of another model, seen from the model that it points at. */
export interface ReverseRelation {
  from: Definition;
  field: Definition;
  maker: Call;
}

function relationsNamed(name: string, near: Term | Definition): ReverseRelation[] {
  return (schemaAround(near).relations.get(name) ?? []).map((relation) => {
    const field = new Definition(relation.field, near.place);
    return { from: new Definition(relation.from, near.place), field, maker: field.value.call! };
  });
}

/** The relation through which `model` has the attribute `name`, although it doesn't declare it. */
export function reverseRelation(model: Definition, name: string): ReverseRelation | undefined {
  const relations = relationsNamed(name, model);
  const keys = relations.length > 0 ? model.lineage.map(({ key }) => key) : [];
  return relations.find(({ from, maker }) => keys.includes(targetOf(maker, from)?.key ?? ''));
}

/**
 * The relation that `object.name` follows backwards. An untyped object has one where only Django makes such a name, as
 * `order_set`, or where it is a user, whose class is most often Django's own.
 */
export function relationBehind(attribute: Term): ReverseRelation | undefined {
  const { op, text, operands } = attribute.expr;
  if (op !== 'member') return undefined;
  const object = attribute.part(operands[0]);
  const known = plainTypesOf(object).find(({ definition }) => definition)?.definition;
  if (known) return isModel(known) && !known.member(text) ? reverseRelation(known, text) : undefined;
  const isUser = object.name === 'user' || object.ownCall?.receiver.object.name === 'User';
  if (!isUser && !text.endsWith('_set')) return undefined;
  const all = relationsNamed(text, attribute);
  const relations = isUser
    ? all.filter(({ maker }) => USER.test(maker.arg(0, 'to').name || (maker.arg(0, 'to').call?.name ?? '')))
    : all;
  return relations.every(({ from }) => from.key === relations[0]!.from.key) ? relations[0] : undefined;
}
