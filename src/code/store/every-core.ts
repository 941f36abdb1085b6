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

export interface Job {
  task: Task;
  paths: readonly string[];
  counters: Counters;
  /** The storing thread is number 0. */
  thread: number;
  port: MessagePort;
  mayTuneCompiler: boolean;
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

interface Helper {
  port: MessagePort;
  /** Once it has sent its last result and closed the index, or has died. Its thread takes a while longer to end. */
  finished: Promise<unknown>;
}

function startWorker(job: Omit<Job, 'port' | 'mayTuneCompiler'>): Helper {
  const { port1, port2 } = new MessageChannel();
  const workerData: Job = { ...job, port: port2, mayTuneCompiler: isCompilerTuningAllowed() };
  const options = { workerData, transferList: [port2], resourceLimits: LIMITS, execArgv: [] };
  const worker = new Worker(builtFile('index-worker.js'), options);
  worker.on('error', (error: Error) =>
    warn(`An indexing thread failed, so its files are done again: ${error.message}`),
  );
  return { port: port1, finished: new Promise((resolve) => worker.once('message', resolve).once('exit', resolve)) };
}

export interface Work<Result> {
  task: Task;
  paths: readonly string[];
  /** Whether workers can do it too. */
  isShared: boolean;
  /** Other work for this thread, which it does while the workers start. */
  meanwhile?(): void;
  /** Does the task on this thread. */
  perform(path: string): Result | Promise<Result>;
  /** Takes each result on this thread, in no particular order. */
  store(path: string, result: Result): void;
}

/** Works through the paths on every core, this thread included. */
export async function onEveryCore<Result>(work: Work<Result>): Promise<void> {
  const { task, paths, isShared, meanwhile, perform, store } = work;
  const { filesPerWorker, maxWorkers } = STAGES[task.stage];
  // A thread that finds no addresses left aborts the whole process.
  const count =
    isShared && !isAddressSpaceLimited()
      ? Math.min(availableParallelism() - 1, maxWorkers, Math.floor(paths.length / filesPerWorker))
      : 0;
  const counters = newCounters(count + 1);
  const workers = Array.from({ length: count }, (_, i) => startWorker({ task, paths, counters, thread: i + 1 }));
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
