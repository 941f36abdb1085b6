import { exactVersion } from './versions.ts';

/** What a note keeps of its code, to find it again in any checkout. The first release kept no more than `lines`. */
export interface Anchor {
  /** Where the code has been, from the first place on, and the files of those keys. */
  keys: string[];
  files: string[];
  /** A file or a folder has none. */
  symbol?: string;
  /** The SHA-256 of its lines at the last confirmation, and how many they were. */
  hash?: string;
  lines?: number;
  /** One for each state of the code in which the note was written or confirmed. */
  versions?: string[];
  sketch?: string;
  clues?: string;
  /** The code that resembled it while it was there, and so is not its successor. */
  lookalikes?: string;
}

/** The first release confirms a note by its `hash` alone, and a teammate may still run it. */
export function versionsOf({ versions = [], hash, lines = 0 }: Anchor): string[] {
  return hash === undefined ? versions : [...versions, exactVersion(lines, hash)];
}
