/** What a project's start-up code says about the routes of all its controllers. */
import { cached } from '../../../linker/linker.ts';
import { joinPath } from '../../../linker/project-paths.ts';
import type { Entity } from '../../../linker/unit.ts';
import type { Call } from '../../reading/call.ts';
import { Definition } from '../../reading/definition.ts';
import { placeIn } from '../../reading/place.ts';
import type { Rulebooks } from '../../rulebook.ts';
import { callsInFile, projectFolder } from './reading.ts';

/** The controller, action and area of a route, by those names. */
export type RouteValues = Readonly<Record<string, string | undefined>>;

export interface RoutePattern {
  template: string;
  defaults: RouteValues;
  /** The first word of an action's name is its HTTP method. */
  isByVerb: boolean;
}

export interface Startup {
  patterns: readonly RoutePattern[];
  /** `[controller]` and `[action]` are transformed, which in practice always means into words with hyphens. */
  transformsTokens: boolean;
  /** It maps the routes of attributes, so it has no pattern unless it states one. */
  isByAttributes: boolean;
}

export const DEFAULT_PATTERN: RoutePattern = {
  template: '{controller=Home}/{action=Index}/{id?}',
  defaults: {},
  isByVerb: false,
};

const FILES = ['Program.cs', 'Startup.cs', 'App_Start/RouteConfig.cs', 'App_Start/WebApiConfig.cs'];
const DEFAULT_ROUTES = ['MapDefaultControllerRoute', 'UseMvcWithDefaultRoute'];
const ROUTES = ['MapControllerRoute', 'MapRoute', 'MapHttpRoute', 'MapAreaControllerRoute', 'MapAreaRoute'];
const TRANSFORMER = 'RouteTokenTransformerConvention';
const ATTRIBUTE_ROUTES = 'MapControllers';
const VALUE_NAMES = ['area', 'controller', 'action'];

function patternOf(call: Call): RoutePattern[] {
  if (DEFAULT_ROUTES.includes(call.name)) return [DEFAULT_PATTERN];
  const isOfArea = call.name.includes('Area');
  const template = call.arg(isOfArea ? 2 : 1, 'pattern', 'template', 'url', 'routeTemplate').exact;
  const given = call.arg(isOfArea ? 3 : 2, 'defaults');
  const defaults = Object.fromEntries(VALUE_NAMES.map((name) => [name, given.field(name).exact]));
  if (isOfArea) defaults['area'] = call.arg(1, 'areaName').exact;
  return template === undefined ? [] : [{ template, defaults, isByVerb: call.name === 'MapHttpRoute' }];
}

const startupIn = cached<Entity, Startup | undefined>(undefined, (linker, file) => {
  const place = placeIn(linker, (linker.conventions as Rulebooks).of(file.unit), file.unit);
  const calls = callsInFile(new Definition(file, place), [...DEFAULT_ROUTES, ...ROUTES, TRANSFORMER, ATTRIBUTE_ROUTES]);
  return {
    patterns: calls.filter(({ name }) => name !== TRANSFORMER && name !== ATTRIBUTE_ROUTES).flatMap(patternOf),
    transformsTokens: calls.some(({ name }) => name === TRANSFORMER),
    isByAttributes: calls.some(({ name }) => name === ATTRIBUTE_ROUTES),
  };
});

export function startupOf(controller: Definition): Startup {
  const [{ linker }, folder] = [controller.place, projectFolder(controller)];
  const found = FILES.flatMap((name) => {
    const file = linker.file(joinPath(folder, name));
    return (file && startupIn(linker, file)) ?? [];
  });
  return {
    patterns: found.flatMap(({ patterns }) => patterns),
    transformsTokens: found.some(({ transformsTokens }) => transformsTokens),
    isByAttributes: found.some(({ isByAttributes }) => isByAttributes),
  };
}

const isSame = (a: string | undefined, b: string | undefined): boolean => a?.toLowerCase() === b?.toLowerCase();

/** The paths at which a pattern reaches an action: the whole one, then those that leave defaults out. */
export function conventionalPaths({ template, defaults, isByVerb }: RoutePattern, values: RouteValues): string[] {
  const unnamed = new Set(isByVerb ? ['area', 'controller'] : VALUE_NAMES);
  const segments = template.split('/').map((segment) => {
    const [, name = '', fallback = defaults[name]] = /^\{(\w+)(?::[^=}]*)?(?:=([^}]*))?\??\}$/.exec(segment) ?? [];
    if (!VALUE_NAMES.includes(name))
      return { text: segment, isDefault: false, isOptional: /[?=][^{]*\}$/.test(segment) };
    unnamed.delete(name);
    return { text: values[name], isDefault: isSame(fallback, values[name]), isOptional: false };
  });
  if (segments.some(({ text }) => text === undefined)) return [];
  if ([...unnamed].some((name) => !isSame(defaults[name], values[name]))) return [];
  const pathUpTo = (end: number): string =>
    segments
      .slice(0, end)
      .map(({ text }) => text)
      .join('/');
  const paths = [pathUpTo(segments.length)];
  for (let last = segments.length - 1; segments[last]?.isDefault || segments[last]?.isOptional; last--) {
    if (segments[last]!.isDefault) paths.push(pathUpTo(last));
  }
  return paths;
}
