/** The controllers of ASP.NET and ASP.NET Core. */
import { uniqueBy } from '../../../../base/collections.ts';
import { Flag } from '../../../facts/declaration.ts';
import { CSharpFlag } from '../../../languages/csharp/conventions.ts';
import { overriddenBy } from '../../../linker/channels/overrides.ts';
import type { Halves } from '../../halves.ts';
import { defineModel, type Model } from '../../model.ts';
import { Definition } from '../../reading/definition.ts';
import { ROOT } from '../../routers.ts';
import { inheritedAttributes, isPublicMethod, partsOfClass, withoutAsync } from './reading.ts';
import { combined, type Selector, selectorsAmong } from './route-attributes.ts';
import { conventionalPaths, DEFAULT_PATTERN, type RouteValues, startupOf } from './startup.ts';

const LIBRARY_BASE = /Controller(?:Base)?$/;
const ABSOLUTE = /^~?\//;
const VERSION = /\{\w+:apiVersion\}/g;
const VERB_FIRST = /^(?:Get|Post|Put|Patch|Delete)/;
/** A controller may be its own filter, or be disposed of. */
const NO_ACTION = /^(?:Dispose(?:Async)?|On(?:Action|Result)Execut\w+)$/;

export const controllerName = ({ name }: Definition): string => name.replace(/Controller$/, '');

export function actionName(method: Definition): string {
  return method.annotation(['ActionNameAttribute'])?.arg(0).exact ?? withoutAsync(method.name);
}

export function areaOf(controller: Definition): string | undefined {
  return inheritedAttributes(controller, ['AreaAttribute'])[0]?.arg(0).exact;
}

/** The name by which links and redirects find an action's routes. */
export const actionRoute = (controller: string, action: string): string =>
  `action:${controller}/${action}`.toLowerCase();

/** A method, then those that it overrides. */
function withOverridden(method: Definition, depth = 0): Definition[] {
  const { entity, place } = method;
  const base = entity.has(CSharpFlag.Override) && depth < 8 ? overriddenBy(place.linker, entity)[0] : undefined;
  return base ? [method, ...withOverridden(new Definition(base, place), depth + 1)] : [method];
}

/** Those of the nearest of these that has any. */
function nearestSelectors(holders: readonly (readonly Definition[])[]): Selector[] {
  const lists = holders.map((parts) => selectorsAmong(parts.flatMap(({ annotations }) => annotations)));
  return lists.find((list) => list.length > 0) ?? [];
}

/** Those of this part of a class. The first part also has the inherited ones. */
function actionsOf(part: Definition): Definition[] {
  const [whole] = partsOfClass(part);
  const classes = whole!.lineage.filter(({ kind }) => kind === 'class');
  const methods = uniqueBy(
    classes.flatMap(({ members }) => members.filter(isPublicMethod)),
    ({ name, parameters }) => `${name} ${parameters.map(({ term }) => term.types[0]?.name).join()}`,
  );
  const overridden = new Set(methods.flatMap((method) => withOverridden(method).slice(1)).map(({ key }) => key));
  return methods.filter((method) => {
    const { key, name, entity, parent } = method;
    const isInherited = parent!.name !== part.name;
    if (isInherited ? whole!.key !== part.key : parent!.key !== part.key) return false;
    if (overridden.has(key) || NO_ACTION.test(name) || entity.declaration.typeParameters.length > 0) return false;
    return !withOverridden(method).some((version) => version.annotation(['NonActionAttribute']));
  });
}

const hyphenated = (name: string): string => name.replaceAll(/([a-z])([A-Z])/g, '$1-$2').toLowerCase();

function withTokens(path: string, values: RouteValues, spell: (name: string) => string): string {
  const replaced = path.replaceAll(/\[(controller|action|area)\]|\{(controller|action|area)[^}]*\}/gi, (whole, a, b) =>
    spell(values[String(a ?? b).toLowerCase()] ?? whole),
  );
  return replaced.replaceAll(/([[\]])\1/g, '$1');
}

/** `1.0` is written `1` in a path. */
function withVersions(path: string, action: Definition, controller: Definition): string[] {
  if (path.search(VERSION) < 0) return [path];
  const own = action.annotations.filter(({ name }) => /^(?:MapTo)?ApiVersionAttribute$/.test(name));
  const attributes = own.length > 0 ? own : inheritedAttributes(controller, ['ApiVersionAttribute']);
  const versions = attributes.flatMap((attribute) => attribute.arg(0).exacts);
  return versions.length > 0 ? versions.map((version) => path.replace(VERSION, version.replace(/\.0$/, ''))) : [path];
}

function declareRoutes(controller: Definition, isConventional: boolean, out: Halves): void {
  const classes = controller.lineage.filter(({ kind }) => kind === 'class');
  const prefixes = nearestSelectors(classes.map(partsOfClass)).flatMap(({ template }) => template ?? []);
  const { patterns, transformsTokens, isByAttributes } = startupOf(controller);
  const spell = transformsTokens ? hyphenated : (name: string): string => name;
  const isMvc = isConventional && !isByAttributes && controller.asType.isA(['Controller']);
  const usable = patterns.length === 0 && isMvc ? [DEFAULT_PATTERN] : isConventional ? patterns : [];
  for (const action of actionsOf(controller)) {
    const values = { controller: controllerName(controller), action: actionName(action), area: areaOf(controller) };
    const sites = out.sitesOf(action, 'annotation').filter(({ parameter }) => !parameter);
    const stated = selectorsAmong(sites);
    const selectors = stated.length > 0 ? stated : nearestSelectors(withOverridden(action).map((method) => [method]));
    if (selectors.length === 0 && !isConventional) continue;
    for (const { methods, template, attribute } of combined(selectors)) {
      const names = [actionRoute(values.controller, values.action), ...(attribute?.keyword('Name').exacts ?? [])];
      const here = out.at(sites.find((site) => site === attribute) ?? action);
      const route = { methods, router: ROOT, handlers: action, names };
      if (template === undefined && prefixes.length === 0) {
        for (const pattern of usable) {
          const implied =
            pattern.isByVerb && methods.length === 0 ? (VERB_FIRST.exec(action.name)?.[0] ?? 'POST') : methods;
          here.route({ ...route, methods: implied, path: conventionalPaths(pattern, values) });
        }
        continue;
      }
      const own = template ?? '';
      const paths = ABSOLUTE.test(own) || prefixes.length === 0 ? [own] : prefixes.map((prefix) => `${prefix}/${own}`);
      const path = paths
        .map((joined) => withTokens(joined.replace(ABSOLUTE, '').replace(/\/$/, ''), values, spell))
        .flatMap((whole) => withVersions(whole, action, controller));
      here.route({ ...route, path });
    }
  }
}

/** A class named like a controller is none unless a base or an attribute from a library says so. */
export function isController(type: Definition): boolean {
  const hasBase = type.asType.lineage.some(({ name, definition }) => !definition && LIBRARY_BASE.test(name));
  const isMarked = inheritedAttributes(type, ['ApiControllerAttribute', 'ControllerAttribute']).length > 0;
  return isMarked || (hasBase && (type.name.endsWith('Controller') || type.asType.isA(/^Controller(?:Base)?$/)));
}

function readClass(type: Definition, out: Halves): void {
  const { entity } = type;
  if (entity.has(Flag.Abstract | Flag.Static | Flag.Hidden) || entity.declaration.typeParameters.length > 0) return;
  const isConventional = isController(type);
  if (!isConventional && !type.members.some(({ annotations }) => selectorsAmong(annotations).length > 0)) return;
  if (inheritedAttributes(type, ['NonControllerAttribute']).length === 0) declareRoutes(type, isConventional, out);
}

export const controllers: Model = defineModel({ rules: [{ on: 'declaration', kinds: ['class'], run: readClass }] });
