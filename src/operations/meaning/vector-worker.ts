/** The process that `background.ts` starts. It ends when the memory has been quiet for a while, or the model is removed. */
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { constants, getPriority, setPriority } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../../base/errors.ts';
import { type Embed, loadModel, MODEL_FILES } from '../../meaning/model.ts';
import { failureFile } from '../../meaning/setup.ts';
import { storeVectors, withoutVectors } from '../../meaning/vector-store.ts';
import { tryLockFor } from './background.ts';
import { MemoryTexts } from './memory-texts.ts';

const BATCH = 32;
/** After so many texts it looks again, so that a new note doesn't wait for a large import. */
const ROUND = 1024;
const PAUSE_MS = 250;
/** Writes come in runs, and loading the model takes as long as embedding fifty notes. */
const QUIET_PAUSES = 12;

const [runtime, model, memoryFolder, ...noteFolders] = process.argv.slice(2) as [string, string, string, ...string[]];
const place = { runtime, model };
const isWanted = (): boolean => existsSync(join(model, MODEL_FILES.tokenizer));
let embed: Embed | undefined;

async function makeVectors(texts: readonly string[]): Promise<void> {
  for (let at = 0; at < texts.length && isWanted(); at += BATCH) {
    embed ??= await loadModel(place);
    const vectors = new Map<string, Float32Array>();
    for (const text of texts.slice(at, at + BATCH)) vectors.set(text, await embed(text));
    if (isWanted()) await storeVectors(place, vectors);
  }
}

async function keepUp(memory: MemoryTexts): Promise<void> {
  let finished: string | undefined;
  for (let pauses = 0; pauses < QUIET_PAUSES && isWanted(); pauses++) {
    await sleep(PAUSE_MS);
    const state = memory.state();
    if (state === finished) continue;
    const missing = withoutVectors(place, memory.all());
    await makeVectors(missing.slice(0, ROUND));
    if (missing.length <= ROUND) finished = state;
    pauses = 0;
  }
}

async function main(): Promise<void> {
  const lock = tryLockFor(place, memoryFolder);
  if (!lock) return;
  const memory = new MemoryTexts(memoryFolder, noteFolders);
  try {
    rmSync(failureFile(place), { force: true });
    if (constants.priority.PRIORITY_BELOW_NORMAL > getPriority()) setPriority(constants.priority.PRIORITY_BELOW_NORMAL);
    await keepUp(memory);
  } catch (error) {
    // Nobody reads this process's output, so `clew meaning` reports it.
    if (isWanted()) writeFileSync(failureFile(place), messageOf(error).split('\n')[0]!);
  } finally {
    memory.close();
    lock.release();
  }
}

void main();
