import { readFileSync } from 'node:fs';
import { isSystemError } from './errors.ts';

/** Without it, V8 reserves 10 GB of addresses around each WebAssembly heap, to be spared checking its bounds. */
export const SMALL_WASM_FLAG = '--disable-wasm-trap-handler';

/** Whether `ulimit -v` is in force, which only Linux enforces. */
export function isAddressSpaceLimited(): boolean {
  if (process.platform !== 'linux') return false;
  try {
    return /^Max address space +\d/m.test(readFileSync('/proc/self/limits', 'latin1'));
  } catch (error) {
    // A sandbox may have no /proc.
    if (isSystemError(error)) return false;
    throw error;
  }
}
