import { parentPort, workerData } from 'node:worker_threads';
import { allowCompilerTuning } from '../../base/compiler-tuning.ts';
import type { Calling, Done, Job, Task } from './every-core.ts';
import { takePositions, waitForRoom } from './work-queue.ts';

interface Performer {
  perform(path: string): unknown;
  close?(): void;
}

async function performerOf(task: Task): Promise<Performer> {
  const { root } = task;
  if (task.stage === 'Parsing') {
    const { scanFile } = await import('./scan-file.ts');
    return { perform: (path) => scanFile(root, path) };
  }
  const [{ OpenIndex }, { StoredLinker }] = await Promise.all([import('./open-index.ts'), import('./link-rows.ts')]);
  const index = new OpenIndex(root, task.folder, task.database);
  // One transaction for all the reads spares each of them a lock.
  index.database.exec('BEGIN');
  index.catchUp();
  const linker = await StoredLinker.open(index);
  return { perform: (path) => linker.link(path), close: () => index.close() };
}

async function work({ task, paths, counters, thread, port }: Job): Promise<void> {
  const { perform, close } = await performerOf(task);
  for (const position of takePositions(counters, paths.length, thread)) {
    const done: Done<unknown> = [position, await perform(paths[position]!)];
    port.postMessage(done);
    waitForRoom(counters);
  }
  close?.();
  parentPort!.postMessage('finished');
}

const { stage, mayTuneCompiler } = workerData as Calling;
if (mayTuneCompiler) allowCompilerTuning();
// The job may be a while in coming.
if (stage === 'Parsing') void import('./scan-file.ts');
parentPort!.once('message', (job: Job) => void work(job));
