/** Minimal APIs, and the other ways to declare one endpoint at a time. */
import { joinPath } from '../../../linker/project-paths.ts';
import type { Halves } from '../../halves.ts';
import { defineModel, type Model } from '../../model.ts';
import type { Site } from '../../reading/site.ts';
import { ROOT } from '../../routers.ts';

function mapEndpoint(site: Site, out: Halves): void {
  const isList = site.name === 'MapMethods';
  const handlers = site.arg(isList ? 2 : 1, 'handler', 'requestDelegate');
  const path = site.arg(0, 'pattern');
  if (!handlers.exists || path.isLambda || path.definitions.some(({ entity }) => entity.isFunction)) return;
  const chained = (name: string): Site[] => site.followers.filter((follower) => follower.name === name);
  out.route({
    methods: isList ? site.arg(1, 'httpMethods') : site.name.slice('Map'.length),
    path,
    handlers,
    middleware: chained('AddEndpointFilter').map((filter) => filter.typeArgs[0]?.definition?.member('InvokeAsync')),
    names: chained('WithName').flatMap((naming) => naming.arg(0).exacts),
  });
}

/** Mappers have a `Map` too, and an application's own starts a branch of its pipeline. */
function mapAnyMethod(site: Site, out: Halves): void {
  if (site.arg(0).exact?.startsWith('/') && !site.receiver.isA(['IApplicationBuilder'])) mapEndpoint(site, out);
}

/**
 * A widespread template makes a group of each such class by reflection, at `/api/ClassName` unless the class has a
 * `RoutePrefix`. Its own extensions take the handler first.
 */
function mapInGroupClass(site: Site, out: Halves): void {
  const group = site.author.owner;
  const [handlers, path] = [site.arg(0), site.arg(1)];
  if (!handlers.definitions[0]?.entity.isFunction || !group?.asType.isA(['IEndpointGroup', 'EndpointGroupBase']))
    return;
  const prefix = group.ownMembers('RoutePrefix')[0]?.value.exact ?? `api/${group.name}`;
  out.entry(site.author);
  out.route({
    methods: site.name.slice('Map'.length),
    path: joinPath(prefix, path.exact ?? ''),
    router: ROOT,
    handlers,
  });
}

export const minimalApis: Model = defineModel({
  routers: {
    types: ['IEndpointRouteBuilder', 'RouteGroupBuilder', 'IVersionedEndpointRouteBuilder', 'WebApplication'],
  },
  rules: [
    { on: 'call', names: /^Map(?:Get|Post|Put|Patch|Delete|Methods)$/, run: mapEndpoint },
    { on: 'call', names: /^Map(?:Get|Post|Put|Patch|Delete)$/, includesOwn: true, run: mapInGroupClass },
    { on: 'call', names: ['Map'], run: mapAnyMethod },
    { on: 'call', names: ['MapGroup'], run: (site, out) => out.group({ prefix: site.arg(0, 'prefix') }) },
  ],
});

/** An endpoint is a class, whose `Configure` calls `Get("/path")`. */
export const fastEndpoints: Model = defineModel({
  rules: [
    {
      on: 'call',
      names: ['Get', 'Post', 'Put', 'Patch', 'Delete', 'Routes'],
      run(site, out) {
        if (site.receiver.exists || site.author.name !== 'Configure') return;
        const endpoint = site.author.owner;
        if (!endpoint?.asType.isA(/^Endpoint(?:With\w+)?$/)) return;
        const verbs = site.siblings.find(({ name }) => name === 'Verbs')?.args.map(({ name }) => name);
        out.route({
          methods: verbs ?? site.name,
          path: site.args.flatMap(({ texts }) => texts),
          router: ROOT,
          handlers: endpoint.member('HandleAsync') ?? endpoint.member('ExecuteAsync'),
        });
      },
    },
  ],
});

export const azureFunctions: Model = defineModel({
  rules: [
    {
      on: 'annotation',
      names: ['FunctionAttribute', 'FunctionNameAttribute'],
      run(site, out) {
        const { author } = site;
        out.entry(author);
        const trigger = out.sitesOf(author, 'annotation').find(({ name }) => name === 'HttpTriggerAttribute');
        const path = trigger?.keyword('Route').exact ?? site.arg(0).exact;
        if (!trigger || path === undefined) return;
        const methods = trigger.args.flatMap(({ exacts }) => exacts);
        out.route({ methods, path: `api/${path}`, router: ROOT, handlers: author });
      },
    },
  ],
});
