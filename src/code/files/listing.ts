import { isAbsolute } from 'node:path';
import { statOf } from './reach.ts';
import { stampToKeep, UNTRUSTED } from './stamp.ts';
import { translationAt } from './translations.ts';

/** A folder, an ignore file or one of git's files, and its stamp. The path is absolute if git named it. */
export type Witness = [path: string, stamp: string];

export interface Listing {
  /** Sorted by code unit. */
  files: string[];
  /** Every folder in which a new file could become listed, with '' for the root. */
  folders: string[];
  /** While none of these changes, listing again would give the same. */
  witnesses: Witness[];
}

const ABSENT = '-';
const LISTING_INPUT = /(?:^|\/)(?:\.gitignore|\.clewignore|\.git|\.git\/index)$/;

/** The state of a path, to be compared later, for a reader that started at `readAt`. */
export function witnessStamp(root: string, path: string, readAt: number): string {
  const stats = statOf(isAbsolute(path) ? path : `${root}/${path}`);
  return stats ? stampToKeep(stats, readAt) : ABSENT;
}

export function isListingCurrent(root: string, listing: Omit<Listing, 'files'>): boolean {
  const now = Date.now();
  return listing.witnesses.every(([path, stamp]) => stamp !== UNTRUSTED && witnessStamp(root, path, now) === stamp);
}

/** Whether a change to this path can change which other files are listed. */
export function affectsListing(path: string): boolean {
  // When a primary translation is deleted, another takes its place.
  return LISTING_INPUT.test(path) || translationAt(path) !== undefined;
}
