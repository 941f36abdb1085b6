import { isUnreachable } from '../../base/errors.ts';
import { isDueForRenewal, markSeen } from '../../memory/routing/machines.ts';
import type { Context } from '../context.ts';
import { sendUnsent } from '../notes/open-notes.ts';

/**
 * Fetches the team's new notes, which exploring never waits for, sends those that were waiting, and tells the team that this machine is there. However
 * many servers a machine runs, only the first to find a renewal due makes a commit.
 */
export async function beat(context: Context): Promise<void> {
  const { machine, readOnly } = context.settings;
  const { routing } = await context.memory();
  context.resources.team?.expire();
  await sendUnsent(context);
  if (!routing.read((snapshot) => isDueForRenewal(snapshot, machine)) || readOnly) return;
  try {
    routing.write((draft) => isDueForRenewal(draft, machine) && markSeen(draft, machine));
  } catch (error) {
    // The read has warned of it, and the next beat tries again.
    if (!isUnreachable(error)) throw error;
  }
}
