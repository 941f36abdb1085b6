/** Rails's route helpers, the links, forms and redirects that take them, and the requests of tests. */
import { plural } from '../../../../base/inflections.ts';
import { isTestFile } from '../../../languages/frame/test-doubles.ts';
import type { Halves } from '../../halves.ts';
import { defineModel, type Model } from '../../model.ts';
import type { Call } from '../../reading/call.ts';
import type { Site } from '../../reading/site.ts';
import type { Term } from '../../reading/term.ts';
import { methodsIn, type Texts } from '../../route-halves.ts';
import { namedRoute } from '../../routing/wiring.ts';
import { recordsIn } from './active-record-tables.ts';
import { blockOf, classNamedBy, classOfFile, instanceMethod, isOnSelf, positionalsOf, stemOf } from './classes.ts';
import { RAILS_ROUTES_FILE } from './rails-routes.ts';

const ROUTE_HELPER = /^\w+_(?:path|url)$/;
const HOLDS_HELPERS = /^(?:url_helpers|helpers|main_app|routes|h|view_context)$/i;

function routeOf(call: Call): string[] | undefined {
  const { receiver } = call;
  const isHelper = isOnSelf(call) || HOLDS_HELPERS.test(receiver.ownCall?.name ?? receiver.name);
  return isHelper && !call.isOwn ? [namedRoute(call.name.replace(/_[a-z]+$/, ''))] : undefined;
}

/** The name of the route to a record, or to a list such as `[:admin, @story]`. */
function recordRoute(record: Term): string | undefined {
  const isList = record.expr.form?.op === 'tuple';
  const words = (isList ? record.items : [record]).map((item) => {
    const [model] = recordsIn(item);
    if (model) return stemOf(model).replaceAll('/', '_');
    if (item.expr.text === 'Symbol') return isList ? item.exact : undefined;
    return (
      /^@([a-z_]+)$/.exec(item.name)?.[1] ??
      (item.ownCall?.args.length === 0 && isOnSelf(item.ownCall) ? item.ownCall.name : undefined)
    );
  });
  return words.length > 0 && !words.includes(undefined) ? words.join('_') : undefined;
}

function request(target: Term | undefined, method: Texts, out: Halves): void {
  if (!target?.exists) return;
  const isSpelled = target.expr.form?.op !== 'tuple' && target.texts.some((text) => text.length > 1 || text === '/');
  const name = isSpelled ? undefined : recordRoute(target);
  out.request({ method, url: name === undefined ? target.texts : namedRoute(name) });
}

function methodGivenTo(site: Site): string[] {
  const options = site.option('html').field('method').or(site.option('data').field('turbo_method', 'method'));
  return methodsIn(site.option('method').or(options));
}

function link(position: number, usual: string): (site: Site, out: Halves) => void {
  return (site, out) => {
    // With a block for its text, the address comes first.
    const target = positionalsOf(site)[blockOf(site) ? Math.max(0, position - 1) : position];
    request(target, methodGivenTo(site)[0] ?? usual, out);
  };
}

/** A form for a record creates it or updates it, as the record is new or not. */
function readForm(site: Site, out: Halves): void {
  const [first] = positionalsOf(site);
  const [url, record] =
    site.name === 'form_tag' ? [first, undefined] : [site.option('url'), first ?? site.option('model')];
  const [method] = methodGivenTo(site);
  if (url?.exists) {
    request(url, method ?? (record?.exists ? ['POST', 'PATCH'] : 'POST'), out);
    return;
  }
  const name = record && recordRoute(record);
  if (name === undefined) return;
  out.request({ method: method ?? 'POST', url: namedRoute(plural(name)) });
  if (record!.ownCall?.name !== 'new') out.request({ method: method ?? 'PATCH', url: namedRoute(name) });
}

function readTestRequest(site: Site, out: Halves): void {
  if (!isOnSelf(site)) return;
  const { enclosing, author, place } = site;
  const documented = enclosing.find(({ name }) => name === 'path');
  if (documented && blockOf(site)) return out.request({ method: site.name, url: documented.arg(0) });
  if (site.arg(0).expr.text !== 'Symbol')
    return out.request({ method: site.name === 'visit' ? 'GET' : site.name, url: site.arg(0) });
  // The test of a controller names the action itself.
  const test = author.entity.isType ? author : author.owner;
  const described = enclosing.flatMap((outer) => (outer.name === 'describe' ? (classNamedBy(outer.arg(0)) ?? []) : []));
  const controller = described[0] ?? (test && classOfFile(stemOf(test).replace(/_test$/, ''), place));
  out.dispatch(instanceMethod(controller, site.arg(0).exact ?? ''), 'request');
}

export const railsRequests: Model = defineModel({
  appliesIn: ({ path }) => !RAILS_ROUTES_FILE.test(path),
  rules: [
    { on: 'text', names: ROUTE_HELPER, run: routeOf },
    { on: 'call', names: ROUTE_HELPER, run: (site, out) => out.request({ url: routeOf(site) }) },
    { on: 'call', names: ['link_to'], run: link(1, 'GET') },
    { on: 'call', names: ['button_to'], run: link(1, 'POST') },
    { on: 'call', names: ['redirect_to', 'redirect_back_or_to'], run: link(0, 'GET') },
    { on: 'call', names: ['form_with', 'form_for', 'form_tag', 'simple_form_for'], run: readForm },
  ],
});

export const rackTests: Model = defineModel({
  appliesIn: ({ path }) => isTestFile(path),
  rules: [{ on: 'call', names: ['get', 'post', 'put', 'patch', 'delete', 'head', 'visit'], run: readTestRequest }],
});
