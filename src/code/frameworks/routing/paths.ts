import { HOLE } from '../reading/texts.ts';

/** Joins prefixes and a route's own path, with one `/` before each. An unknown prefix is taken to be empty. */
export function joinRoutePath(parts: readonly string[]): string {
  const plain = parts.map((part) => {
    const unanchored = part.replaceAll(/^\^|\\?\/\?\$$|(?:\$|\\[Zz])$/g, '');
    const known = unanchored.startsWith(HOLE) ? unanchored.slice(1) : unanchored;
    return known.replaceAll(HOLE, '{…}');
  });
  return `/${plain.filter((part) => part !== '' && part !== '/').join('/')}`.replaceAll(/\/{2,}/g, '/');
}

/** Splits at each `/` that stands outside brackets, since a parameter's pattern may hold one. */
export function splitRoutePath(path: string): string[] {
  const segments = [''];
  let depth = 0;
  for (const character of path) {
    if ('{[<('.includes(character)) depth++;
    else if ('}]>)'.includes(character)) depth = Math.max(0, depth - 1);
    if (character === '/' && depth === 0) segments.push('');
    else segments[segments.length - 1] += character;
  }
  return segments.filter((segment) => segment !== '');
}

/** Whether a path is one of these, or begins like one that ends in a wildcard. */
export function isListed(path: string, patterns: readonly string[] = []): boolean {
  return patterns.some((pattern) => {
    const [own, [start, wildcard]] = [joinRoutePath([path]), joinRoutePath([pattern]).split(/[*({]/)];
    return wildcard === undefined ? own === start : own.startsWith(start!);
  });
}
