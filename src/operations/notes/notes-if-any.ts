// Every code tool passes through here, so it imports next to nothing.
import { existsSync } from 'node:fs';
import { Cancelled, warn } from '../../base/checkpoint.ts';
import { witnessStamp } from '../../code/files/listing.ts';
import { UNTRUSTED } from '../../code/files/stamp.ts';
import type { CodeGraph } from '../../code/store/code-graph.ts';
import { ifAnyNotes, noteFoldersOf, notesFileOf } from '../../memory/notes/any-notes.ts';
import { failureOf } from '../failure.ts';
import type { Settings } from '../settings.ts';
import { heldNotesFolderOf } from './held-notes.ts';
import type { ProjectNotes } from './project-notes.ts';

/** The code is worth an answer even when the memory can't be read. */
export function unlessUnreadable<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof Cancelled) throw error;
    warn(`Notes are left out. ${failureOf(error).message}`);
    return undefined;
  }
}

/** The memory's file and its state when it was last found to hold no note. */
let lastWithoutNotes: string | undefined;

/** Opening the memory takes a server longer than seeing that it hasn't changed. */
function graphHasNotes(settings: Settings): boolean {
  const file = notesFileOf(settings);
  const stamps = [file, `${file}-wal`].map((path) => witnessStamp('.', path, Date.now()));
  const state = [file, ...stamps].join('\n');
  if (state === lastWithoutNotes) return false;
  if (ifAnyNotes(settings, () => true)) return true;
  lastWithoutNotes = stamps.includes(UNTRUSTED) ? undefined : state;
  return false;
}

/**
 * Gives a way to the notes of a project's graph, unless there are none. Then it loads none of the code that would show
 * them. Without a `root`, any project may be asked about.
 */
export async function notesIfAny(
  settings: Settings,
  root: string | undefined,
): Promise<((graph: CodeGraph) => ProjectNotes) | undefined> {
  const mayBeAny =
    root === undefined ||
    settings.falkorUrl !== undefined ||
    unlessUnreadable(
      () =>
        [...noteFoldersOf(settings, root), heldNotesFolderOf(settings, root)].some((folder) => existsSync(folder)) ||
        graphHasNotes(settings),
    );
  if (!mayBeAny) return undefined;
  const awaitTeam = settings.falkorUrl ? (await import('../team/fetch-notes.ts')).fetchNotes(settings) : undefined;
  const loaded = await import('./project-notes.ts');
  return (graph) => new loaded.ProjectNotes(settings, graph, awaitTeam);
}
