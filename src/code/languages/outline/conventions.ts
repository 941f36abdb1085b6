/** What the extractor of outlines and their rules agree on. */
import { Flag } from '../../facts/declaration.ts';

/** Every symbol outside a function is published here by its name, and every module in `MODULES`. */
export const NAMES = '';
export const MODULES = '[modules]';

/** The names of hidden aliases. */
export const Hidden = {
  /** One for each module whose names are all imported. */
  Opened: '[opened]',
  /** One for each supertype. */
  Base: '[base]',
  /** The module that the file belongs to. */
  Module: (name: string): string => `[module] ${name}`,
} as const;

export const OutlineFlag = {
  Global: Flag.FirstCustom,
  NeedsReceiver: Flag.FirstCustom << 1,
  Sequential: Flag.FirstCustom << 2,
  Overrides: Flag.FirstCustom << 3,
} as const;

/** The `special` expression whose value is the files in which its operand is declared. */
export const FILES_OF = '[files]';

/** The `special` expression whose value is all the files of the module that its operand names. */
export const PACKAGE = '[package]';

/** In a qualifier, a value whose type is unknown. */
export const UNTYPED = '?';

/** What is known of a call besides its name. It travels as the text of the `special` expression that is its receiver. */
export interface Site {
  qualifier: readonly string[];
  /** The number of arguments, or -1. */
  count: number;
}

export function writeSite({ qualifier, count }: Site): string {
  return [count, ...qualifier].join('\n');
}

export function readSite(text: string): Site {
  const [count, ...qualifier] = text.split('\n');
  return { qualifier, count: Number(count) };
}
