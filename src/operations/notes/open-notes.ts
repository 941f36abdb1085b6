// How the tools for notes reach them, and how they change them.
import { warn } from '../../base/checkpoint.ts';
import { ClewError } from '../../base/errors.ts';
import { dropNote, storeNotes } from '../../memory/notes/keep-notes.ts';
import type { NoteFolder } from '../../memory/notes/note-folder.ts';
import type { StoredNote } from '../../memory/notes/note.ts';
import type { Context } from '../context.ts';
import { type Envelope, readRouting, writeRouting } from '../routing/access.ts';
import { type NoteReader, Shelves, unsentNotesOf } from './shelves.ts';

export interface OpenNotes {
  shelves: Shelves;
  read: NoteReader;
  envelope: Envelope;
}

const isUnreachable = (error: unknown): error is ClewError =>
  error instanceof ClewError && error.code === 'UNREACHABLE';
const isServerAway = ({ resources }: Context): boolean => resources.team?.routing.wasReadBehind ?? false;

/** Hands the team the notes that were written while its server was away, if it is back. */
export async function sendUnsent(context: Context): Promise<void> {
  const folder = unsentNotesOf(context.settings);
  const notes = folder?.notes() ?? [];
  if (!folder || notes.length === 0 || context.settings.readOnly) return;
  await readRouting(context, () => ({}));
  if (isServerAway(context)) return;
  try {
    const oldestFirst = notes.toSorted((a, b) => Date.parse(a.ts) - Date.parse(b.ts));
    await writeRouting(context, (draft) => ({ sent: storeNotes(draft, oldestFirst) }));
    for (const { id } of notes) folder.remove(id);
  } catch (error) {
    if (!isUnreachable(error)) throw error;
  }
}

/** In a team, it first catches up with the server. */
export async function openNotes(context: Context, root: string | undefined): Promise<OpenNotes> {
  await sendUnsent(context);
  const envelope = await readRouting(context, () => ({}));
  const { routing } = await context.memory();
  const shelves = new Shelves(context.settings, root);
  return { shelves, envelope, read: (search) => routing.read((snapshot) => search(shelves.notebookAt(snapshot))) };
}

function folderFor({ user, repository }: Shelves, { scope }: StoredNote): NoteFolder | undefined {
  return scope === 'project' ? undefined : scope === 'user' ? user : repository;
}

async function keepInGraph(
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
    // While its successor waits, an unsent note stays, since it may itself replace one that the server has.
    if (old.isUnsent && !outcome.kept[0]?.isUnsent) shelves.unsent!.remove(old.id);
    if (old.scope === 'user') shelves.user.setAside(old.id);
    else if (old.scope === 'repository') shelves.repository!.remove(old.id);
    else if (!inGraph.some(({ replaces }) => replaces === old.id)) {
      outcome = await writeRouting(context, (draft) => (dropNote(draft, old.id), outcome));
    }
  }
  return { ...outcome, kept: [...outcome.kept, ...inFiles] };
}
