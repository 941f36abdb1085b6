import type { Outline } from './outline.ts';

const DOT = ['.'];

export function separatorsOf({ separators = DOT }: Outline): readonly string[] {
  return separators;
}

/** The form in which a name is looked up. */
export function folded({ ignoresCase }: Outline, name: string): string {
  return ignoresCase ? name.toLowerCase() : name;
}

export function partsOfName(outline: Outline, name: string): string[] {
  return separatorsOf(outline)
    .reduce((parts, separator) => parts.flatMap((part) => part.split(separator)), [folded(outline, name)])
    .map((part) => part.trim());
}

export function unquoted(text: string): string {
  return text.trim().replace(/^["'`<](.+)["'`>]$/, '$1');
}
