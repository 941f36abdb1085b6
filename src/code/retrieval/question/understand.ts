import type { CodeGraph } from '../../store/code-graph.ts';
import { chunksWith } from '../candidates/occurrences.ts';
import type { Steering } from '../steering.ts';
import { type Correction, findCorrections, findMentions, type Mentions } from './mentions.ts';
import { parseQuestion, type Question } from './question.ts';

/** A query as it is put to one project. */
export interface Reading {
  graph: CodeGraph;
  question: Question;
  mentions: Mentions;
  corrections: Correction[];
  steering: Steering;
}

/** Parses the query, without the guesses that miss, and with each misspelt name replaced by the one that it is nearest to. */
export function understand(graph: CodeGraph, query: string, steering: Steering): Reading {
  const asWritten = parseQuestion(query);
  const { taughtWords } = steering.guidance;
  const corrections = findCorrections(graph, asWritten).filter(
    ({ written }) => !taughtWords.some((taught) => taught.includes(written)),
  );
  const misses = asWritten.guesses.filter((guess) => chunksWith(graph, guess).length === 0);
  const guessesAt = misses.length > 0 ? query.lastIndexOf('?') : query.length;
  const kept =
    query.slice(0, guessesAt) + misses.reduce((text, miss) => text.replace(miss, ''), query.slice(guessesAt));
  const corrected = corrections.reduce((text, { written, meant }) => text.replaceAll(written, () => meant), kept);
  const question = corrected === query ? asWritten : parseQuestion(corrected);
  return { graph, question, mentions: steering.visibleMentions(findMentions(graph, question)), corrections, steering };
}
