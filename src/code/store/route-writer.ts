import { compareText, groupBy, uniqueBy } from '../../base/collections.ts';
import { wideHash } from '../../base/hash.ts';
import type { SqlValue } from '../../base/sqlite.ts';
import { SYMBOL_KINDS } from '../facts/declaration.ts';
import { parentOf } from '../files/paths.ts';
import { pageChannel } from '../frameworks/channels.ts';
import { type FullRoute, RouterTree } from '../frameworks/routing/expand.ts';
import { type Match, RouteMatcher } from '../frameworks/routing/match.ts';
import type { RequestHalf, Routing } from '../frameworks/routing/wiring.ts';
import { END_ROLES, LINK_KINDS } from '../linker/links.ts';
import type { IndexedFile } from './catalog.ts';
import { EDGE_WIDTH, END_WIDTH, type LinkRows } from './link-rows.ts';
import type { OpenIndex } from './open-index.ts';
import { SYMBOL_WIDTH } from './scan-file.ts';
import { FIRST_ROUTE_SLOT, symbolId, symbolRange } from './schema.ts';

interface PlacedRoute extends FullRoute {
  id: number;
  file: IndexedFile;
}

const DISPATCHES = LINK_KINDS.indexOf('dispatches');
const RECEIVES = END_ROLES.indexOf('receives');
const ROUTE = SYMBOL_KINDS.indexOf('route');

const isAside = ({ role }: IndexedFile): boolean => role === 'test' || role === 'example';

/** Those whose files have the most folders in common with this one. */
function closestTo({ path }: IndexedFile, matches: readonly Match<PlacedRoute>[]): readonly Match<PlacedRoute>[] {
  for (let folder = parentOf(path); folder !== '' && matches.length > 1; folder = parentOf(folder)) {
    const within = matches.filter(({ route }) => route.file.path.startsWith(`${folder}/`));
    if (within.length > 0) return within;
  }
  return matches;
}

/** Writes the routes, whose paths depend on many files, and the edges from the requests that go to them. */
export class RouteWriter {
  readonly #index: OpenIndex;
  readonly #withNewRequests = new Set<number>();
  #hasNewRouting = false;

  constructor(index: OpenIndex) {
    this.#index = index;
  }

  clear(file: number): void {
    const { database } = this.#index;
    database.run('DELETE FROM requests WHERE file = ?', file);
    if (!database.get('DELETE FROM routings WHERE file = ? RETURNING file', file)) return;
    this.#hasNewRouting = true;
    this.#deleteRoutes(file);
  }

  put({ file, routing, requests }: LinkRows): void {
    const { database } = this.#index;
    if (routing) database.run('INSERT INTO routings VALUES (?, ?)', file, routing);
    if (requests) database.run('INSERT INTO requests VALUES (?, ?)', file, requests);
    this.#hasNewRouting ||= routing !== undefined;
    if (requests) this.#withNewRequests.add(file);
  }

  /** `isNew` says that no route has been written yet. */
  finish({ isNew }: { isNew: boolean }): void {
    if (!this.#hasNewRouting && this.#withNewRequests.size === 0) return;
    const routings = this.#read<Routing>('routings');
    const routes = this.#expand(routings);
    if (this.#hasNewRouting) {
      if (!isNew) for (const [file, { routes: own }] of routings) if (own.length > 0) this.#deleteRoutes(file.id);
      this.#writeRoutes(routes);
      this.#writePages(routes);
    }
    if (routes.length > 0)
      this.#writeRequests(
        routes,
        routings.flatMap(([, { kept }]) => kept),
      );
  }

  #read<Content>(table: 'routings' | 'requests', files?: ReadonlySet<number>): [IndexedFile, Content][] {
    const { database, catalog } = this.#index;
    const rows = files
      ? database.all<{ file: number; json: string }>(
          `SELECT * FROM ${table} WHERE file IN (SELECT value FROM json_each(?))`,
          JSON.stringify([...files]),
        )
      : database.all<{ file: number; json: string }>(`SELECT * FROM ${table}`);
    return rows
      .map(({ file, json }): [IndexedFile, Content] => [catalog.byId[file]!, JSON.parse(json) as Content])
      .toSorted(([a], [b]) => compareText(a.path, b.path));
  }

  #deleteRoutes(file: number): void {
    const { database } = this.#index;
    const range = symbolRange(file, FIRST_ROUTE_SLOT);
    database.run('DELETE FROM symbols WHERE id BETWEEN ? AND ?', ...range);
    database.run('DELETE FROM edges WHERE source BETWEEN ? AND ?', ...range);
    database.run('DELETE FROM edges WHERE target BETWEEN ? AND ?', ...range);
    database.run('DELETE FROM ends WHERE file = ? AND role = ? AND party BETWEEN ? AND ?', file, RECEIVES, ...range);
  }

  /** Where a test mounts the product's router says nothing of the product. */
  #expand(routings: readonly [IndexedFile, Routing][]): PlacedRoute[] {
    const treeOf = (chosen: readonly [IndexedFile, Routing][]): RouterTree =>
      new RouterTree(chosen.map(([, routing]) => routing));
    const product = treeOf(routings.filter(([file]) => !isAside(file)));
    const whole = routings.some(([file]) => isAside(file)) ? treeOf(routings) : product;
    return routings.flatMap(([file, { routes }]) => {
      const full = routes.flatMap((half) => (isAside(file) ? whole : product).routesOf(half));
      return uniqueBy(full, ({ method, path, half }) => `${method} ${path} ${half.line} ${half.handlers.join()}`)
        .toSorted((a, b) => a.half.line - b.half.line)
        .map((route, i) => ({ ...route, file, id: symbolId(file.id, FIRST_ROUTE_SLOT + i) }));
    });
  }

  #writeRoutes(routes: readonly PlacedRoute[]): void {
    const symbols: SqlValue[] = [];
    const edges: SqlValue[] = [];
    for (const namesakes of groupBy(routes, ({ file, method, path }) => `${file.id} ${method} ${path}`).values()) {
      namesakes.forEach(({ id, method, path, middleware, half: { line, endLine, handlers } }, i) => {
        symbols.push(id, `${method} ${path}`, '', i > 0 ? `~${i + 1}` : '', ROUTE, 0, 0, line, line, endLine);
        for (const handler of handlers) edges.push(id, handler, DISPATCHES, line, 'route', 0);
        for (const step of middleware) edges.push(id, step, DISPATCHES, line, 'middleware', 0);
      });
    }
    this.#index.database.insertAll('INSERT INTO symbols', SYMBOL_WIDTH, symbols);
    this.#index.database.insertAll('INSERT OR IGNORE INTO edges', EDGE_WIDTH, edges);
  }

  /** A form without an action goes to the route for POST at the path of whichever handler renders it. */
  #writePages(routes: readonly PlacedRoute[]): void {
    const ends: SqlValue[] = [];
    for (const sharing of groupBy(routes, ({ file, path }) => `${isAside(file) && file.id} ${path}`).values()) {
      const pages = new Set(sharing.flatMap(({ half }) => half.handlers));
      for (const { id, file, half } of sharing.filter(({ method }) => method === 'POST' || method === 'ANY')) {
        for (const page of pages) ends.push(file.id, wideHash(pageChannel(page)), RECEIVES, id, half.line, null, -1, 1);
      }
    }
    this.#index.database.insertAll('INSERT OR IGNORE INTO ends', END_WIDTH, ends);
  }

  #writeRequests(routes: readonly PlacedRoute[], kept: Routing['kept']): void {
    const { database } = this.#index;
    const matcher = new RouteMatcher(routes, kept);
    const requesters = new Set(database.tuples<[number]>('file', 'requests').flat());
    const edges: SqlValue[] = [];
    for (const [file, requests] of this.#read<RequestHalf[]>(
      'requests',
      this.#hasNewRouting ? undefined : this.#withNewRequests,
    )) {
      const nearness = ({ file: home }: PlacedRoute): number => {
        if (!isAside(home)) return 0;
        if (home === file) return 2;
        // A test that requests its own routes keeps them to itself.
        const isShared = !(home.role === 'test' && requesters.has(home.id));
        return isShared && isAside(file) && file.path.startsWith(`${parentOf(home.path)}/`) ? 1 : -1;
      };
      const matches = requests.flatMap((request) => {
        const all = matcher.match(request, nearness);
        // A link or a test stays within its application. A client may well ask another one for the same path.
        const meant = request.isLink || isAside(file) ? closestTo(file, all) : all;
        return meant.map(({ route, isShifted }) => ({
          request,
          route,
          inferred: Number(request.isLoose || isShifted),
        }));
      });
      // Of two edges between the same ends the first is kept, so the certain ones go first.
      for (const { request, route, inferred } of matches.toSorted((a, b) => a.inferred - b.inferred)) {
        const isItsOwnPath =
          request.isLoose &&
          route.file === file &&
          route.half.line <= request.line &&
          request.line <= route.half.endLine;
        if (!isItsOwnPath) edges.push(request.from, route.id, DISPATCHES, request.line, 'request', inferred);
      }
    }
    database.insertAll('INSERT OR IGNORE INTO edges', EDGE_WIDTH, edges);
  }
}
