import type { Halves } from '../../halves.ts';
import { defineModel, type Model } from '../../model.ts';
import type { Site } from '../../reading/site.ts';
import type { Term } from '../../reading/term.ts';
import { HOLE } from '../../reading/texts.ts';
import { routeNameIn } from '../../routing/wiring.ts';
import { VERBS } from './class-views.ts';
import { isNoBuiltinMethod } from '../../rules.ts';

const CLIENT_NAME = /client$|^(?:requests|httpx|http|session|ac|c)$/i;
const CLIENT_TYPE = /Client$|^(?:Client)?Session$/;
/** These only build the object that a view is given. */
const REQUEST_FACTORY = /factory$|^rf$/i;

function isAddress(text: string): boolean {
  return text.includes('/') || routeNameIn(text) !== undefined;
}

function isClient(term: Term): boolean {
  return (
    CLIENT_NAME.test(term.name) ||
    term.isA(CLIENT_TYPE) ||
    term.calls.some(({ name }) => CLIENT_TYPE.test(name) || name.endsWith('client'))
  );
}

function send(site: Site, method: Term | string, url: Term, out: Halves): void {
  const { receiver } = site;
  if (REQUEST_FACTORY.test(receiver.name || (receiver.ownCall?.name ?? ''))) return out.understood(url);
  if (receiver.exists ? !isClient(receiver) : !site.callee.comesFrom(['requests', 'httpx'])) return;
  const addresses = url.texts.filter(isAddress);
  const base = receiver.calls.flatMap((call) => call.keyword('base_url').texts).filter((text) => text !== HOLE);
  out.request({ method, url: addresses, base });
}

/** requests, httpx, aiohttp and the clients of tests, which most often come from a fixture or a base class. */
export const httpClients: Model = defineModel({
  rules: [
    {
      on: 'call',
      names: VERBS,
      when: isNoBuiltinMethod,
      includesOwn: true,
      run(site, out) {
        const url = site.arg(0, 'url', 'path');
        // The project's own client is read as a wrapper, unless a function makes the address.
        if (!site.isOwn || url.ownCall?.isOwn) send(site, site.name, url, out);
      },
    },
    {
      on: 'call',
      names: ['request', 'stream', 'generic'],
      run: (site, out) => send(site, site.arg(0, 'method'), site.arg(1, 'url', 'path'), out),
    },
    {
      on: 'call',
      names: ['open', 'websocket_connect', 'ws_connect'],
      run(site, out) {
        const method = site.keyword('method');
        if (site.receiver.exists) send(site, method.exists ? method : 'GET', site.arg(0, 'url', 'path'), out);
      },
    },
    {
      on: 'call',
      names: ['RedirectResponse', 'HttpResponseRedirect', 'HttpResponsePermanentRedirect'],
      run: (site, out) => out.request({ method: 'GET', url: site.arg(0, 'url', 'redirect_to') }),
    },
    {
      // It fetches the page that it expects, unless it is told not to.
      on: 'call',
      names: ['assertRedirects'],
      run: (site, out) =>
        site.keyword('fetch_redirect_response').exact !== 'false' &&
        out.request({ method: 'GET', url: site.arg(1, 'expected_url') }),
    },
  ],
});
