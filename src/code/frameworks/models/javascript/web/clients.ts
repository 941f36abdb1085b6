/** The requests of `fetch`, of HTTP libraries, of generated clients and of test clients. */
import { Protocol } from '../../../../facts/expr.ts';
import type { Halves } from '../../../halves.ts';
import { defineModel, type Model } from '../../../model.ts';
import type { Call } from '../../../reading/call.ts';
import type { Site } from '../../../reading/site.ts';
import type { Term } from '../../../reading/term.ts';
import { HOLE } from '../../../reading/texts.ts';
import { methodsIn, type Texts } from '../../../route-halves.ts';
import { namedRoute } from '../../../routing/wiring.ts';
import { isNoBuiltinMethod } from '../../../rules.ts';
import { resultsOf } from './functions.ts';
import { isRouter } from './servers.ts';

const LIBRARIES = [
  /^(?:(?:red)?axios|ky|ky-universal|got|ofetch|superagent|supertest|superwstest|chai-http|needle|wretch|jquery|openapi-fetch|openapi-react-query)(?![\w-])/,
  /^(?:@angular\/common\/http|@nestjs\/axios|@hey-api\/client-|@inertiajs\/|@playwright\/test|@rails\/request\.js)/,
];
/** A client itself, or one that it makes. What it answers with has methods of the same names. */
const CLIENT_ORIGIN =
  /^[^.(]+(?:\.js)?(?:\.(?:default|got|ky|ofetch|\$fetch|router|Axios\w*|KyInstance|Got|Http(?:Client|Service)|axiosRef|SuperTest|TestAgent|Agent|APIRequestContext)|(?:\.(?:create\w*|extend|agent|useForm))?\(\))*$/;
/** What is injected or global has only its name. */
const CLIENT_NAMES = /^(?:\$|jQuery|\$?axios|\$http|HttpClient)$/;
const VERBS =
  /^(?:get|post|put|patch|delete|del|head|getJSON|\$(?:get|post|put|patch|delete)|GET|POST|PUT|PATCH|DELETE)$/;
const BASE_OPTIONS = ['baseURL', 'baseUrl', 'prefixUrl'];
const FETCHERS = [
  'fetch',
  '$fetch',
  'ofetch',
  'useFetch',
  'useLazyFetch',
  'Request',
  'fetchJson',
  'fetchText',
  'fetchEventSource',
];
const READERS = ['EventSource', 'useEventSource', 'useSWR', 'useSWRImmutable', 'useSWRInfinite', 'httpResource'];
const KEPT_ADDRESS = /url|href|endpoint|action|src/i;

/** GET is the default only where all the options are in sight. */
function methodOf(options: Term, ...keys: string[]): Texts {
  const given = options.field('method', ...keys);
  if (given.exists) return given;
  const isInSight = options.trail.every(({ expr, steps }) => steps.length > 0 || expr.op === 'record');
  return !options.exists || isInSight ? 'GET' : undefined;
}

function baseOf(client: Term, options: Term): Term {
  const makers = client.chain.flatMap(({ args }) => args);
  return (
    [options, ...makers].map((settings) => settings.field(...BASE_OPTIONS)).find(({ exists }) => exists) ??
    options.part(undefined)
  );
}

function isClientOrigin({ origin }: Term): boolean {
  return LIBRARIES.some((library) => library.test(origin)) && CLIENT_ORIGIN.test(origin);
}

function isClient(term: Term): boolean {
  if (CLIENT_NAMES.test(term.name)) return true;
  const isInjected = (call: Call): boolean => call.name === 'inject' && isClientOrigin(call.arg(0));
  return term.trail.some(isClientOrigin) || term.calls.some(isInjected);
}

/** `client(url, options)` or `client({ url, ...options })`. */
function request({ args: [first, second] }: Site, client: Term, out: Halves, defaultMethod?: string): void {
  if (!first) return;
  const described = first.field('url');
  const options = described.exists ? first : (second ?? first.part(undefined));
  out.request({
    method: defaultMethod ?? methodOf(options, 'type'),
    url: described.or(first),
    base: baseOf(client, options),
  });
}

/** Hono's typed client spells a path as members: `client.notes[':id'].$get()`. */
function addressOfMembers(term: Term): string | undefined {
  const segments: string[] = [];
  let client = term;
  for (; client.expr.op === 'member'; client = client.part(client.expr.operands[0])) segments.unshift(client.expr.text);
  const maker = client.calls.find(({ callee }) => callee.origin.startsWith('hono/'));
  if (!maker) return undefined;
  return (
    [maker.name === 'hc' ? maker.arg(0).texts[0] : '', ...segments.filter((segment) => segment !== 'index')].join(
      '/',
    ) || '/'
  );
}

function requestByVerb(site: Site, out: Halves): void {
  const verb = site.name.replace(/^\$|JSON$/, '').replace(/^del$/, 'delete');
  const { receiver } = site;
  const first = site.arg(0);
  const spelled = site.name.startsWith('$') ? addressOfMembers(receiver) : undefined;
  if (spelled !== undefined) return out.request({ method: verb, url: spelled });
  // A generated client takes one object, and those that follow a schema name their methods in capitals.
  const isGenerated = site.args.length === 1 && first.field('url').texts[0]!.startsWith('/');
  if (isGenerated || (!site.isOwn && (/^[A-Z]/.test(verb) || isClient(receiver)))) {
    const url = first.field('url').or(first);
    out.request({ method: verb, url, base: baseOf(receiver, isGenerated ? first : site.arg(1)) });
  }
}

/** `request({ method: 'POST', url })`, as generated clients and test clients write it. */
function requestByDescription(site: Site, out: Halves): void {
  for (const options of site.args) {
    const [method, url] = [options.field('method'), options.field('url', 'path')];
    if (url.exists && methodsIn(method).length > 0) out.request({ method, url, base: baseOf(site.receiver, options) });
  }
}

function requestByName(site: Site, out: Halves): void {
  const { name, receiver, args } = site;
  if (isClient(receiver) || (name === 'request' && isRouter(receiver)) || name === 'inject' || receiver.name === 'cy') {
    // Angular and Cypress take the method first.
    if (args.length > 1 && methodsIn(args[0]).length > 0) out.request({ method: args[0], url: args[1] });
    else if (receiver.exists) request(site, receiver, out);
  } else if (isClient(site.callee) && !/^super|^chai/.test(site.callee.origin)) request(site, site.callee, out);
  else requestByDescription(site, out);
}

function keptAddress(key: string | undefined): string[] | undefined {
  if (key === undefined || !KEPT_ADDRESS.test(key)) return undefined;
  return [namedRoute(`data-${key.replaceAll(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`)];
}

export const clients: Model = defineModel({
  rules: [
    { on: 'call', names: FETCHERS, run: (site, out) => request(site, site.callee, out) },
    {
      on: 'call',
      names: READERS,
      run(site, out) {
        // A key may be a function that gives it, and a list that begins with the address.
        for (const key of [site.arg(0), ...resultsOf(site.arg(0))])
          out.request({ method: 'GET', url: key.items[0] ?? key });
      },
    },
    { on: 'call', names: ['sendBeacon'], run: (site, out) => out.request({ method: 'POST', url: site.arg(0) }) },
    {
      on: 'call',
      names: [Protocol.Call],
      run(site, out) {
        if (isClient(site.receiver))
          out.request({ method: site.arg(0), url: site.arg(1), base: baseOf(site.receiver, site.arg(2)) });
      },
    },
    { on: 'call', names: VERBS, includesOwn: true, when: isNoBuiltinMethod, run: requestByVerb },
    {
      on: 'call',
      names:
        /^(?:_*request|ajax|inject|ky|got|\$?api|client|http|instance|\w*(?:[aA]xios|[a-z](?:Instance|Client)|Mutator|[fF]etcher))$/,
      includesOwn: true,
      run: requestByName,
    },
    {
      on: 'call',
      names: ['open'],
      run(site, out) {
        const isRequest = methodsIn(site.arg(0)).length > 0 || site.receiver.call?.name === 'XMLHttpRequest';
        if (isRequest) out.request({ method: site.arg(0), url: site.arg(1) });
      },
    },
    {
      on: 'call',
      names: ['useQuery', 'useSuspenseQuery', 'useMutation', 'queryOptions'],
      run(site, out) {
        if (site.args.length > 1 && methodsIn(site.arg(0)).length > 0)
          out.request({ method: site.arg(0), url: site.arg(1) });
      },
    },
    {
      // OpenAPI Generator's clients for axios describe a request in one function, and send it in another.
      on: 'result',
      run(value, _, out) {
        const { op, operands } = value.expr.form ?? value.expr;
        if (op !== 'record' || operands.length !== 2 || operands[0]!.text !== 'url' || operands[1]!.text !== 'options')
          return;
        const url = value.field('url');
        out.request({ method: value.field('options').field('method'), url: url.ownCall?.arg(0) ?? url });
      },
    },
    {
      // A function that can't be read, and whose name says that it completes an address, keeps the path.
      on: 'text',
      names: /^(?:\w*(?:Url|URL)|url|withBase)$/,
      run: (call) =>
        call.args.length === 1 && !call.isOwn ? call.arg(0).texts.filter((text) => text.startsWith('/')) : undefined,
    },
    {
      on: 'text',
      names: ['[index]', 'data', 'attr', 'getAttribute'],
      run({ name, receiver, args: [key, value] }) {
        if (!key || value || (name === '[index]' && receiver.name !== 'dataset')) return undefined;
        const isAttribute = name === 'attr' || name === 'getAttribute';
        return keptAddress(isAttribute ? /^data-(.*)/.exec(key.texts[0] ?? HOLE)?.[1] : key.exact);
      },
    },
  ],
});
