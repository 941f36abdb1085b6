import { warn } from '../../base/checkpoint.ts';
import { witnessStamp } from '../../code/files/listing.ts';
import { UNTRUSTED } from '../../code/files/stamp.ts';
import type { Answer } from '../../code/retrieval/answer.ts';
import type { Budget } from '../../code/retrieval/pack/draft.ts';
import type { CodeGraph } from '../../code/store/code-graph.ts';
import { ifAnyNotes, notesFileOf } from '../../memory/notes/any-notes.ts';
import { failureOf } from '../failure.ts';
import type { Settings } from '../settings.ts';

export type Answerer = (graph: CodeGraph, budget: Budget) => Answer;

/** Makes an answer with the notes of what it shows, all within the budget. */
type Annotator = (graph: CodeGraph, budget: Budget, answerWithin: Answerer) => Answer;

/** The code is worth an answer even when the memory can't be read. */
export function unlessUnreadable<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    warn(`Notes are left out. ${failureOf(error).message}`);
    return undefined;
  }
}

/** The memory's file and its state when it was last found to hold no note. */
let lastWithoutNotes: string | undefined;

/** Opening the memory takes a server longer than seeing that it hasn't changed. */
function hasNotes(settings: Settings): boolean {
  const file = notesFileOf(settings);
  const stamps = [file, `${file}-wal`].map((path) => witnessStamp('.', path, Date.now()));
  const state = [file, ...stamps].join('\n');
  if (state === lastWithoutNotes) return false;
  if (ifAnyNotes(settings, () => true)) return true;
  lastWithoutNotes = stamps.includes(UNTRUSTED) ? undefined : state;
  return false;
}

/** Where there are no notes, it loads none of the code that would show them. */
export async function annotatorFor(settings: Settings): Promise<Annotator> {
  if (!unlessUnreadable(() => hasNotes(settings))) return (graph, budget, answerWithin) => answerWithin(graph, budget);
  const { answerWithNotes, notesOfProject } = await import('./answer-with-notes.ts');
  return (graph, budget, answerWithin) =>
    answerWithNotes(graph, unlessUnreadable(() => notesOfProject(settings, graph.root)) ?? [], budget, answerWithin);
}
