import { partsOfWord } from '../../../base/terms.ts';

/** The last name of `a.b`, `a::b` or `a->b`. */
export const lastNameOf = (name: string): string => name.split(/::|->|[.#\\]/).at(-1)!;

/** Tests a line for a name in any spelling: `fooBar`, `foo_bar`, `FOO_BAR`, `foo-bar`, and as a part, as in `getFooBar`. */
export function spellingTest(name: string): (line: string) => boolean {
  const parts = partsOfWord(name);
  if (parts.length === 0) return (line) => line.includes(name);
  const pattern = new RegExp(parts.join('[-_.:]{0,2}'), 'gi');
  const isBreak = (before = ' ', after = ' ', next = ' '): boolean =>
    !/[a-z]/i.test(before) || !/[a-z]/i.test(after) || /^(?:[a-z][A-Z].|.[A-Z][a-z])$/.test(before + after + next);
  return (line) =>
    [...line.matchAll(pattern)].some(({ index, 0: { length } }) => {
      const end = index + length;
      return isBreak(line[index - 1], line[index], line[index + 1]) && isBreak(line[end - 1], line[end], line[end + 1]);
    });
}
