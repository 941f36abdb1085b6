import { Space } from '../../../facts/expr.ts';
import type { Halves } from '../../halves.ts';
import { defineModel, type Model } from '../../model.ts';
import type { Call } from '../../reading/call.ts';
import type { Site } from '../../reading/site.ts';
import type { Term } from '../../reading/term.ts';
import { resultId, ROOT, type Router } from '../../routers.ts';
import { innerTypeName } from './chains.ts';

/** A query belongs to no path. */
const withoutQuery = (path: Term): string[] => path.exacts.map((text) => text.replace(/\?.*/, ''));

/** `GET`, `method = "GET"` and `method(get, head)`, each perhaps several times. */
function methodsGivenTo({ term }: Call): string[] {
  return term.expr.operands.slice(1).flatMap((operand) => {
    const argument = term.part(operand);
    if (operand.op === 'named') return operand.text === 'method' ? (argument.exact ?? argument.name) : [];
    return argument.ownCall?.name === 'method' ? argument.ownCall.args.map(({ name }) => name) : argument.name;
  });
}

function declareRoute(site: Site, out: Halves): void {
  const { author, name } = site;
  const path = withoutQuery(site.arg(0, 'uri', 'path')).filter(
    (text) => /^(?:$|[/{])/.test(text) || author.imports(['actix_web']),
  );
  if (!author.entity.isFunction) return;
  out.route({ methods: name === 'route' ? methodsGivenTo(site) : name, path, router: author, handlers: author });
}

/** utoipa's attribute only documents a handler, until `routes!` makes a route of it. */
function listRoutes(site: Site, out: Halves): void {
  out.router();
  for (const handler of site.args.flatMap(({ definitions }) => definitions)) {
    const documented = handler.annotation(['path']);
    if (!documented || handler.annotation(ATTRIBUTES)) out.mount({ parent: site, child: handler });
    else {
      const path = (documented.keyword('context_path').exact ?? '') + (documented.keyword('path').exact ?? '');
      out.route({ methods: methodsGivenTo(documented), path, router: site, handlers: handler });
    }
  }
}

/** okapi's macros take a table of paths and lists of routes. */
function mountTable(table: readonly Term[], parent: Router, base: string, out: Halves): void {
  for (let i = 1; i < table.length; i += 2)
    out.mount({ parent, prefix: table[i - 1]!.texts.map((path) => base + path), child: table[i]! });
}

const ATTRIBUTES = ['get', 'post', 'put', 'patch', 'delete', 'head', 'options', 'trace', 'connect', 'route'];

/** The attributes of Rocket and actix-web. They apply everywhere, since `#[macro_use]` spares a file the import. */
export const routeAttributes: Model = defineModel({
  rules: [
    { on: 'annotation', names: ATTRIBUTES, run: declareRoute },
    {
      on: 'call',
      names: ['routes', 'openapi_get_routes', 'openapi_get_routes_spec', 'routes_with_openapi'],
      run(site, out) {
        if (site.callee.expr.position === Space.Macro) listRoutes(site, out);
      },
    },
    {
      on: 'call',
      names: ['mount_endpoints_and_merged_docs'],
      run: (site, out) => mountTable(site.args.slice(3), ROOT, site.arg(1).exact ?? '', out),
    },
    {
      on: 'call',
      names: ['get_nested_endpoints_and_docs'],
      run(site, out) {
        out.router();
        mountTable(site.args, site, '', out);
      },
    },
    {
      on: 'call',
      names: ['mount'],
      run(site, out) {
        if (site.args.length === 2) out.mount({ parent: ROOT, prefix: site.arg(0), child: site.arg(1) });
      },
    },
  ],
});

/** A function that returns Rocket's routes often gathers them from others. */
export const rocketLists: Model = defineModel({
  appliesIn: (file) => file.imports(['rocket']),
  rules: [
    {
      on: 'call',
      names: ['append', 'extend'],
      run({ author: { entity }, args: [child] }, out) {
        const { type } = entity.declaration;
        const item = innerTypeName(type, entity.unit) === 'Vec' ? type.operands[1] : undefined;
        if (child && item && innerTypeName(item, entity.unit) === 'Route')
          out.mount({ parent: resultId(entity), child });
      },
    },
  ],
});
