import { NoteLocator } from '../../code/anchors/note-locator.ts';
import { answersTo } from '../../memory/notes/matching.ts';
import type { Context } from '../context.ts';
import { findRoot } from '../location.ts';
import { describeLocated, describeNote, type Note } from './describe-note.ts';
import { unlessUnreadable } from './notes-if-any.ts';
import { Shelves } from './shelves.ts';
import { VOCABULARY } from './vocabulary.ts';

/** The notes that plainly answer a question: the user's, and those of the call's project if there is one. */
export async function notesAnswering(context: Context, question: string, limit: number): Promise<Note[]> {
  const { settings, location } = context;
  const found = unlessUnreadable(() =>
    new Shelves(settings, findRoot(location), { mayUseCache: true }).peek((notebook) =>
      answersTo(notebook, VOCABULARY, question, { isLastResort: true }),
    ),
  );
  const notes = found?.slice(0, limit) ?? [];
  // Only notes on code need the index.
  if (notes.every(({ keys }) => keys.length === 0)) return notes.map((note) => describeNote(note, 'fresh', undefined));
  return context.read((graph) => {
    const locator = new NoteLocator(graph, settings.machine);
    return notes.map((note) => describeLocated(locator, note));
  });
}
