import { checkpoint } from '../../../base/checkpoint.ts';
import type { Procedure } from '../../../cypher/extensions.ts';
import { limitError } from '../../../cypher/limits.ts';
import { NodeHandle } from '../handles.ts';
import type { MemoryGraph } from '../memory-graph.ts';
import type { State } from '../store/state.ts';
import { termsOfText } from '../store/text-terms.ts';

/** BM25's usual constants: how soon repeats stop counting, and how much a long text is discounted. */
const SATURATION = 1.2;
const LENGTH_WEIGHT = 0.75;
const MAX_TERMS = 1000;

export function scoresOf(state: State, text: string): Map<number, number> {
  const terms = new Set(termsOfText(text));
  if (terms.size > MAX_TERMS) throw limitError('query_size', `db.search takes ${MAX_TERMS} words. Search for fewer.`);
  const texts = state.snapshot.count('total', 'texts');
  const averageLength = state.snapshot.count('total', 'terms') / texts || 1;
  const scores = new Map<number, number>();
  for (const term of terms) {
    checkpoint();
    const postings = state.postings(term);
    const rarity = Math.log(1 + (Math.max(texts - postings.length, 0) + 0.5) / (postings.length + 0.5));
    for (const [node, count, length] of postings) {
      const damping = SATURATION * (1 - LENGTH_WEIGHT + (LENGTH_WEIGHT * length) / averageLength);
      scores.set(node, (scores.get(node) ?? 0) + (rarity * count * (SATURATION + 1)) / (count + damping));
    }
  }
  return scores;
}

/** The nodes whose strings hold any word of the text, best first. */
export const SEARCH: Procedure<MemoryGraph> = {
  name: 'db.search',
  inputs: [{ name: 'text', type: 'STRING' }],
  outputs: [
    { name: 'node', type: 'NODE' },
    { name: 'score', type: 'FLOAT' },
  ],
  *call([text], { state }) {
    if (typeof text !== 'string') return;
    const ranked = [...scoresOf(state, text)].sort((a, b) => b[1] - a[1] || a[0] - b[0]);
    for (const [id, score] of ranked) yield [new NodeHandle(state, id), score];
  },
};
