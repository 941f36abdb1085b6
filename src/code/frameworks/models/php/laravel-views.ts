/** Blade's views and components, Livewire's, and Inertia's pages. */
import { pascalCase, snakeCase } from '../../../../base/inflections.ts';
import { folderOf, foldersUpFrom, joinPath } from '../../../linker/project-paths.ts';
import type { Halves } from '../../halves.ts';
import { defineModel, type Model } from '../../model.ts';
import type { Definition } from '../../reading/definition.ts';
import type { Site } from '../../reading/site.ts';
import type { Term } from '../../reading/term.ts';
import { isExact } from '../../reading/texts.ts';
import { renderComputed } from '../any/computed-templates.ts';
import { classEndingIn, classesOf, lastName, membersNamed, publicMethodsOf, startOf } from './classes.ts';

const LIVEWIRE = ['Livewire\\Component'];
const LIVEWIRE_HOOKS =
  /^(?:mount|render|boot|booted|rules|messages|placeholder|(?:de)?hydrate\w*|updat(?:ed|ing)\w*|get\w+Property)$/;
/** The position of the view's name, where it isn't the first. */
const POSITIONS: Readonly<Record<string, number>> = { directive_includeWhen: 1, directive_includeUnless: 1 };
const PAGE_FILES = ['pages', 'Pages'].flatMap((folder) =>
  ['vue', 'tsx', 'jsx', 'svelte'].map((extension) => [folder, extension] as const),
);

const pathOf = (view: string): string => view.replace(/^.*::/, '').replaceAll('.', '/');

/** A file at this path in the application that `from` belongs to. */
function fileAbove(from: Definition, path: string): Definition | undefined {
  const found = foldersUpFrom(folderOf(from.path)).find((folder) => from.paths.has(joinPath(folder, path)));
  return found === undefined ? undefined : from.fileAt(joinPath(found, path));
}

export function viewFile(from: Definition, view: string | undefined): Definition | undefined {
  return view === undefined ? undefined : fileAbove(from, `resources/views/${pathOf(view)}.blade.php`);
}

function render(views: Term, out: Halves): void {
  out.render(views.exacts.map(pathOf));
  const { linker, unit } = views.place;
  for (const computed of views.texts.filter((text) => !isExact(text))) {
    const roots = foldersUpFrom(folderOf(unit.path)).map((folder) => joinPath(folder, 'resources/views'));
    const root = roots.find((folder) => linker.paths.hasFolder(folder));
    if (root !== undefined) renderComputed(root, pathOf(computed), views.place, out);
  }
}

function componentClass(folder: string, name: string, { place }: Site): Definition | undefined {
  return classEndingIn([folder, ...pathOf(name).split('/').map(pascalCase)].join('\\'), place);
}

function renderLivewire(component: Definition | undefined, out: Halves): void {
  const hooks = membersNamed(component, ['mount', 'render']);
  out.dispatch(hooks.length > 0 ? hooks : component, 'renders');
}

function readComponent(site: Site, out: Halves): void {
  const [, kind, name = ''] = /^(x|livewire)[-:](.*)$/.exec(site.arg(0).exact ?? '') ?? [];
  const folder = kind === 'x' ? 'Components' : 'Livewire';
  const type = componentClass(folder, name, site) ?? componentClass(folder, `${name}.index`, site);
  const path = pathOf(name);
  if (type) out.dispatch([type, membersNamed(type, ['__construct', 'mount', 'render'])], 'renders');
  else if (kind === 'x')
    out.render([path, `${path}/index`, `${path}/${path.split('/').at(-1)}`].map((view) => `components/${view}`));
  else out.render(`livewire/${path}`);
}

/** A component answers for the view that it renders, or else for the one that is named after it. */
function readLivewire(component: Definition, out: Halves): void {
  const renderer = component.member('render');
  const rendered = (renderer?.values ?? []).flatMap(({ chain }) => chain.filter(({ name }) => name === 'view'));
  const usual = snakeCase(/Livewire\/(.+)\.php$/.exec(component.path)?.[1] ?? '').replaceAll('_', '-');
  const views = renderer ? rendered.flatMap((view) => view.arg(0).exacts.map(pathOf)) : [`livewire/${usual}`];
  if (!renderer) out.render(views);
  const methods = publicMethodsOf(component);
  for (const method of methods)
    out.receive(
      views.map((view) => `livewire:${view} ${method.name}`),
      method,
    );
  out.entry(methods.filter((method) => LIVEWIRE_HOOKS.test(method.name) || method.annotation(/\\Computed$/)));
  for (const [key, handler] of component.member('$listeners')?.value.fields ?? [])
    listen(component, /^\d+$/.test(key) ? handler.exact : key, handler, out);
  for (const handler of component.member('$listeners')?.value.items ?? [])
    listen(component, handler.exact, handler, out);
}

function listen(component: Definition, event: string | undefined, handler: Term, out: Halves): void {
  if (event !== undefined) out.receive(`browser event:${event}`, component.member(handler.exact ?? ''));
}

function readActions({ keywords, author }: Site, out: Halves): void {
  const view = /(?:^|\/)views\/(.+)\.blade\.php$/.exec(author.path)?.[1];
  for (const [attribute, { texts }] of keywords) {
    const [, event] = /^wire:(?!model|key|target|loading|navigate|confirm|ignore)(\w+)/.exec(attribute) ?? [];
    const method = /^\w+/.exec(texts[0]!)?.[0];
    if (event && method) out.send(`livewire:${view} ${method}`, `event ${event}`);
  }
}

export const laravelViews: Model = defineModel({
  rules: [
    {
      on: 'call',
      names: /^(?:view|markdown|layout|directive_(?:include(?:If|When|Unless|First)?|extends|each|component))$/,
      run(site, out) {
        if (startOf(site) !== 'Route') render(site.arg(POSITIONS[site.name] ?? 0), out);
      },
    },
    {
      on: 'call',
      names: ['make', 'first', 'exists', 'renderEach'],
      run(site, out) {
        if (/^view$/i.test(startOf(site))) render(site.arg(0), out);
      },
    },
    {
      on: 'call',
      names: ['Illuminate\\Mail\\Mailables\\Content'],
      run: (site, out) =>
        [site.arg(0, 'view', 'html', 'markdown'), site.keyword('text')].forEach((view) => render(view, out)),
    },
    { on: 'annotation', names: ['Livewire\\Attributes\\Layout'], run: (site, out) => render(site.arg(0), out) },
    { on: 'call', names: ['<component>'], run: readComponent },
    {
      on: 'call',
      names: ['directive_livewire', 'test'],
      run(site, out) {
        if (site.name === 'test' && startOf(site) !== 'Livewire') return;
        const name = site.arg(0).exact;
        const component = name === undefined ? classesOf(site.arg(0))[0] : componentClass('Livewire', name, site);
        renderLivewire(component, out);
        const called = site.followers.filter((follower) => follower.name === 'call');
        for (const call of called) out.at(call).dispatch(component?.member(call.arg(0).exact ?? ''), 'request');
      },
    },
    { on: 'subtype', names: LIVEWIRE, run: (component, _, out) => readLivewire(component, out) },
    { on: 'call', names: /^<[^>]+>$/, run: readActions },
    {
      on: 'call',
      names: ['dispatch', 'emit', 'emitUp', 'emitSelf'],
      run(site, out) {
        if (site.receiver.expr.op !== 'self' || !site.receiver.isA(LIVEWIRE)) return;
        for (const event of site.arg(0).exacts) out.send(`browser event:${event}`, `event ${event}`);
      },
    },
    {
      on: 'annotation',
      names: ['Livewire\\Attributes\\On'],
      run(site, out) {
        out.receive(
          site.arg(0).exacts.map((event) => `browser event:${event}`),
          site.author,
        );
        out.entry(site.author);
      },
    },
    {
      on: 'call',
      names: ['render', 'inertia'],
      run(site, out) {
        const page = site.arg(0).exact;
        if (page === undefined || !/^inertia$/i.test(site.receiver.exists ? lastName(site.receiver.name) : site.name))
          return;
        const files = PAGE_FILES.map(([folder, extension]) =>
          fileAbove(site.author, `resources/js/${folder}/${page}.${extension}`),
        );
        out.dispatch(
          files.map((file) => file?.members.find(({ kind }) => kind === 'component') ?? file),
          'renders',
        );
      },
    },
  ],
});
