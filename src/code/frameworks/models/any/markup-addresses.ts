import { defineModel, type Model } from '../../model.ts';

const LINKS = /^(?:href|to|src|hx-push-url)$/;
const HTMX = /^(?:data-)?hx-(get|post|put|patch|delete)$/;
/** A script reads these, and it alone knows the method. */
const KEPT_ADDRESS = /^data-.*(?:url|href|endpoint|action|src)/;

/** Forms, links and htmx, in JSX and in templates of any kind. */
export const markupAddresses: Model = defineModel({
  rules: [
    {
      on: 'call',
      names: /^<[^>]+>$/,
      run(site, out) {
        // It says what other addresses are relative to, and requests nothing.
        if (site.name === '<base>') return out.understood();
        const method = site.keyword('formmethod', 'formMethod', 'method', 'data-method', 'data-turbo-method');
        const action = site.keyword('action', 'asp-action', 'asp-page', 'asp-route');
        const staysOnPage = site.name === '<form>' && (!action.exists || /^(?:\.?$|[?#])/.test(action.texts[0]!));
        if (staysOnPage && method.exact?.toUpperCase() === 'POST') out.postToPage();
        for (const [attribute, url] of site.keywords) {
          const verb = HTMX.exec(attribute)?.[1];
          if (verb) out.request({ method: verb, url });
          else if (LINKS.test(attribute) || attribute === 'action')
            out.request({ method: method.exists ? method : 'GET', url, isLink: true });
          else if (/^formaction$/i.test(attribute)) out.request({ method: method.exists ? method : 'POST', url });
          else if (attribute === 'requests' && site.name === '<script>') out.request({ method, url, isLoose: true });
          else if (KEPT_ADDRESS.test(attribute)) {
            out.request({ method, url, isLoose: true });
            out.keepAddress(attribute, url);
          }
        }
      },
    },
  ],
});
