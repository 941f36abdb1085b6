import type { Halves } from '../../halves.ts';
import { defineModel, type Model } from '../../model.ts';
import type { Call } from '../../reading/call.ts';
import { Site } from '../../reading/site.ts';
import type { Term } from '../../reading/term.ts';
import { methodsIn } from '../../route-halves.ts';
import { isMethodCall, startOf } from './chains.ts';

const VERBS = ['get', 'post', 'put', 'patch', 'delete', 'head', 'trace'];

/** `web::get()`, `.method(Method::GET)` and `.guard(guard::Get())` each name one. */
function methodsAmong(calls: readonly Call[]): string[] {
  return calls.flatMap(({ name, args: [argument] }) => {
    if (!argument) return methodsIn(name);
    return name === 'method' || name === 'guard' ? methodsIn(argument.call?.name ?? argument) : [];
  });
}

const isOnResource = ({ receiver }: Site): boolean => startOf(receiver).ownCall?.name === 'resource';

/** The functions of `.wrap(from_fn(check))`. */
function middlewareOf({ call }: Term): Term | undefined {
  return call?.name === 'from_fn' ? call.arg(0) : undefined;
}

function route(site: Site, out: Halves): void {
  const { chain } = site.arg(-1);
  const target = chain.find(({ name }) => name === 'to');
  if (!target) return;
  out.at(Site.of(target)).route({
    methods: methodsAmong(chain),
    path: site.args.length > 1 ? site.arg(0) : '',
    router: site.receiver,
    handlers: target.arg(0),
    middleware: chain.map((call) => (call.name === 'wrap' ? middlewareOf(call.arg(0)) : undefined)),
  });
}

export const actix: Model = defineModel({
  // Behind a project's own prelude, only the paths through `web` show it.
  appliesIn: (file) => file.imports(['actix_web', 'web', 'ntex', 'paperclip', 'apistos', 'utoipa_actix_web']),
  routers: { types: ['ServiceConfig', 'Scope', 'App'] },
  rules: [
    {
      on: 'call',
      names: ['scope', 'resource'],
      run(site, out) {
        if (!isMethodCall(site) && site.args.length === 1) out.router({ prefix: site.arg(0) });
      },
    },
    { on: 'call', names: ['route'], run: route },
    {
      on: 'call',
      names: ['to', ...VERBS],
      run(site, out) {
        if (site.args.length !== 1 || !isOnResource(site)) return;
        const methods = site.name === 'to' ? methodsAmong(site.receiver.chain) : site.name;
        out.route({ methods, path: '', handlers: site.arg(0) });
      },
    },
    { on: 'call', names: ['service'], run: (site, out) => out.mount({ child: site.arg(0) }) },
    {
      on: 'call',
      names: ['configure'],
      run(site, out) {
        const fill = site.arg(0);
        out.group();
        const fillers = fill.ownCall?.functions ?? fill.definitions;
        for (const child of fillers) out.mount({ parent: site, child });
        if (!fill.ownCall) out.dispatch(fillers, 'callback');
      },
    },
    { on: 'call', names: ['wrap'], run: (site, out) => out.middleware(site.receiver, middlewareOf(site.arg(0))) },
  ],
});
