/** Templates, and the texts that they and the controllers translate. */
import { plural, singular } from '../../../../base/inflections.ts';
import { Flag } from '../../../facts/declaration.ts';
import { fileNameOf, folderOf } from '../../../linker/project-paths.ts';
import type { Halves } from '../../halves.ts';
import { defineModel, type Model } from '../../model.ts';
import type { Definition } from '../../reading/definition.ts';
import type { Site } from '../../reading/site.ts';
import type { Term } from '../../reading/term.ts';
import { HOLE, isExact } from '../../reading/texts.ts';
import { renderComputed } from '../any/computed-templates.ts';
import { recordsIn } from './active-record-tables.ts';
import { instanceMethod, isOnSelf, positionalsOf, stemOf } from './classes.ts';

const IN_VIEWS = /(?:^|\/)app\/views\/(.+?)\.[^/]+$/;
const RENDERS_ACTIONS = /(?:Controller|Mailer)$/;
const COMPONENT_BASES = ['ViewComponent::Base'];

/** `admin/users` for `Admin::UsersController`. */
const viewFolderOf = (type: Definition): string => stemOf(type).replace(/_controller$/, '');

const viewsRootOf = ({ path }: Definition): string => `${/^(?:.*\/)?app\//.exec(path)?.[0] ?? 'app/'}views`;

/** The files at a path that lacks its extensions. */
function filesAt(from: Definition, stem: string): Definition[] {
  const paths = from.paths.filesIn(folderOf(stem)).filter((path) => path.startsWith(`${stem}.`));
  return paths.flatMap((path) => (path === from.path ? [] : (from.fileAt(path) ?? [])));
}

/** The templates with a name, in the first of these folders of views that has any. */
function templatesIn(from: Definition, folders: readonly string[], name: string): Definition[] {
  for (const folder of folders) {
    const files = filesAt(from, `${viewsRootOf(from)}/${folder}/${name}`);
    if (files.length > 0) return files;
  }
  return [];
}

function viewFoldersOf(type: Definition | undefined): string[] {
  return type?.lineage.filter(({ kind }) => kind === 'class').map(viewFolderOf) ?? [];
}

export function templatesOf(controller: Definition, action: string): Definition[] {
  return templatesIn(controller, viewFoldersOf(controller), action);
}

function render({ author }: Site, name: Term, isPartial: boolean, out: Halves): void {
  const view = IN_VIEWS.exec(author.path)?.[1];
  for (const written of name.texts.filter((text) => text !== HOLE)) {
    const base = (isPartial ? '_' : '') + fileNameOf(written).replace(/\..*/, '');
    const folders = view === undefined ? viewFoldersOf(author.owner) : [folderOf(view), 'application'];
    const folder = folderOf(written) || folders[0];
    if (!isExact(written)) renderComputed(viewsRootOf(author), `${folder}/${base}`, author.place, out);
    else if (written.includes('/')) out.render(`${folderOf(written)}/${base}`);
    else out.dispatch(templatesIn(author, folders, base), 'renders');
  }
}

/** `render @stories` takes the partial that is named after the records' class, or else after the variable. */
function renderRecords(records: Term, out: Halves): void {
  const stems = recordsIn(records).map(stemOf);
  const name = /^@?([a-z_]+)$/.exec(records.ownCall?.name ?? records.name)?.[1];
  for (const stem of stems.length > 0 || name === undefined || name === 'new' ? stems : [singular(name)]) {
    out.render(`${plural(stem)}/_${fileNameOf(stem)}`);
  }
}

function readRender(site: Site, out: Halves): void {
  const isInAction = RENDERS_ACTIONS.test(site.author.owner?.name ?? '') || site.author.path.includes('controllers/');
  const [first] = positionalsOf(site);
  if (first && first.texts[0] !== HOLE) render(site, first, !isInAction, out);
  else if (first) renderRecords(first, out);
  render(site, site.option('partial'), true, out);
  render(site, site.option('template', 'action'), false, out);
  const layouts = site.option('layout');
  if (isInAction) out.render(layouts.exacts.map((layout) => `layouts/${layout}`));
  else render(site, layouts, true, out);
}

/** What a key that starts with a dot stands below: the template's path, or the class and its method. */
function lazyScopeOf(author: Definition): string {
  const { owner, name, path } = author;
  const view =
    IN_VIEWS.exec(path)?.[1]?.replace(/(?<=^|\/)_/, '') ?? /(?:^|\/)app\/components\/(.+?)\.[^/]+$/.exec(path)?.[1];
  return (view ?? (owner ? `${viewFolderOf(owner)}/${name}` : '')).replaceAll('/', '.');
}

function readTranslation(site: Site, out: Halves): void {
  if (!isOnSelf(site) && !/^(?:I18n|helpers|h)$/.test(site.receiver.ownCall?.name ?? site.receiver.name)) return;
  const scope = site.option('scope').exacts;
  const keys = site
    .arg(0)
    .exacts.map((key) => (key.startsWith('.') ? lazyScopeOf(site.author) + key : [...scope, key].join('.')));
  out.message(site.option('count').exists ? keys.flatMap((key) => [key, `${key}.one`, `${key}.other`]) : keys);
}

export const railsViews: Model = defineModel({
  rules: [
    { on: 'call', names: ['render', 'render_to_string', 'partial!'], run: readRender },
    {
      // Turbo Streams and Jbuilder take a partial in many of their methods.
      on: 'call',
      names: /^(?:(?:broadcast_)?(?:append|prepend|replace|update|before|after)(?:_later)?(?:_to)?|array!)$/,
      run: (site, out) => render(site, site.option('partial'), true, out),
    },
    {
      on: 'call',
      names: ['layout'],
      run: (site, out) => out.render(site.arg(0).exacts.map((name) => `layouts/${name}`)),
    },
    { on: 'call', names: ['t', 't!', 'translate', 'translate!'], run: readTranslation },
    {
      on: 'declaration',
      kinds: ['method'],
      run(method, out) {
        const owner = method.entity.parent!;
        if (!RENDERS_ACTIONS.test(owner.name) || method.entity.has(Flag.Static)) return;
        const mail = out.sitesOf(method).find(({ name }) => name === 'mail');
        const name = mail?.option('template_name').exact ?? method.name;
        out.dispatch(templatesOf(method.owner!, name), 'renders');
        if (mail) out.message(`${lazyScopeOf(method)}.subject`);
      },
    },
    {
      on: 'declaration',
      kinds: ['class'],
      names: RENDERS_ACTIONS,
      run: (type, out) => out.dispatch(templatesIn(type, ['layouts'], viewFolderOf(type)), 'renders'),
    },
    {
      on: 'declaration',
      kinds: ['file'],
      names: /(?:^|\/)app\/views\/.+\.j?builder$/,
      run: ({ path }, out) => out.template([IN_VIEWS.exec(path)![1]!]),
    },
    {
      on: 'subtype',
      names: COMPONENT_BASES,
      run(component, _, out) {
        const stem = component.path.replace(/\.rb$/, '');
        const templates = [...filesAt(component, stem), ...filesAt(component, `${stem}/${fileNameOf(stem)}`)];
        const hooks = ['call', 'render?', 'before_render'].map((name) => instanceMethod(component, name));
        out.dispatch([templates, hooks], 'renders');
      },
    },
  ],
});
