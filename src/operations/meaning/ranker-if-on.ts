import { isTurnedOn } from '../../meaning/setup.ts';
import type { Settings } from '../settings.ts';
import type { Ranker } from './ranker.ts';

/** Where meaning is off, it loads none of the code that would run a model. */
export async function rankerIfOn(
  settings: Settings,
  question: string,
  isWanted = (): boolean => true,
  root?: string,
): Promise<Ranker | undefined> {
  return isTurnedOn(settings.dataDir) && isWanted()
    ? (await import('./ranker.ts')).rankerFor(settings, question, root)
    : undefined;
}
