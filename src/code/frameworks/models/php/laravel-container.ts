/** What the service container gives, and the facades that stand for it. */
import { Flag } from '../../../facts/declaration.ts';
import { cached } from '../../../linker/linker.ts';
import { folderOf } from '../../../linker/project-paths.ts';
import type { Entity } from '../../../linker/unit.ts';
import { instanceValue, type Value } from '../../../linker/value.ts';
import { defineModel, type Model } from '../../model.ts';
import type { Call } from '../../reading/call.ts';
import { Definition } from '../../reading/definition.ts';
import { placeIn } from '../../reading/place.ts';
import type { Term } from '../../reading/term.ts';
import type { Rulebooks } from '../../rulebook.ts';
import { classEndingIn, classesOf, classNamed, membersNamed, sitesIn, startOf, staticClassOf } from './classes.ts';

const FACADE = ['Illuminate\\Support\\Facades\\Facade'];
const BINDS = /^(?:(?:bind|singleton|scoped)(?:If)?|instance|alias)$/;

function classMadeBy(maker: Term): Definition | undefined {
  return classesOf(maker.expr.op === 'lambda' ? maker.part(maker.expr.operands[0]) : maker)[0];
}

/** The classes that the application's providers bind to names. */
const bindings = cached(new Map<string, Entity>(), (linker, rulebooks: Rulebooks) => {
  const bound = new Map<string, Entity>();
  const bind = (name: string | undefined, maker: Term): void => {
    const type = classMadeBy(maker);
    if (name !== undefined && type) bound.set(name, type.entity);
  };
  const paths = linker.paths.named('AppServiceProvider.php').flatMap((path) => linker.paths.filesIn(folderOf(path)));
  for (const entity of paths.flatMap((path) => linker.file(path) ?? [])) {
    const file = new Definition(entity, placeIn(linker, rulebooks.of(entity.unit), entity.unit));
    const tables = file.members.flatMap((type) =>
      type.kind === 'class' ? membersNamed(type, ['$bindings', '$singletons']) : [],
    );
    for (const [name, maker] of tables.flatMap(({ value }) => [...value.fields])) bind(name, maker);
    for (const site of sitesIn(file).filter(({ name }) => BINDS.test(name))) {
      const [key, maker] = site.name === 'alias' ? [1, 0] : [0, 1];
      bind(site.arg(key).exact, site.arg(maker));
    }
  }
  return bound;
});

/** The service that `X::class` or a bound name stands for. */
function serviceOf(key: Term): Definition | undefined {
  const name = key.exact;
  if (name === undefined) return classesOf(key)[0];
  const { linker } = key.place;
  const type = bindings(linker, linker.conventions as Rulebooks).get(name);
  return type && new Definition(type, key.place);
}

function serviceBehind(facade: Definition | undefined): Definition | undefined {
  const accessor = facade?.asType.isA(FACADE) ? facade.member('getFacadeAccessor') : undefined;
  return accessor?.values.flatMap((key) => serviceOf(key) ?? [])[0];
}

/** Any library's `make`, `get` or `mock` that is given a class gives one of it. Only the helpers take a name. */
function resolved(call: Call): Value | undefined {
  const key = call.arg(0, 'abstract');
  const isClass = key.expr.op === 'builtin' && key.expr.text === 'class-string';
  const isHelper = !call.receiver.exists && ['app', 'resolve'].includes(call.name);
  const service = (isClass || (isHelper && key.exists)) && !call.isOwn ? serviceOf(key) : undefined;
  return service && instanceValue(service.entity);
}

/** The guard of nearly every application gives its model `User`. */
function signedIn(call: Call): Value | undefined {
  const isOfGuard = /^(?:auth|request)$/i.test(startOf(call)) || call.receiver.isA(/^Illuminate\\.*(?:Request|Guard)$/);
  const user =
    isOfGuard && !call.isOwn
      ? (classEndingIn('Models\\User', call.place) ?? classNamed('App\\User', call.place))
      : undefined;
  return user && instanceValue(user.entity);
}

export const laravelContainer: Model = defineModel({
  rules: [
    { on: 'value', names: ['app', 'resolve', 'make', 'makeWith', 'get'], run: resolved },
    { on: 'value', names: ['user'], run: signedIn },
    {
      on: 'member',
      run: (type, name) => (type.isStatic ? serviceBehind(type.definition)?.asType.memberValue(name) : undefined),
    },
    {
      // A facade's `@method` comment is found before the member rule is asked.
      on: 'call',
      includesOwn: true,
      run(site, out) {
        if (site.receiver.expr.op !== 'name' || !site.functions[0]?.entity.has(Flag.Hidden)) return;
        out.link('calls', serviceBehind(staticClassOf(site))?.member(site.name));
      },
    },
    {
      // The container constructs what it is asked for.
      on: 'call',
      names: ['app', 'resolve', 'make', 'makeWith'],
      run: (site, out) =>
        out.link('calls', resolved(site) && serviceOf(site.arg(0, 'abstract'))?.member('__construct')),
    },
  ],
});
