/** PHP's classes and files as the models need them. A library's class is known by its full name. */
import { Flag } from '../../../facts/declaration.ts';
import { Space } from '../../../facts/expr.ts';
import { valueOf } from '../../../linker/evaluate.ts';
import { withoutVariable } from '../../../linker/generics.ts';
import { folderOf, foldersUpFrom, joinPath } from '../../../linker/project-paths.ts';
import { builtinName, entitiesOf, optionsOf, type Value } from '../../../linker/value.ts';
import { Body } from '../../reading/body.ts';
import type { Call } from '../../reading/call.ts';
import { Definition } from '../../reading/definition.ts';
import { type Place, placeIn } from '../../reading/place.ts';
import { Site } from '../../reading/site.ts';
import type { Term } from '../../reading/term.ts';
import { HOLE } from '../../reading/texts.ts';
import { Type } from '../../reading/type.ts';

export const lastName = (fullName: string): string => fullName.slice(fullName.lastIndexOf('\\') + 1);

/** What a term may be as the linker types it, which is much quicker to ask than its `value`. */
export function valuesOf({ expr, place: { linker, unit } }: Term): Value[] {
  return optionsOf(valueOf(linker, expr, unit))
    .flatMap((value) => (value.kind === 'intersection' ? value.items : value))
    .map((value) => withoutVariable(linker, value));
}

export function typeNamed(fullName: string, place: Place): Type {
  const name = fullName.replace(/^\\/, '');
  const { linker, unit } = place;
  return new Type(unit.rules.name!(linker, { name, space: Space.Type, scope: unit.entity(0) }), place);
}

export const classNamed = (fullName: string, place: Place): Definition | undefined =>
  typeNamed(fullName, place).definition;

/** The only class whose path ends as a partial name such as `Admin\UserController` does. */
export function classEndingIn(partialName: string, place: Place): Definition | undefined {
  const name = lastName(partialName);
  const ending = `/${partialName.replaceAll('\\', '/')}.php`;
  const paths = place.linker.paths.named(`${name}.php`).filter((path) => path.endsWith(ending));
  const file = paths.length === 1 ? place.linker.file(paths[0]!) : undefined;
  const type = file && place.linker.declaredIn(file, name).find(({ isType }) => isType);
  return type && new Definition(type, place);
}

/** The types of an object, or those that `X::class` names. */
export function typesOf(term: Term): Type[] {
  return term.types
    .flatMap((type) => (builtinName(type.instance) === 'class-string' ? type.args : type))
    .flatMap((type) =>
      type.instance.kind === 'intersection' ? type.instance.items.map((part) => new Type(part, type.place)) : type,
    )
    .filter(({ name, instance }) => name !== '' && builtinName(instance) === '');
}

export function classesOf(term: Term): Definition[] {
  return typesOf(term).flatMap(({ definition }) => definition ?? []);
}

/** The class that a static call is made on. */
export function staticClassOf({ receiver, place }: Call): Definition | undefined {
  if (!['name', 'declared', 'self'].includes(receiver.expr.op)) return undefined;
  const [value] = valuesOf(receiver);
  const type = value?.kind === 'instance' ? value.type : value && entitiesOf(value)[0];
  return type?.isType && !type.unit.isBuiltin ? new Definition(type, place) : undefined;
}

/** The calls of a chain, from this one back to the first, and what that one is made on. */
export function chainOf(last: Call): { calls: Call[]; root: Term } {
  const calls = [last];
  for (let inner = last.receiver.ownCall; inner; inner = inner.receiver.ownCall) calls.push(inner);
  return { calls, root: calls.at(-1)!.receiver };
}

/** The simple name of the class that a chain starts at, as `Route` in `Route::name('a')->get()`, or of its first function. */
export function startOf(call: Call): string {
  const { calls, root } = chainOf(call);
  return lastName(root.exists ? root.name : calls.at(-1)!.name);
}

export function publicMethodsOf({ members }: Definition): Definition[] {
  return members.filter(({ entity }) => entity.isFunction && !entity.has(Flag.Private));
}

export function membersNamed(type: Definition | undefined, names: readonly string[]): Definition[] {
  return names.flatMap((name) => type?.member(name) ?? []);
}

/** The file that a path leads to, whose start is unknown: `__DIR__`, or the application's root. */
export function fileNamedBy(path: Term, from: Definition): Definition | undefined {
  const tail = path.texts[0]!.split(HOLE).at(-1)!;
  if (!tail.endsWith('.php')) return undefined;
  for (const folder of foldersUpFrom(folderOf(from.path))) {
    const file = from.fileAt(joinPath(folder, tail));
    if (file) return file;
  }
  return undefined;
}

/** All the calls of another file. Any edit of it relinks the asker. */
export function sitesIn({ entity: { unit }, place: { linker, rulebook } }: Definition): Site[] {
  const body = Body.of(linker, unit);
  return body.references.flatMap(({ kind }, index) =>
    kind === 'call' ? new Site(index, placeIn(linker, rulebook, unit, body)) : [],
  );
}
