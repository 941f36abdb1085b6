import { singular, snakeCase } from '../../../../base/inflections.ts';
import type { Halves } from '../../halves.ts';
import { defineModel, type Model } from '../../model.ts';
import type { Definition } from '../../reading/definition.ts';
import type { Site } from '../../reading/site.ts';
import type { Term } from '../../reading/term.ts';
import type { Texts } from '../../route-halves.ts';
import { ROOT } from '../../routers.ts';
import { classNamedBy, classOfFile, instanceMethod, macrosOf, namesGivenTo, positionalsOf } from './classes.ts';
import { templatesOf } from './rails-views.ts';
import {
  atLevel,
  hasLimit,
  type Level,
  optionText,
  resourceScopes,
  type RouteScope,
  scopesAt,
} from './route-scopes.ts';

/** One route, before its scope is added. */
interface Line {
  methods: Texts;
  path: string;
  controller: string | undefined;
  action: string;
  /** Its own part of the route's name. Without one the route has no name. */
  name: string | undefined;
  /** It was only implied, as by `resources`, so it counts only if something answers it. */
  isImplied?: boolean;
}

type Row = readonly [action: string, methods: readonly string[], level: Level, suffix?: string];

const RESOURCE_ACTIONS: readonly Row[] = [
  ['index', ['GET'], 'collection'],
  ['create', ['POST'], 'collection'],
  ['new', ['GET'], 'new'],
  ['show', ['GET'], 'member'],
  ['edit', ['GET'], 'member', 'edit'],
  ['update', ['PATCH', 'PUT'], 'member'],
  ['destroy', ['DELETE'], 'member'],
];
const CANONICAL_ACTION = /^(?:index|create|new|show|update|destroy)$/;
/** For each of Devise's controllers: the action, the methods, the path, and the name with `*` for the model. */
const DEVISE_ACTIONS: Readonly<Record<string, readonly string[]>> = {
  sessions: [
    'new GET sign_in new_*_session',
    'create POST sign_in *_session',
    'destroy DELETE sign_out destroy_*_session',
  ],
  registrations: [
    'new GET sign_up new_*_registration',
    'edit GET edit edit_*_registration',
    'create POST / *_registration',
    'update PATCH,PUT / *_registration',
    'destroy DELETE / *_registration',
  ],
  passwords: [
    'new GET password/new new_*_password',
    'edit GET password/edit edit_*_password',
    'create POST password *_password',
    'update PATCH,PUT password *_password',
  ],
  confirmations: [
    'new GET confirmation/new new_*_confirmation',
    'show GET confirmation *_confirmation',
    'create POST confirmation *_confirmation',
  ],
};
const OPTION =
  /^(?:to|as|via|on|at|controller|action|constraints|defaults|format|path|module|anchor|param|internal|id)$/;
const PLAIN_PATH = /^[\w/-]+$/;
const FILTER = /^(?:skip_|prepend_|append_)?(?:before|around|after)_(?:action|filter)$/;

const engineRouter = (engine: string): string => (engine === '' ? ROOT : `rails:${engine}`);

function nameOf({ level, as, resource }: RouteScope, own: string): string {
  const { memberName, collectionName } = resource ?? {};
  const parts: Record<Level, (string | undefined)[]> = {
    top: [...as, own],
    nested: [...as, own],
    resource: [...as, collectionName, own],
    collection: [own, ...as, collectionName],
    new: [own, 'new', ...as, memberName],
    member: [own, ...as, memberName],
  };
  return parts[level]
    .filter(Boolean)
    .join('_')
    .replaceAll(/[/-]/g, '_')
    .replaceAll(/^_|_(?=_|$)/g, '');
}

/** The methods that `before_action` and the like run with an action. */
function filtersOf(controller: Definition, action: string): Definition[] {
  const names = new Set<string>();
  for (const macro of macrosOf(controller, FILTER)) {
    const [only, except] = [macro.option('only'), macro.option('except')];
    if ((only.exists && !only.exacts.includes(action)) || except.exacts.includes(action)) continue;
    for (const name of namesGivenTo(macro)) {
      if (!macro.name.startsWith('skip_')) names.add(name);
      else if (!macro.option('if', 'unless').exists) names.delete(name);
    }
  }
  return [...names].flatMap((name) => instanceMethod(controller, name) ?? []);
}

function controllerOf({ engine, module }: RouteScope, name: string, { place }: Site): Definition | undefined {
  const stem = `${name.startsWith('/') ? name.slice(1) : [...module, name].join('/')}_controller`;
  const isolated = engine === '' ? undefined : classOfFile(`${snakeCase(engine.replaceAll('.', '/'))}/${stem}`, place);
  return isolated ?? classOfFile(stem, place);
}

/** An action that has no method renders its template, or is inherited from a library. */
function answerOf(controller: Definition, { action, isImplied }: Line): Definition[] {
  const method = instanceMethod(controller, action);
  if (method) return [method];
  const templates = templatesOf(controller, action);
  if (templates.length > 0) return templates;
  const isFromLibrary = controller.asType.lineage.some(
    ({ definition, name }) => !definition && name.endsWith('Controller'),
  );
  return !isImplied || isFromLibrary ? [controller] : [];
}

function addRoute(scope: RouteScope, line: Line, site: Site, out: Halves): void {
  const controller = line.controller === undefined ? undefined : controllerOf(scope, line.controller, site);
  const handlers = controller ? answerOf(controller, line) : [];
  if (handlers.length === 0) return;
  out.route({
    router: engineRouter(scope.engine),
    methods: line.methods,
    path: `/${[...scope.path, line.path].join('/')}`
      .replaceAll(/\/+/g, '/')
      .replaceAll(/\/\((?=\/)/g, '(')
      .replace(/(?<=.)\/$/, ''),
    handlers,
    middleware: filtersOf(controller!, line.action),
    names: line.name === undefined ? undefined : nameOf(scope, line.name),
  });
}

function addResources(outer: RouteScope, site: Site, out: Halves): void {
  const limit = hasLimit(site) ? site : outer.limit;
  const [only, except] = [limit?.option('only'), limit?.option('except').exacts];
  for (const scope of resourceScopes(outer, site)) {
    for (const [action, methods, level, suffix = ''] of RESOURCE_ACTIONS) {
      const isLeftOut = (only?.exists && !only.exacts.includes(action)) || except?.includes(action);
      if (isLeftOut || (action === 'index' && scope.resource!.isSingular)) continue;
      const line = { methods, action, path: suffix, name: suffix, controller: scope.controller, isImplied: true };
      addRoute(atLevel(scope, level), line, site, out);
    }
  }
}

/** The key and the value of `'path' => target`. */
function arrowOf(site: Site): [string, Term] | undefined {
  return positionalsOf(site).length > 0 ? undefined : [...site.arg(0).fields].find(([key]) => !OPTION.test(key));
}

function levelOf(outer: RouteScope, site: Site): RouteScope {
  const on = site.option('on').exact;
  if (on === 'member' || on === 'collection' || on === 'new') return atLevel(outer, on);
  return outer.level === 'resource' ? atLevel(outer, outer.resource!.isSingular ? 'member' : 'nested') : outer;
}

function addMatch(outer: RouteScope, site: Site, out: Halves): void {
  const scope = levelOf(outer, site);
  const arrow = arrowOf(site);
  const target = arrow?.[1] ?? site.option('to');
  // A redirect or a Rack application is no action.
  if (target.exists && target.exact === undefined) return;
  const isSymbol = site.arg(0).expr.text === 'Symbol';
  const paths = arrow ? [arrow[0]] : positionalsOf(site).flatMap(({ texts }) => texts);
  paths.forEach((written, i) => {
    const inStep = (term: Term): string | undefined => term.exacts[term.exacts.length === paths.length ? i : 0];
    const ownAction = inStep(site.option('action'));
    const words = PLAIN_PATH.test(written) ? written.replace(/^\//, '').replaceAll('-', '_') : undefined;
    const shorthand = ownAction === undefined && words?.includes('/') ? words.replace(/\/(?=[^/]*$)/, '#') : undefined;
    const to = inStep(target) ?? scope.to ?? shorthand;
    const [named, action = ownAction ?? scope.action ?? words] = to?.includes('#') ? to.split('#') : [undefined, to];
    const isCanonical = CANONICAL_ACTION.test(written) && ['member', 'collection', 'new'].includes(scope.level);
    const line = {
      methods: site.name === 'match' ? site.option('via') : site.name,
      path: optionText(site, 'path') ?? (isSymbol && isCanonical ? '' : written),
      controller: named || (optionText(site, 'controller') ?? scope.controller),
      action: action ?? '',
      name: optionText(site, 'as') || (isCanonical ? '' : words),
    };
    const module = optionText(site, 'module');
    addRoute(module ? { ...scope, module: [...scope.module, module] } : scope, line, site, out);
  });
}

function addRoot(scope: RouteScope, site: Site, out: Halves): void {
  const [controller, action] = (site.option('to').or(site.arg(0)).exact ?? '').split('#');
  const line = {
    methods: 'GET',
    path: scope.level === 'resource' ? scope.resource!.path : '',
    controller: controller || (optionText(site, 'controller') ?? scope.controller),
    action: action ?? optionText(site, 'action') ?? '',
    name: optionText(site, 'as') ?? 'root',
  };
  addRoute(scope, line, site, out);
}

function addMount(scope: RouteScope, site: Site, out: Halves): void {
  const arrow = arrowOf(site);
  const name = arrow?.[0].replace(/^::/, '').replaceAll('::', '.') ?? site.arg(0).origin;
  const engine = /^(.*)\.Engine$/.exec(name)?.[1];
  const application = arrow ? classOfFile(snakeCase(name.replaceAll('.', '/')), site.place) : classNamedBy(site.arg(0));
  const child = engine === undefined ? application : engineRouter(engine);
  const prefix = [...scope.path, (arrow?.[1] ?? site.option('at')).texts[0]].join('/');
  if (child) out.mount({ parent: engineRouter(scope.engine), child, prefix });
}

/** Only the controllers that the project has taken over are its own. */
function addDevise(scope: RouteScope, site: Site, out: Halves): void {
  const [models = ''] = namesGivenTo(site);
  for (const [kind, controller] of site.option('controllers').fields) {
    for (const row of site.option('skip').exacts.includes(kind) ? [] : (DEVISE_ACTIONS[kind] ?? [])) {
      const [action, methods, step, name] = row.split(' ') as [string, string, string, string];
      const path = `${optionText(site, 'path') ?? models}/${site.option('path_names').field(step).exact ?? step}`;
      const line = { action, path, methods: methods.split(','), controller: controller.exact };
      addRoute(scope, { ...line, name: name.replace('*', singular(models)) }, site, out);
    }
  }
}

const READERS: readonly [names: readonly string[], read?: (scope: RouteScope, site: Site, out: Halves) => void][] = [
  [['get', 'post', 'put', 'patch', 'delete', 'options', 'match'], addMatch],
  [['resources', 'resource'], addResources],
  [['root'], addRoot],
  [['mount'], addMount],
  [['devise_for'], addDevise],
  [['namespace', 'scope', 'controller', 'concern', 'concerns', 'redirect', 'draw']],
];

export const RAILS_ROUTES_FILE: RegExp = /(?:^|\/)config\/routes(?:\/.+)?\.rb$/;

export const railsRoutes: Model = defineModel({
  appliesIn: ({ path }) => RAILS_ROUTES_FILE.test(path),
  rules: READERS.map(([names, read]) => ({
    on: 'call',
    names,
    run(site, out) {
      out.understood();
      if (read) for (const scope of scopesAt(site)) read(scope, site, out);
    },
  })),
});
