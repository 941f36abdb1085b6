import { uniqueBy } from '../../base/collections.ts';
import type { Target } from '../../code/anchors/target.ts';
import type { Answer, SourceLine } from '../../code/retrieval/answer.ts';
import type { AnswerBudget } from '../../code/retrieval/pack/answer-builder.ts';
import { renderAnswer } from '../../code/retrieval/render.ts';
import { answersTo } from '../../memory/notes/matching.ts';
import type { StoredNote } from '../../memory/notes/note.ts';
import { fitted, type NoteLine, noteLine, printed, sizeOf } from './note-lines.ts';
import type { ProjectNotes } from './project-notes.ts';
import { VOCABULARY } from './vocabulary.ts';

/** Notes never crowd out the source. */
const NOTES_SHARE = 0.1;
const MAX_ANSWERING = 3;
/** Of the notes' room, what those that answer the question may take before the others are cut to fit. */
const ANSWERS_SHARE = 0.7;
/** An answer touches many folders in passing, so only those of its best files bring their notes. */
const FILES_WITH_FOLDER_NOTES = 2;

interface PlacedLine extends NoteLine {
  /** The first line that is shown of what it is about. Without one, it goes at the top. */
  above?: SourceLine;
  isAnswer?: boolean;
}

const showsNothing = ({ files, map }: Answer): boolean => files.length + map.length === 0;

/** Those on the best file come first, and within a file the newest. */
function linesOnCode(notes: ProjectNotes, { files }: Answer): Map<string, PlacedLine> {
  const firstShown = (
    lines: readonly SourceLine[],
    { startLine, endLine }: Pick<Target, 'startLine' | 'endLine'>,
  ): SourceLine | undefined => lines.find(({ number }) => startLine <= number && number <= endLine);
  const symbols = files.flatMap(({ path, lines }) =>
    notes.locator.graph.symbolsIn(path).filter((symbol) => symbol.kind !== 'file' && firstShown(lines, symbol)),
  );
  const placed =
    files.length > 0
      ? notes.placedOn(
          files.map(({ path }) => path),
          symbols,
        )
      : [];
  const lines = files.flatMap(({ path, lines: shown }) =>
    placed.flatMap(({ note, status, target }): [string, PlacedLine][] => {
      const above = target.file === path ? firstShown(shown, target) : undefined;
      // In the middle of a symbol, it would seem to be about the next line.
      const isAmid = above !== undefined && above.number > target.line;
      return above ? [[note.id, { ...noteLine(note, status, isAmid ? target.symbol : undefined), above }]] : [];
    }),
  );
  // A note on a class must not push out that on the method which is shown.
  lines.sort(([, a], [, b]) => Number(a.ending !== '') - Number(b.ending !== ''));
  const onFolders = placed.filter(
    ({ target }) =>
      target.kind === 'folder' &&
      files.slice(0, FILES_WITH_FOLDER_NOTES).some(({ path }) => path.startsWith(target.key)),
  );
  return new Map([
    ...lines,
    ...onFolders.map(({ note, status, target }) => [note.id, noteLine(note, status, target.key)] as const),
  ]);
}

/** The notes that answer the question come first. Those about no code go with an overview. */
function linesFor(notes: ProjectNotes, question: string | undefined, answer: Answer): PlacedLine[] {
  const { locator, read } = notes;
  const onCode = linesOnCode(notes, answer);
  const isLastResort = showsNothing(answer);
  const answering =
    question === undefined
      ? []
      : read((notebook) => answersTo(notebook, VOCABULARY, question, { isLastResort })).slice(0, MAX_ANSWERING);
  const general =
    answer.map.length > 0 ? read((notebook) => notebook.all().filter(({ keys }) => keys.length === 0)) : [];
  const atTop = (note: StoredNote): PlacedLine =>
    noteLine(note, locator.statusOf(note), locator.targetOf(note)?.key ?? note.keys.at(-1));
  const leading = [...answering, ...general].map(
    (note) => [note.id, { ...(onCode.get(note.id) ?? atTop(note)), isAnswer: answering.includes(note) }] as const,
  );
  return uniqueBy<readonly [string, PlacedLine]>([...leading, ...onCode], ([id]) => id).map(([, line]) => line);
}

function within(lines: readonly PlacedLine[], room: number): PlacedLine[] {
  const [answers, others] = [lines.filter(({ isAnswer }) => isAnswer), lines.filter(({ isAnswer }) => !isAnswer)];
  if (answers.length === 0 || others.length === 0) return fitted(lines, room);
  const first: PlacedLine[] = fitted(answers, Math.max(Math.floor(ANSWERS_SHARE * room), room - sizeOf(others)));
  // What is left out is counted once.
  if (!first.at(-1)?.isAnswer) return fitted(lines, room);
  return [...first, ...fitted(others, room - sizeOf(first) + 1)];
}

function annotated(answer: Answer, noteLines: readonly PlacedLine[]): Answer {
  const above = (line: SourceLine | undefined): string[] =>
    noteLines.filter((each) => each.above === line).map(printed);
  const withNotes = (line: SourceLine): SourceLine => (above(line).length > 0 ? { ...line, notes: above(line) } : line);
  return {
    ...answer,
    notices: [...answer.notices, ...above(undefined)],
    files: answer.files.map((file) => ({ ...file, lines: file.lines.map(withNotes) })),
  };
}

/** Only an answer tells which notes apply, so one that leaves them no room is made again, smaller by their size. */
export function answerWithNotes(
  notes: ProjectNotes,
  question: string | undefined,
  budget: AnswerBudget,
  answerWithin: (budget: AnswerBudget) => Answer,
): Answer {
  const full = answerWithin(budget);
  const wanted = linesFor(notes, question, full);
  if (wanted.length === 0) return full;
  const share = Math.floor((showsNothing(full) ? 1 : NOTES_SHARE) * budget.characters);
  const roomBeside = (answer: Answer): number => Math.min(share, budget.characters - renderAnswer(answer).length);
  const needed = Math.min(share, sizeOf(wanted));
  if (needed <= roomBeside(full) || showsNothing(full)) return annotated(full, within(wanted, roomBeside(full)));
  const smaller = answerWithin({ ...budget, characters: budget.characters - needed });
  return annotated(smaller, within(linesFor(notes, question, smaller), roomBeside(smaller)));
}
