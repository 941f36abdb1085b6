import { passagesOf } from '../connect/chains.ts';
import type { LikelyChain } from '../scorer/rank-chains.ts';
import { columnOf, type Table, tableOf } from '../scorer/table.ts';

const KEPT = [
  'isQuestion',
  'asksHow',
  'asksAmount',
  'asksFlow',
  'asksSetting',
  'isLikeError',
  'questionWords',
  'bestCoverage',
  'bestPhrase',
  'shareOutsideCode',
  'coverageWithPath',
  'downstream',
  'upstream',
  'strongestTie',
  'chainVotes',
  'inFlow',
  'strongestKey',
];

/**
 * Rivals share out a usual number of needed passages, but a question with one clear answer needs fewer, and one whose
 * answer is spread over several functions more. These features tell which it is.
 */
export function standingFeatures(features: Table, shares: Float64Array, chains: readonly LikelyChain[]): Table {
  const onChains = shares.map(() => 0);
  for (const chain of chains) for (const passage of passagesOf(chain)) onChains[passage]! += chain.chance;
  const sorted = shares.toSorted().toReversed();
  const kept = KEPT.map((name) => [name, columnOf(features, name)] as const);
  return tableOf([...shares.keys()], {
    share: (i) => shares[i]!,
    relativeShare: (i) => shares[i]! / sorted[0]!,
    onChains: (i) => onChains[i]!,
    chainsOverShare: (i) => onChains[i]! / (shares[i]! + 0.02),
    topShare: sorted[0] ?? 0,
    secondShare: sorted[1] ?? 0,
    rank: (i) => sorted.indexOf(shares[i]!),
    ...Object.fromEntries(kept.map(([name, column]) => [name, (i: number) => column[i]!])),
  });
}
