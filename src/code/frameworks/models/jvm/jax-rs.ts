/** JAX-RS, and the clients that are declared with such annotations: MicroProfile's and Retrofit's. */
import type { Halves } from '../../halves.ts';
import { defineModel, type Model } from '../../model.ts';
import type { Definition } from '../../reading/definition.ts';
import type { Site } from '../../reading/site.ts';
import { combinations } from '../../reading/texts.ts';
import { type Texts, textsIn } from '../../route-halves.ts';
import { atAnnotation, firstChain, isConcrete, methodsOf, valuesOf } from './annotations.ts';
import { moduleOf, pathSetting } from './modules.ts';

const JAX_RS = ['javax.ws.rs', 'jakarta.ws.rs'];
const VERB = /^(?:GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)$/;
const SERVLET = /<servlet>(?:(?!<\/servlet>)[^])*<\/servlet>/g;
/** The router of the resources whose module is no application itself. */
const SHARED = 'jax-rs';

function pathsOf(holders: readonly Definition[]): readonly string[] | undefined {
  return valuesOf(firstChain(holders, ['Path']).at(-1))[0]?.texts;
}

const withoutWildcard = (path: string): string => path.replace(/\/?\*$/, '');

/** Where `web.xml` puts the servlet of Jersey or RESTEasy. */
function servletPath(source: Definition): string | undefined {
  const text = source.paths.read(`${moduleOf(source)}src/main/webapp/WEB-INF/web.xml`) ?? '';
  const servlet = text.match(SERVLET)?.find((element) => /jersey|resteasy|jaxrs|ws\.rs/i.test(element));
  const name = servlet && /<servlet-name>[^<]*<\/servlet-name>/.exec(servlet)?.[0];
  const mapping = name && text.split('<servlet-mapping>').find((element, i) => i > 0 && element.includes(name));
  return mapping ? withoutWildcard(/<url-pattern>([^<]*)</.exec(mapping)?.[1]?.trim() ?? '') : undefined;
}

function applicationRouter(source: Definition): string {
  const main = `${moduleOf(source)}src/main`;
  const { paths } = source;
  const isApplication = paths.hasFolder(`${main}/webapp`) || paths.has(`${main}/resources/application.properties`);
  return isApplication ? `${SHARED}:${main}` : SHARED;
}

function prefixApplication({ author }: Site, path: Texts, out: Halves): void {
  const prefix = textsIn(path).map(withoutWildcard);
  for (const router of new Set([applicationRouter(author), SHARED])) out.prefix(router, { prefix });
}

function mountRoot(resource: Definition, paths: readonly string[], out: Halves): void {
  const parent = applicationRouter(resource);
  const root = pathSetting(resource, 'quarkus.http.root-path', 'server.servlet.context-path');
  const own =
    pathSetting(resource, 'quarkus.rest.path', 'quarkus.resteasy.path', 'spring.jersey.application-path') ??
    servletPath(resource);
  if (root !== undefined) out.mount({ parent: `${parent}:root`, child: parent, prefix: root });
  out.mount({ parent, child: resource, prefix: paths.map((path) => `${own ?? ''}/${path}`) });
}

/** What a locator returns is another resource: the class that it makes, or else the one that it declares. */
function subResourcesOf(locator: Definition): Definition[] {
  const made = locator.values.flatMap((value) => value.call?.term.type ?? value.type ?? []);
  const declared = locator.types.flatMap((type) => type.definition ?? type.args[0]?.definition ?? []);
  return made.some(isConcrete) ? made.filter(isConcrete) : declared;
}

function declareResource(resource: Definition, out: Halves): void {
  if (!isConcrete(resource) || !resource.lineage.some((type) => type.imports(JAX_RS))) return;
  if (resource.lineage.some((type) => type.annotation(['RegisterRestClient']))) return;
  const paths = pathsOf(resource.lineage);
  const methods = methodsOf(resource);
  if (paths) mountRoot(resource, paths, out);
  for (const versions of methods) {
    const handler = versions[0]!;
    const [verb, path] = [firstChain(versions, VERB).at(-1)?.name, pathsOf(versions)];
    if (verb) {
      // A class without a path is a base of resources, or what a locator returns.
      const route = { methods: verb, path: path ?? '', router: resource, handlers: handler, needsMount: !paths };
      atAnnotation(out, handler, VERB).route(route);
      if (!paths) out.entry(handler);
    } else if (path) {
      out.entry(handler);
      for (const child of subResourcesOf(handler)) out.mount({ parent: resource, child, prefix: path });
    }
  }
}

function requestDeclared({ author, name, args }: Site, out: Halves): void {
  const client = author.owner;
  if (client?.kind !== 'interface') return;
  if (args[0]) out.request({ method: name, url: args[0] });
  else if (client.annotation(['RegisterRestClient'])) {
    out.request({ method: name, url: combinations([pathsOf([client]) ?? [''], pathsOf([author]) ?? ['']], '/') });
  }
}

export const jaxRs: Model = defineModel({
  rules: [
    { on: 'declaration', kinds: ['class'], run: declareResource },
    {
      on: 'annotation',
      names: ['ApplicationPath'],
      run: (site, out) => prefixApplication(site, valuesOf(site)[0], out),
    },
    { on: 'annotation', names: VERB, run: requestDeclared },
    {
      on: 'call',
      names: ['setUrlPattern'],
      run: (site, out) => site.receiver.call?.name === 'jersey' && prefixApplication(site, site.arg(0), out),
    },
    {
      on: 'call',
      names: ['addServlet'],
      run(site, out) {
        const servlet = site.arg(0);
        const isJersey = [servlet, servlet.call?.arg(0)].some((term) => term?.isA(['ServletContainer']));
        if (isJersey) prefixApplication(site, site.arg(1), out);
      },
    },
  ],
});
