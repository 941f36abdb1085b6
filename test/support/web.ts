import type { TestGraph } from './indexed.ts';

/** For each route, the names of what it leads to for this reason. */
export function routeTargets({ symbols, edges }: TestGraph, reason = 'route'): Record<string, string> {
  const routes = symbols.filter(({ kind }) => kind === 'route');
  const targetsOf = (key: string): string[] =>
    edges.flatMap((edge) => (edge.from.key === key && edge.reason === reason ? edge.to.qualifiedName : []));
  return Object.fromEntries(routes.map(({ name, key }) => [name, targetsOf(key).toSorted().join(', ')]));
}

/** Each as `caller -> target`, with a `?` if it is inferred. */
export function hopsFor({ edges }: TestGraph, reason: string): string[] {
  const hops = edges.filter((edge) => edge.reason === reason);
  return [
    ...new Set(hops.map(({ from, to, inferred }) => `${from.name} -> ${to.name}${inferred ? '?' : ''}`)),
  ].toSorted();
}

export const manifest = (...dependencies: string[]): string =>
  JSON.stringify({ dependencies: Object.fromEntries(dependencies.map((name) => [name, '*'])) });
