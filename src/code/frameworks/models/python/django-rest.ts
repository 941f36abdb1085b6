import type { Halves } from '../../halves.ts';
import { defineModel, type Model } from '../../model.ts';
import type { Definition } from '../../reading/definition.ts';
import type { Site } from '../../reading/site.ts';
import type { Term } from '../../reading/term.ts';
import { stepsOf, inheritsFromLibrary, methodOf, VERBS } from './class-views.ts';

/** Each standard action, with its verb, whether it is about one object, and the library's classes that bring it. */
const ACTIONS: readonly (readonly [action: string, verb: string, isDetail: boolean, bases: RegExp])[] = [
  ['list', 'get', false, /^ListModelMixin$|ModelViewSet$/],
  ['create', 'post', false, /^CreateModelMixin$|(?<!ReadOnly)ModelViewSet$/],
  ['retrieve', 'get', true, /^RetrieveModelMixin$|ModelViewSet$/],
  ['update', 'put', true, /^UpdateModelMixin$|(?<!ReadOnly)ModelViewSet$/],
  ['partial_update', 'patch', true, /^UpdateModelMixin$|(?<!ReadOnly)ModelViewSet$/],
  ['destroy', 'delete', true, /^DestroyModelMixin$|(?<!ReadOnly)ModelViewSet$/],
];
/** What routers for bulk operations map the other verbs of a list to. */
const BULK_ACTIONS = [
  ['bulk_update', 'put'],
  ['bulk_partial_update', 'patch'],
  ['partial_bulk_update', 'patch'],
  ['bulk_destroy', 'delete'],
] as const;
const MAX_NESTED_ROUTERS = 4;

/** The path that a nested router puts before its own: `NestedSimpleRouter(parent, 'shops', lookup='shop')`. */
function nestingOf(router: Term, depth = 0): string {
  const { call } = router;
  if (!call?.name.includes('Nested') || depth > MAX_NESTED_ROUTERS) return '';
  const [outer, prefix] = [call.arg(0, 'parent_router'), call.arg(1, 'parent_prefix').exact ?? ''];
  return `${nestingOf(outer, depth + 1)}${prefix}/<${call.keyword('lookup').exact ?? 'nested'}_pk>/`;
}

function defaultBasename(viewSet: Definition): string | undefined {
  const manager = viewSet.member('queryset')?.value.chain.at(-1)?.receiver ?? viewSet.member('queryset')?.value;
  return manager?.object.type?.name.toLowerCase();
}

/** The methods of a class and of its bases, without those that are overridden. */
function methodsOf(viewSet: Definition): Definition[] {
  const methods = viewSet.lineage.flatMap(({ members }) => members.filter(({ kind }) => kind === 'method'));
  return methods.filter(({ name }, i) => methods.findIndex((other) => other.name === name) === i);
}

function register(site: Site, viewSet: Definition, out: Halves): void {
  const setting = (name: string): string | undefined => viewSet.member(name)?.value.exact;
  const list = nestingOf(site.receiver) + (site.arg(0, 'prefix').exact ?? '');
  const detail = `${list}/<${setting('lookup_url_kwarg') ?? setting('lookup_field') ?? 'pk'}>`;
  const slash = site.receiver.call?.keyword('trailing_slash').exact === 'false' ? '' : '/';
  const basename = site.arg(2, 'basename', 'base_name').exact ?? defaultBasename(viewSet);
  const allowed = viewSet.member('http_method_names')?.value.exacts ?? [];
  const add = (verb: string, path: string, name: string, action: string, isInherited = false): void => {
    if (allowed.length > 0 && !allowed.includes(verb.toLowerCase())) return;
    const steps = stepsOf(viewSet, [action], isInherited);
    out.route({ methods: verb, path: path + slash, names: basename && `${basename}-${name}`, ...steps });
  };

  for (const [action, verb, isDetail, bases] of ACTIONS) {
    const isInherited = inheritsFromLibrary(viewSet, bases);
    if (isInherited || methodOf(viewSet, action))
      add(verb, isDetail ? detail : list, isDetail ? 'detail' : 'list', action, isInherited);
  }
  const isPlainRouter = /^(?:Nested)?(?:Default|Simple)Router$/.test(site.receiver.call?.name ?? 'SimpleRouter');
  for (const [action, verb] of isPlainRouter ? [] : BULK_ACTIONS) {
    if (viewSet.member(action)?.annotations.every(({ name }) => name !== 'action')) add(verb, list, 'list', action);
  }
  const methods = methodsOf(viewSet);
  for (const method of methods) {
    const action = method.annotation(['action', 'detail_route', 'list_route']);
    if (!action) continue;
    const isDetail = action.name === 'detail_route' || action.arg(1, 'detail').exact === 'true';
    const path = `${isDetail ? detail : list}/${action.keyword('url_path').exact ?? method.name}`;
    const name = action.keyword('url_name').exact ?? method.name.replaceAll('_', '-');
    const verbs = action.arg(0, 'methods').exacts;
    for (const verb of verbs.length > 0 ? verbs : ['get']) add(verb, path, name, method.name);
    // `@action_name.mapping.delete` gives the same path another verb.
    for (const other of methods) {
      const mapped = other.annotation(VERBS);
      if (mapped?.receiver.name === 'mapping' && mapped.receiver.object.name === method.name)
        add(mapped.name, path, name, other.name);
    }
  }
}

/** The routers of Django REST framework. A project's own router may stand between, so the view set decides. */
export const djangoRest: Model = defineModel({
  rules: [
    {
      on: 'call',
      names: ['register'],
      includesOwn: true,
      run(site, out) {
        const viewSet = site.arg(1, 'viewset').named.find(({ kind }) => kind === 'class');
        if (viewSet && inheritsFromLibrary(viewSet, /ViewSet(?:Mixin)?$/)) register(site, viewSet, out);
      },
    },
  ],
});
