/** Gives each route its full paths, by following its router up through every mount. */
import { append, groupBy, uniqueBy } from '../../../base/collections.ts';
import { HOLE, isExact } from '../reading/texts.ts';
import { isListed, joinRoutePath } from './paths.ts';
import { isCovered, type PendingMiddleware, pendingFrom, runBy } from './middleware.ts';
import type { MiddlewareHalf, MountHalf, Prefixes, Relayable, RouteHalf, Routing } from './wiring.ts';

export interface FullRoute {
  method: string;
  path: string;
  names: readonly string[];
  middleware: readonly number[];
  half: RouteHalf;
}

/** One way to a router from the outside. */
interface Context {
  parts: readonly string[];
  name: string;
  middleware: readonly PendingMiddleware[];
  /** For each part, the routes that go without it. */
  exceptions: readonly Prefixes['except'][];
  /** Whether a mount or a prefix lies on it. */
  isAnchored: boolean;
}

const MAX_CONTEXTS = 16;
const MAX_DEPTH = 24;
const OUTSIDE: Context = { parts: [], exceptions: [], name: '', middleware: [], isAnchored: false };
const NO_PREFIX: Prefixes = { paths: [''], name: '' };

function filledIn<Half extends Relayable & { paths: readonly string[] }>(halves: readonly Half[]): Half[] {
  const relayed = new Set(halves.filter(({ isRelayed }) => isRelayed).map(({ origin }) => origin));
  return halves.filter(({ origin, isRelayed, paths }) => isRelayed || !relayed.has(origin) || paths.every(isExact));
}

function extended(context: Context, { paths, name, except }: Prefixes): Context[] {
  return paths.map((path) => ({
    ...context,
    parts: [...context.parts, path],
    exceptions: [...context.exceptions, except],
    name: context.name + name,
    isAnchored: context.isAnchored || path !== '',
  }));
}

/** All the routers of a project, with those that are one merged. */
export class RouterTree {
  readonly #sameAs = new Map<string, string>();
  readonly #mounts = new Map<string, MountHalf[]>();
  readonly #prefixes = new Map<string, Prefixes[]>();
  readonly #middleware = new Map<string, MiddlewareHalf[]>();
  readonly #contexts = new Map<string, readonly Context[]>();
  readonly #routes: ReadonlySet<RouteHalf>;

  constructor(routings: readonly Routing[]) {
    this.#routes = new Set(filledIn(routings.flatMap(({ routes }) => routes)));
    const mounts = filledIn(routings.flatMap((routing) => routing.mounts));
    for (const [a, b] of routings.flatMap(({ aliases }) => aliases)) this.#merge(a, b);
    mounts.push(...this.#takeResults(routings, mounts));
    for (const prefix of filledIn(routings.flatMap(({ prefixes }) => prefixes))) {
      append(this.#prefixes, this.#find(prefix.router), prefix);
    }
    for (const half of routings.flatMap(({ middleware }) => middleware)) {
      append(this.#middleware, this.#find(half.router), half);
    }
    this.#placeMounts(mounts);
  }

  routesOf(half: RouteHalf): FullRoute[] {
    if (!this.#routes.has(half)) return [];
    const contexts = half.routers
      .flatMap((router) => this.#contextsOf(this.#find(router), []))
      .filter(({ isAnchored }) => isAnchored || !half.needsMount);
    const routes = contexts.flatMap(({ parts, exceptions, name, middleware }) =>
      half.paths
        .filter((own) => own !== HOLE)
        .flatMap((own) =>
          half.methods.map((method) => ({
            method,
            path: joinRoutePath([...parts.filter((_, i) => !isListed(own, exceptions[i])), own]),
            names: half.names.map((ownName) => name + ownName),
            middleware: runBy(middleware, half.origin)
              .flatMap((step) => (isCovered(joinRoutePath([...parts, own]), step) ? step.symbols : []))
              .concat(half.middleware),
            half,
          })),
        ),
    );
    // Two mounts may give one path, each under a name of its own.
    return [...groupBy(routes, ({ method, path }) => `${method} ${path}`).values()].map((alike) => ({
      ...alike[0]!,
      names: [...new Set(alike.flatMap(({ names }) => names))],
    }));
  }

  #find(router: string): string {
    let root = router;
    for (let next = this.#sameAs.get(root); next !== undefined; next = this.#sameAs.get(root)) root = next;
    if (root !== router) this.#sameAs.set(router, root);
    return root;
  }

  #merge(a: string, b: string): void {
    const [rootA, rootB] = [this.#find(a), this.#find(b)];
    if (rootA !== rootB) this.#sameAs.set(rootA, rootB);
  }

  /** What a function returns is one router for all its callers, unless it is a blank one that each of them fills. */
  #takeResults(routings: readonly Routing[], mounts: readonly MountHalf[]): MountHalf[] {
    const holders = [...[...this.#routes].flatMap(({ routers }) => routers), ...mounts.map(({ parent }) => parent)];
    const filled = new Set(holders.map((router) => this.#find(router)));
    let pending = routings.flatMap(({ results }) => results);
    for (let before = Infinity; pending.length < before;) {
      before = pending.length;
      pending = pending.filter(([got, returned]) => {
        if (!filled.has(this.#find(returned))) return true;
        this.#merge(got, returned);
        return false;
      });
    }
    return pending.map(([child, parent]) => ({
      ...NO_PREFIX,
      parent,
      child,
      way: 'held',
      origin: '',
      isRelayed: false,
    }));
  }

  #placeMounts(mounts: readonly MountHalf[]): void {
    const groups = mounts.filter(({ way }) => way === 'group');
    const madeFrom = new Map(groups.map(({ child, parent }) => [this.#find(child), this.#find(parent)]));
    const topOf = (router: string): string => {
      let top = this.#find(router);
      for (let steps = 0; madeFrom.has(top) && steps < MAX_DEPTH; steps++) top = madeFrom.get(top)!;
      return top;
    };
    for (const mount of mounts) {
      const isWhole = mount.way === 'mounted' || mount.way === 'replacing';
      const child = isWhole ? topOf(mount.child) : this.#find(mount.child);
      if (child !== (isWhole ? topOf(mount.parent) : this.#find(mount.parent))) append(this.#mounts, child, mount);
    }
  }

  #contextsOf(router: string, above: readonly string[]): readonly Context[] {
    const known = this.#contexts.get(router);
    if (known) return known;
    if (above.includes(router) || above.length > MAX_DEPTH) return [];
    const own = this.#prefixes.get(router) ?? [NO_PREFIX];
    const through = (mount: MountHalf): Context[] => {
      const outer = this.#contextsOf(this.#find(mount.parent), [...above, router]);
      const mounted = outer.flatMap((context) =>
        extended({ ...context, middleware: runBy(context.middleware, mount.origin) }, mount),
      );
      if (mount.way === 'mounted' || mount.way === 'replacing')
        for (const context of mounted) context.isAnchored = true;
      const kept = mount.way === 'replacing' ? own.map(({ name }) => ({ ...NO_PREFIX, name })) : own;
      const counted = mounted.filter(({ isAnchored }) => isAnchored || mount.way !== 'held');
      return counted.flatMap((context) => kept.flatMap((prefix) => extended(context, prefix)));
    };
    const mounted = this.#mounts.get(router)?.flatMap(through) ?? [];
    const all = mounted.length > 0 ? mounted : own.flatMap((prefix) => extended(OUTSIDE, prefix));
    const middleware = this.#middleware.get(router) ?? [];
    const contexts = uniqueBy(all, ({ parts, name }) => `${joinRoutePath(parts)} ${name}`)
      .slice(0, MAX_CONTEXTS)
      .map((context) => ({
        ...context,
        middleware: [...context.middleware, ...pendingFrom(middleware, context.parts)],
      }));
    this.#contexts.set(router, contexts);
    return contexts;
  }
}
