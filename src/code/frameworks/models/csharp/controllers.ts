/** The controllers of ASP.NET and ASP.NET Core. */
import { uniqueBy } from '../../../../base/collections.ts';
import { Flag } from '../../../facts/declaration.ts';
import { CSharpFlag } from '../../../languages/csharp/vocabulary.ts';
import { overriddenBy } from '../../../linker/channels/overrides.ts';
import type { Halves } from '../../halves.ts';
import { defineModel, type Model } from '../../model.ts';
import type { Call } from '../../reading/call.ts';
import { Definition } from '../../reading/definition.ts';
import { methodsIn } from '../../route-halves.ts';
import { ROOT } from '../../routers.ts';
import { inheritedAttributes, isPublicMethod, partsOfClass, withoutAsync } from './reading.ts';
import { conventionalPaths, DEFAULT_PATTERN, type RouteValues, startupOf } from './startup.ts';

interface Selector {
  /** Without any, it answers every method. */
  methods: readonly string[];
  template: string | undefined;
  attribute: Call | undefined;
}

const ROUTING = /^(?:Http(?:Get|Post|Put|Patch|Delete|Head|Options)|AcceptVerbs|Route)Attribute$/;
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

function selectorOf(attribute: Call): Selector {
  const isVerbList = attribute.name === 'AcceptVerbsAttribute';
  const template = isVerbList ? attribute.keyword('Route') : attribute.arg(0, 'template');
  const methods = isVerbList
    ? attribute.args.flatMap((verb) => methodsIn(verb))
    : methodsIn(attribute.name.slice('Http'.length, -'Attribute'.length));
  return { methods, template: template.exists ? template.texts[0] : undefined, attribute };
}

/** A method attribute without a template constrains each `[Route]` beside it. If there is none, it is a route itself. */
function selectorsOf(attributes: readonly Call[]): Selector[] {
  const all = attributes.map(selectorOf);
  const constraints = all.filter(({ methods, template }) => methods.length > 0 && template === undefined);
  const others = all.filter((selector) => !constraints.includes(selector));
  if (others.every(({ methods }) => methods.length > 0)) {
    return all.length > 0 ? all : [{ methods: [], template: undefined, attribute: undefined }];
  }
  const verbs = constraints.flatMap(({ methods }) => methods);
  return others.map((selector) => (selector.methods.length > 0 ? selector : { ...selector, methods: verbs }));
}

/** A method, then those that it overrides. */
function withOverridden(method: Definition, depth = 0): Definition[] {
  const { entity, place } = method;
  const base = entity.has(CSharpFlag.Override) && depth < 8 ? overriddenBy(place.linker, entity)[0] : undefined;
  return base ? [method, ...withOverridden(new Definition(base, place), depth + 1)] : [method];
}

function routingAttributes(method: Definition): Call[] {
  const lists = withOverridden(method).map(({ annotations }) => annotations.filter(({ name }) => ROUTING.test(name)));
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
  const prefixes = inheritedAttributes(controller, ['RouteAttribute', 'RoutePrefixAttribute']).map(
    (attribute) => attribute.arg(0, 'template').texts[0]!,
  );
  const { patterns, transformsTokens } = startupOf(controller);
  const spell = transformsTokens ? hyphenated : (name: string): string => name;
  const isMvc = isConventional && controller.asType.isA(['Controller']);
  const usable = patterns.length === 0 && isMvc ? [DEFAULT_PATTERN] : isConventional ? patterns : [];
  for (const action of actionsOf(controller)) {
    const values = { controller: controllerName(controller), action: actionName(action), area: areaOf(controller) };
    const sites = out.sitesOf(action, 'annotation').filter(({ name, parameter }) => ROUTING.test(name) && !parameter);
    const attributes = sites.length > 0 ? sites : routingAttributes(action);
    if (attributes.length === 0 && !isConventional) continue;
    for (const { methods, template, attribute } of selectorsOf(attributes)) {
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
  if (!isConventional && !type.members.some((member) => member.annotation(ROUTING))) return;
  if (inheritedAttributes(type, ['NonControllerAttribute']).length === 0) declareRoutes(type, isConventional, out);
}

export const controllers: Model = defineModel({ rules: [{ on: 'declaration', kinds: ['class'], run: readClass }] });
