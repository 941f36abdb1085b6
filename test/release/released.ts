// Lays out what release 5ac506b stored, as if it had worked in a scratch folder of this machine.
import { cpSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, onTestFinished, vi } from 'vitest';
import { wideHash } from '../../src/base/hash.ts';
import { Database } from '../../src/base/sqlite.ts';
import { keyOf } from '../../src/memory/graph/store/keys.ts';
import { openProject, type MemoryConfig } from '../../src/index.ts';
import { scratchMemory } from '../support/scratch-memory.ts?local';
import { scratchTree } from '../support/scratch-tree.ts';
import * as sample from './sample.mjs';

export const FIXTURES = join(import.meta.dirname, '5ac506b');
const PROJECTS = ['shop', 'billing', 'scripts'] as const;
type ProjectName = (typeof PROJECTS)[number];

const madeAt = (name: string): string => `${sample.MADE_IN}/${name}`;

/** What the release answered. */
export const ANSWERS = JSON.parse(readFileSync(join(FIXTURES, 'answers.json'), 'utf8'));

/** Replaces the release's folder in the paths of a JSON text. */
export function movedTo(folder: string, json: string): string {
  return json.replaceAll(new RegExp(`${sample.MADE_IN}([^"]*)`, 'g'), (_path, rest: string) =>
    JSON.stringify(join(folder, rest)).slice(1, -1),
  );
}

/** Machines count as connected, and questions stay open, only for a while. */
export function turnClockBack(): void {
  vi.useFakeTimers({ toFake: ['Date'], now: Date.parse(ANSWERS.madeAt) + 60_000 });
  onTestFinished(() => void vi.useRealTimers());
}

/** The release names a project's files in `tuning/` after its real path. */
function moveTuning(folder: string): void {
  const nameOf = (root: string): string => `${basename(root)}-${wideHash(root).toString(36)}.`;
  const tuning = join(folder, 'data', 'tuning');
  for (const project of PROJECTS) {
    const files = readdirSync(tuning).filter((file) => file.startsWith(nameOf(madeAt(project))));
    expect(files).not.toEqual([]);
    for (const file of files) {
      renameSync(
        join(tuning, file),
        join(tuning, file.replace(nameOf(madeAt(project)), nameOf(join(folder, project)))),
      );
    }
  }
}

/** A note outside git holds its project's real path. Only its rows are rewritten: the log keeps its hashes. */
export function movePathNotes(folder: string): void {
  const [from, to] = [`path ${madeAt('scripts')}`, `path ${join(folder, 'scripts')}`];
  const database = new Database(join(folder, 'data', 'graphs', 'default', 'default', 'routing.db'));
  database.run('UPDATE nodes SET properties = replace(properties, ?, ?)', JSON.stringify(from), JSON.stringify(to));
  database.run('UPDATE keys SET value = ? WHERE value = ?', keyOf('', to)[1], keyOf('', from)[1]);
  database.close();
}

/** The three projects, unindexed. `billing` has the release's origin but another root commit. */
export function sampleProjects(): string {
  const folder = scratchTree();
  sample.createRepository(join(folder, 'shop'), sample.FIRST_SHOP);
  sample.replaceFiles(join(folder, 'shop'), sample.FIRST_SHOP, sample.LAST_SHOP);
  const rewritten = { origin: 'git@example.com:acme/billing', date: '2026-02-02T00:00:00Z' };
  sample.createRepository(join(folder, 'billing'), sample.BILLING, rewritten);
  sample.writeFiles(join(folder, 'scripts'), sample.SCRIPTS);
  return folder;
}

/** Opens what lies in `folder`: the projects and `data/`. */
export function opening(folder: string) {
  const dataDir = join(folder, 'data');
  const project = async (name: ProjectName) => {
    const opened = await openProject(join(folder, name), { dataDir, tenant: 'default', graph: 'default' });
    onTestFinished(() => opened.close());
    return opened;
  };
  const memory = (config: MemoryConfig = {}) => scratchMemory({ dataDir, machine: sample.MACHINE, ...config });
  return { folder, dataDir, project, memory };
}

export function releasedData() {
  const folder = sampleProjects();
  for (const name of ['data', 'home']) cpSync(join(FIXTURES, name), join(folder, name), { recursive: true });
  cpSync(join(FIXTURES, 'snapshots.db'), join(folder, 'shop', '.clew', 'snapshots.db'));
  moveTuning(folder);
  for (const file of ['tuning/scopes.json', 'install-receipt.json'].map((name) => join(folder, 'data', name))) {
    writeFileSync(file, movedTo(folder, readFileSync(file, 'utf8')));
  }
  turnClockBack();
  return opening(folder);
}
