// How the tools for notes reach them. On the way, the notes that were waiting go on to the memory.
import { rmdirSync } from 'node:fs';
import { hasErrno, isUnreachable } from '../../base/errors.ts';
import { storeNotes } from '../../memory/notes/keep-notes.ts';
import type { StoredNote } from '../../memory/notes/note.ts';
import type { Context } from '../context.ts';
import { type Envelope, readRouting, writeRouting } from '../routing/access.ts';
import { takeOverHeldNotes } from './held-notes.ts';
import { type NoteReader, Shelves, unsentNotesOf } from './shelves.ts';

export interface OpenNotes {
  shelves: Shelves;
  read: NoteReader;
  envelope: Envelope;
}

export const isServerAway = ({ resources }: Context): boolean => resources.team?.routing.wasReadBehind ?? false;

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
