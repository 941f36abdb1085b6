import { spawn } from 'node:child_process';
import { dirname } from 'node:path';
import { warn } from './checkpoint.ts';

/** Starts Node in a process that outlives this one. If it can't start, a warning begins with `failure`. */
export function startDetached(args: readonly string[], failure: string, env?: NodeJS.ProcessEnv): void {
  // On Windows, a process keeps its working folder from being removed.
  const cwd = dirname(process.execPath);
  spawn(process.execPath, args, { cwd, env, detached: true, stdio: 'ignore', windowsHide: true })
    .on('error', ({ message }) => warn(`${failure}: ${message}`))
    .unref();
}
