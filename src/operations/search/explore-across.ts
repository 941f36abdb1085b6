import { exploreLinked } from '../../code/linked/explore-linked.ts';
import type { Answer } from '../../code/retrieval/answer.ts';
import type { AnswerBudget } from '../../code/retrieval/pack/answer-builder.ts';
import type { Settings } from '../settings.ts';
import type { Explorer } from './explore-query.ts';
import { rankAcross } from './ranking.ts';
import type { TunedQuery } from './tuned-query.ts';

const RANKED_RESULTS = 12;

/** One answer from the current project and those that it is linked to. */
export async function exploreAcross(
  settings: Settings,
  tuned: TunedQuery,
  budget: AnswerBudget,
  explorer: Explorer,
): Promise<Answer> {
  const { sources } = tuned;
  const ranking = await rankAcross(settings, tuned, { count: RANKED_RESULTS, withDependencies: false });
  return exploreLinked(sources[0]!.id, ranking, budget, (project, share) =>
    explorer(
      sources.find(({ id }) => id === project)!,
      share,
    ),
  );
}
