import { isAbsolute, relative, sep } from 'node:path';

/** A whole path as seen from the root, with `/`, if it lies in the project. On Windows, `c:\app` is `C:\App`. */
export function pathInside(root: string, wholePath: string): string | undefined {
  const way = relative(root, wholePath);
  return isAbsolute(way) || way.split(sep)[0] === '..' ? undefined : way.replaceAll(sep, '/');
}

/** A path as a user or an agent wrote it, whole or from the root, in the form of the index's paths. */
export function indexPathOf(root: string, written: string): string {
  const inside = isAbsolute(written) ? pathInside(root, written) : undefined;
  return inside ?? written.replaceAll('\\', '/').replace(/^\.\//, '');
}
