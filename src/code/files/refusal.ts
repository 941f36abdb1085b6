import { realpathSync } from 'node:fs';
import { isAbsolute, relative, sep } from 'node:path';
import { syntaxOf } from './secret-values/syntax.ts';
import { isSecretPath } from './secrets.ts';

/** Why a path may not be read, judged by where its symlinks lead. Throws if it leads nowhere. */
export function refusalOf(root: string, path: string): string | undefined {
  if (isAbsolute(path) || path.split(sep === '/' ? '/' : /[\\/]/).includes('..')) return 'outside the project';
  if (isSecretPath(path)) return 'may hold secrets';
  const file = `${root}/${path}`;
  const realFile = realpathSync.native(file);
  if (realFile === file) return undefined;
  const target = relative(realpathSync.native(root), realFile).replaceAll(sep, '/');
  if (isAbsolute(target) || target === '..' || target.startsWith('../')) return 'outside the project';
  // Values are hidden by the link's name, which may not say that it holds settings.
  const isDisguised = syntaxOf(target) !== undefined && syntaxOf(target) !== syntaxOf(path);
  return isSecretPath(target) || isDisguised ? 'may hold secrets' : undefined;
}
