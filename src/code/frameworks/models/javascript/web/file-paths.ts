/** The addresses that frameworks read from a file's path. */

/** Brackets hold parameters: `[id]`, the optional `[[id]]`, and `[...rest]`. Groups are left out. */
export function bracketedPath(path: string): string {
  const segments = path.split('/').filter((segment) => !/^\([^.]*\)$/.test(segment));
  const withParameters = segments.map((segment) =>
    segment
      .replaceAll(/\[+\.\.\.(\w*)[^\]]*\]+/g, '*$1')
      .replaceAll(/\[\[([\w-]+)[^\]]*\]\]/g, ':$1?')
      .replaceAll(/\[([\w-]+)[^\]]*\]/g, (_, name: string) => `:${name.replaceAll('-', '_')}`),
  );
  return `/${withParameters.filter((segment) => segment !== '').join('/')}`;
}

export const withoutIndex = (stem: string): string => stem.replace(/(?:^|\/)index$/, '');

/** Dots part the segments, `$id` is a parameter, `(en)` is optional, `_layout` has no path, and brackets escape. */
export function dottedPath(stem: string): string {
  const written = stem.match(/(?:\[[^\]]*\]|[^./])+/g) ?? [];
  const segments = written.flatMap((segment, i) => {
    const isOwnFile =
      i > 0 && i === written.length - 1 && stem.endsWith(`/${segment}`) && /^(?:route|layout|page)$/.test(segment);
    if (segment.startsWith('_') || isOwnFile || (segment === 'index' && i === written.length - 1)) return [];
    const plain = segment.replace(/[_+]+$/, '').replace(/^\((.*)\)$/, '$1?');
    return plain === '$' ? '*' : plain.replace(/^\$/, ':').replaceAll(/[[\]]/g, '');
  });
  return `/${segments.join('/')}`;
}
