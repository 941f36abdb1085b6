// A process that may not write the memory, as in an agent's sandbox, leaves its notes in the project's `.clew/`.
// Every answer passes through here, so it imports next to nothing.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { ClewError } from '../../base/errors.ts';
import { wideHash } from '../../base/hash.ts';
import { isWritable } from '../../base/write-access.ts';
import { ownIndexFolderOf } from '../../code/files/index-folder.ts';
import { ifReachable } from '../../code/files/reach.ts';
import { folderOf } from '../../memory/graph/location.ts';
import type { Context } from '../context.ts';
import { ifStorable } from '../failure.ts';
import type { Settings } from '../settings.ts';

const PREFIX = 'held-notes-';

/** It is named after the memory that the notes are for, so that no other tenant, graph or team takes them. */
export function heldNotesFolderOf(settings: Settings, root: string): string {
  return join(ownIndexFolderOf(root), PREFIX + wideHash(folderOf(settings)).toString(36));
}

/** Moves the project's held notes to the memory, if this process may. It waits for no team's server. */
export async function takeOverHeldNotes(context: Context, root: string): Promise<void> {
  const { settings } = context;
  const folder = heldNotesFolderOf(settings, root);
  if (settings.readOnly || !existsSync(folder) || !isWritable(folder) || !isWritable(folderOf(settings))) return;
  await ifStorable(async () => (await import('./open-notes.ts')).storeHeldNotes(context, root));
}

/** For whoever is about to remove an index's folder. */
export function refuseLosingHeldNotes(indexFolder: string): void {
  const namesIn = (folder: string): string[] => ifReachable(() => readdirSync(folder)) ?? [];
  const held = namesIn(indexFolder)
    .flatMap((name) => (name.startsWith(PREFIX) ? join(indexFolder, name) : []))
    .find((folder) => namesIn(folder).some((name) => name.endsWith('.md')));
  if (held === undefined) return;
  const problem = `${held} holds notes for a memory that this command can't write, so nothing was removed`;
  const remedy = 'Run it outside the sandbox, with the settings that they were written under, or delete that folder.';
  throw new ClewError('CONFLICT', `${problem}. ${remedy}`);
}
