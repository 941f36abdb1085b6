import { warn } from '../base/checkpoint.ts';
import { messageOf } from '../base/errors.ts';
import { recognise } from '../tuning/known-projects.ts';
import { knownProjectsIn } from '../tuning/locations.ts';
import { identityOf } from './checkout.ts';
import type { Settings } from './settings.ts';

/** The other folders in which this user has indexed the same project, the latest first. */
export function clonesOf({ dataDir }: Settings, root: string): string[] {
  try {
    const known = knownProjectsIn(dataDir).content.filter(({ roots }) => roots.some((other) => other !== root));
    const { roots = [] } = known.length > 0 ? recognise(known, identityOf(root), () => false).project : {};
    return roots.filter((other) => other !== root).toReversed();
  } catch (error) {
    warn(`The project's other clones are unknown, so it is indexed from nothing: ${messageOf(error)}`);
    return [];
  }
}
