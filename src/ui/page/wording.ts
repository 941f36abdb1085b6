import { nameOf } from '../../code/files/paths.ts';

/** A file's name, with its folder's if every folder may have a file of that name. */
export function shortPathOf(path: string): string {
  const isCommon = /^(?:__init__|index|mod)\./.test(nameOf(path));
  return isCommon ? path.split('/').slice(-2).join('/') : nameOf(path);
}

export const LINE_IS_GONE = 'The line that this address marks has since been changed or removed.';
