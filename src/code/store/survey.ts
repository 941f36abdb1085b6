import { affectsListing, isListingCurrent } from '../files/listing.ts';
import { readSource, stampIfIndexed } from '../files/read-source.ts';
import { stampOf } from '../files/stamp.ts';
import type { IndexedFile } from './catalog.ts';
import type { OpenIndex, StoredListing } from './open-index.ts';

/** How the files differ from the index. */
export interface Survey {
  /** New and edited. */
  changed: string[];
  removed: IndexedFile[];
  /** Unchanged, but with a stamp that spares the next survey from reading them. */
  restamped: IndexedFile[];
  /** A newer listing than the stored one. */
  listing: StoredListing | undefined;
}

export function hasChanges({ changed, removed }: Survey): boolean {
  return changed.length > 0 || removed.length > 0;
}

function examine(root: string, file: IndexedFile, survey: Survey, trustsStamp: boolean): void {
  if (trustsStamp && stampOf(root, file.path) === file.stamp) return;
  const stamp = file.skipped ? undefined : stampIfIndexed(root, file);
  if (stamp !== undefined) {
    if (stamp !== file.stamp) survey.restamped.push({ ...file, stamp });
    return;
  }
  const source = readSource(root, file.path);
  if (source.state === 'gone') {
    survey.removed.push(file);
    return;
  }
  const isSame = source.state === 'read' ? source.hash === file.hash : source.reason === file.skipped;
  if (!isSame) survey.changed.push(file.path);
  else if (source.stamp !== file.stamp) survey.restamped.push({ ...file, stamp: source.stamp });
}

/** Whether the reported paths are only edits and deletions of listed files, or files that have come and gone. */
function leavesListingAlone({ root, catalog }: OpenIndex, listing: StoredListing, paths: readonly string[]): boolean {
  return paths.every((path) => {
    if (affectsListing(path)) return false;
    return catalog.byPath.has(path) || (stampOf(root, path) === undefined && !listing.folders.includes(path));
  });
}

/** Compares the files with the index: all of them, or only those that a watcher reported. A `doubted` file is read whatever its stamp says. */
export async function surveyFiles(
  index: OpenIndex,
  stored: StoredListing,
  reported: readonly string[] | undefined,
  doubted: readonly string[],
): Promise<Survey> {
  const { root, catalog } = index;
  const survey: Survey = { changed: [], removed: [], restamped: [], listing: undefined };
  const suspects = new Set([...(reported ?? []), ...doubted]);

  if (reported && leavesListingAlone(index, stored, reported)) {
    for (const path of suspects) {
      const file = catalog.byPath.get(path);
      if (file) examine(root, file, survey, false);
    }
    // A file may have been replaced by a folder.
    if (survey.removed.every(({ path }) => stampOf(root, path) === undefined)) return survey;
    return surveyFiles(index, stored, undefined, [...suspects]);
  }

  let listed: Set<string> | undefined;
  if (!isListingCurrent(root, stored)) {
    const { files, ...listing } = (await import('../files/list-project.ts')).listProject(root);
    listed = new Set(files);
    survey.changed = files.filter((path) => !catalog.byPath.has(path));
    if (JSON.stringify(listing) !== JSON.stringify(stored)) survey.listing = listing;
  }
  for (const file of catalog.byPath.values()) {
    if (listed?.has(file.path) === false) survey.removed.push(file);
    else examine(root, file, survey, !suspects.has(file.path));
  }
  return survey;
}
