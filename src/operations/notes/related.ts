/** The notes that answer a question without holding all its words. */
import { searchWordsOf } from '../../memory/graph/retrieval/question/words.ts';
import { scoresOf } from '../../memory/graph/retrieval/search.ts';
import type { Snapshot } from '../../memory/graph/store/snapshot.ts';
import type { StoredNote } from '../../memory/notes/stored-notes.ts';
import type { Ranker } from '../meaning/ranker.ts';

const MAX_WORDS = 100;

function scoresByWords(snapshot: Snapshot, notes: readonly StoredNote[], query: string): Map<StoredNote, number> {
  const byId = new Map<unknown, StoredNote>(notes.map((note) => [note.id, note]));
  const scores = scoresOf(snapshot, searchWordsOf(query).slice(0, MAX_WORDS).join(' ').slice(0, 1000));
  return new Map(
    [...scores].flatMap(([node, score]) => {
      const note = byId.get(snapshot.node(node)?.properties.get('id'));
      return note ? [[note, score]] : [];
    }),
  );
}

export function rankNotes(
  snapshot: Snapshot,
  notes: readonly StoredNote[],
  query: string,
  ranker: Ranker | undefined,
): { ranked: StoredNote[]; withoutVectors: number } {
  const byWords = scoresByWords(snapshot, notes, query);
  if (ranker) return ranker(new Map(notes.map((note) => [note, note.text])), byWords);
  return { ranked: [...byWords.keys()].toSorted((a, b) => byWords.get(b)! - byWords.get(a)!), withoutVectors: 0 };
}
