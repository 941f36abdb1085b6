/** `HttpClient`, Refit and RestSharp. */
import { defineModel, type Model } from '../../model.ts';
import type { Site } from '../../reading/site.ts';
import { combinations } from '../../reading/texts.ts';

const SENDING = /^(Get|Post|Put|Patch|Delete)(?:String|Stream|ByteArray|FromJson|AsJson|Json)?Async(?:Enumerable)?$/;

/** A cache has a `GetAsync` too. */
function isOnClient({ name, receiver }: Site): boolean {
  if (name.includes('Json') || receiver.isA(['HttpClient'])) return true;
  const isUntyped = receiver.types.every((type) => type.name === '');
  return isUntyped && [receiver, ...receiver.calls].some((source) => /client$|^_?http$/i.test(source.name));
}

export const httpClients: Model = defineModel({
  rules: [
    {
      on: 'call',
      names: SENDING,
      run(site, out) {
        if (isOnClient(site)) out.request({ method: SENDING.exec(site.name)![1], url: site.arg(0, 'requestUri') });
      },
    },
    {
      on: 'call',
      names: ['HttpRequestMessage'],
      run(site, out) {
        const [method, url] = [site.term.field('Method'), site.term.field('RequestUri')];
        out.request({ method: method.or(site.arg(0, 'method')), url: url.or(site.arg(1, 'requestUri')) });
      },
    },
    {
      on: 'call',
      names: ['RestRequest'],
      run: (site, out) => out.request({ method: site.arg(1, 'method'), url: site.arg(0, 'resource') }),
    },
    {
      on: 'annotation',
      names: /^(?:Get|Post|Put|Patch|Delete|Head)Attribute$/,
      run(site, out) {
        const method = site.name.slice(0, -'Attribute'.length);
        if (site.author.owner?.kind === 'interface') out.request({ method, url: site.arg(0) });
      },
    },
    // The address of what was made is only reported.
    { on: 'call', names: ['Created', 'Accepted'], run: (_, out) => out.understood() },
    { on: 'text', names: ['AddQueryString'], run: (call) => call.arg(0).texts },
    {
      on: 'text',
      names: ['Uri'],
      run: ({ args: [base, path] }) =>
        base && path?.isA(['string']) ? combinations([base.texts, path.texts], '/') : undefined,
    },
  ],
});
