import { hasErrno } from '../base/errors.ts';

const PARENT_CHECK_MS = 250;
const GRACE_MS = 1000;

function exists(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return !hasErrno(error, 'ESRCH');
  }
}

/** Resolves when the host is gone, or wants the server to be. */
export function untilDismissed(): Promise<void> {
  return new Promise((resolve) => {
    const dismiss = (): void => resolve();
    for (const event of ['end', 'close', 'error']) process.stdin.on(event, dismiss);
    process.stdout.on('error', dismiss);
    process.stderr.on('error', () => {
      // A host that stops reading the log may still want answers.
    });
    for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.on(signal, dismiss);

    // Another process may hold the pipes open after the parent's death. An orphan gets a new parent, except on Windows.
    const parent = process.ppid;
    const isOrphan = (): boolean => (process.platform === 'win32' ? !exists(parent) : process.ppid !== parent);
    setInterval(() => isOrphan() && dismiss(), PARENT_CHECK_MS).unref();
  });
}

/**
 * Exits once the threads have ended. An ordinary exit would terminate one that is still in SQLite, and abort; so if
 * they take too long, the process kills itself, which the index and the memory are both made to survive.
 */
export async function exitAfter(threadsEnded: Promise<unknown>, cleanUp: () => Promise<void>): Promise<never> {
  const tooLate = new Promise<boolean>((resolve) => setTimeout(resolve, GRACE_MS, false));
  const haveEnded = await Promise.race([threadsEnded.then(() => true), tooLate]);
  try {
    await cleanUp();
  } finally {
    if (!haveEnded) process.kill(process.pid, 'SIGKILL');
  }
  process.exit(0);
}
