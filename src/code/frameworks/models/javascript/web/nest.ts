/** NestJS, and the libraries whose controllers are decorated in the same way. */
import { uniqueBy } from '../../../../../base/collections.ts';
import { joinPath } from '../../../../linker/project-paths.ts';
import type { Halves } from '../../../halves.ts';
import { defineModel, type Model } from '../../../model.ts';
import { Call } from '../../../reading/call.ts';
import type { Definition } from '../../../reading/definition.ts';
import type { Site } from '../../../reading/site.ts';
import type { Term } from '../../../reading/term.ts';
import { combinations, HOLE } from '../../../reading/texts.ts';
import { textsIn } from '../../../route-halves.ts';
import { resultsOf } from './functions.ts';
import { packageOf, placeInApplication, scriptAt } from './packages.ts';

const CONTROLLERS = ['Controller', 'JsonController', 'RestController', 'Route'];
const VERBS = /^(?:Get|Post|Put|Patch|Delete|Head|Options|All|Sse)$/;
/** The method that runs, for each decorator that puts classes before a handler. */
const STEPS = new Map([
  ['UseGuards', 'canActivate'],
  ['UseInterceptors', 'intercept'],
  ['UsePipes', 'transform'],
  ['UseFilters', 'catch'],
]);
const CALLED_BY_NEST =
  /^(?:canActivate|intercept|transform|catch|use|validate|configure|handleRequest|onModule(?:Init|Destroy)|(?:on|before)Application\w+|create\w+Options|afterInit|handle(?:Connection|Disconnect))$/;
const [DEFAULT_VERSION, NO_VERSION] = ['default', 'neutral'];
const MAX_NESTING = 6;

const applicationRouter = (root: string): string => `nest ${root}`;
const controllerRouter = ({ key }: Definition, version: string): string => `nest ${key} ${version}`;

/** The application that a file lies in, and the package whose libraries it shares with others. */
const rootsOf = (file: Definition): string[] => [...new Set([placeInApplication(file).root, packageOf(file)])];

function pathsOf(decorator: Call): readonly string[] {
  const first = decorator.arg(0);
  const paths = textsIn(first.fields.size > 0 ? first.field('path') : first);
  return paths.length > 0 ? paths : [''];
}

const versionsIn = (versions: Term): string[] =>
  versions.itemsOrSelf.map((item) => (item.exact === undefined ? NO_VERSION : `v${item.exact}`));

function versionsOf(controller: Call, method: Definition): string[] {
  const versions = versionsIn(method.annotation(['Version'])?.arg(0) ?? controller.option('version'));
  return versions.length > 0 ? versions : [DEFAULT_VERSION];
}

const isInPath = ({ args: [options] }: Call): boolean => !options || options.field('type').name === 'URI';

/** Versions are taken to be part of the path, unless the application's start says otherwise. */
function hasVersionsInPath(file: Definition): boolean {
  const main = scriptAt(file, joinPath(placeInApplication(file).root, 'src/main'));
  if (!main) return true;
  const calls = file.place.linker.referencesOf(main.entity.unit).filter(({ kind }) => kind === 'call');
  const enabling = calls.map(({ expr }) => new Call(expr, main.place)).find(({ name }) => name === 'enableVersioning');
  return !enabling || isInPath(enabling);
}

/** The methods with routes that a class declares or inherits. An override without a decorator has none. */
function handlersIn(controller: Definition): Definition[] {
  const members = uniqueBy(
    controller.lineage.flatMap((type) => type.members.filter(({ isSymbol }) => isSymbol)),
    ({ name }) => name,
  );
  return members.filter((member) => member.annotation(VERBS));
}

function stepsBefore(...holders: Definition[]): Definition[] {
  return holders
    .flatMap(({ annotations }) => annotations)
    .flatMap(({ name, args }) =>
      STEPS.has(name) ? args.flatMap((step) => step.type?.member(STEPS.get(name)!) ?? []) : [],
    );
}

function readController(site: Site, out: Halves): void {
  const { author: controller } = site;
  if (controller.kind !== 'class') return;
  const application = applicationRouter(placeInApplication(controller).root);
  const versions = new Set<string>();
  for (const method of handlersIn(controller)) {
    const sites = out.sitesOf(method, 'annotation');
    for (const decorator of (sites.length > 0 ? sites : method.annotations).filter(({ name }) => VERBS.test(name))) {
      const isOwn = method.parent?.key === controller.key;
      for (const version of versionsOf(site, method)) {
        versions.add(version);
        (isOwn ? out.at(decorator as Site) : out).route({
          router: controllerRouter(controller, version),
          methods: decorator.name === 'Sse' ? 'GET' : decorator.name,
          path: combinations([pathsOf(site), pathsOf(decorator)], '/').map((path) => path.replace(/(?<=.)\/+$/, '')),
          handlers: method,
          middleware: stepsBefore(controller, method),
        });
      }
    }
  }
  for (const version of versions) {
    const prefix = version.startsWith('v') && hasVersionsInPath(controller) ? version : '';
    const parent = version === DEFAULT_VERSION ? `${application} ${version}` : application;
    out.mount({ parent, prefix, child: controllerRouter(controller, version) });
    if (parent !== application) out.mount({ parent: application, child: parent });
  }
}

/** `RouterModule.register([{ path, module, children }])` puts a path before the controllers of each module. */
function readModuleRoutes(routes: Term, outer: readonly string[], out: Halves, depth = 0): void {
  for (const route of depth > MAX_NESTING ? [] : routes.items) {
    const prefix = combinations([outer, route.field('path').exists ? route.field('path').texts : ['']], '/');
    const module = route.field('module').or(route).type;
    for (const listed of module?.annotation(['Module'])?.option('controllers').items ?? []) {
      const [controller, decorator] = [listed.type, listed.type?.annotation(CONTROLLERS)];
      if (!controller || !decorator) continue;
      const versions = new Set(handlersIn(controller).flatMap((method) => versionsOf(decorator, method)));
      for (const version of versions) out.prefix(controllerRouter(controller, version), { prefix });
    }
    readModuleRoutes(route.field('children'), prefix, out, depth + 1);
  }
}

/** What `config.get('app.prefix')` gives by default, from the factories that the application's module loads. */
function configured(read: Call | undefined, application: Term): readonly string[] {
  const keys = read?.arg(0).exact?.split('.');
  if (!read || !keys) return [];
  const module = application.chain.at(-1)?.arg(0).type?.annotation(['Module']);
  const factories = module?.option('imports').items.flatMap(({ call }) => call?.option('load').items ?? []) ?? [];
  const values = factories.flatMap((factory) => {
    const named = factory.call?.name === 'registerAs' ? factory.call : undefined;
    if (named && named.arg(0).exact !== keys[0]) return [];
    const path = keys.slice(named ? 1 : 0);
    return resultsOf(named?.arg(1) ?? factory).map((result) => path.reduce((value, key) => value.field(key), result));
  });
  return [...values, read.arg(1)].flatMap(({ exacts }) => exacts).slice(0, 1);
}

function setGlobalPrefix(site: Site, out: Halves): void {
  const given = site.arg(0);
  const prefix = given.texts[0] === HOLE ? configured(given.call, site.receiver) : given;
  const except = site.option('exclude').items.flatMap((route) => route.field('path').or(route).exacts);
  for (const root of rootsOf(site.author)) out.prefix(applicationRouter(root), { prefix, except });
}

export const nestControllers: Model = defineModel({
  rules: [
    { on: 'annotation', names: CONTROLLERS, run: readController },
    { on: 'call', names: ['setGlobalPrefix'], run: setGlobalPrefix },
    {
      on: 'call',
      names: ['enableVersioning'],
      run(site, out) {
        const prefix = versionsIn(site.option('defaultVersion')).map((version) =>
          version === NO_VERSION ? '' : version,
        );
        for (const root of isInPath(site) ? rootsOf(site.author) : [])
          out.prefix(`${applicationRouter(root)} ${DEFAULT_VERSION}`, { prefix });
      },
    },
  ],
});

export const nestModules: Model = defineModel({
  libraries: [/^@nestjs\//, 'nest-router'],
  rules: [
    {
      on: 'call',
      names: ['register', 'forRoutes'],
      run(site, out) {
        if (site.receiver.name === 'RouterModule') readModuleRoutes(site.arg(0), [''], out);
      },
    },
    { on: 'annotation', names: ['Render'], run: (site, out) => out.render(site.arg(0)) },
    {
      on: 'annotation',
      names: ['Injectable', 'Catch', 'Module', 'Controller', 'WebSocketGateway'],
      run: ({ author }, out) => out.entry(author.members.filter(({ name }) => CALLED_BY_NEST.test(name))),
    },
  ],
});
