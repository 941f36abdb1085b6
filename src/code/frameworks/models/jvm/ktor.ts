import type { Halves } from '../../halves.ts';
import { defineModel, type Model } from '../../model.ts';
import type { Call } from '../../reading/call.ts';
import type { Definition } from '../../reading/definition.ts';
import { simpleName } from '../../reading/names.ts';
import type { Site } from '../../reading/site.ts';
import { combinations } from '../../reading/texts.ts';
import { usesKey } from '../../rules.ts';
import { valuesOf } from './annotations.ts';

const VERBS = ['get', 'post', 'put', 'patch', 'delete', 'head', 'options'];
const SOCKETS = ['webSocket', 'sse'];
const RESOURCE = ['Resource', 'Location'];
const MAX_PARENTS = 8;

/** A typed resource lies below the one that it has as a property. A location lies below the class around it. */
function resourcePaths(type: Definition | undefined, depth = 0): readonly string[] | undefined {
  const annotation = depth < MAX_PARENTS ? type?.annotation(RESOURCE) : undefined;
  const own = valuesOf(annotation, 'path')[0]?.texts;
  if (!type || !own) return undefined;
  const held = type.members.flatMap(({ kind, types }) => (kind === 'field' ? (types[0]?.definition ?? []) : []));
  const parent =
    held.find((other) => other.annotation(RESOURCE)) ?? (annotation!.name === 'Location' ? type.owner : undefined);
  return combinations([resourcePaths(parent, depth + 1) ?? [''], own], '/');
}

/** A call may have a path before its lambda, or a resource as its type argument. */
function pathsOf(call: Call): readonly string[] {
  const given = call.keyword('path').or(call.args.length > 1 ? call.arg(0) : call.keyword('path'));
  // The libraries that document routes take a lambda there too.
  if (!given.exists || given.isLambda) return resourcePaths(call.typeArgs[0]?.definition) ?? [''];
  return given.call?.name === 'Regex' ? given.call.arg(0).texts : given.texts;
}

/** A client has methods of the same names, but is named before them. */
function isOnRoute({ receiver, args }: Site): boolean {
  return (args.at(-1)?.isLambda ?? false) && (!receiver.exists || receiver.isA(['Route', 'Routing']));
}

function extendsRoute({ functions }: Site): boolean {
  return functions.some(({ entity }) => simpleName(entity.declaration.receiver, entity.unit) === 'Route');
}

function handle(site: Site, out: Halves): void {
  if (!isOnRoute(site)) return;
  const chooser = site.enclosing.find(({ name }) => name === 'route' || name === 'method');
  const method = chooser?.arg(chooser.name === 'route' ? 1 : 0, 'method');
  const methods = site.name === 'handle' ? method : SOCKETS.includes(site.name) ? 'GET' : site.name;
  out.route({ methods, path: pathsOf(site), handlers: site.arg(-1) });
}

export const ktorServer: Model = defineModel({
  libraries: [/^io\.ktor\.(?:server\.)?(?:routing|resources|locations|websocket|sse)\b/],
  routers: { types: ['Route', 'Routing'] },
  rules: [
    { on: 'call', names: [...VERBS, ...SOCKETS, 'handle'], run: handle },
    {
      // With a path, a project's own verb is read as a wrapper.
      on: 'call',
      names: VERBS,
      includesOwn: true,
      run: (site, out) => site.isOwn && site.arg(0).isLambda && extendsRoute(site) && handle(site, out),
    },
    {
      on: 'call',
      names: ['route', 'resource'],
      run: (site, out) => isOnRoute(site) && out.group({ prefix: pathsOf(site) }),
    },
  ],
});

export const ktor: Model = defineModel({
  libraries: ['io.ktor'],
  rules: [
    {
      on: 'call',
      names: [...VERBS, 'submitForm'],
      run(site, out) {
        if (!/client$/i.test(site.receiver.name) && !site.receiver.isA(['HttpClient'])) return;
        const target = site.arg(0, 'urlString', 'url');
        const method = site.name === 'submitForm' ? 'POST' : site.name;
        out.request({ method, url: resourcePaths(target.type) ?? target });
      },
    },
    {
      on: 'call',
      names: ['respondRedirect'],
      run: (site, out) =>
        out.request({ method: 'GET', url: resourcePaths(site.arg(0).type) ?? site.arg(0), isLink: true }),
    },
    usesKey('render', /^(?:Thymeleaf|FreeMarker|Mustache|Pebble)Content$|^respondTemplate$/),
    usesKey('setting', ['property', 'propertyOrNull']),
    // The settings name the modules that the server loads.
    {
      on: 'declaration',
      kinds: ['function'],
      names: /module$|^main$/i,
      run: (module, out) => module.entity.declaration.receiver.op !== 'unknown' && out.entry(module),
    },
  ],
});
