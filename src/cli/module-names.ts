import { messageOf } from '../base/errors.ts';
import { moduleNamed, type Module } from '../operations/modules.ts';
import { ArgumentError } from '../operations/perform.ts';
import { splitList } from '../operations/settings.ts';

/** The value of `--modules`. */
export function parseModules(names: string): Module[] {
  try {
    return splitList(names).map(moduleNamed);
  } catch (error) {
    throw new ArgumentError(messageOf(error));
  }
}
