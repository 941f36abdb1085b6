import { uniqueBy } from '../../base/collections.ts';
import type { Entity } from '../linker/unit.ts';
import { RouterNames } from './routers.ts';
import type { RequestHalf, Routing, Wiring } from './routing/wiring.ts';

/** Collects one file's routes, mounts and requests. */
export class FileWiring {
  readonly routing: Routing = {
    routes: [],
    prefixes: [],
    mounts: [],
    aliases: [],
    results: [],
    middleware: [],
    kept: [],
  };
  readonly routers: RouterNames = new RouterNames(this.routing);
  readonly idOf: (symbol: Entity) => number;
  readonly #requests: RequestHalf[] = [];
  readonly #waiting: (() => void)[] = [];

  constructor(idOf: (symbol: Entity) => number) {
    this.idOf = idOf;
  }

  get hasRouting(): boolean {
    return this.#waiting.length > 0 || this.routers.made.size > 0;
  }

  /** Routers can be named only when every rule has run. */
  later(add: () => void): void {
    this.#waiting.push(add);
  }

  addRequest(request: RequestHalf): void {
    this.#requests.push(request);
  }

  finish(): Wiring {
    for (const add of this.#waiting) add();
    const { routing } = this;
    routing.results = uniqueBy(routing.results, String);
    const requests = this.#telling();
    return {
      routing: Object.values(routing).some((halves) => halves.length > 0) ? routing : undefined,
      requests: requests.length > 0 ? requests : undefined,
    };
  }

  /** An address that is made for a request with a known method is no request of its own. */
  #telling(): RequestHalf[] {
    const withMethod = new Set(this.#requests.flatMap(({ from, url, method }) => (method ? `${from} ${url}` : [])));
    const telling = this.#requests.filter(({ from, url, method }) => method || !withMethod.has(`${from} ${url}`));
    return uniqueBy(telling, ({ from, line, url, method }) => `${from} ${line} ${method} ${url}`);
  }
}
