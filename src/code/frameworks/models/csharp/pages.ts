/** Razor Pages and Blazor. */
import { groupBy } from '../../../../base/collections.ts';
import { folderOf, joinPath } from '../../../linker/project-paths.ts';
import type { Halves } from '../../halves.ts';
import { defineModel, type Model } from '../../model.ts';
import type { Definition } from '../../reading/definition.ts';
import type { Site } from '../../reading/site.ts';
import type { Term } from '../../reading/term.ts';
import { ROOT } from '../../routers.ts';
import { namedRoute } from '../../routing/wiring.ts';
import { isPublicMethod } from './reading.ts';
import { methodOfElement } from './views.ts';

const PAGE_FILE = /^(?:.*?\/)??(?:Areas\/(\w+)\/)?Pages\/(.*)\.cshtml(?:\.cs)?$/;
const HANDLER = /^On(Get|Post|Put|Patch|Delete)(\w*?)(?:Async)?$/;
const LIFECYCLE = ['OnInitialized', 'OnParametersSet', 'OnAfterRender', 'Dispose'].flatMap((name) => [
  name,
  `${name}Async`,
]);

/** Links name a page by its file, whatever its address. */
const pageRoute = (page: string, handler = ''): string => `page:${page}#${handler}`.toLowerCase();

function declarePage(site: Site, out: Halves): void {
  const view = site.author;
  const [, area = '', page] = PAGE_FILE.exec(view.path) ?? [];
  if (page === undefined) return;
  const own = site.arg(0).exact ?? '';
  const bases = [...new Set([page.replace(/(?:^|\/)Index$/, ''), page])];
  const path = /^~?\//.test(own) ? own.replace('~', '') : bases.map((base) => joinPath(area, base, own));
  const model = view.annotation(['@model'])?.arg(0).type;
  const methods = [view, ...(model?.lineage ?? [])].flatMap(({ members }) => members.filter(isPublicMethod));
  const byVerb = groupBy(methods, ({ name }) => HANDLER.exec(name)?.[1]);
  // The handler is chosen by the query, which is no part of a route.
  for (const verb of new Set(['Get', ...byVerb.keys()])) {
    if (verb === undefined) continue;
    const handlers = byVerb.get(verb) ?? [];
    const names = ['', ...handlers.map(({ name }) => HANDLER.exec(name)![2]!)].map((name) => pageRoute(page, name));
    out.route({
      methods: verb,
      path,
      router: ROOT,
      handlers: verb === 'Get' ? [handlers, view.file] : handlers,
      names,
    });
  }
}

/** A page's name is relative to the page at hand, which is also the default. */
function pageAddress(target: Term, { path }: Definition, handler?: string): string[] {
  const current = PAGE_FILE.exec(path)?.[2];
  const isGiven = target.isA(['string']);
  const pages = (isGiven ? target.exacts : []).flatMap((name) => {
    if (name.startsWith('/')) return name.slice(1);
    return current === undefined ? [] : joinPath(folderOf(current), name);
  });
  return (isGiven || current === undefined ? pages : [current]).map((page) => namedRoute(pageRoute(page, handler)));
}

function requestPage(site: Site, out: Halves): void {
  const [page, handler] = [site.keyword('asp-page'), site.keyword('asp-page-handler')];
  const goesElsewhere = site.keyword('action', 'asp-action', 'asp-controller', 'asp-route').exists;
  const isToItself = site.name === '<form>' && site.keyword('method').exists && !goesElsewhere;
  if (!page.exists && !handler.exists && !isToItself) return;
  out.request({ method: methodOfElement(site), url: pageAddress(page, site.author, handler.exact) });
}

export const razorPages: Model = defineModel({
  rules: [
    { on: 'annotation', names: ['@page'], run: declarePage },
    { on: 'call', names: /^<(?:a|form|button|input)>$/, run: requestPage },
    {
      on: 'call',
      names: ['RedirectToPage', 'RedirectToPagePermanent'],
      run: (site, out) => out.request({ method: 'GET', url: pageAddress(site.arg(0, 'pageName'), site.author) }),
    },
    {
      on: 'call',
      names: ['Page'],
      run(site, out) {
        const { author } = site;
        if (site.receiver.name === 'Url') out.request({ url: pageAddress(site.arg(0, 'pageName'), author) });
        else if (author.path.endsWith('.cshtml.cs')) out.dispatch(author.fileAt(author.path.slice(0, -3)), 'renders');
      },
    },
  ],
});

function runLifecycle(component: Definition, out: Halves): void {
  for (const method of LIFECYCLE.flatMap((name) => component.member(name) ?? [])) {
    out.at(method).from(component.entity).dispatch(method, 'lifecycle');
  }
}

export const blazor: Model = defineModel({
  rules: [
    {
      on: 'annotation',
      names: ['@page'],
      run(site, out) {
        const { author } = site;
        if (author.path.endsWith('.razor'))
          out.route({ methods: 'GET', path: site.arg(0), router: ROOT, handlers: author, isPage: true });
      },
    },
    {
      on: 'declaration',
      kinds: ['class'],
      run(type, out) {
        if (type.path.endsWith('.razor') ? type.isSymbol : type.asType.isA(['ComponentBase'])) runLifecycle(type, out);
      },
    },
    { on: 'declaration', kinds: ['file'], names: /_Imports\.razor$/, run: (file, out) => out.entry(file) },
    {
      on: 'call',
      names: ['MapRazorComponents'],
      run: (site, out) => out.dispatch(site.typeArgs[0]?.definition, 'renders'),
    },
    {
      on: 'call',
      names: ['NavigateTo', 'Redirect', 'LocalRedirect'],
      run: (site, out) => out.request({ method: 'GET', url: site.arg(0), isLink: true }),
    },
  ],
});
