import type { Halves } from '../../halves.ts';
import { defineModel, type Model } from '../../model.ts';
import type { Call } from '../../reading/call.ts';
import type { Site } from '../../reading/site.ts';
import type { Term } from '../../reading/term.ts';
import { isExact } from '../../reading/texts.ts';
import type { Texts } from '../../route-halves.ts';
import { namedRoute } from '../../routing/wiring.ts';
import { stepsOf, asViewIn, verbsOf, viewClassOf } from './class-views.ts';
import { imported } from './modules.ts';

const LIST_OF_PATTERNS = /patterns$|urls$/i;
const REVERSES = ['reverse', 'reverse_lazy', 'resolve_url'];
const ONLY_METHODS: Readonly<Record<string, string>> = {
  require_GET: 'GET',
  require_safe: 'GET',
  require_POST: 'POST',
};

/** The methods that a view function's decorators let through. */
function methodsOf(view: Term): Texts {
  for (const call of [...view.calls, ...view.definitions.flatMap(({ annotations }) => annotations)]) {
    if (Object.hasOwn(ONLY_METHODS, call.name)) return ONLY_METHODS[call.name];
    if (call.name === 'require_http_methods') return call.arg(0);
    if (call.name === 'api_view')
      return call.arg(0, 'http_method_names').exists ? call.arg(0, 'http_method_names') : 'GET';
  }
  return undefined;
}

/** `include` takes a module, its dotted path or a list, or a pair of one of these and the application's name. */
function mountIncluded(site: Site, included: Call, prefix: Texts, out: Halves): void {
  const given = included.arg(included.name === 'include' ? 0 : 1, 'arg');
  const [first, second] = given.items;
  const isPair = given.items.length === 2 && second!.exact !== undefined;
  const patterns = imported(isPair ? first! : given);
  const module = patterns.definitions.find(({ kind }) => kind === 'file');
  const application = module?.member('app_name')?.value.exact ?? (isPair ? second!.exact : undefined);
  const namespace = included.keyword('namespace').exact ?? application;
  const namePrefix = namespace === undefined ? '' : `${namespace}:`;
  for (const child of module?.ownMembers('urlpatterns') ?? [patterns]) {
    out.mount({
      parent: site,
      child: 'kind' in child && child.kind === 'alias' ? child.value : child,
      prefix,
      namePrefix,
    });
  }
}

/** Each pattern is a router of its own, so that the lists and the includes around it can hold it. */
function readPattern(site: Site, out: Halves): void {
  const [path, view] = [site.arg(0, 'route', 'regex'), site.arg(1, 'view')];
  if (!view.exists) return;
  out.router();
  const included = view.calls.find(({ name }) => name === 'include' || name === 'decorator_include');
  if (included) return mountIncluded(site, included, path, out);
  if (view.expr.op === 'member' && view.name === 'urls') return out.mount({ parent: site, child: view, prefix: path });

  const route = { router: site, path, names: [...site.arg(3, 'name').exacts, ...view.named.map(({ key }) => key)] };
  const viewClass = viewClassOf(view);
  if (!viewClass) return out.route({ ...route, methods: methodsOf(view), handlers: view });
  const actions = [...(asViewIn(view)?.arg(0, 'actions').fields ?? [])];
  for (const [methods, action] of actions) {
    out.route({ ...route, methods, ...stepsOf(viewClass, action.exacts, true) });
  }
  if (actions.length === 0)
    for (const [methods, steps] of verbsOf(viewClass)) out.route({ ...route, methods, ...steps });
}

/** A text without a slash is the name of a route. So is a view function, by its key. */
function addressesIn(target: Term): string[] {
  const view = target.named.find(({ kind }) => kind === 'function');
  if (view) return [namedRoute(view.key)];
  return target.texts.map((text) => (isExact(text) && /^[\w:.-]+$/.test(text) ? namedRoute(text) : text));
}

export const djangoUrls: Model = defineModel({
  libraries: ['django', 'rest_framework'],
  rules: [
    {
      on: 'call',
      names: ['path', 're_path', 'url'],
      run: (site, out) =>
        site.callee.comesFrom(['django']) && /^(?:$|urls)/.test(site.receiver.name) && readPattern(site, out),
    },
    {
      on: 'call',
      names: ['i18n_patterns', 'format_suffix_patterns'],
      run(site, out) {
        out.router();
        for (const child of site.args) out.mount({ parent: site, child });
      },
    },
    {
      on: 'call',
      names: ['append', 'extend', 'insert'],
      when: ({ receiver }) => LIST_OF_PATTERNS.test(receiver.name) && receiver.variables.length > 0,
      run: (site, out) => out.mount({ child: site.arg(-1) }),
    },
    {
      on: 'declaration',
      kinds: ['variable'],
      names: /^handler[45]\d\d$/,
      run: (variable, out) => out.entry([variable, imported(variable.value)]),
    },
    {
      on: 'text',
      names: REVERSES,
      run: (call) =>
        call.args.length + call.keywords.size > 0 ? addressesIn(call.arg(0, 'viewname', 'to')) : undefined,
    },
    {
      on: 'call',
      names: REVERSES,
      run: (site, out) => out.request({ url: addressesIn(site.arg(0, 'viewname', 'to')) }),
    },
    {
      on: 'call',
      names: ['redirect'],
      run: (site, out) => out.request({ method: 'GET', url: addressesIn(site.arg(0, 'to')) }),
    },
  ],
});

/** A file of patterns need not import Django: `urlpatterns = router.urls`. */
export const urlPatterns: Model = defineModel({
  rules: [
    {
      on: 'declaration',
      kinds: ['variable'],
      names: ['urlpatterns'],
      run(patterns, out) {
        out.entry([patterns, patterns.file.member('app_name')]);
        if (!patterns.value.expr.form && !patterns.value.ownCall)
          out.mount({ parent: patterns, child: patterns.value });
      },
    },
  ],
});
