/** Links the addresses that tests spell, whole or in pieces, to the routes that they may request. */
import { groupBy } from '../../base/collections.ts';
import type { Part } from './inventory.ts';
import { type RunGraph, SERVES } from './run-graph.ts';
import { FREE, namedAt } from './step.ts';
import { isShipped } from './traits.ts';

const VARIES = /[:{<*[(%$?]/;

function segmentsOf(address: string): string[] {
  return address
    .replace(/^\w+:\/\/[^/]*|(?<![#(])[?#](?![{P]).*/g, '')
    .split('/')
    .filter(Boolean);
}

/** The fixed segments of a route's path. */
function fixedOf({ symbol }: Part): string[] {
  return segmentsOf(symbol.name.replace(/^\S+ /, '').replace(/\^|\$$/g, '')).filter((segment) => !VARIES.test(segment));
}

export function linkAddresses(run: RunGraph): void {
  const { inventory, links } = run;
  const routes = inventory.parts.filter((part) => part.symbol.kind === 'route' && isShipped(part));
  const byLast = groupBy(
    routes.map((route) => ({ route, fixed: fixedOf(route) })),
    ({ fixed }) => fixed.at(-1) ?? '',
  );
  // A library may serve an address, or nothing may, and the middleware runs all the same.
  const unrouted = links.hub('requests an unknown address');
  links.link(unrouted, links.hub(SERVES), FREE);
  for (const { target, reason } of routes.flatMap(({ uses }) => uses))
    if (reason === 'middleware') links.link(unrouted, target.index, FREE);
  for (const { parts } of [...inventory.sources.values()].filter(({ file }) => file.role === 'test')) {
    const addresses = parts.flatMap((part) =>
      part.strings.filter(({ content }) => /^\S*\/\S*$/.test(content)).map((text) => ({ ...text, part })),
    );
    const spelled = new Set(addresses.flatMap(({ content }) => segmentsOf(content)));
    for (const { part, content, line } of addresses) {
      const segments = segmentsOf(content);
      const isRouted = part.uses.some((use) => use.reason === 'request' && use.line === line);
      if (routes.length > 0 && content.startsWith('/') && !isRouted)
        links.link(part.index, unrouted, namedAt(part, content, line));
      // Its start may be a constant of another file, so a piece need only hold the end of the route's path.
      const isPiece = !content.startsWith('/') || part.uses.every((use) => use.reason !== 'request');
      for (const { route, fixed } of (content === '/' ? [''] : segments).flatMap((each) => byLast.get(each) ?? [])) {
        const isSpelled = fixed.every((segment) => spelled.has(segment));
        const isEnd = isPiece && fixed.at(-1) === segments.at(-1) && !content.startsWith('/');
        if (isSpelled || isEnd) links.link(part.index, route.index, namedAt(part, content, line));
      }
    }
  }
}
