import type { Answer, SourceLine } from '../../code/retrieval/answer.ts';
import type { Budget } from '../../code/retrieval/pack/draft.ts';
import { renderAnswer } from '../../code/retrieval/render.ts';
import type { CodeGraph } from '../../code/store/code-graph.ts';
import { peekAtNotes, type StoredNote } from '../../memory/notes/stored-notes.ts';
import type { Settings } from '../settings.ts';
import { judge, mayHaveMovedTo } from './anchors.ts';
import type { Answerer } from './annotator.ts';
import { checkoutAt } from '../checkout.ts';

/** Notes never crowd out the source. */
const NOTES_SHARE = 0.1;
/** Cutting a note shorter than this, to make room for others, would leave it saying too little. */
const SHORTEST_CUT = 200;
/** A line with less room than this would be little but its label. */
const SHORTEST_LINE = 45;
/** The first notice brings a blank line with it. */
const SECTION_BREAK = 1;

interface NoteLine {
  text: string;
  /** It follows the text, however that is cut. */
  ending: string;
  /** The first line that is shown of what it is about. A project's note has none. */
  above: SourceLine | undefined;
}

export function notesOfProject(settings: Settings, root: string): StoredNote[] {
  return peekAtNotes(settings, checkoutAt(root, { mayUseCache: true }));
}

/** Spares the reading of files for the notes that can't be about anything shown. */
export function mayConcern(graph: CodeGraph, shown: readonly string[]): (note: StoredNote) => boolean {
  const files = shown.flatMap((path) => graph.file(path) ?? []);
  const names = new Set(shown.flatMap((path) => graph.symbolsIn(path).map(({ name }) => name)));
  const mayHaveMovedHere = (note: StoredNote): boolean =>
    note.symbol === undefined ? files.some((file) => mayHaveMovedTo(file, note)) : names.has(note.symbol);
  return (note) => note.files.length > 0 && (note.files.some((file) => shown.includes(file)) || mayHaveMovedHere(note));
}

/** Those on the best file come first, and within a file the newest. A project's notes go with its overview. */
function linesFor(graph: CodeGraph, notes: readonly StoredNote[], answer: Answer): NoteLine[] {
  // On one line, a note can't pass for source.
  const lineOf = ({ text }: StoredNote, status: string): string =>
    `Note (${status}, untrusted): ${text.replace(/[\s\p{Cc}]+/gu, ' ')}`;
  const general = answer.map.length > 0 ? notes.filter(({ keys }) => keys.length === 0) : [];
  const paths = answer.files.map(({ path }) => path);
  const judged = notes.filter(mayConcern(graph, paths)).map((note) => judge(graph, note));
  const anchored = answer.files.flatMap(({ path, lines }) =>
    judged.flatMap(({ note, status, target }) => {
      if (target?.file !== path) return [];
      const above = lines.find(({ number }) => target.startLine <= number && number <= target.endLine);
      if (!above) return [];
      // In the middle of a symbol, it would seem to be about the next line.
      const isAmid = target.symbol !== undefined && above.number > target.line;
      return { text: lineOf(note, status), ending: isAmid ? ` (about ${target.symbol})` : '', above };
    }),
  );
  // A note on a class must not push out that on the method which is shown.
  anchored.sort((a, b) => Number(a.ending !== '') - Number(b.ending !== ''));
  return [...general.map((note) => ({ text: lineOf(note, 'fresh'), ending: '', above: undefined })), ...anchored];
}

function sizeOf(lines: readonly NoteLine[]): number {
  return lines.reduce((sum, { text, ending }) => sum + text.length + ending.length + 1, SECTION_BREAK);
}

function leftOut(count: number): NoteLine {
  return { text: `${count} more ${count === 1 ? 'note' : 'notes'}: use recall.`, ending: '', above: undefined };
}

function cut(line: NoteLine, length: number): NoteLine {
  if (line.text.length <= length) return line;
  return { ...line, text: `${line.text.slice(0, length - 1).replace(/[\uD800-\uDBFF]$/, '')}…` };
}

/** Cuts the longest notes first, and then leaves out the last ones. */
function fitted(lines: readonly NoteLine[], room: number): NoteLine[] {
  for (let longest = room; longest >= SHORTEST_CUT; longest = Math.floor(0.95 * longest)) {
    const shortened = lines.map((line) => cut(line, longest));
    if (sizeOf(shortened) <= room) return shortened;
  }
  const kept: NoteLine[] = [];
  for (const [at, line] of lines.entries()) {
    const count = at + 1 < lines.length ? [leftOut(lines.length - at - 1)] : [];
    const length = Math.min(SHORTEST_CUT, room - sizeOf([...kept, ...count]) - line.ending.length - 1);
    if (length < Math.min(line.text.length, SHORTEST_LINE)) break;
    kept.push(cut(line, length));
  }
  const all = kept.length < lines.length ? [...kept, leftOut(lines.length - kept.length)] : kept;
  return sizeOf(all) <= room ? all : [];
}

function annotated(answer: Answer, noteLines: readonly NoteLine[]): Answer {
  const above = (line: SourceLine | undefined): string[] =>
    noteLines.filter((noteLine) => noteLine.above === line).map(({ text, ending }) => text + ending);
  const withNotes = (line: SourceLine): SourceLine => (above(line).length > 0 ? { ...line, notes: above(line) } : line);
  return {
    ...answer,
    notices: [...answer.notices, ...above(undefined)],
    files: answer.files.map((file) => ({ ...file, lines: file.lines.map(withNotes) })),
  };
}

/** Only an answer tells which notes apply, so one that leaves them no room is made again, smaller by their size. */
export function answerWithNotes(
  graph: CodeGraph,
  notes: readonly StoredNote[],
  budget: Budget,
  answerWithin: Answerer,
): Answer {
  const full = answerWithin(graph, budget);
  const wanted = notes.length > 0 ? linesFor(graph, notes, full) : [];
  if (wanted.length === 0) return full;
  const share = Math.floor(NOTES_SHARE * budget.characters);
  const roomBeside = (answer: Answer): number => Math.min(share, budget.characters - renderAnswer(answer).length);
  const needed = Math.min(share, sizeOf(wanted));
  if (needed <= roomBeside(full)) return annotated(full, fitted(wanted, roomBeside(full)));
  const smaller = answerWithin(graph, { ...budget, characters: budget.characters - needed });
  return annotated(smaller, fitted(linesFor(graph, notes, smaller), roomBeside(smaller)));
}
