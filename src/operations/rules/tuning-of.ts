import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { hasIndexFolder } from '../../code/files/index-folder.ts';
import { Tuning } from '../../tuning/tuning.ts';
import { WAITING_SNAPSHOTS_FOLDER } from '../backup/places.ts';
import { identityOf } from '../checkout.ts';
import type { Context } from '../context.ts';
import { ifStorable } from '../failure.ts';
import { requireRoot } from '../location.ts';
import type { Settings } from '../settings.ts';

/** On the way, what is stored learns where the project now is. That can wait, if it can't be written. */
export async function tuningAt(settings: Settings, root: string): Promise<Tuning> {
  const tuning = new Tuning(settings, root, identityOf);
  if (settings.readOnly || !tuning.isFamiliar) return tuning;
  await ifStorable(async () => {
    await tuning.record();
    await tuning.reclaimScope();
    if (existsSync(join(settings.dataDir, WAITING_SNAPSHOTS_FOLDER)) && hasIndexFolder(root)) {
      await (await import('../backup/code-snapshots.ts')).adoptSnapshots(settings.dataDir, root, tuning.formerRoots);
    }
  });
  return tuning;
}

export function tuningOf({ settings, location }: Context): Promise<Tuning> {
  return tuningAt(settings, requireRoot(location));
}
