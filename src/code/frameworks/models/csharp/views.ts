/** Razor's views, partial views and view components, and the links and redirects that name an action. */
import { folderOf, foldersUpFrom, joinPath } from '../../../linker/project-paths.ts';
import type { Halves } from '../../halves.ts';
import { defineModel, type Model } from '../../model.ts';
import type { Call } from '../../reading/call.ts';
import type { Definition } from '../../reading/definition.ts';
import type { Site } from '../../reading/site.ts';
import type { Term } from '../../reading/term.ts';
import { namedRoute } from '../../routing/wiring.ts';
import { actionName, actionRoute, areaOf, controllerName, isController } from './controllers.ts';
import { projectFolder } from './reading.ts';

const VIEW_FOLDER = /(?:^|\/)Views\/(\w+)\//;

const componentChannel = (name: string): string =>
  `view-component:${name
    .replace(/ViewComponent$/, '')
    .replaceAll('-', '')
    .toLowerCase()}`;

/** Looks in these folders of the project, then in the shared ones. A name that starts with `/` or `~/` is a path. */
function findView(from: Definition, name: string, folders: readonly string[]): string | undefined {
  const root = projectFolder(from);
  const file = name.replace(/^~/, '').replace(/(?:\.cshtml)?$/, '.cshtml');
  const shared = ['Views/Shared', 'Pages/Shared'].map((folder) => joinPath(root, folder));
  const searched = file.startsWith('/') ? [root] : [...folders, ...shared];
  return searched.map((folder) => joinPath(folder, file)).find((path) => from.paths.has(path));
}

function renderNear(author: Definition, names: Term, out: Halves): void {
  const folders = foldersUpFrom(folderOf(author.path)).flatMap((folder) => [
    folder,
    joinPath(folder, 'Shared'),
    joinPath(folder, 'Views/Shared'),
  ]);
  for (const name of names.exacts) out.render(findView(author, name, folders));
}

/** Undefined if the first argument is a model, or missing. */
function viewNames(site: Site): string[] | undefined {
  const first = site.arg(0, 'viewName');
  return first.isA(['string']) ? first.exacts : undefined;
}

function renderView(site: Site, out: Halves): void {
  const { author } = site;
  const type = author.owner;
  if (!type) return;
  const [root, area] = [projectFolder(type), areaOf(type)];
  const views = joinPath(root, area === undefined ? 'Views' : `Areas/${area}/Views`);
  if (type.asType.isA(['ViewComponent'])) {
    const folder = `Components/${type.name.replace(/ViewComponent$/, '')}`;
    for (const name of viewNames(site) ?? ['Default']) {
      out.render(findView(type, /^~?\//.test(name) ? name : `${folder}/${name}`, [`${views}/Shared`]));
    }
  } else if (isController(type)) {
    const folders = [`${views}/${controllerName(type)}`, `${views}/Shared`];
    for (const name of viewNames(site) ?? [actionName(author)]) out.render(findView(type, name, folders));
  }
}

/** Without a controller, an action is one of the controller at hand, or of the one whose view this is. */
function actionAddress(action: Term, controller: Term, author: Definition): string[] {
  const nearest = VIEW_FOLDER.exec(author.path)?.[1] ?? (author.owner && controllerName(author.owner));
  const name = controller.isA(['string']) ? controller.exact : nearest;
  return name === undefined
    ? []
    : action.exacts.map((text) => namedRoute(actionRoute(name, text.replace(/Async$/, ''))));
}

function addressGivenTo(call: Call, author: Definition): string[] {
  const first = call.name === 'ActionLink' && call.receiver.name === 'Html' ? 1 : 0;
  return actionAddress(
    call.arg(first, 'action', 'actionName'),
    call.arg(first + 1, 'controller', 'controllerName'),
    author,
  );
}

/** The method with which an element's address is requested. A form with a tag helper posts by default. */
export function methodOfElement(site: Site): Term | string {
  const method = site.keyword('method');
  return method.exists ? method : /^<(?:form|button|input)>$/.test(site.name) ? 'POST' : 'GET';
}

function requestTagAddress(site: Site, out: Halves): void {
  const named = site.keyword('asp-route').exacts.map(namedRoute);
  const actions = actionAddress(site.keyword('asp-action'), site.keyword('asp-controller'), site.author);
  out.request({ method: methodOfElement(site), url: [...named, ...actions] });
}

export const views: Model = defineModel({
  rules: [
    { on: 'call', names: ['View', 'PartialView'], run: renderView },
    {
      on: 'call',
      names: ['<partial>', '@layout', 'Partial', 'PartialAsync', 'RenderPartial', 'RenderPartialAsync'],
      run: (site, out) => renderNear(site.author, site.arg(0, 'name'), out),
    },
    {
      on: 'declaration',
      kinds: ['file'],
      names: /_View(?:Start|Imports)\.cshtml$/,
      run: (file, out) => out.entry(file),
    },
    {
      on: 'subtype',
      names: ['ViewComponent'],
      run: (type, _, out) =>
        out.receive(componentChannel(type.name), [...type.ownMembers('InvokeAsync'), ...type.ownMembers('Invoke')]),
    },
    {
      on: 'call',
      names: ['<vc>', 'InvokeAsync', 'ViewComponent'],
      run(site, out) {
        if (site.name === 'InvokeAsync' && site.receiver.name !== 'Component') return;
        const given = site.arg(0, 'name');
        const name = site.typeArgs[0]?.name ?? given.exact ?? given.type?.name;
        if (name) out.send(componentChannel(name), 'renders');
      },
    },
    { on: 'call', names: /^<(?:a|form|button|input)>$/, run: requestTagAddress },
    {
      on: 'call',
      names: ['RedirectToAction', 'RedirectToActionPermanent', 'Action', 'ActionLink', 'BeginForm'],
      run(site, out) {
        if (!site.name.startsWith('Redirect') && !/^(?:Url|Html)$/.test(site.receiver.name)) return;
        const method = site.name === 'BeginForm' ? 'POST' : site.name === 'Action' ? undefined : 'GET';
        out.request({ method, url: addressGivenTo(site, site.author) });
      },
    },
    {
      on: 'call',
      names: ['RedirectToRoute', 'RouteUrl', 'GetPathByName', 'GetUriByName'],
      run: ({ args }, out) => out.request({ url: args.slice(0, 2).flatMap(({ exacts }) => exacts.map(namedRoute)) }),
    },
  ],
});
