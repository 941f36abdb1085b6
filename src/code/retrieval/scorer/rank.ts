import type { Evidence } from '../candidates/gather.ts';
import type { Passage } from '../candidates/passage.ts';
import { compareChunks } from '../candidates/words.ts';
import { contextFeatures } from '../features/context-features.ts';
import { standingFeatures } from '../features/standing-features.ts';
import type { Steering } from '../steering.ts';
import { chancesAmong, corrected } from './forest.ts';
import { chainRivals, type LikelyChain, rankChains } from './rank-chains.ts';
import type { Scorer } from './scorer.ts';
import { joinTables, type Table } from './table.ts';

export interface Ranking {
  evidence: Evidence;
  /** The features and the chance of each passage, in the order of the evidence. */
  features: Table;
  chances: Float64Array;
  chains: LikelyChain[];
  /** What may be shown, best first, each with its chance as its score. */
  passages: Passage[];
}

/** What a lift adds beyond the best chance counts this little, so that it reorders passages and turns none into noise. */
const EXCESS_SHARE = 0.05;
/** What a rule asks for is shown even where nothing else is likely. */
const LEAST_BEST = 0.3;

export function rank(evidence: Evidence, scorer: Scorer, steering: Steering): Ranking {
  const features = joinTables(
    evidence.features,
    contextFeatures(evidence, chancesAmong(scorer.alone, evidence.features, evidence.expected)),
  );
  const shares = chancesAmong(scorer.inContext, features, evidence.expected);
  const chains = rankChains(chainRivals(evidence, shares), scorer.chains);
  const chances = corrected(scorer.standing, standingFeatures(features, shares, chains), shares);
  const isVisible = ({ file, owner, startLine }: Passage): boolean =>
    !steering.hides(file.path, owner && owner.kind !== 'file' ? owner.line : startLine);
  const best = Math.max(LEAST_BEST, ...chances);
  evidence.passages.forEach((passage, i) => {
    const lift = evidence.lifts.get(passage) ?? 0;
    const lifted = chances[i]! + lift * best;
    passage.score = chances[i] = isVisible(passage) ? Math.min(lifted, best + EXCESS_SHARE * (lifted - best)) : 0;
    passage.isLifted = lift > 0;
  });
  return {
    evidence,
    features,
    chances,
    chains,
    passages: evidence.passages.filter(({ score }) => score > 0).toSorted(compareChunks),
  };
}
