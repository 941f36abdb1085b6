/**
 * A template's data has no declared type. The class of a value is inferred from its name and from the fields that are
 * read of it, and from there on the fields' own types are followed.
 */
import { best, getOrCreate, preferring, uniqueBy } from '../../../../base/collections.ts';
import { roleOf } from '../../../files/role.ts';
import { cached } from '../../../linker/linker.ts';
import type { MemoTable } from '../../../linker/memo.ts';
import type { Entity } from '../../../linker/unit.ts';
import { defineModel, type Model } from '../../model.ts';
import type { Body } from '../../reading/body.ts';
import { Definition } from '../../reading/definition.ts';
import { type Place, placeIn } from '../../reading/place.ts';
import { type Shape, Shapes } from './shapes.ts';

/** A name that more files declare is too common to find a class by. */
const MAX_FILES = 16;
const MAX_PROBED_FIELDS = 12;
/** So many fields tell a class without its name, if it has nearly all that are read. */
const TELLING_FIELDS = 3;
const SEVERAL_WORDS = /[a-z\d]_[a-z]|[a-z\d][A-Z]/;
/** Template engines and frameworks supply these, whatever classes the project has. */
const SUPPLIED = /^(?:forloop|loop|block|app|request|messages|perms|session|params?|config|settings|self|_self|g)$/;

const FAMILIES: readonly [template: RegExp, families: readonly string[]][] = [
  [/\.twig$/, ['php']],
  [/\.(?:gohtml|gotmpl|gotpl|tmpl|tpl)$/, ['go']],
  [/\.(?:hbs|handlebars|mustache|njk|nunjucks|liquid)$/, ['javascript', 'jvm', 'ruby', 'rust', 'csharp']],
  // A script that lies beside a server's templates runs in the browser.
  [/./, ['python', 'go', 'jvm', 'rust', 'php']],
];

const plain = (name: string): string => name.replaceAll(/[\W_]/g, '').toLowerCase();
const capitalised = (name: string): string => name.charAt(0).toUpperCase() + name.slice(1);
const spellingsOf = (field: string): string[] => [
  field,
  ...['get', 'is', 'has'].map((verb) => verb + capitalised(field)),
];

/** The field and its getters. */
function membersOf(type: Definition, field: string): Definition[] {
  return spellingsOf(field).flatMap((name) => type.member(name) ?? []);
}

function namesakes(name: string, place: Place): Definition[] {
  const [, families] = FAMILIES.find(([template]) => template.test(place.unit.path))!;
  const isTest = roleOf(place.unit.path, '', false) === 'test';
  return place.linker
    .namesakes(name, (path) => roleOf(path, '', true) === (isTest ? 'test' : 'product'), MAX_FILES)
    .filter(({ unit }) => families.includes(unit.family))
    .map((entity) => new Definition(entity, place));
}

/** The words of the template's file name that a class's name has too, as `edit_feed` and `FeedForm` do. */
function sharedWords(type: Definition, path: string): number {
  const words = path.slice(path.lastIndexOf('/') + 1).split(/[\W_]+|(?=[A-Z])/);
  return words.filter((word) => word.length > 3 && plain(type.name).includes(word.toLowerCase())).length;
}

function guessedClass({ names, fields }: Shape, place: Place): Definition | undefined {
  const [hints, read] = [[...names].map(plain).filter((name) => name.length > 2), [...fields]];
  const spellings = read.map(spellingsOf);
  const counts = new Map<Entity, number>();
  const countIn = (type: Definition): number =>
    getOrCreate(counts, type.entity, () => spellings.filter((names) => names.some((name) => type.member(name))).length);
  const named = hints.flatMap((hint) => namesakes(hint, place)).filter(({ entity }) => entity.isType);
  let types: readonly Definition[] = named.filter((type) => 2 * countIn(type) >= read.length);
  if (types.length === 0) {
    const members = read.slice(0, MAX_PROBED_FIELDS).flatMap((field) =>
      spellingsOf(field)
        .slice(0, 2)
        .flatMap((name) => namesakes(name, place)),
    );
    const owners = members.flatMap((member) => (member.entity.isType ? [] : (member.owner ?? [])));
    types = uniqueBy(owners, ({ key }) => key).filter((type) => {
      const count = countIn(type);
      const isSoNamed = hints.some((hint) => plain(type.name).endsWith(hint));
      const isTold =
        count >= TELLING_FIELDS ||
        (count === read.length && read.some((field) => SEVERAL_WORDS.test(field) && field.length > 11));
      return count >= 0.75 * read.length && (isSoNamed || isTold);
    });
  }
  types = best(
    uniqueBy(types, ({ key }) => key),
    countIn,
  );
  types = preferring(types, (type) => hints.some((hint) => plain(type.name).endsWith(hint)));
  types = best(types, (type) => sharedWords(type, place.unit.path));
  // Of a class and those that extend it, the first has the fields.
  types = types.filter((type) => !type.lineage.slice(1).some((base) => types.some(({ key }) => key === base.key)));
  return types.length === 1 ? types[0] : undefined;
}

/** The class that the program declares for a field or for its items. */
function declaredClass(shape: Shape, place: Place): Definition | undefined {
  const isItem = shape.field === undefined;
  const holder = isItem ? shape.parent : shape;
  const owner = holder?.parent && holder.field !== undefined ? classOf(holder.parent, place) : undefined;
  const types = (owner ? membersOf(owner, holder!.field!) : []).flatMap((member) => member.types);
  const classes = types.flatMap((type) => (isItem ? type.args.at(-1) : type)?.definition ?? []);
  return classes.find((type) => [...shape.fields].some((field) => membersOf(type, field).length > 0));
}

const shapesOf = cached(undefined, (_linker, body: Body): Shapes | undefined => new Shapes(body.references));

function classOf(shape: Shape, place: Place): Definition | undefined {
  const { linker, rulebook, unit } = place;
  const known: MemoTable<Shape, Entity | undefined> = linker.table(classOf);
  const entity = linker.memo.remember(known, shape, undefined, (): Entity | undefined => {
    const own = placeIn(linker, rulebook, unit);
    const isSupplied = shape.parent === undefined && SUPPLIED.test(shape.field!);
    return isSupplied ? undefined : (declaredClass(shape, own) ?? guessedClass(shape, own))?.entity;
  });
  return entity && new Definition(entity, place);
}

export const fields: Model = defineModel({
  rules: [
    {
      on: 'use',
      run(field, { expr, place }, out) {
        const shape = shapesOf(place.linker, place.body!)?.of(expr);
        const type = shape && classOf(shape, place);
        if (type) out.link('references', membersOf(type, field), undefined, { isInferred: true });
      },
    },
  ],
});
