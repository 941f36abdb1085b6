import type { CodeGraph } from '../../store/code-graph.ts';
import { type Correction, findCorrections } from './mentions.ts';
import { parseQuestion, type Question } from './question.ts';
import type { Steering } from '../steering.ts';

/** Parses the query, with each misspelt name replaced by the one that it is nearest to. */
export function understand(
  graph: CodeGraph,
  query: string,
  steering: Steering,
): { question: Question; asWritten: Question; corrections: Correction[] } {
  const asWritten = parseQuestion(query);
  const { taughtWords } = steering.guidance;
  const corrections = findCorrections(graph, asWritten).filter(
    ({ written }) => !taughtWords.some((taught) => taught.includes(written)),
  );
  const corrected = corrections.reduce((text, { written, meant }) => text.replaceAll(written, () => meant), query);
  const question = corrections.length === 0 ? asWritten : parseQuestion(corrected);
  for (const part of [question, ...(question.ends ?? [])]) part.steering = steering;
  return { question, asWritten, corrections };
}
