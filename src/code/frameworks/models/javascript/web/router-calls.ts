/** Express, Koa, Hono, Fastify and the others on which a call adds a route. */
import { Protocol } from '../../../../facts/expr.ts';
import type { Halves } from '../../../halves.ts';
import { type CallRule, defineModel, type Model } from '../../../model.ts';
import type { Site } from '../../../reading/site.ts';
import type { Term } from '../../../reading/term.ts';
import { HOLE } from '../../../reading/texts.ts';
import { textsIn } from '../../../route-halves.ts';
import { isNoBuiltinMethod } from '../../../rules.ts';
import { isFunction } from './functions.ts';
import {
  isOnServer,
  isRouter,
  MAKER_NAMES,
  makesRouter,
  ROUTER_NAMES,
  ROUTER_TYPES,
  routerNamedBy,
  seemsOnRouter,
} from './servers.ts';

const VERBS = ['get', 'post', 'put', 'patch', 'delete', 'del', 'head', 'options', 'all'];
const HOOKS = ['onRequest', 'preParsing', 'preValidation', 'preHandler', 'beforeHandle', 'middleware', 'pre'];
/** Express tells an error handler by its parameters, and adds it after the routes that it serves. */
const ERROR_HANDLER_PARAMETERS = 4;

const isPath = (term: Term): boolean =>
  textsIn(term).some((text) => text === '' || /^[/*]/.test(text) || (text !== HOLE && text.startsWith(HOLE)));

const isText = (term: Term): boolean => textsIn(term).some((text) => text !== HOLE);

const isObject = (term: Term): boolean => term.trail.some(({ expr }) => expr.op === 'record');

const mayBeHandler = (term: Term): boolean =>
  isFunction(term) ||
  term.field('handler').exists ||
  (term.call?.args.some(isFunction) ?? false) ||
  term.items.some(isFunction);

/** In a loop over a table, `use(row.path, row.router)` is one call for each row. */
export function rowsOf(args: readonly Term[]): (readonly Term[])[] {
  const rowOf = ({ expr }: Term): Term['expr'] | undefined =>
    expr.op === 'member' || expr.op === 'index' ? expr.operands[0] : undefined;
  const row = args.map(rowOf).find((object) => (object?.form ?? object)?.op === 'element');
  const items = row ? args[0]!.part(row.form ?? row).steps : [];
  if (items.length === 0) return [args];
  return items.map((item) =>
    args.map((argument) => {
      if (rowOf(argument) !== row) return argument;
      const { op, text, position } = argument.expr;
      return op === 'member' ? item.field(text) : (item.items[position - 1] ?? argument);
    }),
  );
}

/** The last function answers, and those before it are middleware. An object among them holds options. */
function addRoute(site: Site, out: Halves, methods: Term | string, path: Term | string, given: readonly Term[]): void {
  // `...handlers` stands for all that it holds.
  const steps = given.map((step) =>
    step.expr.op === 'element' && !step.expr.form ? step.part(step.expr.operands[0]) : step,
  );
  const options = steps.filter((step) => isObject(step) && !isFunction(step));
  const functions = steps.filter((step) => !options.includes(step));
  const own = options.map((option) => option.field('handler')).find(({ exists }) => exists);
  const hooks = options.flatMap((option) => HOOKS.map((hook) => option.field(hook)));
  out.route({
    router: routerNamedBy(site.receiver),
    methods,
    path,
    handlers: own ?? functions.at(-1),
    middleware: [hooks, own ? functions : functions.slice(0, -1)],
  });
}

/** `route('/x').get(a).post(b)`, and in Hono `get('/x', a).post(b)`. */
function chainedPath({ receiver }: Site): Term | string | undefined {
  const source = receiver.chain.find((call) => isText(call.arg(0)) || ![...VERBS, 'use'].includes(call.name));
  if (source?.name === 'route' && source.args.length === 1) return '';
  return source && VERBS.includes(source.name) && source.args.length > 1 ? source.arg(0) : undefined;
}

/** `router[method](path, handler)` */
function readComputedVerb(site: Site, out: Halves): void {
  const given = site.arg(0);
  const name = given.call?.name === 'toLowerCase' ? given.call.receiver : given;
  for (const [method, ...args] of site.args.length > 1 ? rowsOf([name, ...site.args.slice(1)]) : []) {
    for (const verb of method!.exacts.map((text) => text.toLowerCase()))
      if (VERBS.includes(verb)) readVerb(site, out, args, verb);
  }
}

function readVerb(site: Site, out: Halves, args: readonly Term[], verb = site.name): void {
  const method = verb === 'del' ? 'delete' : verb;
  // Koa takes a route's name before its path.
  const at = args.length > 2 && isText(args[0]!) && isPath(args[1]!) ? 1 : 0;
  const [path, ...steps] = args.slice(at) as [Term, ...Term[]];
  if (!isText(path)) {
    const chained = chainedPath(site);
    if (chained !== undefined && (isRouter(site.receiver) || seemsOnRouter(site)))
      addRoute(site, out, method, chained, args);
  } else if (steps.length > 0 && !isText(steps.at(-1)!)) {
    const isNamedSo = (): boolean => ROUTER_NAMES.test(site.receiver.name) && !isObject(steps.at(-1)!);
    const isLikely =
      isPath(path) && ((steps.some(mayBeHandler) && seemsOnRouter(site)) || (isNamedSo() && isOnServer(site)));
    if (isLikely || isRouter(site.receiver)) addRoute(site, out, method, path, steps);
  }
}

/** What a base class adds to its router is there for every subclass. */
function mount(site: Site, out: Halves, prefix: Term | undefined, router: Term): void {
  for (const child of new Set([router, routerNamedBy(router)]))
    out.mount({ parent: routerNamedBy(site.receiver), prefix, child });
}

function isErrorHandler(term: Term): boolean {
  const [declared] = term.definitions;
  const count = term.expr.op === 'lambda' ? term.expr.operands.length - 1 : declared?.parameters.length;
  return count === ERROR_HANDLER_PARAMETERS;
}

function readUse(site: Site, out: Halves, args: readonly Term[]): void {
  const hasPrefix =
    args.length > 1 && (isText(args[0]!) || (!isFunction(args[0]!) && !args[0]!.call && isRouter(args.at(-1)!)));
  const prefix = hasPrefix ? args[0] : undefined;
  if (!isRouter(site.receiver) && !(seemsOnRouter(site) && ((prefix && isPath(prefix)) || isOnServer(site)))) return;
  for (const step of args.slice(Number(hasPrefix))) {
    if (!step.isLambda && !isFunction(step)) mount(site, out, prefix, step);
    if (step.itemsOrSelf.some(isRouter) || step.call?.name === 'mount') continue;
    out.middleware(routerNamedBy(site.receiver), step, { under: prefix, isOrdered: !isErrorHandler(step) });
    // It may answer by itself, with no route after it.
    out.dispatch(step, 'middleware');
  }
}

function readRoute(site: Site, out: Halves, args: readonly Term[]): void {
  const [first, second] = args as [Term, Term?];
  const described = first.itemsOrSelf.filter((options) => options.field('method').exists);
  if (!isRouter(site.receiver) && !seemsOnRouter(site)) return;
  if (second) {
    if (!isFunction(second)) mount(site, out, first, second);
  } else if (described.length === 0) {
    if (isText(first)) out.group({ prefix: first });
  } else
    for (const options of described)
      addRoute(site, out, options.field('method'), options.field('url', 'path'), [options]);
}

const forEachRow = (names: readonly string[], read: typeof readUse): CallRule => ({
  on: 'call',
  names,
  run(site, out) {
    if (site.args.length > 0 && site.receiver.exists) for (const args of rowsOf(site.args)) read(site, out, args);
  },
});

const onRouter = (names: readonly string[], run: CallRule['run']): CallRule => ({
  on: 'call',
  names,
  run(site, out) {
    if (site.args.length > 0 && (isRouter(site.receiver) || (seemsOnRouter(site) && isOnServer(site)))) run(site, out);
  },
});

export const routerCalls: Model = defineModel({
  routers: { types: ROUTER_TYPES, names: ROUTER_NAMES },
  rules: [
    {
      on: 'call',
      names: MAKER_NAMES,
      run(site, out) {
        if (makesRouter(site)) out.router({ prefix: site.option('prefix', 'base') });
      },
    },
    { ...forEachRow(VERBS, readVerb), when: isNoBuiltinMethod },
    { on: 'call', names: [Protocol.Call], run: readComputedVerb },
    forEachRow(['use'], readUse),
    forEachRow(['route'], readRoute),
    onRouter(['basePath', 'group'], (site, out) => out.group({ prefix: site.arg(0) })),
    onRouter(['prefix'], (site, out) => out.prefix(site.receiver, { prefix: site.arg(0) })),
    {
      on: 'call',
      names: ['on', 'openapi'],
      run(site, out) {
        const [first, ...rest] = site.args;
        if (!first || rest.length < (site.name === 'on' ? 2 : 1)) return;
        const described = first.call?.name === 'createRoute' ? first.call.arg(0) : first;
        if (site.name === 'on' && isPath(rest[0]!) && isRouter(site.receiver))
          addRoute(site, out, first, rest[0]!, rest.slice(1));
        else if (site.name === 'openapi' && described.field('path').exists)
          addRoute(site, out, described.field('method'), described.field('path'), [described, rest[0]!]);
      },
    },
    { on: 'call', names: ['createRoute'], run: (_, out) => out.understood() },
    {
      on: 'call',
      names: ['mount'],
      run(site, out) {
        if (!site.callee.origin.startsWith('koa-mount')) return;
        out.router();
        out.mount({ parent: site, prefix: site.args.length > 1 ? site.arg(0) : '', child: site.arg(-1) });
      },
    },
    {
      on: 'call',
      names: ['render', 'view', 'viewAsync'],
      run(site, out) {
        const { name, expr } = site.receiver;
        if (/^(?:res|response|reply|ctx|h|Response)$/.test(name) || expr.op === 'parameterOf') out.render(site.arg(0));
      },
    },
  ],
});
