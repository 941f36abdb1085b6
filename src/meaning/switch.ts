/** Turns meaning on and off. The setup's file is written last and removed first, so a killed process leaves it whole. */
import { existsSync, mkdirSync, readdirSync, rmSync, statSync } from 'node:fs';
import { basename, isAbsolute, join, resolve } from 'node:path';
import { renameWithRetry, writeFileAtomically } from '../base/atomic-file.ts';
import { checkpoint } from '../base/checkpoint.ts';
import { closedFilesReleased } from '../base/closed-files.ts';
import { ClewError, messageOf } from '../base/errors.ts';
import { acquireLock } from '../base/lock.ts';
import { DEFAULT_MODEL, fetchModel } from './fetch-model.ts';
import { installRuntime } from './install-runtime.ts';
import { QuestionProcess } from './question-process.ts';
import {
  FORMAT,
  isTurnedOn,
  meaningFolder,
  type ModelPlace,
  placeOf,
  readSetup,
  type Setup,
  setupFile,
} from './setup.ts';

const HUB_NAME = /^\w[\w.-]*\/\w[\w.-]*$/;

/** It waits for the processes that hold its files open, which see that their model is gone and end. */
function remove(path: string): void {
  rmSync(path, { recursive: true, force: true, maxRetries: 10, retryDelay: 200 });
}

function folderOrName(given: string): string {
  if (statSync(given, { throwIfNoEntry: false })?.isDirectory()) return resolve(given);
  if (HUB_NAME.test(given)) return given;
  throw new ClewError('NOT_FOUND', `${given} is neither a folder nor a model's name, such as ${DEFAULT_MODEL.name}.`);
}

/** Why the model doesn't run, if it doesn't. */
async function faultOf(place: ModelPlace): Promise<string | undefined> {
  const child = new QuestionProcess(place);
  try {
    const vector = await child.embed('Does it run?');
    return vector.length > 1 && vector.some(Boolean) ? undefined : 'The model gives no vector.';
  } catch (error) {
    return messageOf(error);
  } finally {
    child.end();
  }
}

function usableSetup(dataDir: string): Setup | undefined {
  try {
    return readSetup(dataDir);
  } catch (error) {
    if (error instanceof ClewError) return undefined;
    throw error;
  }
}

async function install(dataDir: string, wanted: string | undefined): Promise<void> {
  const old = usableSetup(dataDir);
  const model = wanted ?? old?.model ?? DEFAULT_MODEL.name;
  const isWorking = old !== undefined && (await faultOf(placeOf(dataDir, old.id))) === undefined;
  // A folder that is named again may hold other files by now.
  if (isWorking && model === old.model && (wanted === undefined || !isAbsolute(model))) return;

  const staging = join(meaningFolder(dataDir), 'unfinished');
  remove(staging);
  mkdirSync(staging, { recursive: true });
  const staged = { runtime: join(staging, 'runtime'), model: join(staging, 'model') };
  try {
    const id = await fetchModel(model, staged.model);
    const place = placeOf(dataDir, id);
    if (!isWorking) installRuntime(staged.runtime);
    const fault = await faultOf(isWorking ? { ...staged, runtime: place.runtime } : staged);
    if (fault) throw new ClewError('INVALID_ARGUMENT', `${fault} Nothing was changed. Try another model.`);
    for (const part of ['runtime', 'model'] as const) {
      if (isWorking && (part === 'runtime' || id === old.id)) continue;
      remove(place[part]);
      renameWithRetry(staged[part], place[part]);
    }
    writeFileAtomically(setupFile(dataDir), `${JSON.stringify({ format: FORMAT, model, id } satisfies Setup)}\n`);
    const kept = [setupFile(dataDir), place.runtime, place.model].map((path) => basename(path));
    const folder = meaningFolder(dataDir);
    for (const name of readdirSync(folder)) if (!kept.includes(name)) remove(join(folder, name));
  } finally {
    remove(isTurnedOn(dataDir) ? staging : meaningFolder(dataDir));
  }
}

async function alone(dataDir: string, work: () => unknown): Promise<void> {
  mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  const lock = await acquireLock(join(dataDir, 'meaning.lock'), checkpoint);
  try {
    await closedFilesReleased();
    await work();
  } finally {
    lock.release();
  }
}

/** Without a `model`, it keeps or mends the one that is on, or else takes the default. */
export async function turnOn(dataDir: string, model: string | undefined): Promise<void> {
  const wanted = model === undefined ? undefined : folderOrName(model);
  await alone(dataDir, () => install(dataDir, wanted));
}

export async function turnOff(dataDir: string): Promise<void> {
  if (!existsSync(meaningFolder(dataDir))) return;
  await alone(dataDir, () => [setupFile(dataDir), meaningFolder(dataDir)].forEach(remove));
}
