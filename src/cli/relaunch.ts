import { isAddressSpaceLimited, SMALL_WASM_FLAG } from '../base/address-space.ts';

export function needsRelaunch(): boolean {
  const flags = [...process.execArgv, process.env['NODE_OPTIONS'] ?? ''];
  return isAddressSpaceLimited() && !flags.some((given) => given.includes(SMALL_WASM_FLAG));
}

/** Runs the same command in a Node that can parse under a limit on addresses, which Node must be told as it starts. */
export function relaunch(): void {
  const { spawn } = process.getBuiltinModule('node:child_process');
  // Each of glibc's arenas reserves 64 MB, and it makes one for every thread.
  const env = { MALLOC_ARENA_MAX: '2', ...process.env };
  const args = [SMALL_WASM_FLAG, ...process.execArgv, ...process.argv.slice(1)];
  const child = spawn(process.execPath, args, { env, stdio: 'inherit' });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) process.on(signal, () => child.kill(signal));
  child.on('exit', (status, signal) => {
    process.exitCode = status ?? 1;
    if (signal) process.removeAllListeners(signal).kill(process.pid, signal);
  });
}
