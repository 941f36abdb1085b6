/** Candidates by the project's own texts: messages, labels and constants, and the code that uses them. */
import type { CodeSymbol } from '../../store/graph-types.ts';
import { isTest } from '../dependents.ts';
import type { Reading } from '../question/understand.ts';
import { findOccurrences, findSpellings, inBestFiles } from './occurrences.ts';
import type { Passage } from './passage.ts';
import type { Pool } from './pool.ts';

/** A phrase in more places than this is a turn of speech, and no message. */
const MAX_PLACES = 12;
const MAX_TEXT_FILES = 2;
const CHUNKS_PER_TEXT_FILE = 6;
const MAX_FOLLOWED_TEXTS = 8;
const MIN_TEXT_FIT = 0.15;
const HOLDS_TEXT: ReadonlySet<string> = new Set(['message', 'constant', 'setting', 'variable', 'field']);

export function addPhrases(pool: Pool, { graph, question }: Reading): void {
  for (const { text, isQuoted } of question.phrases) {
    const lowerCase = text.toLowerCase();
    const found = findOccurrences(graph, text, question, (line) => line.toLowerCase().includes(lowerCase));
    const inProduct = found.filter(({ file }) => file.role === 'product' || file.role === 'config');
    const places = inProduct.length > 0 ? inProduct : inBestFiles(found);
    if (places.length > MAX_PLACES) continue;
    const strength = Math.min(1, text.length / 40 + (isQuoted ? 0.3 : 0)) / Math.sqrt(places.length);
    for (const { file, line } of places) pool.mark(file.path, line, 'phrase', strength);
  }
}

/** How well the best line of a symbol that holds a text matches, by both what it has of the question and what else it has. */
function fitOf({ matcher }: Pool, { startLine, matches, lineMarks }: Passage, symbol: CodeSymbol): number {
  const first = Math.max(0, symbol.startLine - startLine);
  const fits = matches.slice(first, symbol.endLine - startLine + 1).map(({ mask, echoes, words }, i) => {
    const quoted = lineMarks.get(startLine + first + i)?.phrase ?? 0;
    return Math.max(quoted, matcher.concepts.share(mask) * (0.6 + (0.8 * echoes) / (words + 1)));
  });
  return Math.max(0, ...fits);
}

function usersOf({ graph, question }: Reading, symbol: CodeSymbol): { path: string; line: number }[] {
  const edges = graph.edgesTo(symbol, ['references', 'reads']).filter(({ from }) => !isTest(from));
  if (edges.length > 0 || symbol.kind !== 'message') return edges.map(({ from, line }) => ({ path: from.file, line }));
  // A key that is put together, or that stands for a constant, is still written somewhere by its last part.
  const tail = symbol.name.split(/[.:]/).at(-1)!;
  const found = /[-_]|[a-z][A-Z]/.test(tail) && !tail.includes(' ') ? findSpellings(graph, tail, question, 30) : [];
  return found.filter(({ file }) => file.role === 'product').map(({ file, line }) => ({ path: file.path, line }));
}

/** Users' words are often those of the screen, so a matching text leads to the code that shows it. */
export function addTexts(pool: Pool, reading: Reading): void {
  for (const { file } of pool.words.bestOfEach(2 * MAX_TEXT_FILES, ({ language }) => language === 'translations')) {
    const best = pool.words.bestWithin(file.chunks > 4 * CHUNKS_PER_TEXT_FILE ? CHUNKS_PER_TEXT_FILE : 2, file);
    for (const { position, score } of best) if (score > 0) pool.add(file, position);
  }
  const texts = pool.passages.flatMap((passage) =>
    passage.symbols
      .filter((symbol) => HOLDS_TEXT.has(symbol.kind) && symbol.endLine - symbol.startLine < 4 && !isTest(symbol))
      .map((symbol) => ({ symbol, fit: fitOf(pool, passage, symbol) })),
  );
  const best = texts.filter(({ fit }) => fit >= MIN_TEXT_FIT).toSorted((a, b) => b.fit - a.fit);
  for (const { symbol, fit } of best.slice(0, MAX_FOLLOWED_TEXTS)) {
    const users = usersOf(reading, symbol);
    if (users.length > MAX_PLACES) continue;
    for (const { path, line } of users) pool.mark(path, line, 'usesText', fit / users.length ** 0.25);
  }
}
