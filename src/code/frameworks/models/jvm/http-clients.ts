/** `RestTemplate`, `WebClient`, `RestClient`, the JDK's client, MockMvc and REST Assured. */
import type { Halves } from '../../halves.ts';
import { defineModel, type Model } from '../../model.ts';
import type { Call } from '../../reading/call.ts';
import type { Site } from '../../reading/site.ts';
import { combinations, HOLE } from '../../reading/texts.ts';

const VERBS = ['get', 'post', 'put', 'patch', 'delete', 'head', 'options'];
const FOR_RESULT = /^(get|post|patch|head|options)For(?:Object|Entity|Location|Headers|Allow)$/;
const TEMPLATE = /^(?:Test)?Rest(?:Template|Operations)$/;
const ADDS_PATH = /^(?:path|pathSegment|from(?:HttpUrl|UriString|Path|Uri))$/;

/** The address that these calls on a builder of URIs put together. */
function builtBy(calls: readonly Call[]): readonly string[] | undefined {
  const parts = calls.flatMap(({ name, args }) => (ADDS_PATH.test(name) ? args.map(({ texts }) => texts) : []));
  return parts.length > 0 ? combinations(parts, '/') : undefined;
}

function baseIn(chain: readonly Call[]): readonly string[] | undefined {
  return chain.find(({ name, args }) => /^(?:baseUrl|rootUri|create)$/.test(name) && args.length === 1)?.arg(0).texts;
}

/** The method is chosen before the address on Spring's clients, and after it on the JDK's. */
function requestFluently(site: Site, out: Halves): void {
  const before = site.receiver.chain;
  const choice = [...before, ...site.followers].find(
    ({ name }) => name === 'method' || VERBS.includes(name.toLowerCase()),
  );
  if (!choice && !before.some(({ name }) => name === 'newBuilder')) return;
  const method = choice?.name === 'method' ? choice.arg(0) : (choice?.name ?? 'GET');
  const url = site.arg(0).isLambda ? builtBy(site.inner) : site.arg(0);
  out.request({ method, url, base: baseIn(before) });
}

function requestByTemplate(site: Site, out: Halves): void {
  const verb = FOR_RESULT.exec(site.name)?.[1];
  if (!verb && !site.receiver.isA(TEMPLATE)) return;
  const method = site.name === 'exchange' || site.name === 'execute' ? site.arg(1) : (verb ?? site.name);
  out.request({ method, url: site.arg(0), base: baseIn(site.receiver.chain) });
}

/** A map has a `get` too, but no test imports it by itself, or asks it for a path. */
function requestInTest(site: Site, out: Halves): void {
  const { receiver, name } = site;
  const isOfTestClient =
    !receiver.exists ||
    /^(?:MockMvcRequestBuilders|RestDocumentationRequestBuilders|RestAssured|\w*mvc)$/i.test(receiver.name) ||
    receiver.chain.some((call) => /^(?:given|when|with)$/.test(call.name));
  if (!isOfTestClient) return;
  if (name === 'request') out.request({ method: site.arg(0), url: site.arg(1) });
  else out.request({ method: name === 'multipart' ? 'POST' : name, url: site.arg(0) });
}

export const httpClients: Model = defineModel({
  rules: [
    { on: 'call', names: FOR_RESULT, run: requestByTemplate },
    { on: 'call', names: ['uri'], run: requestFluently },
    { on: 'text', names: ['create'], run: (call) => (call.receiver.name === 'URI' ? call.arg(0).texts : undefined) },
    {
      on: 'text',
      names: ['toUriString', 'toUri'],
      run: ({ receiver }) => (receiver.texts[0] === HOLE ? builtBy(receiver.chain.toReversed()) : undefined),
    },
  ],
});

export const restTemplates: Model = defineModel({
  libraries: ['org.springframework.web.client', 'org.springframework.boot.test.web.client'],
  rules: [{ on: 'call', names: ['exchange', 'execute', 'put', 'delete'], run: requestByTemplate }],
});

export const testClients: Model = defineModel({
  libraries: ['org.springframework.test.web.servlet', 'org.springframework.restdocs', 'io.restassured'],
  rules: [{ on: 'call', names: [...VERBS, 'multipart', 'request'], run: requestInTest }],
});
