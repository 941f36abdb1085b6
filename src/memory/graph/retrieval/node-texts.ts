import type { Snapshot } from '../store/snapshot.ts';
import { textOf } from '../store/text-terms.ts';

/** A question reads every text and its vector, so a larger graph is searched by its words alone. */
const MAX_NODES = 50_000;
/** A model reads no more than this. */
const MAX_CHARACTERS = 1500;

export function isSearchedByMeaning(snapshot: Snapshot): boolean {
  return snapshot.count('total', 'nodes') <= MAX_NODES;
}

/** What each node means, for a model: its labels and its strings. A node without strings is left out. */
export function nodeTexts(snapshot: Snapshot): Map<number, string> {
  const texts = new Map<number, string>();
  for (const id of isSearchedByMeaning(snapshot) ? snapshot.nodeIds() : []) {
    const { labels, properties } = snapshot.node(id)!;
    const text = textOf(properties);
    if (text.trim() !== '') texts.set(id, `${labels.join(' ')}:${text}`.slice(0, MAX_CHARACTERS));
  }
  return texts;
}
