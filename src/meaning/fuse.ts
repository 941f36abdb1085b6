/** The similarity of unrelated sentences is mostly lower. */
const LEAST_SIMILARITY = 0.25;
/** What the best match of words counts for, beside a similarity of at most 1. */
const WORDS_WEIGHT = 0.3;

/**
 * One ranking from two, the best first. Scores by words may have any scale, and whatever has one is kept. An item with
 * no vector yet is taken to be as similar as the others that the words found, so that being new costs it nothing.
 */
export function fuse<Item>(byWords: ReadonlyMap<Item, number>, byMeaning: ReadonlyMap<Item, number>): Item[] {
  const bestWords = [...byWords.values()].reduce((best, score) => Math.max(best, score), Number.MIN_VALUE);
  const ofFound = [...byWords.keys()].flatMap((item) => byMeaning.get(item) ?? []);
  const assumed = ofFound.reduce((best, similarity) => Math.max(best, similarity), LEAST_SIMILARITY);
  const similar = [...byMeaning].flatMap(([item, similarity]) => (similarity >= LEAST_SIMILARITY ? [item] : []));
  const scored = [...new Set([...byWords.keys(), ...similar])].map((item) => {
    const words = (byWords.get(item) ?? 0) / bestWords;
    return { item, score: (byMeaning.get(item) ?? assumed * words) + WORDS_WEIGHT * words };
  });
  return scored.toSorted((a, b) => b.score - a.score).map(({ item }) => item);
}
