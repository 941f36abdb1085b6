/** Turns the options of bundlers into one table of aliases, written like the `paths` of a `tsconfig.json`. */
import { ALIAS_OPTIONS, ROOT_PLACEHOLDER } from '../../../frameworks/layouts/javascript.ts';

export type Alias = readonly [pattern: string, target: string];

/** A regular expression of the forms `^prefix`, `^exact$` and `^prefix(.*)suffix$`. */
const SIMPLE_PATTERN = /^\^?((?:\\.|[^\\()[\]|*+?^$])+)(\(\.[*+]\??\)((?:\\.|[^\\()[\]|*+?^$])*))?(\$?)$/;
/** Tests replace these with stand-ins, which the code doesn't run otherwise. */
const STAND_IN = /mock|stub|node_modules/i;

export const isObject = (value: unknown): value is object => typeof value === 'object' && value !== null;

/** `isWhole` if a match replaces the whole specifier, and not only the part that matched. */
function patternAliases(source: string, target: string, isWhole: boolean): Alias[] {
  const [, prefix, group, suffix = '', end] = SIMPLE_PATTERN.exec(source) ?? [];
  if (prefix === undefined || (!source.startsWith('^') && !group)) return [];
  const pattern = (group ? `${prefix}*${suffix}` : prefix).replaceAll(/\\(.)/g, '$1');
  if (group) return [[pattern, target.replace('$1', '*')]];
  return [end ? [pattern, target] : [`${pattern}*`, isWhole ? target : `${target}*`]];
}

function prefixAliases(key: string, target: string): Alias[] {
  if (key.startsWith('^')) return patternAliases(key, target.replace('\\1', '$1'), false);
  if (key.includes('*')) return [[key, target]];
  if (key.endsWith('/')) return [[`${key}*`, `${target}/*`]];
  if (key.length > 1 && key.endsWith('$')) return [[key.slice(0, -1), target]];
  return [
    [key, target],
    [`${key}/*`, `${target}/*`],
  ];
}

function pathsIn(value: unknown): string[] {
  const paths = [value].flat().filter((path) => typeof path === 'string');
  return paths.filter((path) => !STAND_IN.test(path)).map((path) => path.replace(ROOT_PLACEHOLDER, '.'));
}

/** A table is an object, or a list of `{ find, replacement }`. */
function rowsOf(table: unknown): [key: string, target: string][] {
  if (!isObject(table)) return [];
  const rows: [unknown, unknown][] = Array.isArray(table)
    ? table.map((row: { find?: unknown; replacement?: unknown } | undefined) => [row?.find, row?.replacement])
    : Object.entries(table);
  return rows.flatMap(([key, value]) =>
    typeof key === 'string' ? pathsIn(value).map((path): [string, string] => [key, path]) : [],
  );
}

/** What the option `name` sets up, which stands in the option `outer`. A regular expression is given as its source. */
export function aliasesOfOption(name: string, outer: string, read: () => unknown): Alias[] {
  const option = ALIAS_OPTIONS.get(name);
  if (!option || (option.within ?? outer) !== outer) return [];
  const value = read();
  switch (option.holds) {
    case 'prefixes':
      return rowsOf(value).flatMap(([key, target]) => prefixAliases(key, target));
    case 'patterns':
      return rowsOf(value).flatMap(([key, target]) => patternAliases(key, target, true));
    case 'roots':
      return Array.isArray(value) ? pathsIn(value).map((root) => ['*', `./${root}/*`]) : [];
    case 'folder':
      return pathsIn(value).flatMap((path) => option.aliases!.flatMap((key) => prefixAliases(key, `./${path}`)));
  }
}

const MAX_DEPTH = 8;

/** The aliases that plain data sets up, at any depth. */
export function aliasesInData(value: unknown, name: string, outer = '', depth = 0): Alias[] {
  if (!isObject(value) || depth > MAX_DEPTH) return [];
  const inner = Object.entries(value).flatMap(([key, part]) => aliasesInData(part, key, name, depth + 1));
  return [...aliasesOfOption(name, outer, () => value), ...inner];
}
