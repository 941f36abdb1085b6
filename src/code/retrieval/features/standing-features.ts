import { type Table, tableOf } from '../scorer/forest.ts';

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
];

/**
 * Rivals share out a usual number of needed passages, but a question with one clear answer needs fewer, and one whose
 * answer is spread over several functions more. These features tell which it is.
 */
export function standingFeatures({ names, values }: Table, shares: Float64Array): Table {
  const sorted = shares.toSorted().toReversed();
  const kept = KEPT.map((name) => [name, names.indexOf(name)] as const);
  return tableOf([...shares.keys()], {
    share: (i) => shares[i]!,
    relativeShare: (i) => shares[i]! / sorted[0]!,
    topShare: () => sorted[0]!,
    secondShare: () => sorted[1] ?? 0,
    rank: (i) => sorted.indexOf(shares[i]!),
    ...Object.fromEntries(kept.map(([name, column]) => [name, (i: number) => values[i * names.length + column]!])),
  });
}
