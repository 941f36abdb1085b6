// How the tools for notes reach them, and how they change them.
import { rmdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { warn } from '../../base/checkpoint.ts';
import { ClewError, hasErrno, isUnreachable } from '../../base/errors.ts';
import { isWriteRefused } from '../../base/write-access.ts';
import { createSelfIgnoringFolder } from '../../code/files/index-folder.ts';
import { dropNote, storeNotes } from '../../memory/notes/keep-notes.ts';
import type { NoteFolder } from '../../memory/notes/note-folder.ts';
import type { StoredNote } from '../../memory/notes/note.ts';
import { find } from '../../memory/routing/entities.ts';
import type { Context } from '../context.ts';
import { type Envelope, readRouting, writeRouting } from '../routing/access.ts';
import { takeOverHeldNotes } from './held-notes.ts';
import { type NoteReader, Shelves, unsentNotesOf } from './shelves.ts';

export interface OpenNotes {
  shelves: Shelves;
  read: NoteReader;
  envelope: Envelope;
}

const isServerAway = ({ resources }: Context): boolean => resources.team?.routing.wasReadBehind ?? false;

const oldestFirst = (notes: readonly StoredNote[]): StoredNote[] =>
  notes.toSorted((a, b) => Date.parse(a.ts) - Date.parse(b.ts));

/** Hands the team the notes that were written while its server was away, if it is back. */
export async function sendUnsent(context: Context): Promise<void> {
  const folder = unsentNotesOf(context.settings);
  const notes = folder?.notes() ?? [];
  if (!folder || notes.length === 0 || context.settings.readOnly) return;
  await readRouting(context, () => ({}));
  if (isServerAway(context)) return;
  try {
    await writeRouting(context, (draft) => ({ sent: storeNotes(draft, oldestFirst(notes)) }));
    for (const { id } of notes) folder.remove(id);
  } catch (error) {
    if (!isUnreachable(error)) throw error;
  }
}

/** In a team, the held notes join the unsent ones. Each file goes only once its note is safe. */
export async function storeHeldNotes(context: Context, root: string): Promise<void> {
  const { checkout, held, unsent } = new Shelves(context.settings, root, { mayUseCache: true });
  // They are this project's wherever it was when they were written, and whatever their files claim.
  const notes = oldestFirst(held!.notes()).map((note) => ({
    ...note,
    repo: checkout!.repos[0],
    origin: checkout!.origin,
  }));
  if (unsent) for (const note of notes) unsent.write(note);
  else if (notes.length > 0) await writeRouting(context, (draft) => ({ stored: storeNotes(draft, notes) }));
  for (const { id } of notes) held!.remove(id);
  try {
    rmdirSync(held!.folder);
  } catch (error) {
    if (!hasErrno(error, 'ENOTEMPTY', 'EEXIST', 'ENOENT')) throw error;
  }
}

/** In a team, it first catches up with the server. */
export async function openNotes(context: Context, root: string | undefined): Promise<OpenNotes> {
  if (root !== undefined) await takeOverHeldNotes(context, root);
  await sendUnsent(context);
  const envelope = await readRouting(context, () => ({}));
  const { routing } = await context.memory();
  const shelves = new Shelves(context.settings, root);
  return { shelves, envelope, read: (search) => routing.read((snapshot) => search(shelves.notebookAt(snapshot))) };
}

function folderFor({ user, repository }: Shelves, { scope }: StoredNote): NoteFolder | undefined {
  return scope === 'project' ? undefined : scope === 'user' ? user : repository;
}

async function keepInMemory(
  context: Context,
  open: OpenNotes,
  notes: readonly StoredNote[],
): Promise<{ kept: StoredNote[] } & Envelope> {
  const { unsent } = open.shelves;
  try {
    if (!isServerAway(context)) return await writeRouting(context, (draft) => ({ kept: storeNotes(draft, notes) }));
  } catch (error) {
    if (!isUnreachable(error)) throw error;
    warn(error.message);
  }
  for (const note of notes) unsent!.write(note);
  return { ...open.envelope, kept: notes.map((note) => ({ ...note, isUnsent: true })) };
}

async function keepInGraph(
  context: Context,
  open: OpenNotes,
  notes: readonly StoredNote[],
): Promise<{ kept: StoredNote[] } & Envelope> {
  try {
    return await keepInMemory(context, open, notes);
  } catch (error) {
    if (!isWriteRefused(error)) throw error;
  }
  const held = open.shelves.held!;
  try {
    createSelfIgnoringFolder(dirname(held.folder));
    for (const note of notes) held.write(note);
  } catch (error) {
    if (!isWriteRefused(error)) throw error;
    const problem = `Neither ${context.settings.dataDir} nor ${dirname(held.folder)} can be written from here`;
    throw new ClewError(
      'STORAGE',
      `${problem}, so nothing was kept. Run it with write access to either.`,
      {},
      { cause: error },
    );
  }
  return { ...open.envelope, kept: notes.map((note) => ({ ...note, isHeld: true })) };
}

async function isInGraph(context: Context, { id }: StoredNote): Promise<boolean> {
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
): Promise<{ kept: StoredNote[] } & Envelope> {
  const { shelves } = open;
  const [inGraph, inFiles] = [
    notes.filter((note) => !folderFor(shelves, note)),
    notes.filter((note) => folderFor(shelves, note)),
  ];
  for (const note of inFiles) folderFor(shelves, note)!.write(note);
  let outcome = inGraph.length > 0 ? await keepInGraph(context, open, inGraph) : { ...open.envelope, kept: [] };
  for (const old of outdated) {
    // While its successor waits, a waiting note stays, since it may itself replace one that the graph has.
    const isSuccessorWaiting = outcome.kept[0]?.isUnsent || outcome.kept[0]?.isHeld;
    if (old.isUnsent && !isSuccessorWaiting) shelves.unsent!.remove(old.id);
    if (old.isHeld && !isSuccessorWaiting) shelves.held!.remove(old.id);
    if (old.scope === 'user') shelves.user.setAside(old.id);
    else if (old.scope === 'repository') shelves.repository!.remove(old.id);
    else if (!inGraph.some(({ replaces }) => replaces === old.id)) {
      if (old.isHeld && !(await isInGraph(context, old))) continue;
      outcome = await writeRouting(context, (draft) => (dropNote(draft, old.id), outcome));
    }
  }
  return { ...outcome, kept: [...outcome.kept, ...inFiles] };
}
