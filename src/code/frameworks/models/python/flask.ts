import type { Halves } from '../../halves.ts';
import { defineModel, type Model } from '../../model.ts';
import type { Call } from '../../reading/call.ts';
import { Site } from '../../reading/site.ts';
import { namedRoute } from '../../routing/wiring.ts';
import { addRoutes, isRouter } from './decorated-routes.ts';

const BLUEPRINT = /Blueprint$/;

/** A name that starts with a dot is in the blueprint of the view that uses it. */
function routeNamedBy(call: Call): string[] {
  const decorators = Site.of(call)?.author.annotations ?? [];
  const blueprint = decorators
    .map(({ receiver }) => receiver.call)
    .find((maker) => maker && BLUEPRINT.test(maker.name));
  const own = blueprint?.arg(0, 'name').exact;
  return call.arg(0, 'endpoint').exacts.map((name) => namedRoute(name.replace(/^\./, own ? `${own}.` : '')));
}

/** Where a prefix is given, it stands in place of the child's own. */
function mountChild(site: Site, keyword: string, out: Halves): void {
  const prefix = site.arg(1, keyword);
  out.mount({ child: site.arg(0), prefix, replaces: prefix.exists });
}

function namespacePath(site: Site): string {
  return site.keyword('path').exact ?? site.arg(0, 'name').exact ?? '';
}

export const flask: Model = defineModel({
  libraries: [/^(?:flask|quart|apiflask|sanic)(?:$|[._])/],
  rules: [
    { on: 'call', names: ['Flask', 'Quart', 'APIFlask'], run: (_, out) => out.router() },
    {
      on: 'call',
      names: BLUEPRINT,
      includesOwn: true,
      run(site, out) {
        if (site.isOwn && !site.term.isA(['Blueprint'])) return;
        out.router({ prefix: site.keyword('url_prefix'), namePrefix: `${site.arg(0, 'name').exact ?? ''}.` });
      },
    },
    {
      on: 'call',
      names: ['Api'],
      run(site, out) {
        const [parent, prefix] = [site.arg(0, 'app'), site.keyword('prefix')];
        if (parent.exists) out.group({ parent, prefix });
        else out.router({ prefix });
      },
    },
    { on: 'call', names: ['Namespace'], run: (site, out) => out.router({ prefix: namespacePath(site) }) },
    { on: 'call', names: ['namespace'], run: (site, out) => out.group({ prefix: namespacePath(site) }) },
    { on: 'call', names: ['add_namespace'], run: (site, out) => mountChild(site, 'path', out) },
    {
      on: 'call',
      names: ['init_app'],
      run: (site, out) =>
        site.receiver.call?.name === 'Api' && out.mount({ parent: site.arg(0), child: site.receiver }),
    },
    {
      on: 'call',
      // A subclass may pass any number of paths on, which can't be followed through it.
      names: /^add_(?:\w+_)?resource$/,
      includesOwn: true,
      run(site, out) {
        const [resource, ...paths] = site.args;
        if (!resource?.type || !isRouter(site.receiver)) return;
        const names = site.keyword('endpoint').exact ?? resource.name.toLowerCase();
        addRoutes(site, resource, { path: paths.flatMap(({ texts }) => texts), names }, out);
      },
    },
    {
      on: 'annotation',
      names: ['before_request', 'after_request', 'teardown_request'],
      run: (site, out) => out.middleware(site.receiver, site.author),
    },
    { on: 'text', names: ['url_for'], run: routeNamedBy },
    { on: 'call', names: ['url_for'], run: (site, out) => out.request({ url: routeNamedBy(site) }) },
    {
      on: 'call',
      names: ['redirect'],
      run: (site, out) => out.request({ method: 'GET', url: site.arg(0, 'location') }),
    },
  ],
});

/** The application is often a parameter, in a file that imports only its blueprints. */
export const blueprintMounts: Model = defineModel({
  rules: [
    {
      on: 'call',
      names: ['register_blueprint', 'blueprint'],
      run: (site, out) => (site.name !== 'blueprint' || isRouter(site.receiver)) && mountChild(site, 'url_prefix', out),
    },
  ],
});
