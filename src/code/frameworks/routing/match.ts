/** Finds the routes that a request goes to. */
import { append, getOrCreate, groupBy, NONE, preferring } from '../../../base/collections.ts';
import { HOLE, isExact, withoutHoles } from '../reading/texts.ts';
import { fillsPattern, routeSegments, type Segment, urlSegments } from './segments.ts';
import { type RequestHalf, routeNameIn, type Routing } from './wiring.ts';

export interface KnownRoute {
  method: string;
  path: string;
  names: readonly string[];
  half: { isPage?: boolean };
}

export interface Match<Route> {
  route: Route;
  /** A prefix that only one side has was passed over. */
  isShifted: boolean;
}

interface Fit<Route> extends Match<Route> {
  score: number;
}

/** A word that both sides spell outweighs all the parameters of a path. */
const Score = { Word: 100, Pattern: 60, Parameter: 2, Value: 1, Shift: 10_000, None: -Infinity } as const;
const MAX_SHIFT = 3;
/** More routes than this that fit equally well say nothing. */
const MAX_TIES = 8;
/** What a proxy or a gateway strips before the application sees the path. */
const GATEWAY_PREFIX = /^(?:api|v\d+|backend|rest)$/;
/** A route that has no plain word is tried for every request. */
const ANY_WORD = '';

function segmentScore(asked: string, offered: string): number {
  if (offered === HOLE) return asked === HOLE ? Score.Parameter : Score.Value;
  if (asked === HOLE) return Score.None;
  if (asked === offered) return Score.Word;
  if (isExact(offered))
    return withoutHoles(asked) === offered || asked.replace(/\.json$/, '') === offered ? Score.Pattern : Score.None;
  return fillsPattern(asked, offered) ? Score.Pattern : Score.None;
}

function pathScore(asked: readonly string[], offered: readonly Segment[]): number {
  const [next, ...rest] = offered;
  if (!next) return asked.length === 0 ? 0 : Score.None;
  const skipped = next.isOptional ? pathScore(asked, rest) : Score.None;
  if (asked.length === 0) return skipped;
  if (!next.isRest) return Math.max(skipped, segmentScore(asked[0]!, next.text) + pathScore(asked.slice(1), rest));
  return Math.max(skipped, ...asked.map((_, i) => pathScore(asked.slice(i + 1), rest)));
}

/** The score of the best alignment in which a word agrees, and whether it is shifted. */
function align(
  segments: readonly string[],
  offered: readonly Segment[],
): [score: number, isShifted: boolean] | undefined {
  const direct = pathScore(segments, offered);
  if (direct >= Score.Pattern || (direct === 0 && segments.length === 0)) return [direct, false];
  for (let shift = 1; shift <= MAX_SHIFT; shift++) {
    const isRouteLonger = shift < offered.length && offered.slice(0, shift).every(({ text }) => isExact(text));
    const isRequestLonger =
      shift < segments.length && segments.slice(0, shift).every((word) => GATEWAY_PREFIX.test(word));
    const score = Math.max(
      isRouteLonger && offered[shift]!.text !== HOLE ? pathScore(segments, offered.slice(shift)) : Score.None,
      isRequestLonger ? pathScore(segments.slice(shift), offered) : Score.None,
    );
    if (score >= Score.Pattern) return [score - shift * Score.Shift, true];
  }
  return undefined;
}

/** A route's segments from the last on, as far as their places are fixed. Those that are no plain words are left open. */
type LastWords = readonly (string | undefined)[];

function lastWordsOf(segments: readonly Segment[]): LastWords {
  const fixed = segments.slice(segments.findLastIndex(({ isOptional, isRest }) => isOptional || isRest) + 1);
  return fixed.map(({ text }) => (isExact(text) ? text : undefined)).toReversed();
}

/** A quick test that most routes fail. A shift passes over first segments only, so the last ones must agree. */
function endsAlike(spellings: readonly (readonly string[])[], words: LastWords): boolean {
  for (let i = 0; i < words.length && i < spellings.length; i++) {
    if (words[i] !== undefined && !spellings[spellings.length - 1 - i]!.includes(words[i]!)) return false;
  }
  return true;
}

export class RouteMatcher<Route extends KnownRoute> {
  readonly #byLastWord = new Map<string, { route: Route; segments: Segment[]; lastWords: LastWords }[]>();
  readonly #byName = new Map<string, Route[]>();
  readonly #fits = new Map<string, readonly Fit<Route>[]>();

  readonly #hasPages: boolean;
  readonly #kept = new Map<string, string[]>();

  constructor(routes: readonly Route[], kept: Routing['kept'] = []) {
    this.#hasPages = routes.some(({ half }) => half.isPage);
    for (const [name, url] of kept) append(this.#kept, name, url);
    for (const route of routes) {
      const segments = routeSegments(route.path);
      const word = segments.findLast(({ text, isOptional }) => isExact(text) && !isOptional)?.text;
      append(this.#byLastWord, word ?? ANY_WORD, { route, segments, lastWords: lastWordsOf(segments) });
    }
    // A name stands for a path, whatever the method of the route that it was given to.
    for (const alike of groupBy(routes, ({ path }) => path).values()) {
      for (const name of new Set(alike.flatMap(({ names }) => names))) {
        for (const route of alike) append(this.#byName, name, route);
      }
    }
  }

  /** `nearness` is negative for a route that the request can't reach. Only the nearest of those that fit are taken. */
  match(request: RequestHalf, nearness: (route: Route) => number): Match<Route>[] {
    const kept = this.#kept.get(routeNameIn(request.url) ?? '');
    if (!kept) return this.#match(request, nearness);
    // Which element a script reads is unknown, so all that have the attribute must agree.
    const matches = [...new Set(kept)].flatMap((url) => this.#match({ ...request, url }, nearness));
    const routes = [...new Set(matches.map(({ route }) => route))];
    return routes.length === 1 ? [{ route: routes[0]!, isShifted: true }] : [];
  }

  #match({ method, url, isLoose, isLink }: RequestHalf, nearness: (route: Route) => number): Match<Route>[] {
    const mayBeLink = isLink === true || (isLoose && method === '');
    const takes = ({ route }: Fit<Route>): boolean =>
      (mayBeLink || !route.half.isPage) && (method === '' || route.method === method || route.method === 'ANY');
    let fits: readonly Fit<Route>[] = this.#fitsOf(url).filter((fit) => takes(fit) && nearness(fit.route) >= 0);
    // A route that takes all that lies below a prefix confirms nothing about a text that no model reads.
    if (isLoose && method === '') fits = fits.filter(({ route }) => !route.path.endsWith('*'));
    // A link to a page that is missing must not end at an endpoint with a similar path.
    if (mayBeLink && this.#hasPages) fits = fits.filter(({ isShifted }) => !isShifted);
    // Without a client that may add a prefix, one word in common says too little.
    if (mayBeLink) fits = fits.filter(({ isShifted, score }) => !isShifted || score + Score.Shift > 2 * Score.Pattern);
    for (const measure of [(fit: Fit<Route>) => nearness(fit.route), (fit: Fit<Route>) => fit.score]) {
      const best = fits.reduce((highest, fit) => Math.max(highest, measure(fit)), -Infinity);
      fits = fits.filter((fit) => measure(fit) === best);
    }
    // An address that is only named is most often a link.
    fits = preferring(fits, ({ route }) => route.method === (method || 'GET'));
    fits = preferring(fits, ({ route }) => !route.path.includes('*'));
    // An unknown prefix that could lead to several routes leads to at most one of them.
    const shifted = fits.filter(({ isShifted }) => isShifted).map(({ route }) => route);
    if (shifted.some(({ half, path }) => half !== shifted[0]!.half && path !== shifted[0]!.path)) return [];
    return fits.length > MAX_TIES ? [] : [...fits];
  }

  /** In a name that starts with a dot, the group is a guess. If it is wrong, the only route with that last name is meant. */
  #fitsOfName(name: string): Fit<Route>[] {
    const fitsOf = (whole: string, isShifted: boolean): Fit<Route>[] =>
      (this.#byName.get(whole) ?? []).map((route) => ({
        route,
        isShifted,
        score: Number(route.names.includes(whole)),
      }));
    const exact = fitsOf(name.replace(/^\./, ''), false);
    if (exact.length > 0 || !name.startsWith('.')) return exact;
    const last = name.slice(name.lastIndexOf('.'));
    const alike = [...this.#byName.keys()].filter((known) => `.${known}`.endsWith(last));
    return alike.length === 1 ? fitsOf(alike[0]!, true) : [];
  }

  #fitsOf(url: string): readonly Fit<Route>[] {
    return getOrCreate(this.#fits, url, () => {
      const name = routeNameIn(url);
      if (name !== undefined) return this.#fitsOfName(name);
      const address = urlSegments(url);
      if (!address) return [];
      const plain = address.map((word) => withoutHoles(word).replace(/\.json$/, ''));
      const spellings = address.map((word) => [word, withoutHoles(word), word.replace(/\.json$/, '')]);
      return [...new Set([ANY_WORD, ...plain, ...address])].flatMap((word) =>
        (this.#byLastWord.get(word) ?? []).flatMap(({ route, segments, lastWords }) => {
          if (!endsAlike(spellings, lastWords)) return NONE;
          const [score, isShifted] = align(address, segments) ?? [];
          return score === undefined ? [] : { route, score, isShifted: isShifted! };
        }),
      );
    });
  }
}
