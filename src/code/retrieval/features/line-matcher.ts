import { partsOfWord } from '../../../base/terms.ts';
import type { QueryTerm } from '../question/query-terms.ts';

interface Sought {
  weight: number;
  position: number | undefined;
}

const isLowerCase = (code: number): boolean => code >= 97 && code <= 122;

/** Finds a question's terms in source lines by their spelling, which is much quicker than stemming every word there. */
export class LineMatcher {
  readonly #sought = new Map<string, Sought>();
  readonly #pattern: RegExp | undefined;
  readonly #totalWeight: number;
  readonly #hasNeighbours: boolean;

  constructor(terms: readonly QueryTerm[], weights: readonly number[]) {
    terms.forEach(({ text, position }, i) => {
      // A stem can end in a letter that its words lack, as `queri` does.
      const start = text.length > 4 ? text.replace(/[ie]$/, '') : text;
      if (weights[i]! > 0 && !this.#sought.has(start)) this.#sought.set(start, { weight: weights[i]!, position });
    });
    const spoken = [...this.#sought].filter(([, { position }]) => position !== undefined);
    this.#totalWeight = spoken.reduce((sum, [, { weight }]) => sum + weight, 0);
    const positions = new Set(spoken.map(([, { position }]) => position!));
    this.#hasNeighbours = [...positions].some((position) => positions.has(position + 1));
    // Terms hold only letters and digits. Parts come before wholes, so that each part of an identifier is seen.
    const starts = new Set([
      ...spoken.map(([start]) => start).toSorted((a, b) => b.length - a.length),
      ...this.#sought.keys(),
    ]);
    this.#pattern = starts.size > 0 ? new RegExp([...starts].join('|'), 'gi') : undefined;
  }

  /** The summed weight of the distinct terms on a line. */
  score(line: string): number {
    let score = 0;
    for (const { weight } of new Set(this.#matches(line))) score += weight;
    return score;
  }

  /** `score` as a share of the question's own words. */
  share(line: string): number {
    return this.#totalWeight === 0 ? 0 : Math.min(1, this.score(line) / this.#totalWeight);
  }

  /** Near 1 for a name that is made of the question's words and holds most of them. */
  nameFit(name: string): number {
    const parts = partsOfWord(name);
    const matched = parts.filter((part) => this.#matches(part).length > 0).length;
    return matched === 0 ? 0 : (matched / parts.length) * Math.sqrt(this.share(name));
  }

  /** The share of the question, from 0 to 1, whose words stand on some line in the order in which it has them. */
  adjacency(lines: readonly string[]): number {
    if (!this.#hasNeighbours) return 0;
    const paired = new Set<Sought>();
    for (const line of lines) {
      let previous: Sought | undefined;
      for (const match of this.#matches(line)) {
        if (previous?.position !== undefined && match.position === previous.position + 1)
          paired.add(previous).add(match);
        previous = match;
      }
    }
    let weight = 0;
    for (const match of paired) weight += match.weight;
    return weight === 0 ? 0 : weight / this.#totalWeight;
  }

  #matches(line: string): Sought[] {
    const matches: Sought[] = [];
    const pattern = this.#pattern;
    for (let match = pattern?.exec(line); match; match = pattern!.exec(line)) {
      const isInsideWord =
        isLowerCase(line.charCodeAt(match.index)) && isLowerCase(line.charCodeAt(match.index - 1) | 32);
      const sought = isInsideWord ? undefined : this.#sought.get(match[0].toLowerCase());
      if (sought) matches.push(sought);
    }
    return matches;
  }
}
