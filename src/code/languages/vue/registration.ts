/** The names under which templates know a component without importing it. */
import { declared } from '../../facts/expr.ts';
import { REGISTERED_COMPONENT } from '../../frameworks/layouts/javascript.ts';
import { pascalCase } from '../javascript/components/component-file.ts';
import { REGISTERED_COMPONENTS, ScriptFlag } from '../javascript/conventions.ts';
import type { Walk } from '../javascript/extract/walk.ts';

/** The folders come first, but for the last ones if the file's name repeats them: `base/BaseButton` is `BaseButton`. */
function fullName(folders: readonly string[], own: string): string {
  const repeatedFrom = folders.findIndex((_, i) => {
    const prefix = folders.slice(i).join('');
    return own.startsWith(prefix) && !/^\p{Ll}/u.test(own.slice(prefix.length));
  });
  return folders.slice(0, repeatedFrom < 0 ? undefined : repeatedFrom).join('') + own;
}

/** `components/base/Button.vue` is `BaseButton` or, where folders are configured not to count, `Button`. */
export function register({ path, facts, component }: Walk): void {
  const segments = REGISTERED_COMPONENT.exec(path)?.[1]?.split('/');
  if (!segments) return;
  const folders = segments.filter((segment) => !segment.startsWith('(')).map(pascalCase);
  const own = folders.pop() ?? '';
  const full = fullName(folders, own);
  for (const name of new Set([full, own])) {
    const flags = name === full ? ScriptFlag.Local : ScriptFlag.Local | ScriptFlag.Shortened;
    const place = { parent: 0, startLine: 1, endLine: 1 };
    facts.declare({
      ...place,
      name,
      kind: 'alias',
      flags,
      namespace: REGISTERED_COMPONENTS,
      type: declared(component),
    });
  }
}
