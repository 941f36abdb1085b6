import type { OpenIndex } from './open-index.ts';
import { writePointer } from './pointer.ts';
import { writeMeta } from './schema.ts';
import { hasChanges, type Survey } from './survey.ts';

/**
 * Brings the tables up to a survey, in one transaction. The caller closes the index if this fails, since the catalog in
 * memory is then ahead of them.
 */
export async function writeSurvey(index: OpenIndex, survey: Survey): Promise<void> {
  const { database, catalog, state } = index;
  database.exec('PRAGMA synchronous = NORMAL; BEGIN IMMEDIATE');
  state.generation++;
  for (const file of survey.restamped) catalog.put(database, state.generation, file);
  if (hasChanges(survey)) {
    await (await import('./apply-changes.ts')).applyChanges(index, survey);
    state.contentGeneration = state.generation;
  }
  if (survey.listing) {
    writeMeta(database, 'listing', survey.listing);
    state.listingGeneration = state.generation;
  }
  writeMeta(database, 'state', state);
  database.exec('COMMIT');
  catalog.generation = state.generation;
}

/** The same for a stored index, whose write lock the caller holds. */
export async function updateIndex(index: OpenIndex, survey: Survey): Promise<void> {
  const { folder, name, database } = index;
  writePointer(folder, name, 'writing');
  await writeSurvey(index, survey);

  // Once the log is empty, nothing of Clew's changes the file, so any change is damage. A reader can prevent that.
  const { busy } = database.get<{ busy: number }>('PRAGMA wal_checkpoint(TRUNCATE)')!;
  if (busy === 0) writePointer(folder, name, 'sealed');
}
