/** The segments of routes' paths and of requests' URLs, in one notation: a hole stands for a parameter. */
import { HOLE } from '../reading/texts.ts';
import { splitRoutePath } from './paths.ts';

export interface Segment {
  /** In lower case, with a hole for each parameter. */
  text: string;
  isOptional: boolean;
  /** It takes all the segments that are left. */
  isRest: boolean;
}

const BRACKETED = /\{(?:[^{}]|\{[^{}]*\})*\}|\[\[[^\]]*\]\]|\[[^\]]*\][+*]?|<[^>]*>|\((?:[^()]|\([^()]*\))*\)[?*+]?/;
const PARAMETER = new RegExp(
  `:\\w+(?:${BRACKETED.source})?[?*+]?|${BRACKETED.source}|\\$\\w*|\\*\\w*|\\.[*+]|\\\\[dw][+*]`,
  'g',
);
const REST = /^\*|^:\w+[*+]$|\.\.\.|\{\*|<path:|:path\}|\.\.>|\.[*+]/;
const OPTIONAL = /\?[}>]?$|^\[\[|^:\w+\*$|^\*/;

export function routeSegments(path: string): Segment[] {
  // An optional tail, such as `(/:page)`, `(?:/(\d+))?` or `(.:format)`.
  const unfolded = path
    .replaceAll(/\(\.:\w+\)/g, '')
    .replace(/\(\?:\/(\([^()]*\))\/?\)\?/, '/$1?')
    .replaceAll(/\(\/([^()]*)\)\??|\{\/([^{}]*)\}/g, '/$1$2?');
  return splitRoutePath(unfolded).map((written) => ({
    text: written
      .replaceAll(PARAMETER, HOLE)
      .replaceAll(/[\\?]/g, '')
      .replaceAll(HOLE + HOLE, HOLE)
      .toLowerCase(),
    isOptional: OPTIONAL.test(written),
    isRest: REST.test(written),
  }));
}

const OWN_HOST = /^(?:localhost|127\.0\.0\.1|0\.0\.0\.0|[^.]*|(?:www\.)?example\.(?:com|org))(?::.*)?$/;

/** Undefined for what lies on another site, or is no address. An unknown start is taken for the site's own root. */
export function urlSegments(url: string): string[] | undefined {
  const [, scheme, host, rest] = /^([^/?#:]+:(?=\/\/)|[a-z]+:)?(?:\/\/([^/?#]*))?([^?#]*)/i.exec(url)!;
  if (host === undefined ? scheme !== undefined : !OWN_HOST.test(host)) return undefined;
  // After `/#/`, the address is one for the browser's own router.
  if (url.startsWith('/#/') || url.startsWith(`/#${HOLE}`)) return undefined;
  if (rest === '' || /\s/.test(rest!)) return undefined;
  const path = (rest!.startsWith(HOLE) ? rest!.slice(1) : rest!).toLowerCase();
  if (path === '' || /^\.[./]*$/.test(path)) return undefined;
  const segments = path.split('/').filter((segment) => !['', '.', '..'].includes(segment));
  // A client may keep the route's own template, and fill it in later.
  return segments.map((segment) => segment.replaceAll(/\{[^}]*\}|^:\w+|%[sdv]/g, HOLE));
}

/** Whether `text` is `pattern` with something, or nothing, for each hole. */
export function fillsPattern(text: string, pattern: string): boolean {
  const [head, ...parts] = pattern.split(HOLE);
  const tail = parts.pop();
  if (tail === undefined) return text === pattern;
  let at = head!.length;
  for (const part of parts) {
    const found = text.indexOf(part, at);
    if (found < 0) return false;
    at = found + part.length;
  }
  return text.startsWith(head!) && text.endsWith(tail) && at <= text.length - tail.length;
}
