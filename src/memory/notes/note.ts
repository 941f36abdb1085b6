import { compareText } from '../../base/collections.ts';

export const SCOPES = ['project', 'repository', 'user'] as const;
export type Scope = (typeof SCOPES)[number];

/** A word that every note on a folder is stored with, since nothing else in its anchor could be looked up. */
export const FOLDER_MARK = 'wholefolder';

/** What tells a project's checkouts from other folders. */
export interface Checkout {
  /** By its root commit, if it has one, and by its real path. A new note takes the first. */
  repos: string[];
  origin: string | undefined;
}

export interface StoredNote {
  id: string;
  text: string;
  ts: string;
  scope: Scope;
  /** The heading that an imported note stood under. */
  topic?: string;
  /** The id of the note that this one took the place of. */
  replaces?: string;
  /** It waits on this machine for the team's server. */
  isUnsent?: true;
  /** It waits in its project's `.clew/` for a process that can write the memory. */
  isHeld?: true;

  /** A project's note says which project's it is, and the branch and the clone that it was written in. */
  repo?: string;
  origin?: string;
  branch?: string;
  clone?: string;

  /** Its anchor, which only the index understands. A note on no code has no keys. */
  keys: string[];
  files: string[];
  symbol?: string;
  hash?: string;
  lines?: number;
  versions?: string[];
  sketch?: string;
  clues?: string;
  lookalikes?: string;
}

/** One of the places that notes are kept in. */
export interface Shelf {
  /** Numbers that stand for its notes, the oldest first. */
  handles(): readonly number[];
  /** Those of them that have a term in their text or their anchor. */
  holders(term: string): readonly number[];
  note(handle: number): StoredNote | undefined;
  withId(id: string): StoredNote | undefined;
}

export function isOf({ repos, origin }: Checkout, note: StoredNote): boolean {
  return repos.includes(note.repo ?? '') || (origin !== undefined && note.origin === origin);
}

/** One that was written by hand need not say when, and then has the time 0. */
export const isDated = ({ ts }: Pick<StoredNote, 'ts'>): boolean => Date.parse(ts) > 0;

/** It is in a file only until the memory can take it. */
export const isWaiting = ({ isUnsent, isHeld }: StoredNote): boolean => Boolean(isUnsent || isHeld);

export const newestFirst = (a: StoredNote, b: StoredNote): number => compareText(b.ts, a.ts);
