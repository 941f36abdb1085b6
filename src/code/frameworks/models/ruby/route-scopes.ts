/** What the blocks around a line of Rails's routes make of it. */
import { plural, singular } from '../../../../base/inflections.ts';
import { Body } from '../../reading/body.ts';
import type { Call } from '../../reading/call.ts';
import { placeIn } from '../../reading/place.ts';
import { Site } from '../../reading/site.ts';
import type { Term } from '../../reading/term.ts';
import { namesGivenTo, positionalsOf } from './classes.ts';

export interface Resource {
  isSingular: boolean;
  path: string;
  param: string;
  memberName: string;
  collectionName: string;
}

export type Level = 'top' | 'resource' | 'nested' | 'member' | 'collection' | 'new';

/** Each part is a list of segments. A resource's own path is added only on entering one of its levels. */
export interface RouteScope {
  /** The engine whose routes these are, or nothing for the application's. */
  engine: string;
  path: readonly string[];
  as: readonly string[];
  module: readonly string[];
  controller: string | undefined;
  action: string | undefined;
  to: string | undefined;
  isShallow: boolean;
  shallowPath: readonly string[];
  shallowAs: readonly string[];
  level: Level;
  resource: Resource | undefined;
  /** The nearest call that has `only` or `except`. */
  limit: Call | undefined;
}

const TOP: RouteScope = {
  engine: '',
  path: [],
  as: [],
  module: [],
  controller: undefined,
  action: undefined,
  to: undefined,
  isShallow: false,
  shallowPath: [],
  shallowAs: [],
  level: 'top',
  resource: undefined,
  limit: undefined,
};
const MAX_SCOPES = 16;
const MAX_INDIRECTIONS = 4;

/** An option's text. `nil` is empty, and one that isn't given is undefined. */
export function optionText(call: Call, key: string): string | undefined {
  const option = call.option(key);
  return option.exists ? textOf(option) : undefined;
}

function textOf(term: Term): string {
  return (term.expr.op === 'unknown' && !term.expr.form) || term.exact === 'false' ? '' : term.texts[0]!;
}

const extended = (parts: readonly string[], part: string | undefined): readonly string[] =>
  part ? [...parts, part] : parts;

export const hasLimit = (call: Call): boolean => call.option('only', 'except').exists;

function withOptions(outer: RouteScope, call: Call, own: { path?: string; as?: string; module?: string }): RouteScope {
  const isNested = outer.level === 'nested';
  const shallow = optionText(call, 'shallow');
  return {
    ...outer,
    path: extended(outer.path, own.path),
    as: extended(outer.as, own.as),
    module: extended(outer.module, optionText(call, 'module') ?? own.module),
    controller: optionText(call, 'controller') ?? outer.controller,
    action: optionText(call, 'action') ?? outer.action,
    to: optionText(call, 'to') ?? outer.to,
    isShallow: shallow === undefined ? outer.isShallow : shallow !== '',
    shallowPath: extended(outer.shallowPath, optionText(call, 'shallow_path') ?? (isNested ? '' : own.path)),
    shallowAs: extended(outer.shallowAs, optionText(call, 'shallow_prefix') ?? (isNested ? '' : own.as)),
    limit: hasLimit(call) ? call : outer.limit,
  };
}

export function atLevel(outer: RouteScope, level: Level): RouteScope {
  const { resource } = outer;
  if (!resource) return outer;
  const { isSingular, path, param, memberName } = resource;
  if (level === 'collection') return { ...outer, level, path: [...outer.path, path] };
  if (level === 'new') return { ...outer, level, path: [...outer.path, path, 'new'] };
  const base = outer.isShallow && !isSingular ? { path: outer.shallowPath, as: outer.shallowAs } : outer;
  const id = isSingular ? [] : [level === 'member' ? `:${param}` : `:${memberName}_${param}`];
  const as = level === 'nested' ? [...base.as, memberName] : base.as;
  return { ...outer, level, as, path: [...base.path, path, ...id] };
}

const nestedIn = (scope: RouteScope): RouteScope => (scope.level === 'resource' ? atLevel(scope, 'nested') : scope);

/** The scope of each resource that `resources` or `resource` names. */
export function resourceScopes(outer: RouteScope, call: Call): RouteScope[] {
  const isSingular = call.name === 'resource';
  return namesGivenTo(call).map((written) => {
    const name = optionText(call, 'as') || written;
    const memberName = isSingular ? name : singular(name);
    const collectionName = !isSingular && memberName === name ? `${name}_index` : name;
    const path = optionText(call, 'path') ?? written;
    return {
      ...withOptions(nestedIn(outer), call, {}),
      level: 'resource',
      controller: optionText(call, 'controller') ?? (isSingular ? plural(written) : written),
      resource: { isSingular, path, param: optionText(call, 'param') ?? 'id', memberName, collectionName },
      limit: outer.limit,
    };
  });
}

/** The scopes within the block of a call. One that isn't Rails's own, such as `authenticate`, changes nothing. */
function within(outer: RouteScope, call: Site): RouteScope[] {
  switch (call.name) {
    case 'draw': {
      const engine = /^(.*)\.Engine\.routes\b/.exec(call.receiver.origin)?.[1];
      return [engine === undefined ? outer : { ...TOP, engine }];
    }
    case 'namespace':
      return namesGivenTo(call).map((name) => {
        const own = { path: optionText(call, 'path') ?? name, as: optionText(call, 'as') ?? name, module: name };
        return withOptions(nestedIn(outer), call, own);
      });
    case 'scope':
    case 'with_options': {
      const path = optionText(call, 'path') ?? positionalsOf(call).map(textOf).join('/');
      return [withOptions(outer, call, { path, as: optionText(call, 'as') })];
    }
    case 'controller':
      return [{ ...outer, controller: call.arg(0).exact }];
    case 'shallow':
      return [{ ...outer, isShallow: true }];
    case 'resources':
    case 'resource':
      return resourceScopes(outer, call);
    case 'member':
    case 'collection':
    case 'new':
    case 'nested':
      return [atLevel(outer, call.name)];
    default:
      return [outer];
  }
}

function concernScopes(concern: Site, indirections: number): RouteScope[] {
  const name = concern.arg(0).exact ?? '';
  return concern.siblings.flatMap((use) => {
    if (use.name === 'concerns') return namesGivenTo(use).includes(name) ? scopesAt(use, indirections) : [];
    const isUsed = use.name.startsWith('resource') && use.option('concerns').exacts.includes(name);
    return isUsed ? scopesAt(use, indirections).flatMap((scope) => resourceScopes(scope, use)) : [];
  });
}

/** A file below `config/routes/` runs where the main file says `draw`, and a method where it is called. */
function outermostScopes({ author, body: own, place }: Site, indirections: number): RouteScope[] {
  const [, config, name] = /^(.*config\/routes)\/(.+)\.rb$/.exec(author.path) ?? [];
  const main = author.kind === 'file' ? config && author.fileAt(`${config}.rb`) : undefined;
  const { linker, rulebook } = place;
  let uses: Site[] = [];
  if (main) {
    const { unit } = main.entity;
    const body = Body.of(linker, unit);
    const calls = body.callsOf(0).map((index) => new Site(index, placeIn(linker, rulebook, unit, body)));
    uses = calls.filter((call) => call.name === 'draw' && call.arg(0).exact === name);
  } else if (author.kind === 'function') {
    const calls = own.callsOf(0).map((index) => new Site(index, place));
    uses = calls.filter((call) => call.name === author.name);
  }
  return uses.length > 0 ? uses.flatMap((use) => scopesAt(use, indirections)) : [TOP];
}

/** A line has several scopes if it stands in a concern, or in the block of several resources. */
export function scopesAt(site: Site, indirections = 0): RouteScope[] {
  if (indirections > MAX_INDIRECTIONS) return [];
  const { enclosing } = site;
  const concern = enclosing.findIndex(({ name }) => name === 'concern');
  const start =
    concern < 0 ? outermostScopes(site, indirections + 1) : concernScopes(enclosing[concern]!, indirections + 1);
  return enclosing
    .slice(0, concern < 0 ? undefined : concern)
    .reduceRight((scopes, call) => scopes.flatMap((scope) => within(scope, call)).slice(0, MAX_SCOPES), start);
}
