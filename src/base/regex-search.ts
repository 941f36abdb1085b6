/** Runs a user's regular expression, which may backtrack without end and never reaches a checkpoint. */
import type { Context, Script } from 'node:vm';
import { ClewError } from './errors.ts';

/** A script's time limit can interrupt a match but not resume it, so a longer search moves to a thread. */
const TRIAL_MS = 250;
const CHECK_INTERVAL_MS = 25;
const State = { Searching: 0, Done: 1, Failed: 2 } as const;

const SEARCH = 'texts.forEach((text, at) => { regex.lastIndex = 0; matches[at] = regex.test(text); })';
/** This thread opens no database, so unlike the others it is safe to terminate. */
const THREAD = `
  const { regex, texts, matches, state } = require('node:worker_threads').workerData;
  try { ${SEARCH}; Atomics.store(state, 0, ${State.Done}); } catch { Atomics.store(state, 0, ${State.Failed}); }
  Atomics.notify(state, 0);`;

let trial: { script: Script; context: Context } | undefined;

function searchBriefly(regex: RegExp, texts: readonly string[]): Uint8Array | undefined {
  const vm = process.getBuiltinModule('node:vm');
  const { script, context } = (trial ??= {
    script: new vm.Script(`(({ regex, texts, matches }) => ${SEARCH})(job)`),
    context: vm.createContext(),
  });
  const matches = new Uint8Array(texts.length);
  context['job'] = { regex, texts, matches };
  try {
    script.runInContext(context, { timeout: TRIAL_MS });
    return matches;
  } catch (error) {
    // The error belongs to the other context, so it is no `Error` here.
    if ((error as { code?: string }).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return undefined;
    throw error;
  } finally {
    context['job'] = undefined;
  }
}

function searchOnThread(regex: RegExp, texts: readonly string[], check: () => void): Uint8Array {
  const { Worker } = process.getBuiltinModule('node:worker_threads');
  const matches = new Uint8Array(new SharedArrayBuffer(texts.length));
  const state = new Int32Array(new SharedArrayBuffer(4));
  const worker = new Worker(THREAD, { eval: true, execArgv: [], workerData: { regex, texts, matches, state } });
  try {
    while (Atomics.wait(state, 0, State.Searching, CHECK_INTERVAL_MS) === 'timed-out') check();
  } finally {
    void worker.terminate();
  }
  if (state[0] === State.Done) return matches;
  throw new ClewError('LIMIT', 'The regular expression needs too much memory. Simplify it.');
}

/** For each text, 1 if the expression matches it. `check` is called while that takes long, and throws to stop it. */
export function searchTexts(regex: RegExp, texts: readonly string[], check: () => void): Uint8Array {
  const matches = searchBriefly(regex, texts);
  if (matches) return matches;
  check();
  return searchOnThread(regex, texts, check);
}
