import { existsSync, readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { hasErrno } from '../base/errors.ts';
import { type Identity, KNOWN_PROJECTS_FORMAT, type KnownProject, nameOf, recognise } from './known-projects.ts';
import { StoredFile } from './stored-file.ts';

/** Where the user wants things kept. A relative path starts at the project's root. */
export interface Storage {
  dataDir: string;
  rulesPath: string | undefined;
  scopesPath: string | undefined;
}

/** All projects' files lie in one folder, so that one listing tells which exist. */
export const TUNING_FOLDER = 'tuning';
/** It lies outside that folder, which so exists only once something was taught. */
export const KNOWN_PROJECTS_FILE = 'projects.json';

const GLOBAL_RULES_FILE = 'global-rules.json';
const SCOPES_FILE = 'scopes.json';
const KINDS_IN_ANSWERS = ['rules', 'synonyms', 'config'] as const;
const KINDS = [...KINDS_IN_ANSWERS, 'questions', 'unknown-words', 'pins'] as const;
export type Kind = (typeof KINDS)[number];

const fileName = (name: string, kind: Kind): string => `${name}.${kind}.json`;

export function projectFile(dataDir: string, name: string, kind: Kind): string {
  return join(dataDir, TUNING_FOLDER, fileName(name, kind));
}

export function hasFilesNamed(dataDir: string, name: string): boolean {
  return KINDS.some((kind) => existsSync(projectFile(dataDir, name, kind)));
}

export function globalRulesFile(dataDir: string): string {
  return join(dataDir, TUNING_FOLDER, GLOBAL_RULES_FILE);
}

export function scopesFile({ dataDir, scopesPath }: Storage, root: string): string {
  return scopesPath === undefined ? join(dataDir, TUNING_FOLDER, SCOPES_FILE) : resolve(root, scopesPath);
}

export function knownProjectsIn(dataDir: string): StoredFile<readonly KnownProject[]> {
  return new StoredFile(join(dataDir, KNOWN_PROJECTS_FILE), KNOWN_PROJECTS_FORMAT);
}

/**
 * False if nothing is stored that could change an answer. Most queries learn that from one stat, and `identify` is
 * called only if some other folder's project was taught something.
 */
export function mayBeTuned(storage: Storage, root: string, identify: (root: string) => Identity): boolean {
  if (storage.rulesPath !== undefined || storage.scopesPath !== undefined) return true;
  const folder = join(storage.dataDir, TUNING_FOLDER);
  if (!existsSync(folder)) return false;
  let present: Set<string>;
  try {
    present = new Set(readdirSync(folder));
  } catch (error) {
    // Reading the files one by one says what is wrong.
    return !hasErrno(error, 'ENOENT');
  }
  const isTaught = (name: string): boolean => KINDS_IN_ANSWERS.some((kind) => present.has(fileName(name, kind)));
  if (present.has(GLOBAL_RULES_FILE) || present.has(SCOPES_FILE) || isTaught(nameOf(root))) return true;
  const taught = knownProjectsIn(storage.dataDir).content.filter(({ names }) => names.some(isTaught));
  return taught.length > 0 && recognise(taught, identify(root), () => false).isFamiliar;
}
