import type { FileLinking } from '../linker/file-linking.ts';
import type { Entity } from '../linker/unit.ts';
import type { FileWiring } from './file-wiring.ts';
import { type Handlers, type Naming, symbolsOf } from './handlers.ts';
import type { Body } from './reading/body.ts';
import type { Site } from './reading/site.ts';
import { Term } from './reading/term.ts';
import { combinations, HOLE, isExact } from './reading/texts.ts';
import type { Router } from './routers.ts';
import { joinRoutePath } from './routing/paths.ts';
import type { MountHalf, Prefixes, Relayable } from './routing/wiring.ts';
import type { Wrappers } from './wrappers.ts';

/** A text, alternatives, or a value that is or lists texts. */
export type Texts = Term | string | readonly string[] | undefined;

export function textsIn(texts: Texts): readonly string[] {
  if (texts instanceof Term) return texts.itemsOrSelf.flatMap((item) => item.texts);
  return typeof texts === 'string' ? [texts] : (texts ?? []);
}

/** Where a rule is applied, and what becomes of its halves. */
export interface Spot {
  readonly file: FileLinking;
  readonly body: Body;
  readonly wiring: FileWiring;
  readonly wrappers: Wrappers;
  /** The symbol that the halves count for, and their lines. */
  readonly author: Entity;
  readonly line: number;
  readonly endLine: number;
  /** The call that the rule reads. Through a wrapper, it stands in that wrapper. */
  readonly site: Site | undefined;
  readonly isRelayed: boolean;
  /** The call of the outermost wrapper. */
  readonly caller: Site | undefined;
  /** Whether the half that this text describes is wanted. */
  admits(half: string): boolean;
}

/** The same spot for another call. Every spot has one shape this way, which a spread would not give it. */
export function spotAt(spot: Spot, site: Site): Spot {
  const { file, body, wiring, wrappers, author, line, endLine, isRelayed, caller, admits } = spot;
  return { file, body, wiring, wrappers, author, line, endLine, site, isRelayed, caller, admits };
}

export interface Prefix {
  prefix?: Texts;
  /** What comes before the names of its routes, with its separator. */
  namePrefix?: string;
  /** The own paths of the routes that go without it. */
  except?: readonly string[];
}

export interface Route {
  /** In any case. Without one it answers every method. */
  methods?: Texts;
  path: Texts;
  /** The default is the call's receiver. */
  router?: Router;
  handlers: Handlers;
  middleware?: Handlers;
  names?: Texts;
  /** Only links and forms lead to it. */
  isPage?: boolean;
  /** It is a route only where its router is mounted. */
  needsMount?: boolean;
}

export interface MiddlewareScope {
  /** A path below the router that it is limited to. */
  under?: Texts;
  /** The routes and mounts that come before this call don't run it. */
  isOrdered?: boolean;
}

const METHOD = /^(?:GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS|TRACE|CONNECT)$/;

/** `get`, `HttpMethod.Get` and `http.MethodGet` all give `GET`. */
export function methodsIn(methods: Texts): string[] {
  const written =
    methods instanceof Term
      ? methods.itemsOrSelf.flatMap((item) =>
          item.exact === undefined ? item.trail.map(({ name }) => name) : item.texts,
        )
      : textsIn(methods);
  return [...new Set(written.map((name) => name.toUpperCase().replace(/^METHOD_?/, '')))].filter((name) =>
    METHOD.test(name),
  );
}

function prefixesOf({ prefix, namePrefix = '', except }: Prefix): Prefixes {
  const paths = textsIn(prefix);
  return { paths: paths.length > 0 ? paths : [''], name: namePrefix, except };
}

/** The halves of HTTP: routers, routes and requests. */
export class RouteHalves {
  protected readonly spot: Spot;

  constructor(spot: Spot) {
    this.spot = spot;
  }

  /** This call makes a router. */
  router(prefix: Prefix = {}): void {
    const { site, wiring } = this.spot;
    wiring.routers.made.add(site!.id);
    this.prefix(site!, prefix);
  }

  /** This call makes a router within another, by default its receiver. Routes in its lambdas are added to it. */
  group({ parent, middleware, ...prefix }: Prefix & { parent?: Router; middleware?: Handlers } = {}): void {
    const site = this.spot.site!;
    this.router();
    // On the mount, each prefix that a wrapper is given stays with the router that it is given.
    this.#mount('group', parent ?? site.receiver, site, prefix);
    this.middleware(site, middleware);
  }

  /** A router's own prefix. Several are alternatives. */
  prefix(router: Router, prefix: Prefix): void {
    const prefixes = prefixesOf(prefix);
    if ((prefixes.name === '' && prefixes.paths.join('') === '') || !this.#admits('prefix', prefixes)) return;
    this.#later(() => {
      for (const id of this.#parents(router))
        this.spot.wiring.routing.prefixes.push({ ...prefixes, ...this.#origin, router: id });
    });
  }

  /** Puts `child` below `parent`, by default the call's receiver. `replaces` drops the child's own prefix. */
  mount({ parent, child, replaces, ...prefix }: Prefix & { parent?: Router; child: Router; replaces?: boolean }): void {
    this.#mount(replaces ? 'replacing' : 'mounted', parent ?? this.spot.site!.receiver, child, prefix);
    this.registers();
  }

  /** `holder` stands for `child` too, which matters only if it is mounted. */
  hold(holder: Router, child: Router): void {
    this.#mount('held', holder, child, {});
  }

  /** Says that two routers are one, as when a library wraps one. */
  alias(a: Router, b: Router): void {
    if (!this.#admits('alias', '')) return;
    this.#later(() => {
      const { routers, routing } = this.spot.wiring;
      const others = routers.children(b);
      for (const id of this.#parents(a)) for (const other of others) routing.aliases.push([id, other]);
    });
  }

  /** Every route of the router runs these too. */
  middleware(router: Router, handlers: Handlers, { under, isOrdered }: MiddlewareScope = {}): void {
    if (handlers === undefined || this.spot.isRelayed || !this.#admits('middleware', '')) return;
    const symbols = this.#idsOf(handlers, 'middleware');
    if (symbols.length === 0) return;
    const scope = {
      under: under === undefined ? under : textsIn(under),
      after: isOrdered ? this.spot.site?.id : undefined,
    };
    this.#later(() => {
      for (const id of this.#parents(router))
        this.spot.wiring.routing.middleware.push({ router: id, symbols, ...scope });
    });
  }

  route({ methods: given, path, router, handlers, middleware, names, isPage, needsMount }: Route): void {
    const { site, line, endLine, wiring, author } = this.spot;
    const listed = methodsIn(given);
    const [methods, paths] = [listed.length > 0 ? listed : ['ANY'], textsIn(path)];
    if (paths.length === 0 || !this.#admits('route', [methods, paths])) return;
    const label = `${methods[0]} ${joinRoutePath([paths[0]!])}`;
    const symbols = {
      middleware: this.#idsOf(middleware, `${label} middleware`),
      handlers: this.#idsOf(handlers, `${label} handler`),
    };
    const half = { methods, paths, names: textsIn(names).filter(isExact), ...symbols, line, endLine, ...this.#origin };
    this.registers();
    this.#later(() => {
      const routers = (router ?? site) ? this.#parents(router ?? site!.receiver) : [author.key];
      wiring.routing.routes.push({ ...half, routers, isPage, needsMount });
    });
  }

  /** `url` may be a `namedRoute`. `base` comes before a URL that has no host. */
  request({
    method,
    url,
    base,
    isLoose = false,
    isLink,
  }: {
    method?: Texts;
    url: Texts;
    base?: Texts;
    isLoose?: boolean;
    isLink?: boolean;
  }): void {
    const { wiring, author, line } = this.spot;
    const [methods, bases] = [methodsIn(method), textsIn(base)];
    for (const own of textsIn(url).filter((text) => text !== HOLE)) {
      for (const whole of bases.length > 0 && !own.includes('://') ? combinations([bases, [own]], '/') : [own]) {
        for (const verb of methods.length > 0 ? methods : ['']) {
          const request = { from: wiring.idOf(author), line, method: verb, url: whole, isLoose, isLink };
          if (this.#admits('request', [verb, whole])) wiring.addRequest(request);
        }
      }
    }
  }

  /** Markup keeps this address in an attribute, and a script that reads the attribute has `namedRoute(name)`. */
  keepAddress(name: string, url: Texts): void {
    for (const text of textsIn(url)) this.spot.wiring.routing.kept.push([name, text]);
  }

  protected symbolsOf(handlers: Handlers, name: string): Entity[] {
    const { file, line, endLine } = this.spot;
    const naming: Naming = { name, line, endLine };
    return symbolsOf(file, handlers, naming);
  }

  /** The functions that this call is given are not run by it. */
  registers(): void {
    if (this.spot.site) this.spot.file.registrations.add(this.spot.site.reference);
  }

  #idsOf(handlers: Handlers, name: string): number[] {
    return this.symbolsOf(handlers, name).map(this.spot.wiring.idOf);
  }

  #mount(way: MountHalf['way'], parent: Router, child: Router, prefix: Prefix): void {
    const prefixes = prefixesOf(prefix);
    const given = this.spot.isRelayed && child instanceof Term ? child.definitions.map(({ key }) => key) : [];
    if (!this.#admits(way, [prefixes, given])) return;
    this.#later(() => {
      const { routers, routing } = this.spot.wiring;
      const children = routers.children(child);
      for (const id of this.#parents(parent)) {
        for (const childId of children)
          routing.mounts.push({ ...prefixes, ...this.#origin, parent: id, child: childId, way });
      }
    });
  }

  #parents(router: Router): string[] {
    const { wiring, site, author, caller } = this.spot;
    return wiring.routers.parents(router, site, author, caller);
  }

  #later(add: () => void): void {
    this.spot.wiring.later(add);
  }

  #admits(kind: string, content: unknown): boolean {
    // Unlike the site's id, this is not stored, so it may change with any edit of a wrapper's file.
    const { site } = this.spot;
    return this.spot.admits(`${kind} ${site?.body.unit.path}@${site?.index} ${JSON.stringify(content)}`);
  }

  get #origin(): Relayable {
    return { origin: this.spot.site?.id ?? '', isRelayed: this.spot.isRelayed };
  }
}
