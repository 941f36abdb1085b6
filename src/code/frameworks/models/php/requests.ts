/** The addresses that Laravel and Symfony make, their redirects, and the requests of their tests. */
import { isTestFile } from '../../../languages/frame/test-doubles.ts';
import type { Halves } from '../../halves.ts';
import { defineModel, type Model } from '../../model.ts';
import type { Call } from '../../reading/call.ts';
import type { Site } from '../../reading/site.ts';
import { combinations, HOLE } from '../../reading/texts.ts';
import { namedRoute, routeNameIn } from '../../routing/wiring.ts';
import { chainOf, startOf } from './classes.ts';

const MAKES_ADDRESSES = /^(?:URL|Redirect|url|redirect|response)$/;
const BY_NAME = [
  'route',
  'to_route',
  'signedRoute',
  'temporarySignedRoute',
  'generateUrl',
  'generate',
  'redirectToRoute',
  'redirectRoute',
];
const BY_PATH = ['url', 'secure_url', 'redirect', 'to', 'intended'];
const REDIRECTS = /^(?:to_route|redirect\w*|Redirect)$/;

/** `$request->route('id')` and `$mail->to($address)` are namesakes. */
function makesAddress(call: Call): boolean {
  const { name, receiver } = call;
  if (!receiver.exists) return true;
  if (name === 'generate') return receiver.isA(/\\(?:UrlGenerator|Router)(?:Interface)?$/);
  if (/^(?:generateUrl|redirect\w*)$/.test(name)) return receiver.expr.op === 'self';
  return MAKES_ADDRESSES.test(startOf(call));
}

function addressOf(call: Call): readonly string[] | undefined {
  if (!makesAddress(call) || !call.arg(0).exists) return undefined;
  if (BY_NAME.includes(call.name)) return call.arg(0, 'name', 'route').exacts.map(namedRoute);
  return call.arg(0).texts.map((path) => (/^[\w-]+(?:[/?]|$)/.test(path) ? `/${path}` : path));
}

function readAddress(site: Site, out: Halves): void {
  const isRedirect = REDIRECTS.test(site.name) || REDIRECTS.test(startOf(site));
  out.request({ method: isRedirect ? 'GET' : undefined, url: addressOf(site) });
}

/** On the test itself, after any calls that prepare it. In Pest, `$this` has no class and may be left out. */
function readTestRequest(site: Site, out: Halves): void {
  const hasMethod = ['json', 'call', 'request', 'jsonRequest', 'xmlHttpRequest'].includes(site.name);
  const url = site.arg(hasMethod ? 1 : 0, 'uri');
  const { root } = chainOf(site);
  const isOnTest = root.expr.op === 'self' || !root.exists || root.expr.op === 'unknown';
  const urls = url.texts.filter(
    (text) => (hasMethod || isOnTest) && (text.includes('/') || routeNameIn(text) !== undefined),
  );
  const method = hasMethod ? site.arg(0) : site.name === 'visit' ? 'GET' : site.name.replace(/Json$/, '');
  out.request({ method, url: urls });
}

export const addresses: Model = defineModel({
  rules: [
    { on: 'text', names: [...BY_NAME, ...BY_PATH], run: addressOf },
    { on: 'call', names: [...BY_NAME, ...BY_PATH], run: readAddress },
    {
      on: 'text',
      names: ['implode'],
      run({ args: [separator, list] }) {
        const [glue, items] = [separator?.exact, list?.expr.form ?? list?.expr];
        if (glue === undefined || items?.op !== 'tuple') return [HOLE];
        return combinations(
          list!.items.map(({ texts }) => texts),
          glue,
        );
      },
    },
  ],
});

export const httpTests: Model = defineModel({
  appliesIn: ({ path }) => isTestFile(path),
  rules: [
    {
      on: 'call',
      names:
        /^(?:(?:get|post|put|patch|delete|options|head)(?:Json)?|json|call|visit|request|jsonRequest|xmlHttpRequest)$/,
      run: readTestRequest,
    },
  ],
});
