import { ClewError } from '../../base/errors.ts';

export type Value = string | number | readonly Value[] | { readonly [key: string]: Value };
export type Path = readonly (string | number)[];

/** Edits to a configuration's text that leave every other character where it is. */
export interface Syntax {
  /** Undefined if the text holds no value at all. */
  parse(text: string): unknown;
  /** A value on one line. */
  print(value: Value): string;
  /** Where a value is written, if that is in one piece. */
  rangeOf(text: string, path: Path): [start: number, end: number] | undefined;
  /** Only adds text. Parents that are missing are made. */
  insert(text: string, path: Path, value: Value): string;
  remove(text: string, path: Path): string;
}

/** A file that can't be edited safely. The message continues a sentence that begins with the file's name. */
export class UnfitFile extends ClewError {
  constructor(problem: string) {
    super('INVALID_ARGUMENT', problem);
  }
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Date);
}

export function valueAt(root: unknown, path: Path): unknown {
  let value = root;
  for (const step of path) {
    if (typeof step === 'number') value = Array.isArray(value) ? value[step] : undefined;
    else value = isRecord(value) && Object.hasOwn(value, step) ? value[step] : undefined;
  }
  return value;
}
