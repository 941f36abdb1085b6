// The fallback SQLite driver can't finalise a statement, so a closed database keeps its files open until all its
// statements have been collected. That matters on Windows, which neither renames nor removes an open file.
import { rmSync } from 'node:fs';

let mayHoldFiles = false;
let collectGarbage: (() => void) | undefined;
let releasing: Promise<void> | undefined;

export function noteLingeringFiles(): void {
  mayHoldFiles = process.platform === 'win32';
}

const nextTurn = (): Promise<void> => new Promise((resolve) => setImmediate(resolve));

function exposeCollector(): () => void {
  process.getBuiltinModule('node:v8').setFlagsFromString('--expose-gc');
  return process.getBuiltinModule('node:vm').runInNewContext('gc') as () => void;
}

async function release(): Promise<void> {
  // The stack may still hold a statement now, and Node runs finalisers one turn after a collection.
  await nextTurn();
  (collectGarbage ??= exposeCollector())();
  await nextTurn();
}

/** Await it between closing a database and renaming or removing its file. */
export async function closedFilesReleased(): Promise<void> {
  if (mayHoldFiles) releasing = release();
  mayHoldFiles = false;
  await releasing;
}

/** Removes files or folders in which this thread has closed databases. */
export async function removeClosed(...paths: string[]): Promise<void> {
  await closedFilesReleased();
  for (const path of paths) rmSync(path, { recursive: true, force: true, maxRetries: 3 });
}
