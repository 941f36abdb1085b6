import { availableParallelism } from 'node:os';
import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from 'node:worker_threads';
import { isAddressSpaceLimited } from '../../base/address-space.ts';
import { reportProgress, warn } from '../../base/checkpoint.ts';
import { isCompilerTuningAllowed } from '../../base/compiler-tuning.ts';
import { builtFile } from '../../base/package-files.ts';
import { closeQueue, type Counters, markStored, newCounters, takePositions } from './work-queue.ts';

/** What a worker is asked to do with each path. */
export type Task =
  | { stage: 'Parsing'; root: string }
  | { stage: 'Linking'; root: string; folder: string; database: string };

/** What a worker is told as it starts. Its `Job` follows as a message. */
export interface Calling {
  stage: Task['stage'];
  mayTuneCompiler: boolean;
}

export interface Job {
  task: Task;
  paths: readonly string[];
  counters: Counters;
  /** The storing thread is number 0. */
  thread: number;
  port: MessagePort;
}

export type Done<Result> = [position: number, result: Result];

const STAGES = {
  // A worker takes about as long to warm up as `filesPerWorker` take. Past `maxWorkers`, the storing thread can't keep up.
  Parsing: { filesPerWorker: 100, maxWorkers: 7 },
  // Each worker holds its own copy of the surfaces that it uses.
  Linking: { filesPerWorker: 300, maxWorkers: 3 },
};

/** The same stack as the main thread's, so that the same files are too deeply nested for both. */
const LIMITS = { stackSizeMb: 1.2 };

/** How many workers are worth starting, if `reserved` cores are left to other threads. */
export function workersFor(stage: Task['stage'], files: number, reserved = 0): number {
  const { filesPerWorker, maxWorkers } = STAGES[stage];
  const count = Math.min(availableParallelism() - 1 - reserved, maxWorkers, Math.floor(files / filesPerWorker));
  // A thread that finds no addresses left aborts the whole process.
  return count > 0 && !isAddressSpaceLimited() ? count : 0;
}

interface Helper {
  worker: Worker;
  /** Once it has sent its last result and closed the index, or has died. Its thread takes a while longer to end. */
  finished: Promise<unknown>;
}

function startWorker(stage: Task['stage']): Helper {
  const workerData: Calling = { stage, mayTuneCompiler: isCompilerTuningAllowed() };
  const worker = new Worker(builtFile('index-worker.js'), { workerData, resourceLimits: LIMITS, execArgv: [] });
  worker.on('error', (error: Error) =>
    warn(`An indexing thread failed, so its files are done again: ${error.message}`),
  );
  return { worker, finished: new Promise((resolve) => worker.once('message', resolve).once('exit', resolve)) };
}

let earlyParser: Helper | undefined;

/** Has a worker for parsing start while `work` still finds out what to parse. If that is little, it goes unused. */
export async function withEarlyParser(work: () => Promise<void>): Promise<void> {
  // A user's program may index many small projects, and would start a thread for each.
  if (isCompilerTuningAllowed() && workersFor('Parsing', Infinity) > 0) earlyParser ??= startWorker('Parsing');
  try {
    await work();
  } finally {
    void takeEarlyParser()?.worker.terminate();
  }
}

function takeEarlyParser(): Helper | undefined {
  const helper = earlyParser;
  earlyParser = undefined;
  return helper;
}

function employ(job: Omit<Job, 'port'>): Helper & { port: MessagePort } {
  const { stage } = job.task;
  const helper = (stage === 'Parsing' && takeEarlyParser()) || startWorker(stage);
  const { port1, port2 } = new MessageChannel();
  helper.worker.postMessage({ ...job, port: port2 } satisfies Job, [port2]);
  return { ...helper, port: port1 };
}

export interface Work<Result> {
  task: Task;
  paths: readonly string[];
  /** How many workers do it too. */
  workerCount: number;
  /** Other work for this thread, which it does while the workers start. */
  meanwhile?(): void;
  /** Does the task on this thread. */
  perform(path: string): Result | Promise<Result>;
  /** Takes each result on this thread, in no particular order. */
  store(path: string, result: Result): void;
}

/** Works through the paths on every core, this thread included. */
export async function onEveryCore<Result>(work: Work<Result>): Promise<void> {
  const { task, paths, workerCount: count, meanwhile, perform, store } = work;
  const counters = newCounters(count + 1);
  const workers = Array.from({ length: count }, (_, i) => employ({ task, paths, counters, thread: i + 1 }));
  const pending = new Set(paths.keys());

  const accept = ([position, result]: Done<Result>): void => {
    pending.delete(position);
    store(paths[position]!, result);
    markStored(counters);
    reportProgress(task.stage, paths.length - pending.size, paths.length);
  };
  const acceptWaiting = (): void => {
    for (const { port } of workers) {
      for (let mail = receiveMessageOnPort(port); mail; mail = receiveMessageOnPort(port))
        accept(mail.message as Done<Result>);
    }
  };
  try {
    meanwhile?.();
    for (const position of takePositions(counters, paths.length, 0)) {
      accept([position, await perform(paths[position]!)]);
      acceptWaiting();
    }
  } finally {
    closeQueue(counters, paths.length);
    await Promise.all(workers.map(({ finished }) => finished));
  }
  acceptWaiting();
  for (const position of pending) accept([position, await perform(paths[position]!)]);
}
