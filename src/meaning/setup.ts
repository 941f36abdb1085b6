/** Whether meaning is on, and where its files are. Every write asks, so this imports next to nothing. */
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isRecord } from '../base/collections.ts';
import { ClewError } from '../base/errors.ts';
import { jsonIfValid } from '../base/exact-json.ts';

/** It rises with any change to the folder's layout, the runtime's version, or how a text becomes a vector. */
export const FORMAT = 1;

export interface Setup {
  format: number;
  /** Its name on the hub, or the folder that it was copied from. */
  model: string;
  /** The hash of its files, which names their folder. */
  id: string;
}

/** The folders that a model is run from. */
export interface ModelPlace {
  runtime: string;
  model: string;
}

export const meaningFolder = (dataDir: string): string => join(dataDir, 'meaning');
export const setupFile = (dataDir: string): string => join(meaningFolder(dataDir), 'setup.json');
export const failureFile = ({ model }: ModelPlace): string => join(model, 'failure.txt');
export const isTurnedOn = (dataDir: string): boolean => existsSync(setupFile(dataDir));

export function placeOf(dataDir: string, id: string): ModelPlace {
  const folder = meaningFolder(dataDir);
  return { runtime: join(folder, `runtime-${FORMAT}`), model: join(folder, `model-${id}`) };
}

/** Undefined if meaning is off. It fails for a setup that this version can't use. */
export function readSetup(dataDir: string): Setup | undefined {
  if (!isTurnedOn(dataDir)) return undefined;
  const setup = jsonIfValid(readFileSync(setupFile(dataDir), 'utf8'));
  const { format, model, id } = isRecord(setup) ? setup : {};
  if (format === FORMAT && typeof model === 'string' && typeof id === 'string' && /^\w+$/.test(id)) {
    return { format, model, id };
  }
  const cause = typeof format === 'number' && format !== FORMAT ? 'is of another version of Clew' : 'is damaged';
  throw new ClewError('STORAGE', `${setupFile(dataDir)} ${cause}. Run "clew meaning on" or "clew meaning off".`);
}
