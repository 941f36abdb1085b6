/** Code that works together has rare identifiers in common, whether or not the graph has an edge for it. */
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
