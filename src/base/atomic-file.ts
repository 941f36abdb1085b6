import { renameSync, rmSync, writeFileSync } from 'node:fs';
import { threadId } from 'node:worker_threads';
import { hasErrno } from './errors.ts';
import { pause } from './pause.ts';

const RENAME_TRIES = 20;
const RENAME_PAUSE_MS = 25;

/** On Windows a rename fails while a virus scanner or an indexer holds either file. */
export function renameWithRetry(from: string, to: string): void {
  for (let attempt = 1; ; attempt++) {
    try {
      return renameSync(from, to);
    } catch (error) {
      const isTransient = process.platform === 'win32' && hasErrno(error, 'EPERM', 'EBUSY');
      if (!isTransient || attempt === RENAME_TRIES) throw error;
      pause(RENAME_PAUSE_MS);
    }
  }
}

/** Readers see the old content or the new, never a part. */
export function writeFileAtomically(file: string, content: string | Uint8Array): void {
  const temporary = `${file}.${process.pid}-${threadId}.tmp`;
  try {
    writeFileSync(temporary, content, { flush: true });
    renameWithRetry(temporary, file);
  } finally {
    rmSync(temporary, { force: true });
  }
}
