/** Views that are classes, with a method for each verb: Django's, its REST framework's, Flask's and Starlette's. */
import type { Handlers } from '../../handlers.ts';
import type { Call } from '../../reading/call.ts';
import type { Definition } from '../../reading/definition.ts';
import type { Term } from '../../reading/term.ts';
import type { Route } from '../../route-halves.ts';

type Steps = Pick<Route, 'handlers' | 'middleware'>;

export const VERBS: readonly string[] = ['get', 'post', 'put', 'patch', 'delete', 'head', 'options'];

/** The verbs that a library's view answers by itself, each with the action that it calls, if it is a REST view. */
const INHERITED_VERBS: readonly (readonly [base: RegExp, verb: string, action?: string])[] = [
  [/^(?:Template|Redirect|List|Detail|Form|Create|Update|Delete|Filter|Login|Password\w+|\w+Archive)View$/, 'get'],
  [/^(?:Form|Create|Update|Delete|Login|Logout|Password(?:Change|Reset|ResetConfirm))View$/, 'post'],
  [/^List(?:Create)?APIView$/, 'get', 'list'],
  [/^(?:List)?CreateAPIView$/, 'post', 'create'],
  [/^Retrieve\w*APIView$/, 'get', 'retrieve'],
  [/^(?:Retrieve)?Update(?:Destroy)?APIView$/, 'put', 'update'],
  [/^(?:Retrieve)?Update(?:Destroy)?APIView$/, 'patch', 'partial_update'],
  [/^\w*DestroyAPIView$/, 'delete', 'destroy'],
  [/^ObtainAuthToken$/, 'post'],
];

/** What the library calls on a view before any verb's method. */
const BEFORE_ALL = 'setup dispatch initial test_func get_permissions has_permission'.split(' ');
const FINDS_OBJECTS = 'get_queryset filter_queryset get_serializer get_serializer_class get_serializer_context';
const SHOWS_PAGE =
  'get_queryset get_object get_context_data get_template_names get_form get_form_class get_form_kwargs get_initial';

/** The methods that the library's own method of each name calls. */
const HOOKS: Readonly<Record<string, string>> = {
  get: `${SHOWS_PAGE} get_redirect_url`,
  post: `${SHOWS_PAGE} form_valid form_invalid get_success_url`,
  list: `${FINDS_OBJECTS} paginate_queryset`,
  create: 'get_serializer get_serializer_class get_serializer_context perform_create',
  retrieve: `${FINDS_OBJECTS} get_object`,
  update: `${FINDS_OBJECTS} get_object perform_update`,
  partial_update: `${FINDS_OBJECTS} get_object update perform_update`,
  destroy: 'get_queryset filter_queryset get_object perform_destroy',
};

export function methodOf(view: Definition, name: string): Definition | undefined {
  const method = view.member(name);
  return method?.kind === 'method' ? method : undefined;
}

export function inheritsFromLibrary(view: Definition, bases: RegExp): boolean {
  return view.asType.lineage.some(({ name, definition }) => !definition && bases.test(name));
}

/** What runs for one action of a view. The class itself stands for what its attributes set up. */
export function stepsOf(view: Definition, actions: readonly string[], isInherited: boolean): Steps {
  const hooks = actions.flatMap((action) =>
    isInherited && Object.hasOwn(HOOKS, action) ? HOOKS[action]!.split(' ') : [],
  );
  const methods = (names: readonly string[]): Handlers => names.map((name) => methodOf(view, name));
  return {
    handlers: [methods([...actions, ...hooks]), view],
    middleware: methods(BEFORE_ALL.filter((name) => !actions.includes(name))),
  };
}

/** The handlers of each verb that a view answers. One that is not known to answer any is given the verb `ANY`. */
export function verbsOf(view: Definition): [verb: string, steps: Steps][] {
  const answered = VERBS.flatMap((verb): [string, Steps][] => {
    const inherited = INHERITED_VERBS.find(([base, its]) => its === verb && inheritsFromLibrary(view, base));
    const own = methodOf(view, verb);
    if (!own && !inherited) return [];
    return [[verb, stepsOf(view, [verb, inherited?.[2] ?? verb], inherited !== undefined)]];
  });
  return answered.length > 0 ? answered : [['ANY', stepsOf(view, ['dispatch', 'dispatch_request'], false)]];
}

/** The `View.as_view()` that a value is, perhaps inside decorators. */
export function asViewIn(term: Term, wrappers = 4): Call | undefined {
  for (const call of term.calls) {
    const found = call.name === 'as_view' ? call : wrappers > 0 && asViewIn(call.arg(0), wrappers - 1);
    if (found) return found;
  }
  return undefined;
}

/** The view class that a handler names, or that it was made from. */
export function viewClassOf(handler: Term): Definition | undefined {
  return (asViewIn(handler)?.receiver ?? handler).definitions.find(({ kind }) => kind === 'class');
}
