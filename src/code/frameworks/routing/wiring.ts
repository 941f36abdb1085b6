/**
 * What one file says of routes and requests. A route's full path depends on files that know nothing of each other, so
 * these halves are stored and joined after linking. Routers are named by texts that `routers.ts` makes.
 */

/** A half that a wrapper leaves open gives way to those that its callers fill in. */
export interface Relayable {
  /** The call that it was read from. */
  origin: string;
  isRelayed: boolean;
}

export interface Prefixes {
  /** Alternatives, which may have holes. */
  paths: readonly string[];
  /** What comes before the names of routes. */
  name: string;
  /** The own paths of the routes that go without it. One may end in a wildcard. */
  except?: readonly string[];
}

export interface RouteHalf extends Relayable {
  routers: readonly string[];
  methods: readonly string[];
  paths: readonly string[];
  names: readonly string[];
  /** The ids of symbols. */
  handlers: readonly number[];
  middleware: readonly number[];
  /** Only a link leads to it. A client that asks for the same path wants data from elsewhere. */
  isPage?: boolean;
  /** It is a route only where its router is mounted. */
  needsMount?: boolean;
  line: number;
  endLine: number;
}

export interface PrefixHalf extends Prefixes, Relayable {
  router: string;
}

export interface MountHalf extends Prefixes, Relayable {
  parent: string;
  child: string;
  /**
   * A `group` is made from its parent, and is mounted along with it. One that is `passed` is the parameter or the body of
   * a function. One that is `held` stands in a list or among alternatives, which matters only if that is mounted.
   */
  way: 'mounted' | 'replacing' | 'group' | 'passed' | 'held';
}

export interface MiddlewareHalf {
  router: string;
  symbols: readonly number[];
  /** The paths below the router that it is limited to. */
  under?: readonly string[];
  /** The call that adds it, if the routes and mounts that come before that call don't run it. */
  after?: string;
}

export interface Routing {
  routes: RouteHalf[];
  prefixes: PrefixHalf[];
  mounts: MountHalf[];
  /** Two names of one router. */
  aliases: [string, string][];
  /** A call or a variable, and the result of the function that gave it. */
  results: [got: string, returned: string][];
  middleware: MiddlewareHalf[];
  /** The addresses that markup keeps for scripts, which ask for them as a `namedRoute`. */
  kept: [name: string, url: string][];
}

export interface RequestHalf {
  /** The id of the symbol that makes it. */
  from: number;
  line: number;
  /** In upper case, or empty if it is unknown. */
  method: string;
  /** With holes, or a `namedRoute`. */
  url: string;
  /** No model says that it is a request. */
  isLoose: boolean;
  /** It is a link or a form, which may lead to a page. */
  isLink?: boolean;
}

export interface Wiring {
  routing?: Routing;
  requests?: RequestHalf[];
}

const NAME_MARK = '\x01';

/** The address of the route with this name, to stand where a URL does. */
export const namedRoute = (name: string): string => `${NAME_MARK}${name}${NAME_MARK}`;

export const routeNameIn = (url: string): string | undefined => url.split(NAME_MARK)[1];
