import { parse } from 'jsonc-parser';
import { isRecord } from '../../../../base/collections.ts';
import { cached } from '../../../linker/linker.ts';

export type JsonObject = Readonly<Record<string, unknown>>;

export const objectIn = (value: unknown): JsonObject | undefined => (isRecord(value) ? value : undefined);

/** The strings in a value, in order, however it nests them. */
export function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}

/** A JSON file that may have comments and mistakes. */
export const configAt = cached<string, JsonObject | undefined>(undefined, (linker, path) => {
  const text = linker.paths.read(path);
  return text === undefined ? undefined : objectIn(parse(text, [], { allowTrailingComma: true }));
});

/** What a table such as `paths` or `exports` maps a specifier to. An exact key wins, then the longest prefix before a `*`. */
export function mappedTargets(table: JsonObject, specifier: string): string[] {
  if (Object.hasOwn(table, specifier)) return stringsIn(table[specifier]);
  const patterns = Object.keys(table).flatMap((key) => {
    const [prefix = '', suffix] = key.split('*');
    const matches =
      suffix !== undefined && specifier.startsWith(prefix) && specifier.slice(prefix.length).endsWith(suffix);
    return matches ? { key, start: prefix.length, end: specifier.length - suffix.length } : [];
  });
  const [best] = patterns.toSorted((a, b) => b.start - a.start);
  return best
    ? stringsIn(table[best.key]).map((target) => target.split('*').join(specifier.slice(best.start, best.end)))
    : [];
}
