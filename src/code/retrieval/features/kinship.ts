/** Code that works together has rare identifiers in common, whether or not the graph has an edge for it. */
import type { Evidence } from '../candidates/gather.ts';
import { most, sumOf } from './totals.ts';

/** How strongly an identifier of a passage ties it to likely others. */
export type Tie = (passage: number, identifier: number) => number;

/** For each identifier, the sum of a value over the passages that have it. */
function sumsByIdentifier({ passages, matcher }: Evidence, valueOf: (passage: number) => number): Float64Array {
  const sums = new Float64Array(matcher.vocabulary.identifiers);
  passages.forEach(({ identifiers }, passage) => {
    const value = valueOf(passage);
    for (const identifier of identifiers) sums[identifier]! += value;
  });
  return sums;
}

export function kinship(evidence: Evidence, chances: Float64Array): Tie {
  const holders = sumsByIdentifier(evidence, () => 1);
  const masses = sumsByIdentifier(evidence, (passage) => chances[passage]!);
  return (passage, identifier) => Math.max(0, masses[identifier]! - chances[passage]!) / holders[identifier]!;
}

/** For each pair of words that some identifier joins, how much it looks like the very thing that is asked about. */
export function keyStrengths({ passages, matcher }: Evidence, chances: Float64Array): Float64Array {
  const masses = new Float64Array(matcher.keyFits.length);
  passages.forEach(({ keys }, i) => keys.forEach((key) => (masses[key]! += chances[i]!)));
  const strengths = masses.map((mass, key) => mass * matcher.keyFits[key]!);
  const best = Math.max(Number.MIN_VALUE, most(strengths));
  return strengths.map((strength) => strength / best);
}

/**
 * How much each passage has of the words that stand beside the question's own elsewhere. Comments, docs, labels and tests
 * count too, since they are where users' words meet those of the code.
 */
export function companionship(evidence: Evidence): number[] {
  const { passages, matcher } = evidence;
  const holders = sumsByIdentifier(evidence, () => 1);
  const masses = new Float64Array(holders.length);
  const owns = passages.map(({ matches }) => {
    const own = new Map<number, number>();
    matches.forEach(({ mask, words, identifiers }) => {
      if (mask === 0) return;
      const mass = matcher.concepts.share(mask) ** 2 / Math.sqrt(words);
      identifiers.forEach((identifier) => mass > (own.get(identifier) ?? 0) && own.set(identifier, mass));
    });
    own.forEach((mass, identifier) => (masses[identifier]! += mass));
    return own;
  });
  const sums = passages.map(({ identifiers }, i) => {
    const tieOf = (identifier: number): number =>
      masses[identifier] ? (masses[identifier] - (owns[i]!.get(identifier) ?? 0)) / (holders[identifier]! + 1) : 0;
    return sumOf(identifiers, tieOf) / Math.sqrt(identifiers.length + 5);
  });
  const best = Math.max(Number.MIN_VALUE, most(sums));
  return sums.map((sum) => sum / best);
}
