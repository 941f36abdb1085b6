// The notes of one project, as the code tools and the page show them. It never fails for a memory that can't be read.
import { NoteLocator } from '../../code/anchors/note-locator.ts';
import type { Answer } from '../../code/retrieval/answer.ts';
import type { AnswerBudget } from '../../code/retrieval/pack/answer-builder.ts';
import type { CodeGraph } from '../../code/store/code-graph.ts';
import type { CodeSymbol } from '../../code/store/graph-types.ts';
import type { Settings } from '../settings.ts';
import { answerWithNotes } from './answer-with-notes.ts';
import { describeNote, type Note } from './describe-note.ts';
import { unlessUnreadable } from './notes-if-any.ts';
import { notesOn, type PlacedNote } from './on-code.ts';
import type { Subject } from './on-subjects.ts';
import { type NoteReader, Shelves } from './shelves.ts';

export class ProjectNotes {
  readonly locator: NoteLocator;
  readonly read: NoteReader;

  /** `beforeReading` is called once the notes are needed, which may be long after they were opened. */
  constructor(settings: Settings, graph: CodeGraph, beforeReading?: () => void) {
    this.locator = new NoteLocator(graph, settings.machine);
    let shelves: Shelves | undefined;
    let isUnreadable = false;
    this.read = (search) => {
      if (isUnreadable) return [];
      beforeReading?.();
      const found = unlessUnreadable(() =>
        (shelves ??= new Shelves(settings, graph.root, { mayUseCache: true })).peek(search),
      );
      isUnreadable = found === undefined;
      return found ?? [];
    };
  }

  /** The notes on these files as wholes, on the folders above them, and on these symbols. */
  placedOn(paths: readonly string[], symbols: readonly CodeSymbol[]): PlacedNote[] {
    return notesOn(this.locator, this.read, paths, symbols);
  }

  /** The notes on each group of subjects. */
  onEach(subjects: readonly (readonly Subject[])[]): Note[][] {
    const all = subjects.flat();
    const paths = all.flatMap(({ kind, file }) => (kind === 'file' ? file : []));
    const placed = this.placedOn(
      [...new Set(paths)],
      all.filter((subject): subject is CodeSymbol => subject.kind !== 'file'),
    );
    return subjects.map((symbols) => {
      const keys = new Set(symbols.map(({ key }) => key));
      const isAbove = (folder: string): boolean =>
        symbols.some(({ kind, file }) => kind === 'file' && file.startsWith(folder));
      return placed
        .filter(({ target }) => keys.has(target.key) || (target.kind === 'folder' && isAbove(target.key)))
        .map(({ note, status, target }) => describeNote(note, status, target));
    });
  }

  /** An answer with the notes of what it shows and those that answer `question`, all within the budget. */
  around(question: string | undefined, budget: AnswerBudget, answerWithin: (budget: AnswerBudget) => Answer): Answer {
    return answerWithNotes(this, question, budget, answerWithin);
  }
}
