import { evaluate } from '../../../linker/evaluate.ts';
import { entitiesOf } from '../../../linker/value.ts';
import type { Halves } from '../../halves.ts';
import { defineModel, type Model } from '../../model.ts';
import type { Call } from '../../reading/call.ts';
import { Definition } from '../../reading/definition.ts';
import type { Site } from '../../reading/site.ts';
import type { Term } from '../../reading/term.ts';
import { namedRoute } from '../../routing/wiring.ts';
import { inheritsFromLibrary, methodOf } from './class-views.ts';
import { addRoutes, dependenciesIn, isRouter, runBy } from './decorated-routes.ts';
import { imported } from './modules.ts';

const DEPENDS = ['Depends', 'Security'];
const MAKERS = /^(?:FastAPI|APIRouter|Starlette|Router|NinjaAPI)$/;
const REVERSES = ['url_for', 'url_path_for'];

function makeRouter(site: Site, out: Halves): void {
  const { type } = site.term;
  if (!(type ? inheritsFromLibrary(type, MAKERS) : MAKERS.test(site.name))) return;
  out.router({ prefix: site.keyword('prefix') });
  out.middleware(site, dependenciesIn(site));
  if (site.keyword('routes').exists) out.mount({ parent: site, child: site.keyword('routes') });
}

/** The `Depends(…)` that a parameter takes from elsewhere: from an alias for its type, or from a variable. */
function borrowedDependencies(term: Term): Call[] {
  const { expr, place } = term;
  const named = expr.op === 'instance' ? entitiesOf(evaluate(place.linker, expr.operands[0]!, place.unit)) : [];
  const aliases = named.filter(({ kind }) => kind === 'type').map((alias) => new Definition(alias, place));
  const fallback = term.part(expr.form ?? expr);
  const calls = [
    ...aliases.flatMap(({ annotations }) => annotations),
    ...fallback.variables.flatMap(({ value }) => value.calls),
  ];
  return calls.filter(({ name }) => DEPENDS.includes(name));
}

const routeNamedBy = (call: Call): string[] => call.arg(0, 'name').exacts.map(namedRoute);

/** FastAPI, with Starlette below it. Django Ninja copies its routers. */
export const fastapi: Model = defineModel({
  libraries: ['fastapi', 'starlette', 'ninja'],
  rules: [
    { on: 'call', names: /API$|Router$|^Starlette$/, includesOwn: true, run: makeRouter },
    {
      on: 'call',
      names: ['include_router'],
      run(site, out) {
        out.mount({ child: site.arg(0, 'router'), prefix: site.keyword('prefix') });
        if (dependenciesIn(site).length > 0) out.middleware(site.arg(0, 'router'), dependenciesIn(site));
      },
    },
    {
      on: 'call',
      names: ['mount', 'add_router'],
      run: (site, out) =>
        isRouter(site.receiver) &&
        out.mount({ prefix: site.arg(0, 'path', 'prefix'), child: imported(site.arg(1, 'app', 'router')) }),
    },
    {
      on: 'call',
      names: ['Route', 'WebSocketRoute', 'APIRoute'],
      run(site, out) {
        const handler = site.arg(1, 'endpoint');
        out.router();
        addRoutes(
          site,
          handler,
          { path: site.arg(0, 'path'), router: site, names: site.keyword('name').exact ?? handler.name },
          out,
        );
      },
    },
    {
      on: 'call',
      names: ['Mount'],
      run(site, out) {
        out.router();
        out.mount({ parent: site, prefix: site.arg(0, 'path'), child: site.arg(1, 'routes', 'app') });
      },
    },
    {
      on: 'call',
      names: DEPENDS,
      run(site, out) {
        out.dispatch(runBy(site.arg(0, 'dependency')), 'dependency');
        out.registers();
      },
    },
    {
      on: 'declaration',
      kinds: ['function', 'method'],
      run({ parameters }, out) {
        const dependencies = parameters.flatMap(({ term }) => borrowedDependencies(term));
        out.dispatch(
          dependencies.map((call) => runBy(call.arg(0, 'dependency'))),
          'dependency',
        );
      },
    },
    { on: 'annotation', names: ['middleware'], run: (site, out) => out.middleware(site.receiver, site.author) },
    {
      on: 'call',
      names: ['add_middleware'],
      run(site, out) {
        const { type } = site.arg(0);
        out.middleware(
          site.receiver,
          type ? (methodOf(type, 'dispatch') ?? methodOf(type, '__call__')) : site.keyword('dispatch'),
        );
      },
    },
    { on: 'text', names: REVERSES, run: routeNamedBy },
    { on: 'call', names: REVERSES, run: (site, out) => out.request({ url: routeNamedBy(site) }) },
  ],
});
