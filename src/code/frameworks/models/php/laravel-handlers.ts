/** What a Laravel route runs: its action, its form request and its middleware. */
import { getOrCreate } from '../../../../base/collections.ts';
import { cached } from '../../../linker/linker.ts';
import type { Entity } from '../../../linker/unit.ts';
import type { Handlers } from '../../handlers.ts';
import { Definition } from '../../reading/definition.ts';
import { type Place, placeIn } from '../../reading/place.ts';
import type { Term } from '../../reading/term.ts';
import type { Rulebooks } from '../../rulebook.ts';
import { classEndingIn, classesOf, classNamed, membersNamed, sitesIn } from './classes.ts';

/** What the groups around a route say of its controller. */
export interface Surroundings {
  namespace: string;
  controller: Definition | undefined;
}

const ALIAS_FIELDS = ['$middlewareAliases', '$routeMiddleware'];
const FORM_REQUEST = ['Illuminate\\Foundation\\Http\\FormRequest'];

/** `Photos::class`, or a name that is relative to the namespace of the controllers. */
export function controllerOf(
  written: Term | string,
  { namespace }: Surroundings,
  place: Place,
): Definition | undefined {
  const name = typeof written === 'string' ? written : written.exact;
  if (name === undefined) return classesOf(written as Term)[0];
  const relative = [namespace, name].filter(Boolean).join('\\');
  return (
    classNamed(name, place) ??
    classNamed(relative, place) ??
    classEndingIn(`Controllers\\${relative}`, place) ??
    classEndingIn(relative, place)
  );
}

/** A class is invoked, or is a Livewire component. One that inherits the method from a library stands for it. */
function actionIn(controller: Definition | undefined, method: string | undefined): Definition[] {
  if (!controller) return [];
  const found = membersNamed(
    controller,
    method === undefined ? ['__invoke', 'asController', 'mount', 'render'] : [method],
  );
  return found.length > 0 ? found : [controller];
}

export function actionOf(written: Term, around: Surroundings): Definition[] | Term {
  const action = written.field('uses', '0').or(written);
  if (action.isLambda) return action;
  const [holder, method] = action.items;
  if (holder) return actionIn(controllerOf(holder, around, action.place), method?.exact);
  const text = action.exact;
  if (text === undefined) return actionIn(classesOf(action)[0], undefined);
  if (around.controller && /^\w+$/.test(text)) return actionIn(around.controller, text);
  const [name = '', own] = text.split('@');
  return actionIn(controllerOf(name, around, action.place), own);
}

/** A parameter that is a form request is checked before the action runs. */
export function formRequestsOf(actions: readonly Definition[]): Definition[] {
  const types = actions.flatMap(({ parameters }) => parameters.flatMap(({ term }) => classesOf(term)));
  const requests = types.filter(({ asType }) => asType.isA(FORM_REQUEST));
  return requests.flatMap((request) => membersNamed(request, ['prepareForValidation', 'authorize', 'rules']));
}

/** The classes that the kernel, or `bootstrap/app.php`, knows by short names. */
const middlewareAliases = cached(new Map<string, Entity[]>(), (linker, rulebooks: Rulebooks) => {
  const aliases = new Map<string, Entity[]>();
  const paths = [
    ...linker.paths.named('Kernel.php'),
    ...linker.paths.named('app.php').filter((path) => path.endsWith('bootstrap/app.php')),
  ];
  for (const entity of paths.flatMap((path) => linker.file(path) ?? [])) {
    const file = new Definition(entity, placeIn(linker, rulebooks.of(entity.unit), entity.unit));
    const tables = file.path.endsWith('app.php')
      ? sitesIn(file).flatMap((site) => (site.name === 'alias' ? site.arg(0) : []))
      : membersNamed(file.member('Kernel'), ALIAS_FIELDS).map(({ value }) => value);
    for (const [alias, type] of tables.flatMap(({ fields }) => [...fields])) {
      getOrCreate(aliases, alias, () => []).push(...classesOf(type).map((middleware) => middleware.entity));
    }
  }
  return aliases;
});

export function middlewareOf(given: readonly Term[]): Handlers {
  return given
    .flatMap((term) =>
      term.expr.form?.op === 'tuple' || term.expr.op === 'tuple' ? term.items : term.exists ? term : [],
    )
    .flatMap((item) => {
      const { linker } = item.place;
      const alias = item.exact?.split(':')[0];
      if (alias === undefined) return classesOf(item);
      return (middlewareAliases(linker, linker.conventions as Rulebooks).get(alias) ?? []).map(
        (type) => new Definition(type, item.place),
      );
    })
    .map((type) => type.member('handle'));
}
