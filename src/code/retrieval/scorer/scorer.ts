import type { Question } from '../question/question.ts';
import type { ForestData } from './forest.ts';
import type { Lexicon } from './lexicon.ts';
import weights from './weights.json' with { type: 'json' };

/** A line's chance is that of its passage, times its own given that the passage is needed. */
export interface Scorer {
  lineWords: Lexicon;
  pathWords: Lexicon;
  /** The passages from which the graph is walked. */
  seeds: ForestData;
  /** A passage by itself. */
  alone: ForestData;
  /** A passage once more, knowing how the others and its neighbours in the graph did. */
  inContext: ForestData;
  /** Which chain through the likely passages is the flow that is asked about. */
  chains: ForestData;
  /** Corrects those shares by the chains, and by how clear the answer is. */
  standing: ForestData;
  line: ForestData;
  /** The chance that one character of a reply must buy. Whoever sends a whole report is about to read more. */
  prices: { question: number; report: number };
  /** Whether the project has nothing on the subject, and the chance from which the reply says so. */
  absence: ForestData;
  noMatch: number;
}

export const FITTED: Scorer = weights;

/** How many passages the labelled questions of each sort need, on average. */
export function expectedPassages({ cues }: Question): number {
  return cues.asksFlow ? 3 : 1.7;
}
