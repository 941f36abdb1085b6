import { dirname } from 'node:path';
import { warn } from '../../base/checkpoint.ts';
import { ClewError, isUnreachable } from '../../base/errors.ts';
import { isWriteRefused } from '../../base/write-access.ts';
import { createSelfIgnoringFolder } from '../../code/files/index-folder.ts';
import { dropNote, storeNotes } from '../../memory/notes/keep-notes.ts';
import { isWaiting, type StoredNote } from '../../memory/notes/note.ts';
import { find } from '../../memory/routing/entities.ts';
import type { Context } from '../context.ts';
import { type Envelope, readRouting, writeRouting } from '../routing/access.ts';
import { isServerAway, type OpenNotes } from './open-notes.ts';

type Kept = { kept: StoredNote[] } & Envelope;

/** Writes each note to the folder that its scope, or the mark of what it waits for, gives it. */
function keepInFolders(
  { shelves, envelope }: OpenNotes,
  notes: readonly StoredNote[],
  mark?: Partial<StoredNote>,
): Kept {
  const kept = notes.map((note) => ({ ...note, isUnsent: undefined, isHeld: undefined, ...mark }));
  for (const note of kept) shelves.folderOf(note)!.write(note);
  return { ...envelope, kept };
}

async function keepInMemory(context: Context, open: OpenNotes, notes: readonly StoredNote[]): Promise<Kept> {
  try {
    if (!isServerAway(context)) return await writeRouting(context, (draft) => ({ kept: storeNotes(draft, notes) }));
  } catch (error) {
    if (!isUnreachable(error)) throw error;
    warn(error.message);
  }
  return keepInFolders(open, notes, { isUnsent: true });
}

function holdInProject({ settings }: Context, open: OpenNotes, notes: readonly StoredNote[]): Kept {
  const indexFolder = dirname(open.shelves.held!.folder);
  try {
    createSelfIgnoringFolder(indexFolder);
    return keepInFolders(open, notes, { isHeld: true });
  } catch (error) {
    if (!isWriteRefused(error)) throw error;
    const problem = `Neither ${settings.dataDir} nor ${indexFolder} can be written from here, so nothing was kept`;
    throw new ClewError('STORAGE', `${problem}. Run it with write access to either.`, {}, { cause: error });
  }
}

async function keepForProject(context: Context, open: OpenNotes, notes: readonly StoredNote[]): Promise<Kept> {
  try {
    return notes.length > 0 ? await keepInMemory(context, open, notes) : { ...open.envelope, kept: [] };
  } catch (error) {
    if (!isWriteRefused(error)) throw error;
    return holdInProject(context, open, notes);
  }
}

/** Only a write can tell that a team's server lacks a note, but a process that holds notes may not write. */
async function mayBeInGraph(context: Context, { id, scope, isHeld }: StoredNote): Promise<boolean> {
  if (scope !== 'project' || !isHeld) return scope === 'project';
  return (await readRouting(context, (snapshot) => ({ node: find(snapshot, 'Note', id) }))).node !== undefined;
}

/**
 * Stores notes, each where its scope says, and then removes those that they take the place of. So a failure between the
 * two leaves a note twice, and never not at all.
 */
export async function keepNotes(
  context: Context,
  open: OpenNotes,
  notes: readonly StoredNote[],
  outdated: readonly StoredNote[] = [],
): Promise<Kept> {
  const ofProject = notes.filter(({ scope }) => scope === 'project');
  const inFiles = keepInFolders(
    open,
    notes.filter(({ scope }) => scope !== 'project'),
  );
  let outcome = await keepForProject(context, open, ofProject);
  for (const old of outdated) {
    // While its successor waits, a waiting note stays, since it may itself replace one that the graph has.
    if (!isWaiting(old) || !outcome.kept.some(isWaiting)) open.shelves.removeFileOf(old);
    const goesWithSuccessor = ofProject.some(({ replaces }) => replaces === old.id);
    if (!goesWithSuccessor && (await mayBeInGraph(context, old))) {
      outcome = await writeRouting(context, (draft) => (dropNote(draft, old.id), outcome));
    }
  }
  return { ...outcome, kept: [...outcome.kept, ...inFiles.kept] };
}
