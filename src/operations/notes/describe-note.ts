// A note as the tools give it.
import type { NoteLocator, NoteStatus } from '../../code/anchors/note-locator.ts';
import { qualifiedNameIn, type Target } from '../../code/anchors/target.ts';
import type { Scope, StoredNote } from '../../memory/notes/note.ts';

export interface Note {
  id: string;
  text: string;
  ts: string;
  status: NoteStatus;
  /** A file or a folder. For code that is not here, where it last was. */
  file: string | null;
  symbol: string | null;
  /** The file that it was first in. If it was renamed, `path#Old.name`. */
  movedFrom?: string;
  /** Absent for `project`. */
  scope?: Scope;
  topic?: string;
  /** It waits on this machine for the team's server. */
  unsent?: true;
  /** It waits in the project's `.clew/` for a process that can write the memory. */
  held?: true;
}

function movedFromOf(
  { keys: [key], files: [file] }: StoredNote,
  now: Pick<Target, 'key' | 'file'>,
): string | undefined {
  const name = key!.includes('#') && now.key.includes('#') ? qualifiedNameIn(key!, file!) : undefined;
  // A route's name changes with its mounts, while it stays where it is.
  const isRenamed = name !== undefined && !name.includes(' ') && name !== qualifiedNameIn(now.key, now.file);
  return isRenamed ? `${file}#${name}` : file === now.file ? undefined : file;
}

export function describeNote(note: StoredNote, status: NoteStatus, target: Target | undefined): Note {
  const { id, text, ts, keys, files, symbol, scope, topic, isUnsent, isHeld } = note;
  const now = target ?? (keys.length > 0 ? { key: keys.at(-1)!, file: files.at(-1)! } : undefined);
  const movedFrom = now && (note.versions ?? note.hash) !== undefined ? movedFromOf(note, now) : undefined;
  return {
    id,
    text,
    ts,
    status,
    file: now?.file ?? null,
    symbol: target?.symbol ?? symbol ?? null,
    ...(movedFrom !== undefined && { movedFrom }),
    ...(scope !== 'project' && { scope }),
    ...(topic !== undefined && { topic }),
    ...(isUnsent && { unsent: true }),
    ...(isHeld && { held: true }),
  };
}

/** Without a project there is no locator, and only notes on no code. */
export function describeLocated(locator: NoteLocator | undefined, note: StoredNote): Note {
  return describeNote(note, locator?.statusOf(note) ?? 'fresh', locator?.targetOf(note));
}
