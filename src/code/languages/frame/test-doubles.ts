import { roleOf } from '../../files/role.ts';
import type { Callee } from '../../linker/callees.ts';
import type { Unit } from '../../linker/unit.ts';

export const isTestFile = (path: string): boolean => roleOf(path, '', true) === 'test';

/**
 * Whether a method was taken for the only candidate though it belongs to another file's tests. Those mostly imitate or
 * patch a library, so the real method is one that the project doesn't hold.
 */
export function isGuessedDouble({ function: method, via }: Callee, from: Unit): boolean {
  return (
    via?.receiver?.kind === 'unknown' && method !== undefined && method.unit !== from && isTestFile(method.unit.path)
  );
}
