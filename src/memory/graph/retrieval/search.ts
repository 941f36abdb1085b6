import { checkpoint } from '../../../base/checkpoint.ts';
import { groupBy, uniqueBy } from '../../../base/collections.ts';
import type { Procedure } from '../../../cypher/extensions.ts';
import { limitError } from '../../../cypher/limits.ts';
import { NodeHandle } from '../handles.ts';
import type { MemoryGraph } from '../memory-graph.ts';
import type { Snapshot } from '../store/snapshot.ts';
import type { Posting, State } from '../store/state.ts';
import { termsOfText } from '../store/text-terms.ts';
import { relationshipPostings } from './relationship-texts.ts';

/** BM25's usual constants: how soon repeats stop counting, and how much a long text is discounted. */
const SATURATION = 1.2;
const LENGTH_WEIGHT = 0.75;
const MAX_TERMS = 1000;

function termsToSearch(text: string): string[] {
  const terms = new Set(termsOfText(text));
  if (terms.size > MAX_TERMS) throw limitError('query_size', `db.search takes ${MAX_TERMS} words. Search for fewer.`);
  return [...terms];
}

function scoresFrom(
  state: State,
  terms: readonly string[],
  postingsOf: (term: string) => Posting[],
): Map<number, number> {
  const texts = state.snapshot.count('total', 'texts');
  const averageLength = state.snapshot.count('total', 'terms') / texts || 1;
  const scores = new Map<number, number>();
  for (const term of terms) {
    checkpoint();
    const postings = postingsOf(term);
    const rarity = Math.log(1 + (Math.max(texts - postings.length, 0) + 0.5) / (postings.length + 0.5));
    for (const [node, count, length] of postings) {
      const damping = SATURATION * (1 - LENGTH_WEIGHT + (LENGTH_WEIGHT * length) / averageLength);
      scores.set(node, (scores.get(node) ?? 0) + (rarity * count * (SATURATION + 1)) / (count + damping));
    }
  }
  return scores;
}

export function scoresOf(state: State, text: string): Map<number, number> {
  return scoresFrom(state, termsToSearch(text), (term) => state.postings(term));
}

/** A relationship's words count for both its ends. Each counts once for a node, or a hub would win every search. */
export function scoresWithRelationships(state: State, text: string): Map<number, number> {
  const terms = termsToSearch(text);
  const onRelationships = relationshipPostings(state, terms);
  return scoresFrom(state, terms, (term) => {
    const ofEnds = onRelationships
      .get(term)!
      .flatMap(({ ends, count, length }) => ends.map((end): Posting => [end, count, length]));
    return uniqueBy([...state.postings(term), ...ofEnds], ([node]) => node);
  });
}

/** The ids of the relationships that hold any word of the text, those with the most first. */
export function relationshipsHolding(state: State, text: string): number[] {
  const postings = [...relationshipPostings(state, termsToSearch(text)).values()].flat();
  return [...groupBy(postings, ({ id }) => id)].sort((a, b) => b[1].length - a[1].length).map(([id]) => id);
}

/** Whether any node holds the word. */
export function isFoundIn(snapshot: Snapshot, word: string): boolean {
  return termsOfText(word).some((term) => snapshot.postings(term, 1).length > 0);
}

function searchBy(name: string, scoresIn: typeof scoresOf): Procedure<MemoryGraph> {
  return {
    name,
    inputs: [{ name: 'text', type: 'STRING' }],
    outputs: [
      { name: 'node', type: 'NODE' },
      { name: 'score', type: 'FLOAT' },
    ],
    *call([text], { state }) {
      if (typeof text !== 'string') return;
      const ranked = [...scoresIn(state, text)].sort((a, b) => b[1] - a[1] || a[0] - b[0]);
      for (const [id, score] of ranked) yield [new NodeHandle(state, id), score];
    },
  };
}

/** The nodes whose strings hold any word of the text, best first. */
export const SEARCH: Procedure<MemoryGraph> = searchBy('db.search', scoresOf);
export const SEARCH_WITH_RELATIONSHIPS: Procedure<MemoryGraph> = searchBy(
  'db.searchWithRelationships',
  scoresWithRelationships,
);
