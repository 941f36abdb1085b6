/** Symfony's routes, from attributes, annotations and YAML, and its templates. */
import { snakeCase } from '../../../../base/inflections.ts';
import { Flag } from '../../../facts/declaration.ts';
import { folderOf, joinPath } from '../../../linker/project-paths.ts';
import type { Halves } from '../../halves.ts';
import { defineModel, type Model } from '../../model.ts';
import type { Call } from '../../reading/call.ts';
import type { Definition } from '../../reading/definition.ts';
import type { Site } from '../../reading/site.ts';
import type { Term } from '../../reading/term.ts';
import { methodsIn } from '../../route-halves.ts';
import { classesOf, classNamed, lastName, membersNamed } from './classes.ts';

const ROUTE =
  /^(?:Symfony\\Component\\Routing\\(?:Annotation|Attribute)|Sensio\\.*|FOS\\RestBundle\\Controller\\Annotations)\\(?:Route|Get|Post|Put|Patch|Delete)$/;
/** Since 7.4 this stands for every class that has routes. */
const ALL_CONTROLLERS = 'routing.controllers';

/** A path is one text, or one for each locale. */
function pathsIn(path: Term): string[] {
  const localised = [...path.fields.values()];
  return (localised.length > 0 ? localised : [path]).flatMap((one) => (one.exists ? one.texts : ['']));
}

function addRoute(route: Call, handler: Definition | undefined, controller: Definition, out: Halves): void {
  const outer = handler?.name === '__invoke' && !handler.annotation(ROUTE) ? undefined : controller.annotation(ROUTE);
  const verb = lastName(route.name);
  const usualName = snakeCase(`app_${controller.name.replace(/Controller$/, '')}_${handler?.name}`).replace(
    /_action$/,
    '',
  );
  const prefixes = outer ? pathsIn(outer.arg(0, 'path')) : [''];
  out.route({
    router: controller.file,
    methods: verb === 'Route' ? [route, outer].flatMap((level) => methodsIn(level?.keyword('methods'))) : verb,
    path: prefixes.flatMap((prefix) => pathsIn(route.arg(0, 'path')).map((path) => prefix + path)),
    handlers: handler,
    names: (outer?.arg(1, 'name').exact ?? '') + (route.arg(1, 'name').exact ?? usualName),
  });
}

function readAttribute(site: Site, out: Halves): void {
  const { author } = site;
  out.understood();
  if (!author.entity.isType) {
    if (author.owner && !author.owner.entity.has(Flag.Abstract)) addRoute(site, author, author.owner, out);
    return;
  }
  const inherited = author.lineage
    .slice(1)
    .flatMap(({ members }) => members.filter((member) => member.annotation(ROUTE)));
  for (const method of inherited.filter(({ name }) => author.ownMembers(name).length === 0)) {
    for (const route of method.annotations.filter(({ name }) => ROUTE.test(name))) addRoute(route, method, author, out);
  }
  const invoked = author.member('__invoke');
  if (invoked && !author.members.some((member) => member.annotation(ROUTE))) addRoute(site, invoked, author, out);
}

function filesBelow(from: Definition, folder: string): string[] {
  const { paths } = from;
  return [...paths.filesIn(folder), ...paths.foldersIn(folder).flatMap((inner) => filesBelow(from, inner))];
}

function filesImportedBy(entry: Site): string[] {
  const { author } = entry;
  const resource = entry.keyword('resource');
  const written = resource.field('path').or(resource).exact;
  if (written === undefined) return [];
  const path =
    written === ALL_CONTROLLERS
      ? author.path.replace(/config\/.*/, 'src/Controller')
      : joinPath(folderOf(author.path), written.replace(/\/\*.*/, ''));
  return author.paths.has(path) ? [path] : filesBelow(author, path);
}

/** A file that is imported twice keeps the later prefix, since its routes have the same names both times. */
function readImport(entry: Site, out: Halves): void {
  const later = new Set(entry.siblings.filter(({ index }) => index > entry.index).flatMap(filesImportedBy));
  const prefix = { prefix: pathsIn(entry.keyword('prefix')), namePrefix: entry.keyword('name_prefix').exact };
  for (const path of filesImportedBy(entry).filter((file) => !later.has(file))) {
    const child = entry.author.fileAt(path);
    if (child) out.mount({ parent: entry.author, child, ...prefix });
  }
}

function readEntry(entry: Site, out: Halves): void {
  out.understood();
  if (entry.keyword('resource').exists) return readImport(entry, out);
  const [name = '', method = '__invoke'] =
    entry.keyword('controller').or(entry.keyword('defaults').field('_controller')).exact?.split('::') ?? [];
  const handler = classNamed(name, entry.place)?.member(method);
  if (!handler) return;
  const methods = entry.keyword('methods').exacts.flatMap((listed) => listed.split('|'));
  out.route({
    router: entry.author,
    methods,
    path: pathsIn(entry.keyword('path')),
    handlers: handler,
    names: entry.arg(0),
  });
}

function render(template: Term, out: Halves): void {
  out.render(template.exacts.filter((name) => name.endsWith('.twig')).map((name) => name.replace(/^@\w+\//, '')));
}

export const symfony: Model = defineModel({
  rules: [
    { on: 'annotation', names: ROUTE, run: readAttribute },
    { on: 'call', names: ['<entry>'], run: readEntry },
    {
      on: 'call',
      names: ['render', 'renderView', 'renderForm', 'renderBlock', 'stream', 'display', 'htmlTemplate', 'textTemplate'],
      includesOwn: true,
      run: (site, out) => render(site.arg(0), out),
    },
    {
      on: 'annotation',
      names: /^S(?:ymfony|ensio)\\.*\\Template$/,
      run: (site, out) => render(site.arg(0, 'template'), out),
    },
    {
      on: 'call',
      names: ['createForm', 'create', 'createBuilder', 'add'],
      run(site, out) {
        const type = classesOf(site.arg(site.name === 'add' ? 1 : 0)).find(({ asType }) =>
          asType.isA(/^Symfony\\.*\\AbstractType$/),
        );
        out.dispatch(membersNamed(type, ['buildForm', 'configureOptions']), 'callback');
      },
    },
  ],
});
