/** Sinatra and Grape, whose routes are blocks, and what Rack runs. */
import { snakeCase } from '../../../../base/inflections.ts';
import { isTestFile } from '../../../languages/frame/test-doubles.ts';
import type { Halves } from '../../halves.ts';
import { defineModel, type Model } from '../../model.ts';
import type { Site } from '../../reading/site.ts';
import { type Router, ROOT } from '../../routers.ts';
import { usesKey } from '../../rules.ts';
import {
  blockOf,
  classNamedBy,
  classOfFile,
  holderOf,
  instanceMethod,
  isOnSelf,
  macrosOf,
  positionalsOf,
} from './classes.ts';

const VERBS = ['get', 'post', 'put', 'patch', 'delete', 'head', 'options'];
const GROUPS = ['namespace', 'resource', 'resources', 'group', 'segment', 'route_param', 'version', 'map'];
const SINATRA = ['Sinatra::Base', 'Sinatra::Application'];
const GRAPE = ['Grape::API', 'Grape::API::Instance'];

const isInGrape = (site: Site): boolean => holderOf(site)?.asType.isA(GRAPE) ?? false;

/** A classic application requires Sinatra in one file, and may have its routes at the top of others. */
function isInSinatra(site: Site): boolean {
  const { author } = site;
  if (author.kind !== 'file') return holderOf(site)?.asType.isA(SINATRA) ?? false;
  if (isTestFile(author.path) || site.enclosing.some(({ name }) => name !== 'namespace')) return false;
  return author.imports(['sinatra']) || (site.arg(0).exact?.startsWith('/') ?? false);
}

function routerAt(site: Site): Router {
  return site.enclosing.find(({ name }) => GROUPS.includes(name)) ?? site.author;
}

/** The class's prefix comes before its version, in whichever order they are given. */
function grapePrefixOf(site: Site): string {
  const versions = macrosOf(site.author, ['version']).filter(
    (version) => (version.option('using').exact ?? 'path') === 'path',
  );
  const hasBlock = site.siblings.some((sibling) => sibling.name === 'version' && blockOf(sibling));
  const macros = [macrosOf(site.author, ['prefix']).at(-1), hasBlock ? undefined : versions.at(-1)];
  return macros.map((macro) => macro?.arg(0).exacts[0] ?? '').join('/');
}

function readRoute(site: Site, out: Halves): void {
  const handlers = blockOf(site);
  if (!handlers || !isOnSelf(site) || !(isInGrape(site) || isInSinatra(site))) return;
  const [written] = positionalsOf(site);
  const isPattern = written?.expr.text === 'Regexp';
  if (!isPattern) out.route({ methods: site.name, path: written ?? '', handlers, router: routerAt(site) });
}

function readGroup(site: Site, out: Halves): void {
  const isRack = site.name === 'map' && site.author.path.endsWith('.ru');
  if (!isOnSelf(site) || !(isRack || isInGrape(site) || isInSinatra(site))) return;
  if (!blockOf(site)) return;
  const [written] = positionalsOf(site);
  const isInPath = site.name !== 'version' || (site.option('using').exact ?? 'path') === 'path';
  const prefix = site.name === 'route_param' ? `:${written?.exact}` : isInPath ? written : undefined;
  out.group({ parent: isRack ? (site.enclosing[0] ?? ROOT) : routerAt(site), prefix });
}

function readMount(site: Site, out: Halves): void {
  if (site.name === 'mount' ? !isInGrape(site) : !site.author.path.endsWith('.ru')) return;
  const first = site.arg(0);
  const child = classNamedBy(first) ?? classNamedBy(first.ownCall?.receiver ?? first);
  if (child) return out.mount({ parent: routerAt(site), child });
  for (const [name, prefix] of (first.ownCall?.arg(0) ?? first).fields) {
    const [byKey, byValue] = [
      classOfFile(snakeCase(name.replace(/^::/, '').replaceAll('::', '/')), site.place),
      classNamedBy(prefix),
    ];
    if (byKey) out.mount({ parent: routerAt(site), child: byKey, prefix });
    // `Rack::URLMap` has the paths as its keys.
    else if (byValue) out.mount({ parent: routerAt(site), child: byValue, prefix: name });
  }
}

export const rack: Model = defineModel({
  rules: [
    { on: 'call', names: VERBS, run: readRoute },
    { on: 'call', names: GROUPS, run: readGroup },
    { on: 'call', names: ['mount', 'run'], run: readMount },
    {
      on: 'call',
      names: ['prefix', 'version'],
      run(site, out) {
        if (isInGrape(site) && !blockOf(site)) out.prefix(site.author, { prefix: grapePrefixOf(site) });
      },
    },
    usesKey('render', ['erb']),
    {
      on: 'call',
      names: ['use', 'insert_before', 'insert_after', 'unshift'],
      run: (site, out) => out.entry(site.args.map((argument) => instanceMethod(classNamedBy(argument), 'call'))),
    },
  ],
});
