/** The pages that a browser's router lists: React Router, Vue Router, Angular and TanStack Router. */
import type { Halves } from '../../../halves.ts';
import type { Handlers } from '../../../handlers.ts';
import { defineModel, type Model } from '../../../model.ts';
import { Site } from '../../../reading/site.ts';
import type { Term } from '../../../reading/term.ts';
import { ROOT } from '../../../routers.ts';
import { bracketedPath } from './file-paths.ts';
import { exportedHandlers, importedFile, resultsOf } from './functions.ts';
import { exportOf } from './packages.ts';

const SHOWN = ['element', 'Component', 'component', 'loadComponent', 'lazy'];
const RUN_BEFORE = ['loader', 'beforeLoad', 'beforeEnter', 'canActivate'];
const MAX_NESTING = 8;

/** The components that an element renders, or that a name or a lazy import gives. */
function componentsOf(shown: Term, out: Halves, depth = 0): Handlers {
  const rendering = shown.expr.form?.op === 'call' ? shown.call : undefined;
  if (rendering && depth < MAX_NESTING) {
    const inner = rendering.arg(0).field('children').items;
    return [rendering.callee, ...inner].map((part) => componentsOf(part, out, depth + 1));
  }
  const file = importedFile(shown);
  if (!file) return shown.isLambda ? undefined : shown;
  const picked = pickedFrom(shown);
  return exportedHandlers(file, picked === undefined ? ['default', 'Component', 'loader'] : [picked], out);
}

/** The `Name` of `() => import('./x').then((module) => module.Name)`. */
function pickedFrom(loader: Term): string | undefined {
  const [then] = resultsOf(loader).flatMap(({ call }) => call ?? []);
  return then && resultsOf(then.arg(0)).find(({ expr }) => expr.op === 'member')?.name;
}

function lazyChildren(route: Term): Term {
  const loader = route.field('loadChildren');
  return exportOf(importedFile(loader), pickedFrom(loader) ?? 'default')?.value ?? route.field('children');
}

function onLineOf({ expr: { form }, place }: Term, out: Halves): Halves {
  return form?.op === 'literal' && place.body ? out.onLine(form.position) : out;
}

/** A route is an object, or an element with the same entries as its props. */
function readRoute(entry: Term, outer: string, out: Halves, depth = 0): void {
  const element = entry.call?.name === 'Route' ? entry.call : undefined;
  const route = element?.arg(0) ?? entry;
  const own = route.field('path');
  if (depth > MAX_NESTING || (own.exists && own.exact === undefined)) return;
  const path = own.exact?.startsWith('/') ? own.exact : [outer, own.exact ?? ''].filter(Boolean).join('/');
  const children = lazyChildren(route).items;
  const here = element ? out.at(Site.of(element)) : onLineOf(own, out);
  const hasIndex = children.some((child) => {
    const props = child.call?.arg(0) ?? child;
    return props.field('index').exists || props.field('path').exact === '';
  });
  if ((own.exists || route.field('index').exists) && !hasIndex && route.field(...SHOWN).exists) {
    const [handlers, middleware] = [
      componentsOf(route.field(...SHOWN), out),
      RUN_BEFORE.map((key) => route.field(key)),
    ];
    here.route({ router: ROOT, methods: 'GET', path, handlers, middleware, isPage: true });
  }
  if (route.field('action').exists)
    here.route({ router: ROOT, methods: 'POST', path, handlers: route.field('action'), isPage: true });
  for (const child of children) readRoute(child, path, out, depth + 1);
}

/** TanStack Router's generated tree repeats the path of every page. */
export const generatedPageTree: Model = defineModel({
  appliesIn: ({ path }) => /routeTree\.gen\.[jt]s$/.test(path),
  rules: [{ on: 'call', names: ['update'], run: (_, out) => out.understood() }],
});

export const pageTables: Model = defineModel({
  libraries: [/^react-router/, 'vue-router', '@angular/router', '@solidjs/router', /^@tanstack\/\w+-router/],
  rules: [
    {
      on: 'call',
      names: /^(?:create\w*Router|useRoutes|provideRouter|forRoot|VueRouter|Router)$/,
      run(site, out) {
        if (site.name === 'forRoot' && site.receiver.name !== 'RouterModule') return;
        const routes = site.arg(0).field('routes').or(site.arg(0));
        const [variable] = routes.variables;
        for (const route of (variable ? out.heldBy(variable) : routes).items) readRoute(route, '', out);
      },
    },
    {
      on: 'call',
      names: ['Route'],
      run(site, out) {
        out.understood();
        if (site.consumer?.name !== 'Route') readRoute(site.term, '', out);
      },
    },
    {
      on: 'call',
      names: ['createFileRoute', 'createLazyFileRoute'],
      run(site, out) {
        const id = site.arg(0).exact;
        const options = site.siblings.find(({ expr }) => expr.operands[0] === site.expr)?.arg(0);
        if (id === undefined || !options) return;
        out.entry(site.author);
        if (/\/_[^/]*$/.test(id)) return;
        const path = bracketedPath(id.replaceAll(/\/_[^/]*|_(?=\/)/g, ''))
          .replace(/\$$/, '*')
          .replaceAll('$', ':');
        const [handlers, middleware] = [options.field('component'), RUN_BEFORE.map((key) => options.field(key))];
        out.understood();
        if (handlers.exists) out.route({ router: ROOT, methods: 'GET', path, handlers, middleware, isPage: true });
        for (const [methods, handler] of options.field('server').field('handlers').fields)
          out.route({ router: ROOT, methods, path, handlers: handler });
      },
    },
  ],
});
