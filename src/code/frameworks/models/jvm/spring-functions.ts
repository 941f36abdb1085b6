/** Spring's functional endpoints: `route().GET(…)`, `route(GET(…), …)` and Kotlin's `router { }`. */
import type { Halves } from '../../halves.ts';
import { defineModel, type Model } from '../../model.ts';
import type { Call } from '../../reading/call.ts';
import type { Site } from '../../reading/site.ts';
import type { Term } from '../../reading/term.ts';
import { combinations } from '../../reading/texts.ts';
import { springRouter } from './spring-web.ts';

const VERB = /^(?:GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)$/;
const NESTING = ['nest', 'andNest', 'path'];
const MAX_NESTING = 8;

/** The calls that a predicate is put together from: `GET` and `accept` for `GET("/a").and(accept(…))`. */
function partsOf(predicate: Term): Call[] {
  return predicate.chain.flatMap((call) => (call.name === 'and' ? call.arg(0).chain : call));
}

function pathsIn(predicate: Term): readonly string[] {
  if (predicate.isA(['String'])) return predicate.texts;
  const part = partsOf(predicate).find(({ name }) => name === 'path' || VERB.test(name));
  return part?.arg(0).texts ?? (predicate.call?.name === 'and' ? pathsIn(predicate.chain.at(-1)!.receiver) : ['']);
}

/**
 * The prefixes around a route, from the outermost. A builder goes on after it has nested some routes, so what is chained
 * to a nesting call is not within it, as it would be for a group.
 */
function prefixesOf(site: Site, depth = 0): (readonly string[])[] {
  const passedTo = [site, ...site.followers].map(({ consumer }) => consumer).find((call) => call !== undefined);
  const outer = passedTo ?? site.enclosing[0];
  if (!outer || depth > MAX_NESTING) return [];
  const own = NESTING.includes(outer.name) ? [pathsIn(outer.args.length > 1 ? outer.arg(0) : outer.receiver)] : [];
  return [...prefixesOf(outer, depth + 1), ...own];
}

function declare(site: Site, methods: string | undefined, paths: readonly string[], out: Halves): void {
  const path = combinations([...prefixesOf(site), paths], '/').map((whole) => whole.replace(/\/+$/, ''));
  out.route({ methods, path, router: springRouter(site.author, 'other', out), handlers: site.arg(-1) });
}

export const springFunctions: Model = defineModel({
  libraries: [/^org\.springframework\.web\.(?:reactive\.function\.server|servlet\.function)\b/],
  rules: [
    {
      on: 'call',
      names: VERB,
      run(site, out) {
        // Without a handler it is a predicate.
        if (site.arg(-1).isA(['String'])) out.understood();
        else declare(site, site.name, site.args.length > 1 ? pathsIn(site.arg(0)) : [''], out);
      },
    },
    {
      on: 'call',
      names: ['route', 'andRoute'],
      run(site, out) {
        const verb = partsOf(site.arg(0)).find(({ name }) => VERB.test(name));
        if (site.args.length === 2) declare(site, verb?.name, pathsIn(site.arg(0)), out);
      },
    },
    { on: 'call', names: NESTING, run: (_, out) => out.understood() },
  ],
});
