import type { Context } from '../context.ts';
import { findRoot } from '../location.ts';
import { unlessUnreadable } from './notes-if-any.ts';
import { describeNote, Judge, type Note } from './judge.ts';
import { answersTo } from './matching.ts';
import { Shelves } from './shelves.ts';

/** The notes that plainly answer a question: the user's, and those of the call's project if there is one. */
export async function notesAnswering(context: Context, question: string, limit: number): Promise<Note[]> {
  const { settings, location } = context;
  const found = unlessUnreadable(() =>
    new Shelves(settings, findRoot(location), { mayUseCache: true }).peek((notebook) =>
      answersTo(notebook, question, { isLastResort: true }),
    ),
  );
  const notes = found?.slice(0, limit) ?? [];
  // Only notes on code need the index.
  if (notes.every(({ keys }) => keys.length === 0)) return notes.map((note) => describeNote(note, 'fresh', undefined));
  return context.read((graph) => {
    const judge = new Judge(graph, settings.machine);
    return notes.map((note) => judge.describe(note));
  });
}
