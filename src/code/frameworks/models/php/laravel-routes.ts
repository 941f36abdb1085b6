import { singular } from '../../../../base/inflections.ts';
import type { Halves } from '../../halves.ts';
import { defineModel, type Model } from '../../model.ts';
import type { Call } from '../../reading/call.ts';
import type { Site } from '../../reading/site.ts';
import type { Term } from '../../reading/term.ts';
import { HOLE } from '../../reading/texts.ts';
import { type Router, ROOT } from '../../routers.ts';
import { chainOf, fileNamedBy, lastName } from './classes.ts';
import { actionOf, controllerOf, formRequestsOf, middlewareOf, type Surroundings } from './laravel-handlers.ts';
import { viewFile } from './laravel-views.ts';

type Row = readonly [action: string, methods: readonly string[], isOfOne: boolean, suffix?: string];

const RESOURCE_ACTIONS: readonly Row[] = [
  ['index', ['GET'], false],
  ['create', ['GET'], false, 'create'],
  ['store', ['POST'], false],
  ['show', ['GET'], true],
  ['edit', ['GET'], true, 'edit'],
  ['update', ['PUT', 'PATCH'], true],
  ['destroy', ['DELETE'], true],
];
const ROUTERS = /^(?:Illuminate\\(?:Contracts\\)?Routing\\(?:Router|Registrar)|Laravel\\Lumen\\Routing\\Router)$/;
const IN_ROUTES = /(?:^|\/)routes(?:\/|\.php$)/i;
const LOADS_ROUTES = /Provider|bootstrap\/|rout/i;
const ROUTING = ['Route', 'Illuminate\\Support\\Facades\\Route', ROUTERS];
const FOLDERS: Readonly<Record<string, string>> = { base_path: '', app_path: 'app/' };

/** A call on the facade or on a router. In a file of routes, `$router` is given without a type. */
function isRouting(site: Site): boolean {
  const { root } = chainOf(site);
  const { op } = root.expr;
  if (op === 'name')
    return /^(?:Illuminate\\Support\\Facades\\|(?:\w+\\)*(?=Route$))Route$/.test(root.name) && !root.type;
  if (!root.exists || op === 'self') return false;
  if (root.isA(ROUTERS)) return true;
  const isUntyped =
    op === 'unknown' ? site.enclosing.every(isGroup) : op === 'parameterOf' && isGroup(site.enclosing[0]);
  return (isUntyped || root.name === '$router') && IN_ROUTES.test(site.author.path);
}

const isGroup = (site: Site | undefined): boolean => site?.name === 'group';

/** The values of an attribute, which is set by a call before or after this one, or in a group's array. */
function attribute(site: Site, ...names: string[]): Term[] {
  const chained = [...chainOf(site).calls.slice(1).toReversed(), ...site.followers];
  const inArray = site.name === 'group' ? site.arg(0) : site.args.at(-1);
  const given = inArray?.field(...names);
  return [
    ...chained.filter(({ name }) => names.includes(name)).flatMap(({ args }) => args),
    ...(given?.exists ? [given] : []),
  ];
}

const textsOf = (terms: readonly Term[]): string[] => terms.map(({ texts }) => texts[0]!);

const routerAt = (site: Site): Router => site.enclosing.find(isGroup) ?? site.author;

function surroundingsOf(site: Site): Surroundings {
  const levels = [...site.enclosing.filter(isGroup).toReversed(), site];
  const namespaces = textsOf(levels.flatMap((level) => attribute(level, 'namespace')));
  const namespace = namespaces.join('\\').replaceAll(HOLE, '').replace(/^\\+/, '');
  const controller = levels.flatMap((level) => attribute(level, 'controller')).at(-1);
  return {
    namespace,
    controller: controller && controllerOf(controller, { namespace, controller: undefined }, site.place),
  };
}

function pathsOf(site: Site, own: readonly string[]): string[] {
  return own.map((path) => [...textsOf(attribute(site, 'prefix')), path].join('/').replace(/(?<=.)\/+$/, ''));
}

function readRoute(site: Site, out: Halves): void {
  const [methods, first] =
    site.name === 'match' || site.name === 'addRoute' ? [site.arg(0, 'methods'), 1] : [site.name, 0];
  const [path, written] =
    site.name === 'fallback'
      ? [['{fallback}'], site.arg(0)]
      : [site.arg(first, 'uri').texts, site.arg(first + 1, 'action')];
  const action = attribute(site, 'uses')[0] ?? written;
  const handlers =
    site.name === 'view' ? (viewFile(site.author, written.exact) ?? []) : actionOf(action, surroundingsOf(site));
  if (Array.isArray(handlers) && handlers.length === 0) return;
  out.route({
    router: routerAt(site),
    methods: site.name === 'view' || site.name === 'livewire' || site.name === 'fallback' ? 'GET' : methods,
    path: pathsOf(site, path),
    handlers,
    middleware: [middlewareOf(attribute(site, 'middleware')), Array.isArray(handlers) ? formRequestsOf(handlers) : []],
    names: textsOf(attribute(site, 'name', 'as')).join('') || undefined,
  });
}

function addResource(site: Site, written: string, holder: Term, out: Halves): void {
  const controller = controllerOf(holder, surroundingsOf(site), site.place);
  const folder = written.slice(0, written.lastIndexOf('/') + 1);
  const names = written.slice(folder.length).split('.');
  const option = (key: string): Term[] => attribute(site, key);
  const [only, except] = [
    option('only').flatMap(({ exacts }) => exacts),
    option('except').flatMap(({ exacts }) => exacts),
  ];
  const isSingleton = /singleton/i.test(site.name);
  const hasFlag = (flag: string): boolean => site.followers.some(({ name }) => name === flag);
  const singletonActions = [
    'show',
    'edit',
    'update',
    ...(hasFlag('creatable') ? ['create', 'store', 'destroy'] : []),
    ...(hasFlag('destroyable') ? ['destroy'] : []),
  ];
  const parameter = (name: string): string =>
    `{${option('parameters')[0]?.field(name).exact ?? singular(name).replaceAll('-', '_')}}`;
  for (const [action, methods, isOfOne, suffix] of RESOURCE_ACTIONS) {
    const handler = controller?.member(action);
    const isLeftOut = (only.length > 0 && !only.includes(action)) || except.includes(action);
    if (
      !handler ||
      isLeftOut ||
      (suffix && site.name.startsWith('api')) ||
      (isSingleton && !singletonActions.includes(action))
    )
      continue;
    const levels = isOfOne && hasFlag('shallow') ? names.slice(-1) : names;
    const segments = levels.flatMap((name, i) =>
      i < levels.length - 1 || (isOfOne && !isSingleton) ? [name, parameter(name)] : name,
    );
    const [renamed] = option('names');
    out.route({
      router: routerAt(site),
      methods,
      path: pathsOf(site, [`${folder}${segments.join('/')}/${suffix ?? ''}`]),
      handlers: handler,
      middleware: [middlewareOf(option('middleware')), formRequestsOf([handler])],
      names:
        renamed?.field(action).exact ??
        [...textsOf(option('as')).map((as) => as.replace(/\.$/, '')), renamed?.exact ?? levels.join('.'), action].join(
          '.',
        ),
    });
  }
}

function readResources(site: Site, out: Halves): void {
  const entries = site.name.endsWith('s')
    ? site.arg(0).fields
    : site.arg(0).exacts.map((name) => [name, site.arg(1)] as const);
  for (const [name, controller] of entries) addResource(site, name, controller, out);
}

function mountFiles(site: Site, paths: Term, parent: Router, prefix: string, out: Halves): void {
  for (const path of paths.itemsOrSelf) {
    const child = fileNamedBy(path, site.author);
    if (child) out.mount({ parent, child, prefix });
  }
}

function readGroup(site: Site, out: Halves): void {
  out.group({
    parent: routerAt(site),
    prefix: textsOf(attribute(site, 'prefix')).join('/'),
    namePrefix: textsOf(attribute(site, 'name', 'as')).join(''),
    middleware: middlewareOf(attribute(site, 'middleware')),
  });
  mountFiles(site, site.arg(-1), site, '', out);
}

const whenRouting =
  (read: (site: Site, out: Halves) => void) =>
  (site: Site, out: Halves): void => {
    if (!isRouting(site)) return;
    out.understood();
    read(site, out);
  };

const folderPath = (call: Call): string[] =>
  call.arg(0).texts.map((path) => `${HOLE}/${FOLDERS[lastName(call.name)]}${path}`);

export const laravelRoutes: Model = defineModel({
  appliesIn: (file) => IN_ROUTES.test(file.path) || LOADS_ROUTES.test(file.path) || file.imports(ROUTING),
  rules: [
    {
      on: 'call',
      names: [
        'get',
        'post',
        'put',
        'patch',
        'delete',
        'options',
        'any',
        'match',
        'addRoute',
        'view',
        'livewire',
        'fallback',
      ],
      run: whenRouting(readRoute),
    },
    { on: 'call', names: /^(?:resource|singleton|apiResource|apiSingleton)s?$/, run: whenRouting(readResources) },
    { on: 'call', names: ['group'], run: whenRouting(readGroup) },
    { on: 'call', names: ['prefix', 'name', 'as', 'redirect', 'permanentRedirect'], run: whenRouting(() => undefined) },
    { on: 'text', names: Object.keys(FOLDERS), run: folderPath },
    {
      on: 'call',
      names: ['require', 'loadRoutesFrom'],
      run(site, out) {
        const isOfRoutes = site.enclosing.some(isGroup) || IN_ROUTES.test(site.author.path);
        if (isOfRoutes) mountFiles(site, site.arg(0), routerAt(site), '', out);
      },
    },
    {
      on: 'call',
      names: ['withRouting'],
      run(site, out) {
        mountFiles(site, site.keyword('web'), ROOT, '', out);
        mountFiles(site, site.keyword('api'), ROOT, site.keyword('apiPrefix').exact ?? 'api', out);
      },
    },
  ],
});
