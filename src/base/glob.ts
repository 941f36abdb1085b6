import { createRequire } from 'node:module';
import type Picomatch from 'picomatch';
import { ClewError } from './errors.ts';

/** Each wildcard multiplies the ways in which a path can fail to match. */
const MAX_WILDCARDS = 8;
/** Picomatch would read these as a regular expression's or a shell's, but folders are named `(admin)` and `+page`. */
const PLAIN_IN_PATHS = /[()|+@"$]|(?<!\[)[!^]|\{(?![^}]*\})/g;
/** Brackets may be a class of characters, or else part of a name such as `[...slug]`. */
const BRACKETS = /[[\]]/g;

/** A `**` that is no whole part of the path, as in `src/**.ts`, also reaches into folders. */
function withWholeGlobstars(glob: string): string[] {
  const { index, 0: stars } = /(?<=[^/*])\*{2,}|(?<!\*)\*{2,}(?=[^/*])|\*{3,}/.exec(glob) ?? {};
  if (index === undefined) return [glob];
  const [before, after] = [glob.slice(0, index), glob.slice(index + stars!.length)];
  const last = after.startsWith('/') ? '' : '/*';
  return withWholeGlobstars(after).flatMap((rest) => [`${before}*${rest}`, `${before}*/**${last}${rest}`]);
}

/** Tests paths against a glob with `*`, `**`, `?`, `[a-z]` and `{a,b}`. One without a slash matches a name in any folder. */
export function globMatcher(glob: string): (path: string) => boolean {
  if ((glob.match(/\*+/g) ?? []).length > MAX_WILDCARDS) {
    throw new ClewError('INVALID_ARGUMENT', `A pattern may have ${MAX_WILDCARDS} wildcards. Give a simpler one.`);
  }
  const slashed = glob.replaceAll('\\', '/');
  const rooted = slashed.includes('/') ? slashed.replace(/^\.?\//, '') : `**/${slashed}`;
  if (rooted === '') return () => false;
  const spellings = withWholeGlobstars(rooted.replace(PLAIN_IN_PATHS, '\\$&'));
  // Loaded here, since that takes 6 ms and most commands meet no glob.
  const picomatch = createRequire(import.meta.url)('picomatch/posix') as typeof Picomatch;
  const globs = new Set([...spellings, ...spellings.map((each) => each.replace(BRACKETS, '\\$&'))]);
  const matches = picomatch([...globs], { dot: true, posix: true, strictSlashes: true });
  return (path) => matches(path);
}
