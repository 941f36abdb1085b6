/** Candidates as a reader with grep would find them: by the identifiers that the first search turned up. */
import { uniqueBy } from '../../../base/collections.ts';
import { forEachWord, partsOfWord } from '../../../base/terms.ts';
import { chunksWith } from './occurrences.ts';
import type { Passage } from './passage.ts';
import type { Pool } from './pool.ts';
import { spellingTest } from './spellings.ts';
import { compareChunks } from './words.ts';

const MAX_NAMES = 4;
/** A name in more chunks than this is part of the project's furniture. */
const MAX_CHUNKS = 12;
const MIN_FIT = 0.12;

export function addSharedNames(pool: Pool, best: readonly Passage[]): void {
  const { graph, matcher } = pool;
  const names = best.flatMap((passage) => {
    const found: { name: string; fit: number; passage: Passage }[] = [];
    passage.lines.forEach((line, i) => {
      if (passage.matches[i]!.looseMask === 0) return;
      forEachWord(line.slice(0, 300), (name) => {
        const fit = matcher.concepts.share(matcher.matchName(name).looseMask);
        if (fit >= MIN_FIT && partsOfWord(name).length > 1)
          found.push({ name, fit: fit * Math.sqrt(passage.score / best[0]!.score), passage });
      });
    });
    return found;
  });
  const distinct = uniqueBy(
    names.toSorted((a, b) => b.fit - a.fit),
    ({ name }) => partsOfWord(name).join(''),
  );
  for (const { name, fit, passage } of distinct.slice(0, MAX_NAMES)) {
    const places = chunksWith(graph, name)
      .map((chunk) => ({ file: graph.catalog.fileWithChunk(chunk)!, chunk }))
      .filter(({ file }) => pool.admits(file) && pool.words.weightOf(file) >= 0.5);
    if (places.length > MAX_CHUNKS) continue;
    const isWritten = spellingTest(name);
    for (const { file, position } of places
      .map((place) => ({ ...place, position: place.chunk - place.file.firstChunk, score: 0 }))
      .toSorted(compareChunks)) {
      const other = pool.add(file, position);
      if (other === passage) continue;
      other.lines.forEach((line, i) => isWritten(line) && pool.mark(file.path, other.startLine + i, 'sharesName', fit));
    }
  }
}
