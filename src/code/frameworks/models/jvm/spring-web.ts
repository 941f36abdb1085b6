/** Spring's annotated controllers, their views, and the clients that are declared with the same annotations. */
import type { Halves } from '../../halves.ts';
import { defineModel, type Model } from '../../model.ts';
import type { Call } from '../../reading/call.ts';
import type { Definition } from '../../reading/definition.ts';
import type { Site } from '../../reading/site.ts';
import type { Term } from '../../reading/term.ts';
import { combinations } from '../../reading/texts.ts';
import { methodsIn } from '../../route-halves.ts';
import { ROOT } from '../../routers.ts';
import { atAnnotation, firstChain, isConcrete, methodsOf, valuesOf, withOverridden } from './annotations.ts';
import { moduleOf, pathSetting, withSettings } from './modules.ts';

interface Mapping {
  methods: string[];
  paths: readonly string[];
}

const SPRING = ['org.springframework'];
const MAPPING = /^(?:(?:Get|Post|Put|Patch|Delete)(?:Mapping|Exchange)|RequestMapping|HttpExchange)$/;
const CLIENT = /FeignClient$/;
/** These choose the requests that a rule applies to, and make none. */
const PATH_FILTERS = /^(?:(?:request|ant|mvc|path|security)Matchers?|(?:add|exclude)PathPatterns|addMapping)$/;
const ELSEWHERE = /^(?:redirect|forward):/;

/** The mapping of the first of these that has one. An annotation of the project's own overrides what it passes on. */
function mappingOf(holders: readonly Definition[], source: Definition): Mapping | undefined {
  const chain = firstChain(holders, MAPPING);
  const mapping = chain.at(-1);
  if (!mapping || !holders.some((holder) => chain.length > 1 || holder.imports(SPRING))) return undefined;
  const given = chain.map((annotation) => valuesOf(annotation, 'path', 'url')).find((paths) => paths.length > 0);
  const implied = methodsIn(mapping.name.replace(/Mapping|Exchange/, ''));
  return {
    methods: implied.length > 0 ? implied : chain.flatMap((annotation) => methodsIn(annotation.keyword('method'))),
    paths: given?.flatMap(({ texts }) => texts.map((text) => withSettings(text, source))) ?? [''],
  };
}

function below(outer: Mapping | undefined, { methods, paths }: Mapping): Mapping {
  const whole = (outer?.paths ?? ['']).flatMap((prefix) => paths.map((path) => (path ? `${prefix}/${path}` : prefix)));
  return { methods: [...(outer?.methods ?? []), ...methods], paths: whole };
}

const isRest = (holders: readonly Definition[]): boolean =>
  firstChain(holders, ['RestController', 'RestControllerAdvice', 'ResponseBody']).length > 0;

/** The router of a module's controllers of one kind, which lies below the paths that the settings give. */
export function springRouter(source: Definition, kind: 'rest' | 'other', out: Halves): string {
  const context = pathSetting(source, 'server.servlet.context-path', 'spring.webflux.base-path', 'server.context-path');
  const prefix = [context, pathSetting(source, 'spring.mvc.servlet.path')].join('');
  const router = `spring:${moduleOf(source)}:${kind}`;
  out.mount({ parent: ROOT, child: router, prefix });
  return router;
}

function declareRoutes(controller: Definition, out: Halves): void {
  if (!isConcrete(controller) || (controller.annotations.length === 0 && !controller.imports(SPRING))) return;
  const { lineage, members } = controller;
  const isMarked = firstChain(lineage, /^(?:Rest|RepositoryRest|BasePathAware)?Controller$/).length > 0;
  // What only implements an annotated interface, such as a client's fallback, serves nothing.
  if (!isMarked && ![controller, ...members].some((holder) => holder.annotation(MAPPING))) return;
  const outer = mappingOf(lineage, controller);
  const methods = methodsOf(controller);
  const mapped = methods.map((versions) => ({ handler: versions[0]!, mapping: mappingOf(versions, controller) }));
  if (!mapped.some(({ mapping }) => mapping)) return;
  const middleware = mapped.flatMap(({ handler, mapping }) =>
    !mapping && handler.annotation(['ModelAttribute']) ? handler : [],
  );
  const router = springRouter(controller, isRest(lineage) ? 'rest' : 'other', out);
  for (const { handler, mapping } of mapped) {
    if (!mapping) continue;
    const { methods: verbs, paths } = below(outer, mapping);
    atAnnotation(out, handler, MAPPING).route({ methods: verbs, path: paths, router, handlers: handler, middleware });
  }
}

/** The methods of a client's interface stand for their requests. */
function declareRequests(client: Definition, out: Halves): void {
  const feign = client.annotation(CLIENT);
  const base = feign?.keyword('path').texts.map((text) => withSettings(text, client));
  const outer = mappingOf([client], client);
  for (const method of client.lineage.flatMap(({ members }) => members)) {
    const mapping = feign || method.annotation(/Exchange$/) ? mappingOf([method], client) : undefined;
    if (!mapping) continue;
    const { methods, paths } = below(outer, mapping);
    const url = feign?.keyword('path').exists ? combinations([base!, paths], '/') : paths;
    atAnnotation(out, method, MAPPING).request({ method: methods.length > 0 ? methods : 'GET', url });
  }
}

function showView(view: Term, out: Halves): void {
  const { texts } = view;
  out.render(texts.filter((text) => !ELSEWHERE.test(text)));
  const url = texts.filter((text) => ELSEWHERE.test(text)).map((text) => text.replace(ELSEWHERE, ''));
  out.request({ method: 'GET', url, isLink: true });
}

function returnView(value: Term, method: Definition, out: Halves): void {
  const { owner } = method;
  if (method.kind !== 'method' || !owner?.annotations.length || method.types[0]?.name !== 'String') return;
  const versions = withOverridden(method);
  const isHandler = firstChain(versions, MAPPING).length > 0 || method.annotation(['ExceptionHandler']);
  if (isHandler && !isRest([...versions, ...owner.lineage])) showView(value, out);
}

function addViewController(site: Site, out: Halves): void {
  const view = site.followers.find(({ name }) => name === 'setViewName')?.arg(0).exact;
  const files = site.author.paths.named(`${view?.split('/').at(-1)}.html`);
  const template = files.find((path) => path.endsWith(`/${view?.replace(/^\//, '')}.html`));
  const router = springRouter(site.author, 'other', out);
  out.route({
    methods: 'GET',
    path: site.arg(0),
    router,
    handlers: (template && site.author.fileAt(template)) || site.author,
  });
}

/** Only the usual predicate is understood, which picks the REST controllers. */
function addPathPrefix(site: Site, out: Halves): void {
  const picksRest = ({ args }: Call): boolean => args.some((argument) => argument.isNamed(['RestController']));
  if (![...site.arg(1).chain, ...site.inner].some(picksRest)) return;
  out.prefix(springRouter(site.author, 'rest', out), { prefix: site.arg(0) });
}

export const springControllers: Model = defineModel({
  rules: [
    { on: 'declaration', kinds: ['class'], run: declareRoutes },
    { on: 'result', run: returnView },
  ],
});

export const springWeb: Model = defineModel({
  libraries: SPRING,
  rules: [
    { on: 'declaration', kinds: ['interface'], run: declareRequests },
    { on: 'call', names: ['ModelAndView', 'setViewName'], run: (site, out) => showView(site.arg(0), out) },
    { on: 'call', names: ['addViewController'], run: addViewController },
    { on: 'call', names: ['addPathPrefix'], run: addPathPrefix },
    { on: 'call', names: PATH_FILTERS, run: (_, out) => out.understood() },
    {
      on: 'call',
      names: ['URI', 'create'],
      // The address of what was made is only reported.
      run: (site, out) => site.consumer?.name === 'created' && out.understood(),
    },
    {
      on: 'call',
      names: ['RedirectView'],
      run: (site, out) => out.request({ method: 'GET', url: site.arg(0), isLink: true }),
    },
  ],
});

export const templateEngines: Model = defineModel({
  libraries: ['org.thymeleaf', 'freemarker', 'io.pebbletemplates'],
  rules: [{ on: 'call', names: ['process', 'getTemplate'], run: (site, out) => out.render(site.arg(0)) }],
});
