/** Code that works together has rare identifiers in common, whether or not the graph has an edge for it. */
import type { Evidence } from '../candidates/gather.ts';
import type { Passage } from '../candidates/passage.ts';

/** How strongly an identifier of a passage ties it to likely others. */
export type Tie = (passage: number, identifier: number) => number;

export function kinship(passages: readonly Passage[], chances: Float64Array): Tie {
  const count = passages.reduce((most, { identifiers }) => Math.max(most, ...identifiers), 0) + 1;
  const [holders, masses] = [new Int32Array(count), new Float64Array(count)];
  passages.forEach(({ identifiers }, i) => {
    for (const identifier of identifiers) {
      holders[identifier]!++;
      masses[identifier]! += chances[i]!;
    }
  });
  return (passage, identifier) => Math.max(0, masses[identifier]! - chances[passage]!) / holders[identifier]!;
}

/** For each pair of words that some identifier joins, how much it looks like the very thing that is asked about. */
export function keyStrengths({ passages, matcher }: Evidence, chances: Float64Array): number[] {
  const masses = matcher.keyFits.map(() => 0);
  passages.forEach(({ matches }, i) => {
    for (const key of new Set(matches.flatMap(({ keys }) => keys))) masses[key]! += chances[i]!;
  });
  const strengths = masses.map((mass, key) => mass * matcher.keyFits[key]!);
  const best = Math.max(Number.MIN_VALUE, ...strengths);
  return strengths.map((strength) => strength / best);
}

/**
 * How much each passage has of the words that stand beside the question's own elsewhere. Comments, docs, labels and tests
 * count too, since they are where users' words meet those of the code.
 */
export function companionship({ passages, matcher }: Evidence): number[] {
  const [masses, holders] = [new Map<number, number>(), new Map<number, number>()];
  const owns = passages.map(({ matches, identifiers }) => {
    const own = new Map<number, number>();
    for (const match of matches.filter(({ mask }) => mask !== 0)) {
      const mass = matcher.concepts.share(match.mask) ** 2 / Math.sqrt(match.words);
      for (const identifier of match.identifiers) own.set(identifier, Math.max(own.get(identifier) ?? 0, mass));
    }
    for (const [identifier, mass] of own) masses.set(identifier, (masses.get(identifier) ?? 0) + mass);
    for (const identifier of identifiers) holders.set(identifier, (holders.get(identifier) ?? 0) + 1);
    return own;
  });
  const sums = passages.map(({ identifiers }, i) => {
    const tieOf = (identifier: number): number =>
      ((masses.get(identifier) ?? 0) - (owns[i]!.get(identifier) ?? 0)) / (holders.get(identifier)! + 1);
    return identifiers.reduce((sum, identifier) => sum + tieOf(identifier), 0) / Math.sqrt(identifiers.length + 5);
  });
  const best = Math.max(Number.MIN_VALUE, ...sums);
  return sums.map((sum) => sum / best);
}
