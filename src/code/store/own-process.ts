import type { ChildProcess } from 'node:child_process';
import { warn } from '../../base/checkpoint.ts';
import { isCompilerTuningAllowed } from '../../base/compiler-tuning.ts';
import { messageOf } from '../../base/errors.ts';
import { builtFile } from '../../base/package-files.ts';
import type { Language } from '../languages/language.ts';

export interface Errand {
  task: 'scanFile' | 'declaredIn';
  args: [string, string];
}

const IDLE_MS = 2000;

let child: ChildProcess | undefined;
let idleTimer: NodeJS.Timeout | undefined;
let lastErrand: Promise<unknown> = Promise.resolve();
let hasFailed = false;

/**
 * Only a setting of V8 keeps it from optimising some grammars for minutes, during which the process can't end. The
 * library may not change the settings of its user's program, so it has such files parsed by a process of Clew's own.
 */
export function needsOwnProcess(language: Language | undefined): boolean {
  return language?.isSlowToCompile === true && !isCompilerTuningAllowed() && !hasFailed;
}

function start(): ChildProcess {
  const { fork } = process.getBuiltinModule('node:child_process');
  return fork(builtFile('parse-worker.js'), {
    execArgv: [],
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
  });
}

async function send(errand: Errand): Promise<unknown> {
  clearTimeout(idleTimer);
  const parser = (child = child?.connected ? child : start());
  parser.channel?.ref();
  try {
    return await new Promise((resolve, reject) => {
      parser.removeAllListeners('error').on('error', reject);
      parser.removeAllListeners('disconnect').once('disconnect', () => reject(new Error('it ended')));
      parser.once('message', ({ result }: { result: unknown }) => resolve(result)).send(errand);
    });
  } finally {
    // It ends when it is disconnected, as it also is when this process ends.
    parser.unref();
    parser.channel?.unref();
    idleTimer = setTimeout(() => parser.connected && parser.disconnect(), IDLE_MS).unref();
  }
}

/** Where no process can be started, `here` does the errand after all. */
export async function inOwnProcess<Result>(errand: Errand, here: () => Promise<Result>): Promise<Result> {
  const attempt = (): Promise<unknown> => send(errand);
  try {
    return (await (lastErrand = lastErrand.then(attempt, attempt))) as Result;
  } catch (error) {
    hasFailed = true;
    warn(`A parsing process failed (${messageOf(error)}), so files are parsed in this one, which may be slow to end.`);
    return here();
  }
}
