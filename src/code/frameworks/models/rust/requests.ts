import { defineModel, type Model } from '../../model.ts';
import { isMethodCall } from './chains.ts';

const VERBS = ['get', 'post', 'put', 'patch', 'delete', 'head'];
/** What ends a request of reqwest, or of Rocket's client for tests. */
const SENDS = new Set(['send', 'dispatch']);

export const requests: Model = defineModel({
  appliesIn: (file) => file.imports(['reqwest', 'awc', 'gloo_net', 'rocket', 'actix_web', 'axum', 'http', 'hyper']),
  rules: [
    {
      on: 'call',
      names: [...VERBS, 'request'],
      run(site, out) {
        const isRequest = isMethodCall(site)
          ? site.followers.some(({ name }) => SENDS.has(name)) || site.receiver.isA(/^reqwest\w*::Client/)
          : ['reqwest', 'blocking', 'Request'].includes(site.receiver.name);
        if (!isRequest || site.args.length === 0) return;
        out.request({ method: site.name === 'request' ? site.arg(0) : site.name, url: site.arg(-1) });
      },
    },
    {
      on: 'call',
      names: ['uri'],
      // `Request::builder().method(…).uri(…)` and `TestRequest::post().uri(…)`.
      run(site, out) {
        const calls = [...site.receiver.chain, ...site.followers];
        if (site.args.length !== 1 || !calls.some(({ receiver }) => receiver.name.endsWith('Request'))) return;
        const method =
          calls.find(({ name }) => name === 'method')?.arg(0) ?? calls.find(({ name }) => VERBS.includes(name))?.name;
        out.request({ method: method ?? 'GET', url: site.arg(0) });
      },
    },
  ],
});
